"""The line of y on x, the line of x on y and PC1, each with its own residuals."""

from functools import partial

import numpy as np

from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Beat
from gdviz.film.story import Story
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.story import constant, divisor_note, pca_story
from gdviz.pca.settings import PcaSettings
from gdviz.pca.sim import findings
from gdviz.pca.sim.lines import Line, best_lines, mean_square
from gdviz.pca.study import PcaStudy
from gdviz.pca.views import View
from gdviz.pca.views.regression.panels import NAMES, is_lopsided, slope_text, three_fits

_ALIKE = np.radians(2)  # lines this close are hard to tell apart
_NEARER = 0.1  # the share of the way between the regressions at which PC1 is close to one of them


def _comparison(display: Display) -> str:
    say, (x, y) = display.say, display.names
    on_x, on_y, first = (abs(line.angle) for line in best_lines(display.pca))
    r = display.correlation(display.pca.r)
    if findings.are_close(display.pca, 0, 1):
        return say("tied", r=r)
    if on_y - on_x < _ALIKE and abs(display.pca.r) > 0.9:
        return say("alike", r=r)
    if first - on_x < _NEARER * (on_y - on_x):
        return say("follows", wide=x, narrow=y)
    if on_y - first < _NEARER * (on_y - on_x):
        return say("follows", wide=y, narrow=x)
    return say("between")


def _x_per_y(display: Display, line: Line) -> str:
    """The coefficient of a regression of x on y, which is the inverse of the slope that is drawn."""
    return display.numbers.short(float(np.tan(np.copysign(np.pi / 2, line.angle) - line.angle)))


def story(study: PcaStudy, look: Look) -> Story:
    display = Display(study.subset(2), look)
    say, (x, y), lines = display.say, display.names, best_lines(display.pca)
    answer = partial(Beat, gives_away=("optimum",), instead=say("guess"))
    beats, values = [Beat("start", 0, say("start", names=display.naming(0, 1)))], {}
    results = [
        say("best_regression", to=y, of=x, slope=slope_text(display, lines[0])),
        say("best_inverse", to=x, of=y, coefficient=_x_per_y(display, lines[1]), slope=slope_text(display, lines[1])),
    ]
    if findings.are_close(display.pca, 0, 1):
        results.append(display.meaning(0))
    else:
        results.append(say("best_axis", slope=slope_text(display, lines[2])))
    for name, line, result in zip(NAMES, lines, results, strict=True):
        beats += [
            Beat(line.distance, 1.6, say(f"measure_{line.distance}", x=x, y=y)),
            answer(f"to-{name}", 2.4, say("turn"), rest=0.1),
            answer(name, 0, result, key=True),
        ]
        values[f"slope_{name.replace('-', '_')}"] = constant(slope_text(display, line))
    beats += [
        answer("compare", 1.2, say("compare")),
        answer("end", 0, _comparison(display)),
    ]
    values["r"] = constant(display.correlation(display.pca.r))
    notes = [say("stretched") if is_lopsided(display) else "", divisor_note(display)]
    panel = three_fits(display, lines)
    return pca_story(display, study, panel, beats, notes=notes, parts=("optimum", "residuals"), values=values)


def report(study: PcaStudy) -> list[str]:
    pair = study.subset(2)
    x, y = pair.variables
    lines = []
    for name, line in zip((f"{y} on {x}", f"{x} on {y}", "PC1 of the two"), best_lines(pair.pca), strict=True):
        error = f"mean squared {line.distance} distance {mean_square(pair.pca, line):.6g}"
        lines.append(f"{name}: at {np.degrees(line.angle):.4f}°, {error}")
    return lines


VIEW = View(
    name="regression",
    description="PC1 beside the two regression lines",
    rank=12,
    story=story,
    variables_shown=2,
    keys=(PcaSettings.variables,),
    report=report,
)
