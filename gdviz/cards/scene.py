"""A title, a section heading or a page of text, for decks and lecture videos."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gdviz.config.inputs import Inputs
from gdviz.config.registries import Scene
from gdviz.config.settings import Problems, Settings, text_key
from gdviz.config.study import Study
from gdviz.core.arrays import Pixels
from gdviz.core.components import deferred
from gdviz.core.key import Key, one_file
from gdviz.core.kinds import WORD
from gdviz.draw.canvas.pictures import read_picture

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


SCENE = Scene(
    name="card",
    description="a title, a section heading or a page of text",
    rank=60,
    usual_seconds=5,
    settings=CardSettings,
    study=study,
    story=deferred("gdviz.cards.story", "story"),
    is_text=True,
)
