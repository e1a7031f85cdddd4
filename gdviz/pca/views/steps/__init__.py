"""The algorithm as one motion: centre, scale, covariance, eigenvectors, rotate, drop."""

from gdviz.draw.canvas.cell import named
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Beat
from gdviz.film.story import Story
from gdviz.pca.drawing.aside import with_aside
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.story import constant, divisor_note, pca_story
from gdviz.pca.settings import PcaSettings
from gdviz.pca.study import PcaStudy
from gdviz.pca.views import View
from gdviz.pca.views.steps.algorithm import algorithm, is_mirrored
from gdviz.pca.views.steps.checklist import checklist


def story(study: PcaStudy, look: Look) -> Story:
    display = Display(study.subset(2), look)
    say, pca, mirrors = display.say, display.pca, is_mirrored(display)
    first, second = (look.numbers.short(value) for value in pca.eigenvalues.tolist())
    r, ellipse, arrows = display.correlation(pca.r), ("ellipse",), ("arrows",)
    variances = say("tied" if pca.is_tied(0) else "eigenvalues", first=first, second=second)
    beats = [
        Beat("start", 0, say("start", names=display.naming(0, 1))),
        Beat("centre", 2.4, say("centre"), rest=1.2, key=True),
        Beat("scale", 2.4, say("scale" if pca.standardized else "unscaled"), rest=1.4, key=True),
        Beat("covariance", 1.8, say("covariance")),
        Beat("correlation", 0, say("correlation", r=r), key=True, gives_away=ellipse, instead=say("covariance")),
        Beat("eigenvectors", 1.8, say("eigenvectors"), gives_away=arrows, instead=say("guess")),
        Beat("eigenvalues", 0, variances, key=True, gives_away=arrows, instead=say("guess")),
        Beat("rotate", 2.8, say("rotate"), rest=0.2),
        *([Beat("mirror", 1.8, say("mirror"))] if mirrors else []),
        Beat("uncorrelated", 0, say("uncorrelated"), key=True),
        Beat("drop", 2.2, say("drop"), rest=0.2),
        Beat("end", 0, say("kept", share=display.share(pca.proportion[0]))),
    ]
    return pca_story(
        display,
        study,
        with_aside(named("cloud", algorithm(display)), named("checklist", checklist(display)), 0.62),
        beats,
        notes=[divisor_note(display, shows_scale=True)],
        parts=("ellipse", "arrows", "residuals"),
        values={"correlation": constant(r)},
        states_scale=False,
    )


VIEW = View(
    name="steps",
    description="centre, scale, find the eigenvectors, rotate, drop",
    rank=15,
    story=story,
    variables_shown=2,
    keys=(PcaSettings.variables,),
)
