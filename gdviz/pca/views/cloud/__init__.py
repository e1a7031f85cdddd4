"""Three variables fall onto the best plane, and the camera turns to face it."""

from functools import partial

from gdviz.draw.canvas.cell import named
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Beat
from gdviz.film.story import Readout, Story
from gdviz.pca.drawing.aside import with_aside
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.story import constant, pca_story, stated_after
from gdviz.pca.settings import PcaSettings
from gdviz.pca.sim import findings
from gdviz.pca.study import PcaStudy
from gdviz.pca.views import View
from gdviz.pca.views.cloud.panels import edge_on, space


def story(study: PcaStudy, look: Look) -> Story:
    display = Display(study.subset(3), look, keyed=True)
    say, pca = display.say, display.pca
    kept, lost = display.share(pca.cumulative[1]), display.share(pca.proportion[2])
    answer = partial(Beat, gives_away=("optimum",), instead=say("guess"))
    is_tied = display.rank > 1 and findings.are_close(pca, 1, 2)
    what_is_lost = say("distance" if display.rank > 2 else "flat", share=lost)
    beats = [
        Beat("start", 0, say("start", names=display.naming(0, 1, 2)), rest=1.4),
        Beat("orbit", 3.6, rest=0.2, key=True),
        answer("plane", 2.4, say("tied" if is_tied else "plane"), key=True),
        answer("fall", 2.2, say("fall"), rest=0.2),
        Beat("lost", 0, what_is_lost, key=True, gives_away=("optimum", "residuals")),
        answer("face", 4, say("face"), rest=0.2),
        answer("end", 0, say("faced", share=kept)),
    ]
    readouts = [
        Readout(say("kept"), stated_after("plane", kept), look.theme.model, gives_away=("optimum",)),
        Readout(say("lost"), stated_after("plane", lost), look.theme.optimum, gives_away=("optimum", "residuals")),
    ]
    return pca_story(
        display,
        study,
        with_aside(named("cloud", space(display)), named("edge", edge_on(display)), 0.46),
        beats,
        readouts,
        parts=("optimum", "residuals", "arrows", *display.names_part),
        values={"share": constant(kept), "lost": constant(lost)},
    )


VIEW = View(
    name="cloud",
    description="three variables fall onto the best plane",
    rank=20,
    story=story,
    variables_shown=3,
    components_needed=3,
    keys=(PcaSettings.variables,),
)
