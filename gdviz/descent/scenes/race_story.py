"""What a clip of a race shows and says, and when."""

from collections.abc import Sequence
from functools import partial

from gdviz.descent.panels.runs import Runs, Track
from gdviz.descent.panels.standing import ROW, standing
from gdviz.descent.scenes import default_panels, live, race_words
from gdviz.descent.scenes.dials import dials
from gdviz.descent.scenes.layout import layout_of
from gdviz.descent.scenes.pace import iteration_axis
from gdviz.descent.sim.findings.race import counts_rows
from gdviz.descent.study.race import Race
from gdviz.draw.style.look import Look
from gdviz.draw.style.markup import plain
from gdviz.draw.style.themes import MARKERS, mix
from gdviz.draw.timeline import Timeline
from gdviz.film.story import Story
from gdviz.film.things import Things

_RAMP = (3, 0, 2, 5, 1)  # the series' colours in the order of their hues


def story(race: Race, look: Look) -> Story:
    colors = _colors(len(race.runs), look.theme.others)
    by_rows = counts_rows([run.evidence for run in race.runs])
    told_at = {event.runs["run"]: event.since for event in sorted(race.findings.events, key=lambda event: event.since)}
    tracks = tuple(
        Track(run, colors[index], MARKERS[index % len(MARKERS)], label, tag, index, by_rows, told_at.get(index, 0))
        for index, (run, (label, tag)) in enumerate(zip(race.runs, race_words.names(race, look), strict=True))
    )
    runs = Runs(race.settings, tracks, iteration_axis(tracks), ranked_by=race.findings.ranked_by)
    layout = layout_of(runs, default_panels.for_race(runs))
    tags, labels = [plain(each.tag) for each in tracks], {plain(each.label): each.index for each in tracks}
    return Story(
        race_words.title(race, look),
        layout.with_table(ROW * (len(tracks) + 1), partial(standing, runs, race.standing)),
        Timeline(race_words.beats(race, runs, look), never_rests=bool(race.settings.orbit)),
        race_words.subtitle(race, look),
        live.clock_readouts(runs, look),
        layout.footnote(look),
        hold=4.0,
        parts=layout.parts,
        things=[Things("run", len(tracks), tags, labels), *layout.things(look)],
        values=live.values(runs, look),
        dials=dials(race.runs, look),
    )


def _colors(count: int, series: Sequence[str]) -> Sequence[str]:
    """More runs than colours share a ramp, so that no two are alike and their order shows."""
    if count <= len(series):
        return series
    places = (divmod(index * (len(_RAMP) - 1) / count, 1) for index in range(count))
    return [mix(series[_RAMP[int(stop)]], series[_RAMP[int(stop) + 1]], share) for stop, share in places]
