"""Every format is opened again by a decoder."""

import re
import subprocess
import wave
from xml.etree import ElementTree

import imageio.v3
import imageio_ffmpeg
import matplotlib
import numpy as np
import pytest
from PIL import Image, ImageSequence

import gdviz
from gdviz.config.study import Inputs
from gdviz.core.errors import GdvizError, InputError
from gdviz.film.formats import ffmpeg
from gdviz.film.produce import produce

KEYS = {"alpha": 0.02, "size": "640x360", "duration": 2, "hold": 0.5, "name": "-a:0.02 50%d"}


def write(folder, formats, files=None, **keys):
    clip = gdviz.clip("descent", "houses", formats=formats, **{**KEYS, **keys})
    produced = produce(clip.study, Inputs(files or {}), folder)
    return clip, [folder / name for name in produced.files.values()]


def decode(path, *options):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", ffmpeg.file_argument(path), *options, "-"]
    result = subprocess.run(command, capture_output=True, check=True)
    return result.stdout, result.stderr.decode()


def frames_of(path):
    scale = "scale=flags=accurate_rnd+full_chroma_int"
    raw, messages = decode(path, "-vf", scale, "-f", "rawvideo", "-pix_fmt", "rgb24")
    return np.frombuffer(raw, np.uint8).reshape(-1, 360, 640, 3), messages


@pytest.mark.parametrize(("kind", "codec"), [("mp4", r"h264 \(Constrained Baseline\)"), ("webm", "vp9")])
def test_video_has_its_size_frames_colours_and_tags(tmp_path, kind, codec):
    colors = {"background": "#d02030", "text": "#ffffff"}  # a saturated colour shows a wrong matrix
    clip, (path,) = write(tmp_path, [kind], colors=colors)
    frames, messages = frames_of(path)
    assert len(frames) == 60
    assert re.search(codec, messages)
    assert "yuv420p(tv, bt709/bt709/iec61966-2-1" in messages
    assert "640x360" in messages
    assert "30 fps" in messages
    assert abs(frames[0, 3, 3].astype(int) - (0xD0, 0x20, 0x30)).max() <= 2
    for index in (0, 17, 59):
        error = (frames[index] - clip.frame(index / 30)[..., :3].astype(float)) @ (0.2126, 0.7152, 0.0722)
        assert 10 * np.log10(255**2 / np.mean(error**2)) > 36


@pytest.mark.parametrize("fps", [30, 29.97])
def test_an_mp4_of_mostly_still_frames_has_each_of_them_at_its_exact_time(tmp_path, fps):
    clip = gdviz.clip("card", title="Still", text="One\nTwo", size="640x360", duration=11, fps=fps)
    path = tmp_path / produce(clip.study, Inputs({}), tmp_path).files["mp4"]
    packets = decode(path, "-c", "copy", "-f", "framecrc")[0].decode().splitlines()
    packets = [line.split(",") for line in packets if not line.startswith("#")]
    assert len(packets) == 330
    assert len(set(np.diff([int(packet[2]) for packet in packets])) | {int(packet[3]) for packet in packets}) == 1
    assert [index for index, packet in enumerate(packets) if len(packet) == 6] == [0, 300]  # the others have a flag
    assert "frame num gap" not in decode(path, "-v", "debug", "-f", "null")[1].lower()
    frames, _ = frames_of(path)
    for index in range(0, 330, 23):
        error = (frames[index] - clip.frame(index / fps)[..., :3].astype(float)) @ (0.2126, 0.7152, 0.0722)
        assert 10 * np.log10(255**2 / np.mean(error**2)) > 40, index


def test_mp4_has_its_index_at_the_front(tmp_path):
    content = write(tmp_path, ["mp4"])[1][0].read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")


@pytest.mark.parametrize("fps", [25, 30, 7])
def test_gif_loops_lasts_as_long_and_keeps_flat_colours_exact(tmp_path, fps):
    clip, (path,) = write(tmp_path, ["gif"], fps=fps, theme="beige")
    with Image.open(path) as gif:
        assert gif.info["loop"] == 0
        frames = [(frame.info["duration"], np.array(frame.convert("RGB"))) for frame in ImageSequence.Iterator(gif)]
    assert sum(delay for delay, _ in frames) == pytest.approx(2000, abs=10)
    assert min(delay for delay, _ in frames) >= 20
    error = abs(frames[-1][1].astype(int) - clip.frame()[..., :3]).max(axis=2)
    assert np.mean(error == 0) > 0.88
    assert np.quantile(error, 0.999) <= 14
    title = np.s_[:36, :300]
    assert all(np.array_equal(pixels[title], frames[0][1][title]) for _, pixels in frames)


def test_a_gif_is_smaller_and_slower_unless_told(tmp_path):
    _, (path,) = write(tmp_path, ["gif"], size=None, duration=0.4, hold=0)
    with Image.open(path) as gif:
        assert (gif.size, gif.info["duration"]) == ((960, 540), 40)


def test_stills_show_the_final_frame(tmp_path):
    clip, (png, svg, pdf, frames) = write(tmp_path, ["png", "svg", "pdf", "frames"], fps=5, title="R&D <b>")
    final = clip.frame()[..., :3]
    assert np.array_equal(imageio.v3.imread(png), final)
    root = ElementTree.parse(svg).getroot()
    assert root.find("{*}title").text == "R&D <b>"
    assert root.find(".//{*}image") is None
    assert pdf.read_bytes().startswith(b"%PDF")
    assert sorted(path.name for path in frames.iterdir()) == [f"frame-{index}.png" for index in range(10)]
    assert np.array_equal(imageio.v3.imread(frames / "frame-9.png"), final)


def test_a_clip_lasts_as_long_as_its_audio(tmp_path):
    with wave.open(str(tmp_path / "voice.wav"), "wb") as recording:
        recording.setparams((1, 2, 8000, 0, "NONE", ""))
        recording.writeframes((8000 * np.sin(np.arange(12_000) / 3)).astype("<i2").tobytes())
    name = str(tmp_path / "voice.wav")
    files = {name: (tmp_path / "voice.wav").read_bytes()}
    _, (path,) = write(tmp_path, ["mp4"], files, audio=name, duration=None, hold=None)
    assert len(frames_of(path)[0]) == 45
    sound = np.frombuffer(decode(path, "-f", "s16le", "-ac", "1", "-ar", "8000")[0], "<i2")
    assert len(sound) == pytest.approx(12_000, abs=300)
    assert sound[:11_000].std() > 3000


def test_a_playlist_is_not_audio():
    with pytest.raises(InputError, match="no sound"):
        ffmpeg.audio_seconds(b"ffconcat version 1.0\nfile other.wav\n")


def test_a_failure_carries_ffmpegs_own_message(tmp_path):
    with pytest.raises(GdvizError, match="No such file or directory"):
        write(tmp_path / "absent", ["mp4"])


def test_a_failure_gives_the_caller_their_matplotlib_settings_back(tmp_path):
    with matplotlib.rc_context({"lines.linewidth": 9}):
        with pytest.raises(GdvizError) as kept:  # as a notebook keeps its last traceback
            write(tmp_path / "absent", ["mp4"], duration=20)
        assert matplotlib.rcParams["lines.linewidth"] == 9, kept
