"""The explorer's files, and its page in Chromium."""

import json
import re
import shutil
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import gdviz
from gdviz.core.errors import InputError
from gdviz.publish.batch.progress import Progress

SMALL = "size: 320x180\nfps: 4\nduration: 4\n"
RATES = "scene: descent\ndata: houses\nscale: standard\niterations: 30\n" + SMALL
expect.set_options(timeout=30_000)


def export(folder, text, **options):
    (folder / "talk.yaml").write_text(text, encoding="utf-8")
    return gdviz.export_to(folder / "talk.yaml", "explorer", folder / "out", **options)[0]


def sweeps_in(path):
    return json.loads(re.search(r'id="data">(.*?)</script>', path.read_text(encoding="utf-8"))[1])["sweeps"]


@pytest.fixture(scope="module")
def rates(tmp_path_factory):
    """On one standardised feature the curvature is 1, so the stability limit is 2."""
    return export(tmp_path_factory.mktemp("it's #1"), RATES + "alpha: [2.5, 0.01, 0.5, 1]\nname: <b>#{alpha}\n")


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    """Two sliders and then a second sweep, in one dark Portuguese file with a hostile title."""
    clips = (
        "clips:\n- {optimizer: momentum, alpha: [0.1, 3], momentum: [0.1, 0.9]}\n- {scene: card, title: Fim}\n"
        "- {optimizer: [gd, adam], alpha: 0.5}\n"
    )
    text = RATES + "theme: dark\nlanguage: pt\nfps: 2\ntitle: </script><i>{alpha}\n" + clips
    page = export(tmp_path_factory.mktemp("grid"), text.replace("fps: 4\n", ""), single_file=True)
    return Path(shutil.copy(page, tmp_path_factory.mktemp("alone")))


def is_playing(page):
    page.wait_for_function(
        "() => { const [video, still] = document.querySelector('.picture').children;"
        "return !video.paused && video.currentTime > 0.2 && still.style.opacity === '0' }"
    )


def spot(slider, share):
    box = slider.bounding_box()
    return box["x"] + 12 + share * (box["width"] - 24), box["y"] + box["height"] / 2


def test_the_track_changes_where_the_ending_does(rates):
    assert rates.name == "talk.explorer.html"
    ((slider,),) = [sweep["sliders"] for sweep in sweeps_in(rates)]
    track = slider["tracks"][""]
    assert slider["values"] == ["0.01", "0.5", "1", "2.5"]
    assert [zone["text"] for zone in track["zones"]] == ["Not there yet", "Converges", "Diverges"]
    limit = pytest.approx((2 + (2 - 1) / (2.5 - 1)) / 3, abs=1e-3)
    assert track["marks"] == [{"at": limit, "text": "stability limit 2"}]
    assert [zone["to"] for zone in track["zones"]] == [pytest.approx(1 / 6, abs=1e-3), limit, 1]


def test_a_video_keeps_its_time_and_ends_on_its_still(rates):
    clip, video = sweeps_in(rates)[0]["clips"]["1"], rates.with_name("explorer") / "<b>#0.5.mp4"
    reader = imageio_ffmpeg.read_frames(str(video))
    about, frames = next(reader), list(reader)
    assert about["duration"] == pytest.approx(clip["duration"], abs=0.3)
    assert "audio_codec" not in about
    still = np.asarray(Image.open(video.with_suffix(".webp")), float).ravel()
    first, last = (np.mean((np.frombuffer(frames[at], np.uint8) - still) ** 2) for at in (0, -1))
    assert last < first / 2


def test_it_is_cached_and_goes_stale_only_with_its_config(rates):
    class Heard(Progress):
        def __init__(self):
            self.notes, self.to_draw = [], None

        def note(self, text, clip=None):
            self.notes.append(text)

        def start(self, clips):
            self.to_draw = clips

    config, out, heard = rates.parents[2] / "talk.yaml", rates.parents[1], Heard()
    gdviz.export_to(config, "explorer", out, progress=heard)
    assert heard.to_draw == 0
    for overrides, is_stale in ((["formats=png"], False), (["formats=png", "iterations=5"], True)):
        gdviz.render_all(config, out, overrides=overrides, progress=heard)
        assert any("explorer.html is stale" in note for note in heard.notes) == is_stale


