"""The sound of each passage of a script, from the voice or from the lecturer's recordings."""

import re
from collections.abc import Sequence

import numpy as np

from gdviz.config.cues import cue_key
from gdviz.config.inputs import Inputs
from gdviz.config.voices import is_file
from gdviz.core.errors import InputError
from gdviz.core.messages import shown
from gdviz.draw.style.markup import plain, rewritten
from gdviz.draw.style.speech import speakable
from gdviz.film.screenplay import Screenplay
from gdviz.film.script.passages import Passage
from gdviz.film.sound.samples import RATE, Samples, as_wav, finished

_BETWEEN_SENTENCES, _AFTER_WORDS = 0.2, 0.4  # seconds
# A sound begins this many seconds after its caption, so that a deck which pauses just before it plays none of it.
_LEAD = 0.05
# A full stop ends no sentence after an initial, or before a small letter.
_SENTENCE_END = re.compile(r"(?<=[.?!…])(?<!\b[A-Z]\.)\s+(?![a-z\s])")


def sentences(play: Screenplay) -> list[str]:
    """All that the clip's voice has to say, each sentence once."""
    said = [sentence for passage in play.script.passages for sentence in _sentences(play, passage)]
    return list(dict.fromkeys(filter(None, said)))


def _sentences(play: Screenplay, passage: Passage) -> list[str | None]:
    """What the voice says at the start of a passage. None stands for a sentence that cannot be spoken."""
    if not play.settings.voice or play.settings.audio or passage.audio:
        return []
    found: list[str | None] = []
    for paragraph in passage.speech.split("\n\n"):
        markup, phrases = " ".join(paragraph.split()), play.look.phrases
        # The paragraph is put into words as a whole, so that its numbers are rounded in view of each other.
        # If a formula prevents that, each sentence is tried alone, and only the formula's own is lost.
        if (whole := speakable(markup, phrases)) is not None:
            found += _SENTENCE_END.split(whole)
        else:
            parted = rewritten(markup, lambda tex: tex, lambda words: _SENTENCE_END.sub("\n", words))
            found += [speakable(sentence, phrases) for sentence in parted.split("\n")]
    return [sentence for sentence in found if sentence is None or re.search(r"\w", sentence)]


class Narration:
    """Sentences that `inputs.speech` lacks are left silent, so a clip can be checked before anything is spoken."""

    def __init__(self, play: Screenplay, inputs: Inputs) -> None:
        self._play, self._inputs = play, inputs
        self._sounds = [self._sound(passage) for passage in play.script.passages]
        self.seconds = [len(sound) / RATE + _AFTER_WORDS if len(sound) else 0.0 for sound in self._sounds]
        """What each passage needs for its sound, with a breath after it."""
        self.has_sound = any(self.seconds)

    def track(self, starts: Sequence[float], duration: float) -> bytes:
        """The clip's sound as a WAV file. Each passage is placed by its own start, so no error adds up."""
        track = np.zeros(round(duration * RATE), np.int16)
        for start, sound in zip(starts, self._sounds, strict=True):
            place = track[round((start + _LEAD) * RATE) :][: len(sound)]
            place[:] = sound[: len(place)]
        return as_wav(track, channels=2)

    @property
    def notes(self) -> list[str]:
        play, notes = self._play, []
        voice, language = play.settings.voice, play.settings.language
        if voice and not play.settings.audio and not self.has_sound:
            notes.append("the voice has nothing to say, as the clip has no captions; give its cues a `say`")
        if isinstance(voice, str) and not is_file(voice) and not voice.startswith(f"{language}_"):
            notes.append(f"the voice {voice} is for another language than the clip's, '{language}'")
        for passage in play.script.passages:
            if None in _sentences(play, passage):
                notes.append(
                    f"a formula in {shown(plain(passage.speech))} cannot be spoken, so its sentence is left out; "
                    f"put it in words with a cue that has `at: {passage.name}` and `say`"
                )
        return notes

    def _sound(self, passage: Passage) -> Samples:
        if self._play.settings.audio:
            return np.empty(0, np.int16)
        if passage.audio:
            return self._recording(passage, passage.audio)
        speech, gap = self._inputs.speech, bytes(2 * round(_BETWEEN_SENTENCES * RATE))
        spoken = [speech[sentence] for sentence in _sentences(self._play, passage) if sentence and sentence in speech]
        return np.frombuffer(gap.join(spoken), np.int16)

    def _recording(self, passage: Passage, file: str) -> Samples:
        key = cue_key(passage.cue, "audio") if passage.cue else None
        try:
            sound = finished(self._inputs.files[file])
        except InputError as error:
            raise InputError(f"{file}: {error}", key) from None
        if not len(sound):
            raise InputError(f"{file}: the recording is silent; check the microphone, and record it again", key)
        return sound
