"""What `gdviz init` writes for gradient descent: a few rates on the table's best pair, or a whole lecture."""

from dataclasses import replace

from gdviz.config.starter import ClipKeys, Draft, Outline, Starter, Topic, topics_of
from gdviz.descent.starter import basics, models, speed
from gdviz.descent.starter.guess import WEAK, main_task

FIVE_RATES = """\
# Keys up here are defaults for every clip.
scene: descent
data: houses                            # built in and synthetic; or a table's path, relative to this file
x: size
y: price
formats: [mp4]                          # also gif, webm, png, svg, pdf, frames
theme: light                            # or dark, beige
language: {language}                            # en, pt or es

clips:
  # A list gives one clip each. One of these rates diverges, and the others stop short of the minimum.
  - name: linearReg{alpha}
    alpha: [0.03, 0.02, 0.01, 0.001, 0.0001]
    iterations: 200

  # On a scaled feature the contours are round, and the descent arrives.
  - name: scaled
    scale: standard
    alpha: good                         # a number, or slow, good, zigzag, diverge
"""

TOPICS = {
    "cost": basics.cost,
    "step": basics.step,
    "rates": basics.rates,
    "scaling": speed.scaling,
    "optimizers": speed.optimizers,
    "batches": speed.batches,
    "features": models.features,
    "curve": models.curve,
    "overfitting": models.overfitting,
    "ridge": models.ridge,
    "lasso": models.lasso,
    "network": models.network,
    "classes": models.classes,
}


def first_clips(draft: Draft) -> ClipKeys:
    task = main_task(draft)
    rates = ["good", "slow"] if task.has_classes else ["good", "slow", "zigzag", "diverge"]
    return task.keys | {"alpha": rates, "name": "descent-{alpha}"}


def lecture(draft: Draft) -> Outline:
    task = main_task(draft)
    draft = task.wording()
    task = replace(task, draft=draft)
    opening = basics.opening(task)
    plans = {name: plan for name, plan in TOPICS.items() if not (name == "classes" and task.has_classes)}
    topics = [Topic(draft.phrases.typed("starter.title"), [opening]), *topics_of(draft, plans, task)]
    warning = draft.say("weak") if task.inputs and task.left > WEAK else ""
    return Outline(opening["title"], task.keys, topics, warning)


STARTER = Starter(
    name="descent",
    description="gradient descent",
    rank=10,
    data="houses",
    column_keys=("x", "y"),
    first_clips=first_clips,
    lecture=lecture,
    comments={
        "x": "one column, or a list",
        "y": "the column to predict",
        "loss": "y has classes, so this is a classification",
        "scale": "or none, minmax; scaling makes the contours round",
        "alpha": "one clip each; gdviz finds these rates, or you give numbers",
    },
    swept="alpha",
    more_clips=(
        "{title: Fitting the model, alpha: good, notes: What I will say here}",
        "{scene: race, alpha: [slow, good]}",
    ),
    example=FIVE_RATES,
    example_finding="Chose the built-in houses, with five learning rates and a run that arrives.",
)
