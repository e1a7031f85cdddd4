"""Writes a script's passages, by going through a story's marks in order and following the cues on each.

Three kinds of caption compete. A cue's `text` comes first, then the clip's `caption`, then the story's own.
"""

from collections import Counter

from gdviz.config.cues import Cue, cue_key
from gdviz.config.settings import Settings
from gdviz.draw.style.markup import plain, spans, strong
from gdviz.draw.timeline import Beat
from gdviz.film.script.cue_words import CueWords, computed_cue, words_of
from gdviz.film.script.live_text import LiveText
from gdviz.film.script.marks import Mark, Marks
from gdviz.film.script.passages import Passage, closed
from gdviz.film.script.references import References
from gdviz.film.story import Story

_QUESTION_SECONDS = 5.0
_LETTERS_READ_PER_SECOND = 15  # slower than computed captions, since the picture does not repeat what a cue says
_SECONDS_TO_NOTICE = 0.8
_SAMPLES = 16


class Script:
    """A story's passages under a clip's `script`, `caption`, `highlight` and `hide`."""

    def __init__(self, story: Story, settings: Settings) -> None:
        self._timeline, self._marks = story.timeline, Marks(story.timeline)
        self.references = References(story)
        for number, cue in enumerate(settings.script, 1):
            fault = self._marks.place(number, cue)
            self.references.note(cue_key(number, "at"), str(cue["at"]), fault)
        self.passages = _Writer(story, settings, self._marks, self.references).write()

    def computed(self) -> list[Cue]:
        """A cue for each moment, with gdviz's own words. Pasted under `script`, it says the same."""
        return [computed_cue(self._timeline, mark) for mark in self._marks.moments.values()]

    def captions(self) -> set[str]:
        """All that the frame must have room for. One with live values is sampled."""
        captions = {passage.caption for passage in self.passages}
        for live in {passage.live for passage in self.passages if passage.live}:
            captions.update(map(live, self._timeline.sweep(_SAMPLES)))
        return captions


