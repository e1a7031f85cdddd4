"""The words of one cue: those that gdviz would put at its mark, and those that the lecturer wrote in their place."""

from dataclasses import dataclass

from gdviz.config.cues import Cue, cue_key
from gdviz.config.settings import Settings
from gdviz.core.errors import InputError
from gdviz.draw.timeline import Timeline
from gdviz.film.script.live_text import LiveText, as_typed
from gdviz.film.script.marks import Mark
from gdviz.film.story import Story


@dataclass(frozen=True)
class CueWords:
    """As markup, with the values that hold at the cue's mark. A key that is absent is None, and `false` is empty."""

    text: str | None
    ask: str | None
    say: str | None
    quotes_values: bool
    """Whether `text` has a placeholder whose value changes as the story goes on."""


def computed_cue(timeline: Timeline, mark: Mark) -> Cue:
    """The cue that says what the story itself says at this moment."""
    last_beat = len(timeline.captions) - 1
    cue: Cue = {"at": mark.name, "text": as_typed(timeline.captions[min(mark.beat, last_beat)]).strip()}
    if mark.opens and mark.opens.say:
        cue["say"] = as_typed(mark.opens.say).strip()
    return cue


def words_of(story: Story, settings: Settings, mark: Mark, number: int, cue: Cue) -> CueWords:
    if mark.iteration is None and settings.caption is None:
        cue = _without_pasted(cue, computed_cue(story.timeline, mark))
    filled, quotes_values = {}, False
    for key in ("text", "ask", "say"):
        typed = cue.get(key)
        if typed is False:
            filled[key] = ""
        elif isinstance(typed, str):
            words = LiveText(typed, story.values, settings)
            if fault := words.fault():
                raise InputError(f"{cue_key(number, key)}: {fault}", cue_key(number, key))
            filled[key] = words.at(mark.moment(story.timeline, mark.time))
            if key == "text":
                quotes_values = words.is_live
    return CueWords(filled.get("text"), filled.get("ask"), filled.get("say"), quotes_values)


def _without_pasted(cue: Cue, computed: Cue) -> Cue:
    """Words pasted from `gdviz script` and left alone are still gdviz's: they keep their timing and can be withheld."""
    own = cue.copy()
    if cue.get("text") == computed["text"] and "ask" not in cue:
        del own["text"]
    if "say" in cue and cue["say"] == computed.get("say"):
        del own["say"]
    return own
