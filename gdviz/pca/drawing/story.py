"""Puts a view's panel and beats into a story, with all that the views have in common.

That is the subtitle, the small print, the groups' key, and what a lecturer's script can quote, hide and point at.
"""

from collections.abc import Callable, Mapping, Sequence

from gdviz.draw.canvas.cell import Panel
from gdviz.draw.timeline import Beat, Moment, Timeline
from gdviz.film.story import Live, Readout, Story, joined, synthetic_note
from gdviz.film.things import Things
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.group_key import with_group_key
from gdviz.pca.drawing.marks import MOST_ARROWS
from gdviz.pca.drawing.overlay import Overlay
from gdviz.pca.sim.components import CONVENTIONS
from gdviz.pca.study import PcaStudy

_LONGEST_LIST = 60  # letters
_QUOTABLE = 20  # components
NOT_YET = "–"


def stated_after(beat: str, text: str) -> Callable[[Moment], str]:
    """A readout that waits for its beat."""
    return lambda moment: text if moment.progress(beat) == 1 else NOT_YET


def constant(text: str) -> Live:
    return lambda moment: text


def arrows_note(display: Display) -> str:
    count = len(display.names)
    return display.look.say("pca.arrows", count=count) if count > MOST_ARROWS else ""


def divisor_note(display: Display, shows_scale: bool = False) -> str:
    """Names the divisor, where the variances or the standard deviations on screen depend on it."""
    rules, say, divisors = CONVENTIONS[display.settings.convention], display.look.say, ("n", "n − 1")
    if display.pca.standardized and rules.scale_ddof != rules.ddof:
        return say("pca.divisors", scale=divisors[rules.scale_ddof], divisor=divisors[rules.ddof])
    if shows_scale or not display.pca.standardized:
        return say("pca.divisor", divisor=divisors[rules.ddof])
    return ""


def subtitle(display: Display, whole: PcaStudy, states_scale: bool = True, method: str = "") -> str:
    say, count, names = display.look.say, len(whole.variables), ", ".join(display.names)
    if len(display.names) < count:
        variables = say("pca.subset", shown=len(display.names), count=count)
    elif method or len(names) > _LONGEST_LIST:
        variables = say("pca.variables", count=count)
    else:
        variables = names
    scale = say("pca.standardised" if display.pca.standardized else "pca.unscaled")
    return joined(variables, scale if states_scale else "", method)


def _common_values(display: Display) -> dict[str, Live]:
    pca, numbers = display.pca, display.numbers
    texts = {"rows": numbers.count(display.study.rows), "variables": numbers.count(len(display.names))}
    for index in range(min(pca.components, _QUOTABLE)):
        texts[f"share_{index + 1}"] = display.share(pca.proportion[index])
        texts[f"eigenvalue_{index + 1}"] = numbers.short(float(pca.eigenvalues[index]))
    return {"share": constant(texts["share_1"])} | {name: constant(text) for name, text in texts.items()}


def pca_story(
    display: Display,
    whole: PcaStudy,
    panel: Panel,
    beats: Sequence[Beat],
    readouts: Sequence[Readout] = (),
    notes: Sequence[str] = (),
    *,
    parts: Sequence[str] = (),
    values: Mapping[str, Live] | None = None,
    things: Sequence[Things] | None = None,
    overlays: Sequence[Overlay] = (),
    draws_rows: bool = True,
    states_scale: bool = True,
    method: str = "",
    loops: bool = False,
) -> Story:
    """`whole` is the clip's study, of which `display` may show only some variables.

    `parts` and `values` are the view's own. Unless it gives `things`, the variables and the rows can be pointed at.
    A `method` says how the picture is drawn. It takes the place of the variables' names in the subtitle.
    """
    look, small_print, all_parts = display.look, list(notes), list(parts)
    pointable = [display.variable_things]
    if draws_rows:
        pointable.insert(0, display.row_things)
        if len(display.rows) < whole.rows:
            small_print.append(look.say("pca.sample", shown=len(display.rows), rows=whole.rows))
        if whole.groups:
            all_parts.append("groups")
            pointable.append(display.group_things)
        if display.has_key:
            panel = with_group_key(display, panel)
    if extra := display.extra_row_names + display.extra_column_names:
        small_print.append(look.say("pca-supplementary.note", names=display.listed(extra, 40)))
    all_parts += dict.fromkeys(part for overlay in overlays for part in overlay.parts)
    if "supplementary" in all_parts:
        pointable.insert(0, display.extra_things)
    if whole.rows_dropped:
        small_print.append(look.say("pca.dropped", count=whole.rows_dropped))
    return Story(
        display.say("title"),
        panel,
        Timeline(beats, loops),
        subtitle(display, whole, states_scale, method),
        readouts,
        joined(*small_print, synthetic_note(look)),
        values=_common_values(display) | dict(values or {}),
        parts=all_parts,
        things=pointable if things is None else things,
    )
