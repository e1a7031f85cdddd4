"""A PowerPoint deck whose clips start by themselves."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.util import Emu, Pt

from gdviz.publish.export import editing
from gdviz.publish.export.deck import Deck, Slide
from gdviz.publish.export.escape import one_line, printable
from gdviz.publish.export.template import fill

_WIDTH, _HEIGHT = Emu(12_192_000), Emu(6_858_000)
_TITLE_ONLY = 5  # among the layouts of python-pptx's template
_LONGEST_PROPERTY = 255


@dataclass(frozen=True)
class _Part:
    """What one slide plays."""

    video: Path
    poster: Path
    seconds: float
    loops: bool
    title: str
    alt: str


def save_presentation(deck: Deck) -> Path:
    presentation = Presentation()
    _widen(presentation)
    properties = presentation.core_properties
    properties.title = one_line(deck.title)[:_LONGEST_PROPERTY]
    properties.author = properties.last_modified_by = one_line(deck.author)[:_LONGEST_PROPERTY]
    properties.language, properties.comments = deck.language, ""
    properties.created = properties.modified = datetime.now(UTC)
    for slide in deck.slides:
        for part in _parts(slide, deck):
            _add(presentation.slides.add_slide(presentation.slide_layouts[_TITLE_ONLY]), slide, part, deck.pause)
    if any(slide.notes for slide in deck.slides):
        _list_notes_master(presentation)
    path = deck.scratch / "deck.pptx"
    presentation.save(str(path))
    return path


def _widen(presentation: Any) -> None:
    """The template is 4:3. Its layouts are stretched too, for the slides that the lecturer adds."""
    stretch = _WIDTH / presentation.slide_width
    for page in (presentation.slide_master, *presentation.slide_layouts):
        for frame in page.element.xpath(".//p:spPr/a:xfrm"):
            frame.x, frame.cx = round(frame.x * stretch), round(frame.cx * stretch)
    presentation.slide_width, presentation.slide_height = _WIDTH, _HEIGHT
    presentation.element.sldSz.attrib.pop("type", None)


def _list_notes_master(presentation: Any) -> None:
    """python-pptx leaves this out, and Keynote then refuses the file."""
    link = presentation.part.relate_to(presentation.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    listing = f'<p:notesMasterIdLst {nsdecls("p", "r")}><p:notesMasterId r:id="{link}"/></p:notesMasterIdLst>'
    presentation.element.sldMasterIdLst.addnext(parse_xml(listing))


def _parts(slide: Slide, deck: Deck) -> Iterator[_Part]:
    """A clip that pauses is cut into a slide for each key moment, which needs nothing of the player but autoplay."""
    stops = slide.key_frames
    if not deck.pause or len(stops) == 1:
        seconds = slide.frames / slide.fps
        yield _Part(slide.files["mp4"], slide.files["png"], seconds, slide.loops, slide.title, slide.alt)
        return
    for index, (before, last) in enumerate(pairwise([-1, *stops])):
        video = deck.scratch / f"{slide.key}-{index}.mp4"
        poster = video.with_suffix(".png")
        if not poster.exists():  # the presenter's copy uses the students' parts
            editing.cut(slide, before + 1, last, video)
            editing.first_frame(video, poster)  # it shows until the video starts, so it must not give the answer away
        title = f"{slide.title} ({index + 1}/{len(stops)})"
        alt = slide.alt if last == stops[-1] else f"{title}. {slide.about['moments'][index]['caption']}"
        yield _Part(video, poster, (last - before) / slide.fps, False, title, alt)


def _add(page: Any, slide: Slide, part: _Part, click_advances: bool) -> None:
    page.background.fill.solid()
    page.background.fill.fore_color.rgb = _color(slide.colors["background"])
    width, height = slide.fitted(_WIDTH, _HEIGHT)
    box = ((_WIDTH - width) // 2, (_HEIGHT - height) // 2, width, height)

    # The clip draws its own title. This one lies behind it, for the outline and for screen readers.
    title = page.shapes.title
    title.left, title.top, title.width, title.height = box
    title.text = one_line(part.title)
    font = title.text_frame.paragraphs[0].runs[0].font
    font.size, font.color.rgb = Pt(28), _color(slide.colors["text"])

    # As a stream, because python-pptx puts a file's name into XML unescaped.
    movie = page.shapes.add_movie(BytesIO(part.video.read_bytes()), *box, str(part.poster), "video/mp4")
    movie.name = one_line(slide.settings.name)
    movie.element.nvPicPr.cNvPr.set("descr", one_line(part.alt))
    # The video covers the slide and takes every click, so it has to pass them on where the deck waits for one.
    if click_advances:
        movie.element.nvPicPr.cNvPr.hlinkClick.action = "ppaction://hlinkshowjump?jump=nextslide"
    milliseconds = round(part.seconds * 1000)
    timing = fill(
        "timing.xml", shape=movie.shape_id, milliseconds=milliseconds, loops=part.loops, click_pauses=not click_advances
    )
    page.element.replace(page.element.find(qn("p:timing")), parse_xml(timing))  # a second one corrupts the file
    if slide.notes:
        page.notes_slide.notes_text_frame.text = printable(slide.notes)


def _color(code: str) -> RGBColor:
    return RGBColor(*bytes.fromhex(code[1:]))  # type: ignore[no-untyped-call]
