"""Speaking sentences with a Piper voice on this machine, and keeping each one for the next run.

Piper's sound differs on each call, but a sentence's length does not. Formats and exports therefore agree in timing
even if the cache was emptied between them.
"""

import json
import logging
import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from gdviz.config.settings import Settings
from gdviz.config.voices import is_file
from gdviz.core.errors import GdvizError, InputError
from gdviz.core.files import cache_folder, digest, save_in_cache
from gdviz.draw.style.phrases import Phrases
from gdviz.film.sound.samples import RATE, as_wav, finished

REPOSITORY = "rhasspy/piper-voices"
_RECIPE = "1"  # Change it with the way that sentences are made, so that those in the cache are made again.
_SLOWER = 1.05  # than the voice's own pace, which is an audio book's
_SPARE_SECONDS = 0.1  # after Piper's last sample, for the fade
_NEEDS_EXTRA = 'The key `voice` needs Piper. Install it with: pip install "gdviz[voice]". Or set `voice: false`.'


class Voice:
    """A voice by its name, or from the bytes of its model and of the settings beside that."""

    def __init__(self, name: str, files: tuple[bytes, bytes] | None = None) -> None:
        self._name, self._files = name, files
        self._identity = name if files is None else "".join(map(digest, files))

    def place(self, sentence: str) -> Path:
        """Where the cache keeps this sentence."""
        return cache_folder() / "speech" / f"{digest(json.dumps([_RECIPE, self._identity, sentence]).encode())}.pcm"

    def load(self) -> None:
        """Download the voice if need be, and get it ready. Do this before threads call `speak`."""
        _ = self._piper

    def speak(self, sentence: str) -> bytes:
        """The sentence as finished samples."""
        place = self.place(sentence)
        with suppress(OSError):
            return place.read_bytes()
        sound = self._synthesised(sentence)
        save_in_cache(place, sound)
        return sound

    def _synthesised(self, sentence: str) -> bytes:
        from piper import SynthesisConfig

        piper = self._piper
        # Without noise in the widths of phonemes, the length is the same every time.
        manner = SynthesisConfig(length_scale=_SLOWER * piper.config.length_scale, noise_w_scale=0.0)
        # Piper would take what stands between double brackets for phonemes.
        chunks = [chunk.audio_int16_array for chunk in piper.synthesize(sentence.replace("[[", "["), manner)]
        if not chunks:
            return b""
        raw, rate = np.concatenate(chunks), piper.config.sample_rate
        length = round((len(raw) / rate + _SPARE_SECONDS) * RATE)
        sound = finished(as_wav(raw, rate))
        # How much silence is trimmed differs from call to call. It is put back at the end, to keep the length the same.
        return np.pad(sound, (0, length))[:length].tobytes()

    @cached_property
    def _piper(self) -> Any:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # nothing about a lecture leaves the machine
        try:
            import onnxruntime
            from piper import PiperConfig, PiperVoice
        except ImportError:
            raise GdvizError(_NEEDS_EXTRA) from None
        onnxruntime.disable_telemetry_events()
        model, described = self._files or _downloaded(self._name)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # sentences side by side use the cores better
        # Optimising the model would double the wait for one edited sentence, and speed speech up by only a tenth.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        try:
            config = PiperConfig.from_dict(json.loads(described))
            return PiperVoice(onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]), config)
        except Exception:  # onnxruntime's errors share no narrower class
            advice = "It needs Piper's .onnx model, whole, and the .onnx.json that came with it."
            raise InputError(f"voice: {self._name} cannot be read as a Piper voice. {advice}", "voice") from None


def _downloaded(name: str) -> tuple[bytes, bytes]:
    """A voice's two files. The network is asked only if they are not on this machine yet."""
    try:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache
        from huggingface_hub.errors import RemoteEntryNotFoundError
    except ImportError:
        raise GdvizError(_NEEDS_EXTRA) from None
    locale, speaker, quality = name.split("-")
    model = f"{locale.partition('_')[0]}/{locale}/{speaker}/{quality}/{name}.onnx"
    home = f"https://huggingface.co/{REPOSITORY}"

    def fetch(file: str) -> bytes:
        path = try_to_load_from_cache(REPOSITORY, file)
        if not isinstance(path, str):
            logging.getLogger("gdviz").warning("Downloading %s from Hugging Face, once.", Path(file).name)
            path = hf_hub_download(REPOSITORY, file)
        return Path(path).read_bytes()

    try:
        described = fetch(model + ".json")  # the small one first, which shows quickly whether the voice is there
        return fetch(model), described
    except RemoteEntryNotFoundError:
        raise InputError(
            f"voice: there is no Piper voice called '{name}'. They are listed at {home}.", "voice"
        ) from None
    except Exception as error:  # the client's errors share no narrower class
        raise GdvizError(
            f"The voice {name} could not be downloaded ({type(error).__name__}). Check its name and the network. "
            f"Or fetch {model} and its .json from {home} on another machine, and set `voice:` to the .onnx file."
        ) from None


@lru_cache(maxsize=3)
def _voice(name: str, files: tuple[bytes, bytes] | None) -> Voice:
    return Voice(name, files)


def voice_of(settings: Settings, files: Mapping[str, bytes]) -> Voice:
    """A clip's voice. Clips that share one load it once."""
    name = settings.voice
    if not isinstance(name, str):
        return _voice(Phrases(settings.language).say("voice.default"), None)
    return _voice(name, (files[name], files[name + ".json"]) if is_file(name) else None)


class Studio:
    """Speaks in the background, in the order asked, so that clips can be drawn meanwhile."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(os.cpu_count())
        self._under_way: dict[tuple[Voice, str], Future[None]] = {}

    def order(self, voice: Voice, sentences: Iterable[str]) -> Callable[[], dict[str, bytes]]:
        """Start on the sentences that the cache lacks. The function returned waits, and gives the sound of all."""
        wanted = list(sentences)
        for sentence in wanted:
            if (voice, sentence) not in self._under_way and not voice.place(sentence).is_file():
                voice.load()
                self._under_way[voice, sentence] = self._threads.submit(_into_cache, voice, sentence)

        def collect() -> dict[str, bytes]:
            for sentence in wanted:
                if speaking := self._under_way.get((voice, sentence)):
                    speaking.result()
            return {sentence: voice.speak(sentence) for sentence in wanted}

        return collect

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


def _into_cache(voice: Voice, sentence: str) -> None:
    """The sound is not kept in memory, where a whole course would not fit."""
    voice.speak(sentence)
