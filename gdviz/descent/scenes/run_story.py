"""What a clip of one run shows and says, and when."""

from dataclasses import replace

from gdviz.descent.panels.equation import equation
from gdviz.descent.panels.runs import Runs, Track
from gdviz.descent.scenes import default_panels, live, words
from gdviz.descent.scenes.dials import dials, ending
from gdviz.descent.scenes.layout import layout_of
from gdviz.descent.scenes.pace import iteration_axis
from gdviz.descent.scenes.pauses import with_opening, with_pauses
from gdviz.descent.study.run import Run
from gdviz.descent.study.sweep import sweep_of
from gdviz.draw.style.look import SMALL, Look
from gdviz.draw.timeline import Timeline
from gdviz.film.story import SEPARATOR, Live, Story

_SUBTITLE_ROOM, _TWO_NARROW_LINES = 1300, 1700


def story(run: Run, look: Look) -> Story:
    settings, track = run.settings, Track(run, look.theme.model)
    peers = tuple(Track(other, look.theme.model) for other in sweep_of(run))
    runs = Runs(settings, (track,), iteration_axis([track]), peers)
    # The clock keeps this run's own pace, even where the plots have the axis of its whole sweep.
    layout = layout_of(replace(runs, axis=iteration_axis(runs.framing)), default_panels.for_sweep(runs))
    beats = with_opening(with_pauses(words.beats(runs, look), layout.pauses), layout.opening)
    return Story(
        words.title(run, look),
        layout.draw,
        Timeline(beats, never_rests=bool(settings.orbit)),
        _subtitle(track, look),
        [*live.clock_readouts(runs, look), *live.cost_readouts(runs, look)],
        layout.footnote(look),
        hold=3.5,
        parts=layout.parts,
        things=layout.things(look),
        values=live.values(runs, look),
        ending=ending(run, look),
        dials=dials([run], look),
    )


def _subtitle(track: Track, look: Look) -> str | Live:
    run = track.run
    if run.function:
        return words.function_text(run, look)
    if run.model is None:
        return ""
    if not run.model.is_plain_linear:
        return words.model_text(run.model, look)
    has_note = run.model.scale != "none" and len(run.model.terms) <= 3
    note = SEPARATOR + look.say(f"scale.note-{run.model.scale}") if has_note else ""
    room = min(_SUBTITLE_ROOM, _TWO_NARROW_LINES - look.width(note, SMALL))
    model = equation(track, look, lambda text: look.width(text, SMALL) <= room)
    return lambda moment: model(moment) + note
