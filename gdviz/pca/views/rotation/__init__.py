"""A line turns through the cloud and settles on PC1."""

from functools import partial

from gdviz.core.key import Key
from gdviz.core.kinds import SWITCH
from gdviz.draw.canvas.cell import beside, named, stacked
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Beat, Moment
from gdviz.film.story import Live, Readout, Story
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.story import NOT_YET, divisor_note, pca_story
from gdviz.pca.drawing.sweep import Sweep
from gdviz.pca.settings import PcaSettings
from gdviz.pca.sim import findings
from gdviz.pca.study import PcaStudy
from gdviz.pca.views import View
from gdviz.pca.views.rotation.panels import along_the_line, kept_and_lost, turning_line

LOOP = Key(
    SWITCH, "Makes `rotation` turn without settling, for a seamless loop.", False, name="loop", after="threshold"
)


def _best(display: Display) -> str:
    first, second = map(display.share, display.pca.proportion)
    if display.pca.is_tied(0):
        return display.say("tied", share=first)
    if findings.are_close(display.pca, 0, 1):
        return display.say("nearly_tied", share=first, least=second)
    return display.say("best", share=first)


def story(study: PcaStudy, look: Look) -> Story:
    display, loops = Display(study.subset(2), look), study.settings[LOOP]
    say, pca, sweep = display.say, display.pca, Sweep(display, loops)

    def share(is_lost: bool) -> Live:
        def live(moment: Moment) -> str:
            if sweep.done(moment, "project") < 1:
                return NOT_YET
            kept = float(sweep.kept(sweep.angle(moment))) / pca.total
            return display.share(1 - kept if is_lost else kept)

        return live

    readouts = [
        Readout(say("kept"), share(is_lost=False), look.theme.model),
        Readout(say("lost"), share(is_lost=True), look.theme.optimum, gives_away=("residuals",)),
    ]
    curves, turning = named("variance", kept_and_lost(sweep)), say("sweep", total=pca.total)
    if loops:
        # The data along the line come back mirrored from half a turn, so a loop leaves them out.
        beats = [Beat("start", 8, turning, rest=0, key=True)]
    else:
        curves = stacked((3.1, curves), (1, named("scores", along_the_line(sweep))))
        answer = partial(Beat, gives_away=("optimum",), instead=say("guess"))
        rest = say("second" if display.rank > 1 else "nothing_left", share=display.share(pca.proportion[1]))
        beats = [
            Beat("start", 0, say("start", names=display.naming(0, 1))),
            Beat("project", 2.4, say("project"), key=True),
            Beat("sweep", 8, turning, rest=0.3, key=True),
            answer("settle", 2.6, say("settle"), rest=0.1),
            answer("best", 0, _best(display), key=True),
            answer("across", 1.4, say("across")),
            answer("end", 0, rest),
        ]
    return pca_story(
        display,
        study,
        beside((1.2, named("cloud", turning_line(sweep))), (1, curves)),
        beats,
        readouts,
        [divisor_note(display)],
        parts=("optimum", "residuals"),
        values={"share": readouts[0].value, "lost": readouts[1].value},
        loops=loops,
    )


VIEW = View(
    name="rotation",
    description="a line turns through the cloud and settles on PC1",
    rank=10,
    story=story,
    variables_shown=2,
    keys=(PcaSettings.variables, LOOP),
)
