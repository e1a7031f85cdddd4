import importlib.util
import os
import re
import subprocess

import numpy as np
import pytest

from gdviz.film.formats import ffmpeg
from gdviz.film.sound import voice
from gdviz.film.sound.samples import as_wav

MODEL = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"


@pytest.fixture(autouse=True)
def speech_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GDVIZ_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "speech"


@pytest.fixture(scope="session")
def model():
    """The path of the default English voice. Only with GDVIZ_TEST_VOICE set, as in CI, is it downloaded."""
    if os.environ.get("GDVIZ_TEST_VOICE"):
        from huggingface_hub import hf_hub_download

        hf_hub_download(voice.REPOSITORY, MODEL + ".json")
        return hf_hub_download(voice.REPOSITORY, MODEL)
    if not importlib.util.find_spec("piper"):
        pytest.skip("the extra gdviz[voice] is not installed")
    from huggingface_hub import try_to_load_from_cache

    if not isinstance(path := try_to_load_from_cache(voice.REPOSITORY, MODEL), str):
        pytest.skip("the English voice has not been downloaded; set GDVIZ_TEST_VOICE=1 to fetch it")
    return path


@pytest.fixture(scope="session")
def recording():
    """A synthetic take as WAV: a tone that starts and stops abruptly, in a room's noise."""

    def make(seconds, level=0.05, before=1.0, after=1.0, rate=44_100):
        tone = level * np.sin(2 * np.pi * 440 * np.arange(round(seconds * rate)) / rate + 1)
        sound = np.pad(tone, (round(before * rate), round(after * rate)))
        sound += np.random.default_rng(0).normal(0, level / 200, len(sound))
        return as_wav((sound * 32767).astype(np.int16), rate)

    return make


@pytest.fixture(scope="session")
def measured():
    """A file's loudness and peak, and where each sound starts and ends, by ffmpeg's own meters."""

    def measure(path):
        meters = "ebur128=peak=true:framelog=quiet,silencedetect=n=-45dB:d=0.03"
        command = [ffmpeg.program(), "-nostats", "-i", str(path), "-vn", "-af", meters, "-f", "null", "-"]
        log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        loudness, peak = (float(re.findall(rf"{name}:\s+(\S+)", log)[-1]) for name in (" I", "Peak"))
        starts, ends = (
            [float(time) for time in re.findall(rf"silence_{edge}: (\S+)", log)] for edge in ("end", "start")
        )
        return loudness, peak, list(zip(starts, ends[1:], strict=False))

    return measure
