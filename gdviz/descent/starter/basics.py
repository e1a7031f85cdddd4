"""The topics that open a lecture: the question, what a cost is, one step, and the learning rate."""

from gdviz.config.starter import ClipKeys, FallsFlat
from gdviz.descent.starter.task import Task


def opening(task: Task) -> ClipKeys:
    draft = task.draft
    *others, inputs = map(draft.named, task.x)
    if others:
        inputs = draft.say("and", first=", ".join(others), last=inputs)
    text = draft.say("question", x=inputs, y=draft.named(task.y), rows=draft.phrases.numbers.count(task.rows))
    return {"name": "title", "scene": "card", "title": draft.say(f"title-{task.loss}"), "text": text}


def cost(task: Task) -> list[ClipKeys]:
    """Only a line's cost can be drawn as squares. Any other gets its formula alone."""
    is_line = not task.has_classes and len(task.model.x_names) == 1
    card = task.draft.card("cost-line" if is_line else f"cost-{task.loss}") | {"name": "cost-card"}
    if not is_line:
        return [card]
    # Nothing descends yet, so the bowl's axes can be the very numbers of the line's equation.
    script = [task.draft.question("cost", at="line-2")]
    return [card, {"name": "cost", "scene": "cost", "scale": "none", "script": script}]


def step(task: Task) -> list[ClipKeys]:
    card = task.draft.card("step")
    if task.model.scale == "standard":
        card["text"] += "\n" + task.draft.say("standardised")
    if task.loss == "softmax":  # whose step is too large to work through
        return [card]
    return [card, {"name": "step", "scene": "step", "forms": ["loop"]}]


def rates(task: Task) -> list[ClipKeys]:
    """A good rate, and then each other kind that does on these data what its name says."""
    draft = task.draft
    if task.good.diagnosis.behaviour == "at-minimum":
        raise FallsFlat(draft.say("rates-flat"))
    clips: list[ClipKeys] = [{"name": "good-rate", "script": [draft.question("good", at=1)]}]
    large = task.run({"alpha": "diverge"})
    if large.diagnosis.behaviour == "diverges" and large.findings.ending.name != "leapt":
        script = [draft.question("large")]
        clips.append({"name": "large-rate", "alpha": "diverge", "script": script})
    race = {"name": "rates", "scene": "race", "alpha": ["slow", "good"]}
    if not task.has_classes and task.run({"alpha": "zigzag"}).diagnosis.behaviour == "zigzags":
        race |= {"alpha": ["slow", "good", "zigzag"], "panels": ["contour"]}
    if task.good.diagnosis.arrived_at is not None:
        clips.append(race | {"script": [draft.question("rates")]})
    return clips
