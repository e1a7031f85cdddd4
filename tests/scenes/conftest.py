import re
from itertools import combinations

import pytest

from gdviz.canvas.box import Box
from gdviz.canvas.label import Label
from gdviz.style.look import SMALL
from gdviz.style.markup import plain

MARGIN = 20


def faults_of(film, sweep=24, may_cut=True):
    """Text that is too small, leaves the frame or lies on other text: through the clip, and as each beat fades in."""
    stage, timeline = film._stage, film.story.timeline
    frame, faults, seen = Box(0, 0, *stage.figure.get_size_inches() * 72).padded(-MARGIN), set(), set()
    fading = [start + 0.12 * beat.seconds for start, beat in zip(timeline.starts, timeline.beats, strict=True)]
    for moment in [*timeline.sweep(sweep), *map(timeline.at, fading)]:
        stage.show(moment)
        labels = [label for label in stage.figure.artists if isinstance(label, Label) and label.shows]
        state = tuple((label.text, label.at, label.size) for label in labels)
        if state in seen:
            continue
        seen.add(state)
        boxes = [(plain(label.text), label.box) for label in labels]
        faults |= {("small", plain(label.text)) for label in labels if label.size < SMALL}
        faults |= {("outside", text) for text, box in boxes if not frame.holds(box)}
        faults |= {("not a number", text) for text, _ in boxes if {"nan", "inf"} & set(text.split())}
        faults |= {("cut", text) for text, _ in boxes if not may_cut and re.search(r"(?<!\+\s)…$", text)}
        faults |= {("overlap", a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)}
    return sorted(faults)


@pytest.fixture(scope="session")
def text_faults():
    return faults_of