@pytest.mark.parametrize("keys", ["scene: descent\nalpha: 0.1", "scene: race\nalpha: [0.1, 0.2]"])
def test_a_config_without_a_sweep_is_told_what_to_add(tmp_path, keys):
    with pytest.raises(InputError, match="needs a list or a range"):
        export(tmp_path, f"data: houses\n{keys}\n")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "keys",
    [
        {"alpha": [0.0001, 0.02, 0.03]},
        {"data": "sine", "degree": [1, 3, 8], "scale": "standard", "test": 0.3},
        {"data": "sine", "degree": [1, 4], "scale": "standard"},
        {"lambda_": [0.1, 1000], "scale": "standard"},
        {"data": "sine", "degree": 5, "lambda_": [0.01, 10], "scale": "standard"},
        {"momentum": [0.1, 0.99], "optimizer": "momentum", "alpha": 0.005},
        {"batch_size": [1, 40], "scale": "standard", "alpha": 0.1},
    ],
    ids=lambda keys: "-".join(keys),
)
def test_every_kind_of_sweep_shares_its_axes(keys):
    def limits(clip):
        figure = gdviz.Clip(clip.settings.changed(is_compared=True)).figure()
        return np.array([(ax.viewLim.get_points(), ax.bbox.get_points()) for ax in figure.axes])

    first, *others = map(limits, gdviz.clips("descent", **{"data": "houses", **keys}))
    for other in others:
        np.testing.assert_allclose(other[:, 0], first[:, 0])
        np.testing.assert_allclose(other[:, 1], first[:, 1], atol=30)  # a plot's name may take one line or two


def test_a_course_gets_an_explorer_for_each_config_that_has_a_sweep(tmp_path):
    tiny = "size: 320x180\nfps: 1\nduration: 2\n"
    views = "clips:\n- {scene: pca, data: iris, view: [rotation, scree]}\n- {scene: step, data: houses}\n"
    (tmp_path / "views.yaml").write_text(tiny + "script: [{at: agreement, text: Only the step has this.}]\n" + views)
    (tmp_path / "plain.yaml").write_text(tiny + "scene: card\ntitle: Hello\n")
    (written,) = gdviz.export_to(tmp_path, "explorer", tmp_path / "out")
    assert [each["values"] for each in sweeps_in(written)[0]["sliders"]] == [["rotation", "scree"]]


def test_dragging_shows_last_frames_and_letting_go_plays(rates, page):
    page.goto(rates.as_uri())
    slider, still = page.get_by_role("slider", name="Learning rate α"), page.locator("img")
    page.mouse.move(*spot(slider, 0))
    page.mouse.down()
    expect(page.locator(".verdict")).to_contain_text("Still crawling")
    page.mouse.move(*spot(slider, 1), steps=4)
    expect(page.locator(".verdict")).to_contain_text("Diverges")
    expect(still).to_have_attribute("alt", re.compile("α = 2.5"))
    assert still.evaluate("still => still.decode().then(() => [still.naturalWidth, still.style.opacity])") == [320, "1"]
    assert page.locator("video").evaluate("video => video.paused")
    page.mouse.up()
    is_playing(page)
    assert page.url.endswith("#alpha=2.5")
    page.get_by_role("slider", name="Time").fill("1")
    page.wait_for_function("() => { const v = document.querySelector('video'); return v.paused && v.currentTime == 1 }")
    page.get_by_role("button", name="Play").click()
    is_playing(page)
    expect(still).to_have_css("opacity", "1")  # it ends on the sharp last frame