class _Writer:
    def __init__(self, story: Story, settings: Settings, marks: Marks, references: References) -> None:
        self._story, self._settings, self._marks, self._references = story, settings, marks, references
        self._clip_caption = LiveText(settings.caption or "", story.values, settings)
        self._clip_highlight = references.things("highlight", settings.highlight)
        self._passages: list[Passage] = []
        self._takes: Counter[str] = Counter()

        # What is in force as the marks go by.
        self._moment_name = "start"
        self._hidden = references.parts("hide", settings.hide)
        self._pointed = self._clip_highlight
        self._captioned_beat = story.timeline.beats[0]
        self._cue_text: str | None = None
        self._last_spoken_caption = ""
        self._unspoken = ""  # words in the picture itself, such as a card's line, that the voice has yet to say

    def write(self) -> list[Passage]:
        for mark in self._marks.in_order():
            if mark.name:
                self._visit(mark)
            else:  # one of the story's own key stops
                self._passages[-1].is_key = True
                self._go_on(mark)
        return closed(self._passages, self._story.timeline.length)

    def _visit(self, mark: Mark) -> None:
        if mark.iteration is None:
            self._moment_name = mark.name
        if beat := mark.opens:
            if beat.caption or beat.say:
                self._cue_text = None
            if beat.caption:
                self._captioned_beat = beat
            elif not self._is_withheld(beat):
                self._unspoken = beat.say or ""
        if not mark.cues:
            self._tell(mark)
        for number, cue in mark.cues:
            self._change_picture(number, cue)
            self._follow(mark, number, cue)

    def _change_picture(self, number: int, cue: Cue) -> None:
        self._hidden |= self._references.parts(cue_key(number, "hide"), cue.get("hide", ()))
        self._hidden -= self._references.parts(cue_key(number, "show"), cue.get("show", ()))
        if "highlight" in cue:
            self._pointed = self._references.things(cue_key(number, "highlight"), cue["highlight"])
        else:
            self._pointed = self._clip_highlight

    def _follow(self, mark: Mark, number: int, cue: Cue) -> None:
        words = words_of(self._story, self._settings, mark, number, cue)
        if words.text is not None or mark.iteration is not None:
            self._cue_text = words.text
        if words.ask:
            passage = self._add(mark, f"{words.text or ''} {_stressed(words.ask)}".strip())
            passage.speech, passage.ask, passage.pause = passage.caption, words.ask, _QUESTION_SECONDS
        else:
            passage = self._tell(mark, words.text)

        is_last_here = number == mark.cues[-1][0]
        passage.name, passage.cue, passage.is_key = mark.name, number, True
        passage.is_stop = bool(words.ask) or mark.iteration is not None or not is_last_here
        _allow_time(passage, cue, words)
        self._choose_sound(passage, cue, words)
        if passage.is_stop and is_last_here:
            self._resume(mark, words)

    def _choose_sound(self, passage: Passage, cue: Cue, words: CueWords) -> None:
        if words.say is not None:
            passage.speech = words.say
        if cue.get("say") is False:
            passage.take, passage.audio = "", None
        elif not passage.take:
            self._name_take(passage)
        passage.audio = cue.get("audio", passage.audio)

    def _resume(self, mark: Mark, words: CueWords) -> None:
        """The passage in which the story moves on, after it has stood still for a cue."""
        if mark.iteration is not None and words.quotes_values:
            self._cue_text = None  # Its numbers would be false as soon as the run goes on.
        has_more_to_say = words.text is None or self._unspoken
        if words.ask and mark.opens and has_more_to_say:
            self._tell(mark)
        else:
            self._go_on(mark)

    def _tell(self, mark: Mark, cue_text: str | None = None) -> Passage:
        """A passage that speaks whatever is new: words in the picture, a cue's text, or else its caption."""
        passage = self._go_on(mark)
        if self._unspoken:
            passage.speech, self._unspoken = f"{self._unspoken}\n\n{cue_text or ''}".strip(), ""
        elif cue_text is not None:
            passage.speech = cue_text
        elif self._cue_text is None and self._has_new_caption(passage):
            self._last_spoken_caption = passage.speech = passage.caption
            beat = self._captioned_beat
            if self._settings.caption is None and not self._is_withheld(beat):
                passage.speech = beat.say or passage.caption
                # Even if a cue cuts in, the caption stays until it is read, or as long as it would have.
                passage.least = min(beat.reading, self._marks.seconds_to_next_moment(mark))
        if passage.speech or mark.opens:
            self._name_take(passage)
        return passage

    def _has_new_caption(self, passage: Passage) -> bool:
        """One with live values is spoken only once, however they change."""
        if passage.live and self._last_spoken_caption:
            return False
        return passage.caption != self._last_spoken_caption

    def _go_on(self, mark: Mark) -> Passage:
        """A silent passage with the caption that is in force."""
        if self._cue_text is not None:
            return self._add(mark, self._cue_text)
        if self._settings.caption is not None:
            passage = self._add(mark, self._clip_caption.at(mark.moment(self._story.timeline, mark.time)))
            if self._clip_caption.is_live:
                passage.live = self._clip_caption.at
            return passage
        if self._is_withheld(self._captioned_beat):
            return self._add(mark, self._captioned_beat.instead)
        return self._add(mark, self._captioned_beat.caption or "")

    def _add(self, mark: Mark, caption: str) -> Passage:
        self._passages.append(Passage(mark, self._moment_name, caption, self._hidden, self._pointed))
        return self._passages[-1]

    def _is_withheld(self, beat: Beat) -> bool:
        return not self._hidden.isdisjoint(beat.gives_away)

    def _name_take(self, passage: Passage) -> None:
        """Such as `start`, `iteration-10`, or `end_2` for the second passage at the end."""
        mark = passage.mark
        passage.take = mark.name if mark.iteration is None else f"iteration-{mark.name}"
        self._takes[mark.name] += 1
        if self._takes[mark.name] > 1:
            passage.take += f"_{self._takes[mark.name]}"
        passage.audio = self._settings.takes.get(passage.take)


def _allow_time(passage: Passage, cue: Cue, words: CueWords) -> None:
    passage.pause = cue.get("pause", passage.pause)
    if words.text or words.ask:
        passage.least = _SECONDS_TO_NOTICE + len(plain(passage.caption)) / _LETTERS_READ_PER_SECOND
    elif passage.is_stop or cue.keys() & {"highlight", "show", "hide"}:
        passage.least = max(passage.least, _SECONDS_TO_NOTICE)


def _stressed(question: str) -> str:
    """A question stands out from other captions, unless its author has chosen what to stress."""
    if any(span.strong for span in spans(question)):
        return question
    return strong(question)
