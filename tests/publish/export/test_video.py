import html
import json
import re
import subprocess
from fractions import Fraction

import imageio_ffmpeg
import numpy as np
import pytest

import gdviz
from gdviz.film.formats.ffmpeg import run
from gdviz.film.sound.samples import as_wav
from gdviz.publish.export import editing, soundtrack
from gdviz.publish.export.deck import slides

AWKWARD = "R&D <b> 50% #1_a; x=1 {y} --> C:\\data"
HALF_A_PACKET = 0.011  # seconds


def export(folder, clips, **keys):
    config = folder / "film.yaml"
    config.write_text(json.dumps({"scene": "card", "size": "160x90", **keys, "clips": clips}))
    return gdviz.export_to(config, "video", folder / "renders")[0]


@pytest.fixture(scope="module")
def chapters(ffmpeg):
    def read(path):
        found = re.findall(r"1/(\d+)\nSTART=(\d+)\nEND=(\d+)\ntitle=(.*)", ffmpeg(path, "-f", "ffmetadata").decode())
        return [(int(a) / int(rate), int(b) / int(rate), re.sub(r"\\(.)", r"\1", title)) for rate, a, b, title in found]

    return read


@pytest.fixture(scope="module")
def packets(ffmpeg):
    """The time and the checksum of each packet of a stream, as it is stored."""

    def read(path, stream):
        text = ffmpeg(path, "-map", f"0:{stream}", "-c", "copy", "-f", "framemd5").decode()
        unit = Fraction(re.search(r"#tb 0: (\S+)", text)[1])
        rows = [line.split(",") for line in text.splitlines() if not line.startswith("#")]
        return [(int(row[2]) * unit, row[5].strip()) for row in rows]

    return read


def test_matching_clips_are_copied_after_a_title_card(talk, packets, chapters):
    path = talk.export("video")
    joined = packets(path, "v")
    own = [checksum for name in talk.names for _, checksum in packets(talk.folder / f"{name}.mp4", "v")]
    assert [checksum for _, checksum in joined[-len(own) :]] == own
    assert [time for time, _ in joined] == [Fraction(index, 10) for index in range(len(joined))]
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")

    starts, ends, titles = zip(*chapters(path), strict=True)
    assert titles == (f"On {talk.title}", *(about["title"] for about in talk.about))
    assert np.subtract(ends, starts) == pytest.approx([(len(joined) - len(own)) / 10, 1, 4, 4, 1])


def test_captions_become_subtitles_on_the_lectures_clock(talk, chapters, packets):
    path = talk.export("video")
    expected = [
        (start + caption["start"], caption["text"])
        for (start, _, _), about in zip(chapters(path)[1:], talk.about, strict=True)
        for caption in about["captions"]
    ]
    cues = re.findall(r"\n\n00:00:(\S+) --> .*\n(.*)", path.with_suffix(".vtt").read_text(encoding="utf-8"))
    assert len(cues) > 3
    assert [html.unescape(text) for _, text in cues] == [text for _, text in expected]
    assert [float(start) for start, _ in cues] == pytest.approx([start for start, _ in expected], abs=0.006)
    assert {float(start) for start, _ in cues} <= {float(time) for time, _ in packets(path, "s")}


def test_the_subtitles_are_off_until_asked_for(talk):
    line = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", talk.export("video")]
    streams = re.findall(
        r"Stream.*: (Video|Audio|Subtitle): (.*)", subprocess.run(line, capture_output=True).stderr.decode()
    )
    assert {kind: "(default)" in about for kind, about in streams} == {"Video": True, "Audio": True, "Subtitle": False}


def test_a_recording_too_short_for_the_captions_gets_a_note(here, record):
    def notes(seconds, **keys):
        record(here / "voice.wav", seconds, 0)
        return gdviz.clip("pca", "usarrests", view="scree", audio="voice.wav", **keys).film.notes

    assert "lasts 2 s" in notes(2)[0]
    assert not notes(2, caption=False)
    assert not notes(30)


def test_text_stays_text_in_metadata_chapters_and_subtitles(here, ffmpeg, chapters, page):
    clips = [{"title": "a\\", "caption": AWKWARD}, {"title": AWKWARD, "caption": r"\N{\b1}x"}]
    path = export(here, clips, lecture=AWKWARD, duration=1)
    assert [title.strip() for *_, title in chapters(path)] == [AWKWARD, "a\\", AWKWARD]
    track = ffmpeg(path, "-map", "0:s", "-c", "copy", "-f", "data").decode()
    assert AWKWARD in track
    assert r"\N{\b1}x" in track.replace("\u2060", "")

    page.set_content("<video><track default></video>")
    load = "text => document.querySelector('track').src = URL.createObjectURL(new Blob([text], {type: 'text/vtt'}))"
    page.evaluate(load, path.with_suffix(".vtt").read_text())
    cues = "document.querySelector('track').track.cues"
    page.wait_for_function(f"{cues}?.length == 2")
    assert page.evaluate(f"[...{cues}].map(cue => cue.getCueAsHTML().textContent)") == [AWKWARD, r"\N{\b1}x"]


