"""The teleprompter's side of the server: what there is to say, and saving a take. Nothing else here writes a file."""

from pathlib import Path
from typing import Any

import gdviz
from gdviz.config.takes import next_take, takes_folder
from gdviz.core.errors import InputError
from gdviz.film.sound.samples import finished

MOST_BYTES = 20_000_000  # about twenty minutes, as browsers record
ENDINGS = {"audio/webm": "webm", "audio/ogg": "ogg", "audio/mp4": "m4a", "audio/wav": "wav"}
"""By media type: what Chrome, Firefox and Safari record, and plain samples."""


def prompts(clip: gdviz.Clip) -> list[dict[str, Any]]:
    """Each passage that can be recorded. One that `is_fixed` plays a file that the config names, whatever is saved."""
    found, named = clip.film.prompts(), {clip.settings.audio, *(cue.get("audio") for cue in clip.settings.script)}
    for prompt in found:
        prompt["audio"] = clip.settings.audio or prompt["audio"]
        prompt["is_fixed"] = prompt["audio"] in named - {None}
    return found


def recording(config: Path, clip: gdviz.Clip, name: str) -> bytes:
    """The sound that plays for that passage."""
    typed, paths = clip.settings.files(), clip.settings.paths(config.parent)
    audio = _prompt(clip, name)["audio"]
    for key, path in paths.items():
        if typed[key] == audio:
            return path.read_bytes()
    raise InputError(f"{name!r} has not been recorded.")


def save(config: Path, clip: gdviz.Clip, name: str, media_type: str, sound: bytes) -> Path:
    """Keep a take beside all the earlier ones. One that a render would refuse is refused here."""
    if (prompt := _prompt(clip, name))["is_fixed"]:
        raise InputError(f"The config plays {prompt['audio']} here. Remove that `audio` to use a take.")
    if not len(finished(sound)):
        raise InputError("The take is silent, so it was not saved. Check the microphone, and record it again.")
    folder = takes_folder(config, clip.name)
    if folder.is_symlink():
        raise InputError(f"{folder} is a link to another folder, so nothing is saved there.")
    folder.mkdir(parents=True, exist_ok=True)
    path = next_take(config, clip.name, name, ENDINGS[media_type])
    file = path.open("xb")  # fails if a take of that name has just appeared
    try:
        with file:
            file.write(sound)
    except OSError:
        path.unlink()  # half a take would play in place of the last whole one
        raise
    return path


def _prompt(clip: gdviz.Clip, name: str) -> dict[str, Any]:
    for prompt in prompts(clip):
        if prompt["name"] == name:
            return prompt
    raise InputError(f"{clip.name} has nothing called {name!r} to record.")
