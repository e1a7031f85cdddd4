"""Rows that are pictures: their mean, their components, and a few of them sharpening as components are added."""

import itertools

from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Beat
from gdviz.film.story import Readout, Story
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.gallery import MOST_COLUMNS, gallery
from gdviz.pca.drawing.stops import Stop, adding, enough_for, once_there, stops_of
from gdviz.pca.drawing.story import pca_story
from gdviz.pca.study import PcaStudy
from gdviz.pca.wording import one_caption

_SHARES = {"half": 0.5, "most": 0.8}
_BRIEF = ("second", "third", "half")  # the stops whose captions leave the numbers stored to the readout
_LAST_SHARE = 0.95  # all the components would store more numbers than the table


def _stored(rows: int, pixels: int, components: int) -> int:
    """The numbers that rebuild every picture: the mean picture, the components' pictures, and each row's scores."""
    return pixels + components * (pixels + rows)


def _result(display: Display, stop: Stop, pixels: int) -> str:
    say, count, rows = display.look.say, stop.components, display.study.rows
    first = say("pca-pictures.some", count=count, pixels=pixels, share=display.share(display.pca.cumulative[count - 1]))
    if stop.name in _BRIEF:
        return first
    stored, original = _stored(rows, pixels, count), rows * pixels
    numbers = {"stored": display.numbers.fixed(stored, 0, among=original), "original": display.numbers.count(original)}
    if stored >= original:
        return one_caption(first, say("pca-pictures.no_saving", **numbers))
    return one_caption(first, say("pca-pictures.saving", **numbers))


def gallery_story(study: PcaStudy, look: Look) -> Story:
    shape = study.sample.pixels
    assert shape
    display, say, numbers = Display(study, look), look.say, look.numbers
    pixels, stops = shape.width * shape.height, stops_of(display, _SHARES, enough_for(display, _LAST_SHARE))
    opening = say("pca-pictures.start", width=shape.width, height=shape.height, pixels=pixels)
    beats = [
        Beat("start", 0, opening, key=True),
        Beat(stops[0].motion, 1.2, say("pca-pictures.to_mean"), rest=0.2),
        Beat(stops[0].name, 0, say("pca-pictures.mean"), key=True),
        Beat("components", 2, say("pca-pictures.components"), key=True),
    ]
    for before, stop in itertools.pairwise(stops):
        beats += [
            Beat(stop.motion, 1.4, adding(display, before, stop), rest=0.2),
            Beat(stop.name, 0, _result(display, stop, pixels), key=True),
        ]

    counts = [stop.components for stop in stops]
    used = once_there(stops, {count: numbers.count(count) for count in counts})
    errors = {count: study.pca.error(count) / study.pca.total for count in counts}
    kept = once_there(stops, {count: display.share(1 - error) for count, error in errors.items()})
    error = once_there(stops, {count: display.share(error) for count, error in errors.items()})
    sizes = {count: _stored(study.rows, pixels, count) / (study.rows * pixels) for count in counts}
    stored = once_there(stops, {count: display.share(size) for count, size in sizes.items()})
    return pca_story(
        display,
        study,
        gallery(display, shape, stops),
        beats,
        [
            Readout(say("pca.components"), used),
            Readout(say("pca-pictures.stored"), stored, look.theme.model),
        ],
        parts=("originals", "weights"),
        values={"components": used, "share": kept, "error": error, "stored": stored},
        things=[display.row_things, display.component_things(min(counts[-1], MOST_COLUMNS - 1))],
        draws_rows=False,
    )
