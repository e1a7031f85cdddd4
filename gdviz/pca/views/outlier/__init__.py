"""One row is taken away, and PC1 swings."""

from functools import partial

import numpy as np

from gdviz.core.errors import InputError
from gdviz.draw.canvas.cell import named
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Beat, Moment
from gdviz.film.story import Readout, Story
from gdviz.pca.drawing.aside import with_aside
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.story import NOT_YET, constant, pca_story
from gdviz.pca.sim import findings
from gdviz.pca.sim.influence import influence
from gdviz.pca.study import PcaStudy
from gdviz.pca.views import View
from gdviz.pca.views.outlier.panels import angle_text, influential_rows, name_of, swinging_axes, swung
from gdviz.pca.views.outlier.removal import Removal, removal_of
from gdviz.pca.wording import one_caption

_SLIGHT = 5  # degrees, below which a PC1 is read as before
_REPORTED = 5  # rows


def _result(display: Display, removal: Removal) -> str:
    say, name, angle = display.say, name_of(display, removal.row), angle_text(display, removal.degrees)
    if findings.rival(removal.after, 0) is not None:
        return say("tied_after", name=name, angle=angle)
    if findings.rival(display.pca, 0) is not None:
        return say("tied_before", name=name, angle=angle)
    before, after = (display.share(each.proportion[0]) for each in (display.pca, removal.after))
    turn = say("slight" if removal.degrees < _SLIGHT else "turns", name=name, angle=angle)
    if before == after:
        return turn
    return one_caption(turn, say("share", before=before, after=after))


def _verdict(display: Display, removal: Removal) -> str:
    """How this row compares with the others."""
    say, (rows, degrees) = display.say, (removal.influence.rows, removal.influence.degrees)
    name, most = name_of(display, int(rows[0])), angle_text(display, degrees[0])
    if display.pca.standardized and len(display.names) == 2:
        before, after = (display.correlation(each.r) for each in (display.pca, removal.after))
        return say("diagonal", before=before, after=after)
    if not removal.has_tried_all:
        return say("of_those_tried", count=display.numbers.count(len(rows)), angle=most)
    if degrees[0] < _SLIGHT:
        return say("none_matters", angle=most)
    if degrees[1] >= (1 - findings.NEAR_TIE) * degrees[0]:
        return say("several_matter", angle=most)
    if rows[0] != removal.row:
        return say("another_matters", name=name, angle=most)
    return say("most", name=name, angle=most, next=angle_text(display, degrees[1]))


def story(study: PcaStudy, look: Look) -> Story:
    removal = removal_of(study, Display(study, look).row_things)
    display = Display(study, look, always_drawn=[removal.row])
    say, name = display.say, name_of(display, removal.row)
    answer = partial(Beat, gives_away=("optimum",), instead=say("guess", name=name))

    def angle(moment: Moment) -> str:
        return angle_text(display, removal.degrees * swung(moment)) if swung(moment) else NOT_YET

    def share(moment: Moment) -> str:
        return display.share((removal.after if swung(moment) == 1 else study.pca).proportion[0])

    opening = say("start", rows=look.numbers.count(study.rows), share=display.share(study.pca.proportion[0]))
    beats = [
        Beat("start", 0, opening),
        Beat("remove", 2, say("remove", name=name), key=True),
        answer("swing", 3, say("swing_scaled" if study.pca.standardized else "swing")),
        answer("angle", 0, _result(display, removal), key=True),
        answer("others", 1.6, say("others")),
        answer("end", 0, _verdict(display, removal)),
    ]
    cloud = named("cloud", swinging_axes(display, removal))
    return pca_story(
        display,
        study,
        with_aside(cloud, named("influence", influential_rows(display, removal)), 0.48),
        beats,
        [Readout(say("turned"), angle, display.accent, gives_away=("optimum",))],
        parts=("optimum", *display.names_part),
        values={"angle": angle, "share": share, "row": constant(name)},
        things=[display.row_things, *([display.group_things] if study.groups else [])],
    )


def check(study: PcaStudy) -> None:
    _, counts = np.unique(study.values @ study.pca.loadings[:, 0], return_counts=True)
    if study.rows < 4 or counts.max() >= study.rows - 1:
        raise InputError(
            "The outlier view needs at least four complete rows, which still vary without any one.", "view"
        )


def report(study: PcaStudy) -> list[str]:
    found, names = influence(study.pca, study.values), study.row_names
    angles = [
        f"{names[row]} {degrees:.2f}°" for row, degrees in zip(found.rows[:_REPORTED], found.degrees, strict=False)
    ]
    tried = "" if len(found.rows) == study.rows else f", of {len(found.rows):,} tried"
    return [f"PC1 turns most without the rows{tried}: {', '.join(angles)}"]


VIEW = View(
    name="outlier",
    description="one row is taken away, and PC1 swings",
    rank=44,
    story=story,
    check=check,
    report=report,
)
