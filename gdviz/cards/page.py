"""A card's picture: its heading, its lines and its image."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gdviz.core.arrays import Pixels
from gdviz.core.errors import InputError
from gdviz.draw.canvas.box import Box
from gdviz.draw.canvas.cell import Cell, Show, fade
from gdviz.draw.canvas.plot import paper
from gdviz.draw.style.look import SMALL
from gdviz.draw.style.markup import DISPLAY, rewritten
from gdviz.draw.timeline import Moment

if TYPE_CHECKING:
    from gdviz.draw.canvas.label import Label

_MARGIN, _RULE_GAP, _IMAGE_GAP = 70, 34, 56
_SIZES = (*range(54, SMALL, -2), SMALL)
_MOST_LINES = 50  # more than any page holds
_LEAST_WORDS = 0.3  # the share of the width that short lines keep beside an image
_BANNER = 2.2  # an image this many times as wide as it is high goes under the lines, not beside them


def line_beat(index: int) -> str:
    return f"line-{index + 1}"


def page(cell: Cell, title: str, paragraphs: Sequence[str], image: Pixels | None) -> Show:
    room = cell.box.inset(left=_MARGIN, right=_MARGIN)
    size = 96 if len(paragraphs) <= 1 and image is None else 72
    heading = cell.label((0, 0), title, room.width, 3, size=size, bold=True, va="top")
    head = heading.box.height + _RULE_GAP if title else 0
    body = room.inset(top=head)
    if image is None:
        lines, height = _lines(cell.within(body), paragraphs)
    else:
        lines, place, height = _lines_and_image(cell.within(body), paragraphs, image.shape[1] / image.shape[0])

    # Everything together stands in the middle of the frame.
    rule = room.centre[1] + (height - head) / 2
    heading.change(at=(room.left, rule + head))
    paper(cell).line([(room.left + 4, rule), (room.left + 150, rule)], width=8 if title else 0)
    for line in lines:
        line.change(at=(room.left, rule + line.at[1]))
    pictures = []
    if image is not None:
        in_frame = place._replace(top=rule + place.top, bottom=rule + place.bottom)
        pictures.append(cell.within(in_frame).axes().imshow(image, aspect="auto"))

    def show(moment: Moment) -> None:
        for index, line in enumerate(lines):
            fade(moment.eased(line_beat(index)), line)
        fade(moment.visible("image"), *pictures)

    return show


def _lines_and_image(cell: Cell, paragraphs: Sequence[str], aspect: float) -> tuple[list[Label], Box, float]:
    """The labels and the image's box, both placed down from zero, and the depth of the two together."""
    body = cell.box
    if paragraphs and aspect < _BANNER and body.width > 1.2 * body.height:  # side by side
        image_width = min(0.48 * body.width, aspect * body.height)
        lines, depth = _lines(cell.within(body.inset(right=image_width + _IMAGE_GAP)), paragraphs)
        words_width = max(_LEAST_WORDS * body.width, *(line.box.width for line in lines))
        room, top = body.inset(left=words_width + _IMAGE_GAP), float(_IMAGE_GAP)
    else:
        image_height = min(0.45 * body.height, body.width / aspect)
        lines, depth = _lines(cell.within(body.inset(bottom=image_height + _IMAGE_GAP)), paragraphs)
        room, top = body, depth + _IMAGE_GAP
    place = _largest(room.inset(top=top), aspect)
    return lines, place._replace(top=-top, bottom=-top - place.height), max(depth, top + place.height)


def _largest(room: Box, aspect: float) -> Box:
    """The largest box of this shape in the middle of the room."""
    width = min(room.width, aspect * room.height)
    across, down = (room.width - width) / 2, (room.height - width / aspect) / 2
    return room.inset(across, down, across, down)


def _lines(cell: Cell, paragraphs: Sequence[str]) -> tuple[list[Label], float]:
    """A label for each paragraph, placed down from zero, and their depth. They shrink together until they fit."""
    texts = [rewritten(text, lambda tex: DISPLAY + tex, str) for text in paragraphs]  # a card has room for tall sums
    for size in _SIZES:
        fitted = [cell.fit(text, cell.box.width, size, _MOST_LINES) for text in texts]
        gap = 1.5 * (size - 22)  # a full page gives up its white space faster than its type
        heights = [gap + cell.look.height(*each) for each in fitted]
        if sum(heights) <= cell.box.height:
            break
    else:
        raise InputError("the text is too long for one card; split it between two", "text")
    if any(each.text.count(DISPLAY) < text.count(DISPLAY) for each, text in zip(fitted, texts, strict=True)):
        raise InputError(r"a formula is too wide for the card; break it into lines with \begin{aligned}", "text")
    lines = [
        cell.label((0, -sum(heights[:index]) - gap), each.text, size=each.size, va="top")
        for index, each in enumerate(fitted)
    ]
    return lines, sum(heights)
