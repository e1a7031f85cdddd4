"""A clip as a handout shows it: a picture of each step, and the tables of its numbers. Both are cached."""

import json
import re
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib.backends.backend_pdf import PdfPages
from pypdf import PageObject, PdfReader

from gdviz.config.registries import SCENES, NumberTable
from gdviz.film.rc import default_rc
from gdviz.publish.export.deck import Deck, Slide

_ROUNDING = 0.002  # seconds


@dataclass(frozen=True)
class Step:
    time: float
    caption: str
    question: str = ""


@dataclass(frozen=True)
class Storyboard:
    steps: list[Step]
    pictures: list[PageObject]
    """One for each step, without its caption."""
    tables: list[NumberTable]


def steps_of(slide: Slide) -> list[Step]:
    """Every key moment, and the last frame of each caption that comes and goes between two of them."""
    if slide.is_card:  # its lines only add up, so the finished page has them all
        return [Step(slide.about["moments"][-1]["time"], "")]
    steps = [Step(moment["time"], moment["caption"], moment.get("ask") or "") for moment in slide.about["moments"]]
    captions, questions = slide.about["captions"], {step.question for step in steps}
    for index, caption in enumerate(captions):
        following = [each["text"] for each in captions[index + 1 : index + 3]]
        if following[1:] == [caption["text"]] and following[0] in questions:
            continue  # a question interrupts it, and it is shown when it resumes
        start, end = caption["start"], caption["end"]
        # Captions' times are rounded, so one that ends on a frame may seem to outlast it.
        last_frame = int((end - _ROUNDING) * slide.fps) / slide.fps
        is_shown = any(step.caption == caption["text"] and start - _ROUNDING <= step.time <= end for step in steps)
        if not is_shown:
            steps.append(Step(max(last_frame, (start + end) / 2), caption["text"]))
    return sorted(steps, key=lambda step: step.time)


def _drawing(picture: Any) -> bytes:
    """A page's drawing commands. Markers' names differ from page to page, so each is replaced by its shape."""
    shapes = picture["/Resources"]["/XObject"]
    return re.sub(rb"(/\w+) Do\b", lambda used: shapes[used[1].decode()].get_data(), picture["/Contents"].get_data())


def _without_repeats(steps: list[Step], pictures: list[PageObject]) -> tuple[list[Step], list[PageObject]]:
    """A motion and the result that follows it end on the same picture, which is printed once with both captions.

    A question keeps its own picture, so that the answer is not printed with it.
    """
    kept: list[Step] = []
    kept_pictures, last_drawing = [], None
    for step, picture in zip(steps, pictures, strict=True):
        drawing = _drawing(picture)
        if drawing == last_drawing and not (kept[-1].question or step.question):
            captions = dict.fromkeys(filter(None, (kept[-1].caption, step.caption)))
            kept[-1] = replace(step, caption="\n".join(captions))
        else:
            kept.append(step)
            kept_pictures.append(picture)
        last_drawing = drawing
    return kept, kept_pictures


def storyboard(deck: Deck, slide: Slide) -> Storyboard:
    clip, steps = deck.redrawn(slide), steps_of(slide)

    def draw_steps(path: Path) -> None:
        with default_rc(), PdfPages(path, metadata={"CreationDate": None}) as file:
            for step in steps:
                file.savefig(clip.film.figure_at(step.time, captioned=False))

    def write_tables(path: Path) -> None:
        make = SCENES[slide.settings.scene].tables
        path.write_text(json.dumps(make(clip.study, clip.film.look) if make else []), encoding="utf-8")

    stem = f"handout/{slide.settings.name}"
    pictures = deck.pictures.get(f"{stem}.pdf", slide, draw_steps).read_bytes()
    tables = deck.pictures.get(f"{stem}.json", slide, write_tables).read_bytes()
    return Storyboard(*_without_repeats(steps, list(PdfReader(BytesIO(pictures)).pages)), json.loads(tables))