def test_by_keyboard_from_a_link_in_a_frame(rates, page):
    host = rates.with_name("course.html")
    host.write_text(f'<iframe src="{rates.name}#alpha=0.45" width="640" height="560"></iframe>')
    page.goto(host.as_uri())
    frame = page.frames[1]
    slider = frame.get_by_role("slider", name="Learning rate α")
    expect(slider).to_have_attribute("aria-valuetext", "0.5: Converges")
    expect(slider).to_have_attribute("aria-description", re.compile("0.5 – 1: Converges; 2.5: Diverges"))
    for key in ("Tab", "Tab", "Tab", "Tab", "End"):
        page.keyboard.press(key)
    expect(slider).to_have_attribute("aria-valuetext", "2.5: Diverges")
    is_playing(frame)
    page.keyboard.press("Space")
    expect(frame.get_by_role("button", name="Play")).to_be_visible()
    assert frame.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.parametrize("size", [(375, 667), (667, 375)])
def test_by_touch_on_a_phone(rates, browser, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    with browser.new_context(viewport=viewport, has_touch=True, is_mobile=True, offline=True) as context:
        page = context.new_page()
        page.goto(rates.as_uri())
        slider, touch = page.get_by_role("slider", name="Learning rate α"), context.new_cdp_session(page)
        for kind, share in (("touchStart", 2 / 3), ("touchMove", 0.4), ("touchMove", 0)):
            x, y = spot(slider, share)
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        expect(slider).to_have_attribute("aria-valuetext", "0.01: Not there yet")
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        is_playing(page)
        for part in (slider, page.locator("img"), page.locator(".verdict")):
            expect(part).to_be_in_viewport(ratio=0.99)


def test_two_sliders_and_two_sweeps_in_one_file(grid, page):
    page.goto(grid.as_uri() + "#alpha=3&momentum=0.9&2.optimizer=adam")
    first, second = page.locator("section").all()
    rate = first.get_by_role("slider", name="Taxa de aprendizado α")
    expect(second.get_by_role("slider", name="Otimizador")).to_have_attribute("aria-valuetext", re.compile("^adam"))
    # With momentum μ the limit is 2(1 + μ), so it enters the track only at the smaller one.
    expect(first.locator(".legend .mark")).to_have_count(0)
    first.get_by_role("slider", name="Momento").fill("0")
    expect(first.locator(".legend .mark")).to_have_text("limite de estabilidade 2,2")
    expect(rate).to_have_attribute("aria-valuetext", "3: Diverge")
    is_playing(page)
    assert page.url.endswith("#alpha=3&momentum=0.1&2.optimizer=adam")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 21, 28)")
    expect(first.locator("img")).to_have_attribute("alt", re.compile("^</script><i>3"))


@pytest.mark.hosts
def test_in_firefox(rates, until, tmp_path):
    """Playwright drives only its own build of Firefox, so this uses Mozilla's driver."""
    marionette = pytest.importorskip("marionette_driver.marionette")
    from marionette_driver.keys import Keys

    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not on the PATH")
    firefox = marionette.Marionette(bin=program, port=0, headless=True, gecko_log=str(tmp_path))

    def run(script):
        parts = "const [video, still] = document.querySelector('.picture').children;"
        return firefox.execute_script(f"{parts} return {script}")

    try:
        firefox.start_session()
        firefox.navigate(rates.as_uri() + "#alpha=1")
        slider = firefox.find_element("name", "alpha")
        assert slider.get_attribute("aria-valuetext") == "1: Converges"
        mouse = firefox.actions.sequence("pointer", "mouse")
        mouse.pointer_move(0, 0, origin=slider).pointer_down()
        mouse.pointer_move(int(slider.rect["width"] / 2) - 5, 0, origin=slider).perform()
        until(lambda: run("still.complete && still.naturalWidth && still.alt.includes('2.5') && video.paused"), 15)
        firefox.actions.sequence("pointer", "mouse").pointer_up().perform()
        until(lambda: run("video.currentTime > 0.5 && video.videoWidth && still.style.opacity === '0'"), 15)
        slider.send_keys(Keys.HOME)
        until(lambda: firefox.get_url().endswith("#alpha=0.01"), 15)
        until(lambda: run("video.src.includes('0.01') && video.ended && still.style.opacity === '1'"), 30)
    finally:
        firefox.quit(in_app=False)
        firefox.cleanup()
