"""A title, a section heading or a page of text, for decks and lecture videos."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gdviz.cards.page import line_beat, page
from gdviz.config.inputs import Inputs
from gdviz.config.registries import Scene
from gdviz.config.settings import Problems, Settings, text_key
from gdviz.config.study import Study
from gdviz.core.arrays import Pixels
from gdviz.core.key import Key, one_file
from gdviz.core.kinds import WORD
from gdviz.draw.canvas.pictures import read_picture
from gdviz.draw.style.look import Look
from gdviz.draw.style.markup import authored, plain
from gdviz.draw.timeline import Beat, Timeline
from gdviz.film.story import Story

_LETTERS_READ_PER_SECOND = 16
_TITLE_SECONDS, _IMAGE_SECONDS, _LONGEST_READING = 0.6, 2.0, 8.0
_IMAGE_PIXELS = 2560


class CardSettings(Settings):
    text = text_key("The lines under the title, which appear one by one. May hold `$mathematics$`.", naming="head")
    image: Key[str | None] = Key(
        WORD, "A PNG, JPEG, GIF or WebP picture, beside or under the lines.", files=one_file, naming="head"
    )

    @classmethod
    def missing_keys(cls, scene: str, typed: Mapping[str, Any], has_table: bool) -> Problems:
        if not typed.keys() & {"title", "text", "image"}:
            yield "scene", "a card needs a 'title', a 'text' or an 'image'."


@dataclass(frozen=True, eq=False)
class Card(Study):
    """The study of a clip that has no numbers."""

    settings: CardSettings
    image: Pixels | None
    notes: tuple[str, ...] = ()

    def summary(self) -> dict[str, Any]:
        return {"name": self.settings.name, "scene": self.settings.scene}

    def report(self) -> str:
        return f"{self.settings.name}: a card"


def study(settings: CardSettings, inputs: Inputs) -> Card:
    image = read_picture(inputs.files[settings.image], "image", _IMAGE_PIXELS) if settings.image else None
    return Card(settings, image)


def story(card: Card, look: Look) -> Story:
    """The title is the moment `start`, and the lines are `line-1`, `line-2`... A voice speaks each as it appears."""
    title = authored(card.settings.title or "")
    paragraphs = [line.strip() for line in authored(card.settings.text or "").splitlines() if line.strip()]
    has_image = card.image is not None
    opening = _IMAGE_SECONDS if has_image else _TITLE_SECONDS
    beats = [Beat("start", 0, rest=opening, key=bool(title) or has_image, say=title)]
    for index, text in enumerate(paragraphs):
        reading = min(len(plain(text)) / _LETTERS_READ_PER_SECOND, _LONGEST_READING)
        beats.append(Beat(line_beat(index), 0.4, rest=reading, key=True, say=text))
    return Story(
        title,
        lambda cell: page(cell, title, paragraphs, card.image),
        Timeline(beats),
        hold=2.0,
        has_header=False,
        parts=("image",) if has_image else (),
        text=paragraphs,
    )


SCENE = Scene(
    name="card",
    description="a title, a section heading or a page of text",
    rank=60,
    usual_seconds=5,
    settings=CardSettings,
    study=study,
    story=story,
    is_text=True,
)
