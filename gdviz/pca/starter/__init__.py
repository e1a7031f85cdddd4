"""What `gdviz init` writes for a PCA: two views of the table's measurements, or a whole lecture."""

from dataclasses import replace

from gdviz.config.starter import ClipKeys, Draft, Outline, Starter, Topic, topics_of
from gdviz.config.writing import inline
from gdviz.draw.style.notation import Notation
from gdviz.draw.style.phrases import Phrases
from gdviz.pca.starter import topics
from gdviz.pca.starter.columns import label_column, lecture_columns, patchy_columns, usual_columns

LONG_NAME = 24
_MOST_NAMED = 10

TOPICS = {
    "direction": topics.direction,
    "regression": topics.regression,
    "cloud": topics.cloud,
    "steps": topics.steps,
    "scaling": topics.scaling,
    "scree": topics.scree,
    "projection": topics.projection,
    "correlation": topics.correlation,
    "contributions": topics.contributions,
    "ranking": topics.ranking,
    "outlier": topics.outlier,
    "reconstruction": topics.reconstruction,
}


def first_clips(draft: Draft) -> ClipKeys:
    return usual_columns(draft) | {"standardize": True, "view": ["projection", "scree"], "name": "pca-{view}"}


def lecture(draft: Draft) -> Outline:
    keys = lecture_columns(draft)
    draft = draft.with_defaults({**keys, **draft.defaults})
    whole = draft.study({})
    in_own_symbols = Phrases(draft.phrases.language, Notation(whole.settings.symbols(whole)))
    trial = topics.Trial(replace(draft, phrases=in_own_symbols), whole)
    opening = topics.opening(trial)
    title = Topic(draft.phrases.typed("starter.title"), [opening])
    return Outline(opening["title"], keys, [title, *topics_of(draft, TOPICS, trial)])


def advice(draft: Draft, keys: ClipKeys) -> list[str]:
    lines = []
    if "supplementary" in keys and "supplementary" not in draft.given:
        lines.append(draft.say("predicted", column=inline(keys["supplementary"]["columns"][0])))
    if patchy := patchy_columns(draft, keys):
        lines.append(draft.say("patchy", names=inline([draft.column(name) for name in patchy[:_MOST_NAMED]])))
    if "label" not in keys and (name := label_column(draft, keys)):
        lines.append(f"label: {inline(draft.column(name))}    # {draft.say('label-advice')}")
    if long := [name for name in keys.get("columns", ()) if len(str(name)) > LONG_NAME]:
        lines.append(f"labels: {{{inline(long[0])}: Short name}}    # {draft.say('labels-advice')}")
    return lines


STARTER = Starter(
    name="pca",
    description="principal components",
    rank=50,
    data="usarrests",
    column_keys=("columns", "supplementary", "group", "label"),
    first_clips=first_clips,
    lecture=lecture,
    comments={
        "group": "colours the rows",
        "standardize": "every variable counts alike, whatever its unit",
        "view": "one clip each; `gdviz list` has the other views",
    },
    advice=advice,
    swept="view",
    more_clips=("{view: rotation, notes: What I will say here}", "{view: [projection, scree]}"),
)