@pytest.mark.parametrize("fps", [30, 29.97])
def test_sound_and_picture_stay_in_step_over_many_clips(here, record, ffmpeg, pictures, packets, fps):
    """Light and dark clips take turns, and each recording beeps 0.1 s in, so the cuts and the beeps can be compared."""
    clips = []
    for index in range(16):
        clips.append({"title": f"n{index}", "theme": ["light", "dark"][index % 2], "fps": 25 if index == 7 else fps})
        if index % 4 == 2:
            clips[-1]["duration"] = 0.37
        else:
            record(here / f"{index}.wav", 0.311 + 0.013 * index, 0.1, rate=[44_100, 48_000, 16_000][index % 3])
            clips[-1]["audio"] = f"{index}.wav"
    path = export(here, clips, lecture="n0", fps=fps)

    times = np.array([float(time) for time, _ in packets(path, "v")])
    assert times == pytest.approx(np.arange(len(times)) / fps, abs=1e-4)
    is_light = pictures(path, (160, 90))[:, 0, 0, 0] > 128
    cuts = times[[0, *np.flatnonzero(np.diff(is_light)) + 1]]
    sound = np.frombuffer(ffmpeg(path, "-map", "0:a", "-f", "s16le", "-ac", "1", "-ar", "48000"), "<i2")
    loud = np.flatnonzero(np.abs(sound.astype(int)) > 5000) / 48_000
    beeps = loud[np.diff(loud, prepend=-1) > 0.1]
    assert beeps == pytest.approx(cuts[["audio" in clip for clip in clips]] + 0.1, abs=HALF_A_PACKET)
    assert len(sound) / 48_000 == pytest.approx(len(times) / fps, abs=0.025)


def test_sound_is_copied_and_still_in_step_after_twenty_minutes(talk, ffmpeg, packets, tmp_path):
    clip, path, starts = talk.export("video").with_name(f"{talk.names[-1]}.mp4"), tmp_path / "long.mp4", (0, 1200.1)
    run([*soundtrack.joined(dict.fromkeys(starts, clip), 1202, tmp_path), "-c:a", "copy", str(path)])
    own, joined = packets(clip, "a"), packets(path, "a")
    assert joined[: len(own)] == own
    assert [checksum for time, checksum in joined if time > 1200.07][: len(own)] == [checksum for _, checksum in own]
    sound = np.frombuffer(ffmpeg(path, "-af", "atrim=start_sample=57600000", "-f", "s16le", "-ac", "1"), "<i2")
    assert np.argmax(np.abs(sound) > 5000) / 48_000 == pytest.approx(0.1 + 0.5, abs=HALF_A_PACKET)


def test_recordings_that_sound_to_their_edges_are_joined_without_a_click(here, ffmpeg):
    hum = 10_000 * np.sin(2 * np.pi * 200 * np.arange(24_000) / 48_000)
    (here / "hum.wav").write_bytes(as_wav(hum.astype(np.int16)))
    path = export(here, [{"title": title, "audio": "hum.wav"} for title in "ABC"], lecture="A", fps=10)
    sound = np.frombuffer(ffmpeg(path, "-map", "0:a", "-f", "s16le", "-ac", "1"), "<i2").astype(int)
    assert np.abs(np.diff(sound)).max() < 2 * np.diff(hum).max()
    assert np.abs(sound[:72_000]).reshape(-1, 2400).max(axis=1).min() > 5000  # and with no gap of 50 ms


def test_a_clip_of_another_shape_and_rate_is_fitted_on_its_own_background(here, pictures, chapters, packets):
    square = {"title": "Square", "size": "200x200", "fps": 25, "colors": {"background": "#c03020"}, "duration": 1}
    path = export(here, [{"title": "Wide", "duration": 2}, square, {"title": "Wide too", "duration": 1}], fps=10)
    frames = pictures(path, (160, 90))
    start, end, title = chapters(path)[2]
    assert (title, end - start) == ("Square", pytest.approx(1))
    fitted = frames[round(start * 10) : round(end * 10)]
    assert np.abs(fitted[:, :, [2, -3]] - (0xC0, 0x30, 0x20)).max() <= 4
    assert fitted[:, :, 35:125].std(axis=(1, 2)).max() > 5  # the title is there
    # One set of decoder settings serves the whole track, so a fitted clip must come out with the same.
    lecture = gdviz.load("film.yaml")
    alone = editing.fit(slides(lecture.config, lecture.render())[1], (160, 90), 10, 10, here / "fitted.mp4")
    headers = [re.search(rb"(?s)avcC.*?colr", file.read_bytes())[0] for file in (alone, path.with_name("wide.mp4"))]
    assert headers[0] == headers[1]
    assert (frames[-10:] == pictures(path.with_name("wide-too.mp4"), (160, 90))).all()


def test_a_silent_lecture_without_captions_has_only_a_picture_and_the_configs_name(here, chapters):
    path = export(here, [{"title": "Same", "name": name, "duration": 1} for name in "ab"], fps=5)
    assert [title for *_, title in chapters(path)] == ["film", "Same (a)", "Same (b)"]
    assert b"mp4a" not in path.read_bytes() and b"tx3g" not in path.read_bytes()
    assert path.with_suffix(".vtt").read_text() == "WEBVTT\n"


def test_a_bad_formula_in_the_title_card_is_the_users_fault(here):
    with pytest.raises(gdviz.InputError, match=":1: lecture: in the formula"):
        export(here, [{"title": "One", "duration": 1}], lecture=r"$\nonsense$", fps=5)


def test_the_joined_video_plays_to_its_end_in_a_browser(talk, page):
    page.goto(talk.export("video").as_uri())
    page.evaluate("Object.assign(document.querySelector('video'), {muted: true, playbackRate: 16}).play()")
    page.wait_for_function("document.querySelector('video').ended")
    assert page.evaluate("document.querySelector('video').currentTime") > 10
