"""The eigenvalues, and three rules for how many to keep."""

from gdviz.draw.canvas.cell import beside, named
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Beat
from gdviz.film.story import Readout, Story
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.story import constant, divisor_note, pca_story, stated_after
from gdviz.pca.sim import findings
from gdviz.pca.study import PcaStudy
from gdviz.pca.views import View
from gdviz.pca.views.scree.panels import RULES, components_shown, cumulative, eigenvalues, rule_colors


def _first(display: Display) -> str:
    """A large share means little where it comes from one variable's units."""
    found, share = findings.meaning(display.pca, 0), display.share(display.pca.proportion[0])
    if found.kind == "widest":
        return display.say("first_unscaled", share=share, name=display.names[(found.rising or found.falling)[0]])
    return display.say("first", share=share)


def story(study: PcaStudy, look: Look) -> Story:
    display, pca, keep = Display(study, look), study.pca, study.keep
    say, percent = display.say, 100 * keep.threshold
    counts = [getattr(keep, rule) for rule in RULES]
    reached = display.share(pca.cumulative[keep.cumulative - 1])
    kaiser = say("kaiser_keeps", count=keep.kaiser)
    if (close := findings.borderline(pca, keep.kaiser_line)) is not None:
        kaiser = say("kaiser_barely", count=keep.kaiser, component=display.component(close))
    rules = {
        "kaiser": (say("kaiser", mean=keep.kaiser_line), kaiser),
        "cumulative": (
            say("cumulative", percent=percent),
            say("cumulative_keeps", percent=percent, count=keep.cumulative, share=reached),
        ),
        "parallel": (say("parallel"), say("parallel_keeps", count=keep.parallel)),
    }
    beats = [
        Beat("start", 0, say("bars"), rest=0.4),
        Beat("bars", 2.2, rest=0.2),
        Beat("first", 0, _first(display), key=True),
        Beat("sum", 2.2, say("sum"), rest=1.2, key=True),
    ]
    for rule, (explanation, result) in rules.items():
        # The count has a motion of its own, so that a question at its moment comes before the picture answers.
        beats.append(Beat(rule, 1.4, explanation))
        beats.append(Beat(f"{rule}-keeps", 0.6, result, key=True, gives_away=(rule,), instead=explanation))
    verdict = say("agree" if len(set(counts)) == 1 else "differ", count=max(counts), least=min(counts))
    beats.append(Beat("end", 0.8, verdict, gives_away=RULES))
    readouts = [
        Readout(
            say(f"by_{rule}", percent=percent),
            stated_after(f"{rule}-keeps", look.numbers.count(count)),
            rule_colors(display)[rule],
            (rule,),
        )
        for rule, count in zip(RULES, counts, strict=True)
    ]
    shown = components_shown(display)
    return pca_story(
        display,
        study,
        beside((1, named("eigenvalues", eigenvalues(display))), (1, named("cumulative", cumulative(display)))),
        beats,
        readouts,
        [say("first_only", shown=shown, count=pca.components) if shown < pca.components else "", divisor_note(display)],
        parts=RULES,
        values={rule: constant(look.numbers.count(count)) for rule, count in zip(RULES, counts, strict=True)},
        things=[display.component_things(shown)],
        draws_rows=False,
    )


VIEW = View(
    name="scree",
    description="the eigenvalues, and three rules for how many to keep",
    rank=30,
    story=story,
    components_needed=1,
)
