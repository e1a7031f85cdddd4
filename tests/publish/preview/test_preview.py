import io
import json
import signal
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import gdviz
from gdviz.publish.preview import Preview

CONFIG = (
    "scene: descent\ndata: data/points.csv\nx: x\ny: y\nalpha: [0.1, 0.05]\niterations: 40\nname: <b>{alpha}\n"
    "size: 640x360\nduration: 4\n"
)
CHOOSE_WHILE_DECODING = """([chosen, delay]) => {
  const { decode } = HTMLImageElement.prototype;
  HTMLImageElement.prototype.decode = function () {
    HTMLImageElement.prototype.decode = decode;
    setTimeout(() => document.querySelectorAll("nav button")[chosen].click(), delay / 2);
    return decode.call(this);
  };
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
}"""
expect.set_options(timeout=30_000)


@pytest.fixture
def config(here):
    Path("data").mkdir()
    Path("data/points.csv").write_text("x,y\n1,3\n2,5\n3,7\n")
    Path("talk.yaml").write_text(CONFIG)
    return Path("talk.yaml")


@pytest.fixture
def preview(config):
    with Preview(config, port=0) as server:
        yield server


def get(preview, path, host=None):
    connection = HTTPConnection(*preview.server_address)
    connection.request("GET", path, headers={"Host": host} if host else {})
    with connection.getresponse() as response:
        answer = response.status, response.read()
    connection.close()
    return answer


def test_scrubbing_playing_and_choosing(preview, page, config):
    page.goto(preview.url)
    expect(page.locator("#clock")).to_have_text("4.00 / 4.00 s")
    assert page.locator("nav button").all_inner_texts() == ["<b>0.1", "<b>0.05"]
    page.wait_for_function("() => document.getElementById('frame').naturalWidth == 640")
    page.locator("#scrubber").fill("1")
    expect(page.locator("#clock")).to_have_text("1.00 / 4.00 s")
    assert page.locator("dd").all_text_contents() == list(gdviz.load(config)[0].readouts(1).values())
    page.keyboard.press("ArrowRight")
    expect(page.locator("#clock")).to_have_text("1.03 / 4.00 s")
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("() => document.getElementById('scrubber').value > 1.5")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="<b>0.05").click()
    expect(page.locator("#report")).to_contain_text("alpha 0.05")


def test_a_clip_can_be_chosen_while_a_frame_is_being_decoded(preview, page):
    page.goto(preview.url)
    expect(page.locator("#report")).to_contain_text("alpha 0.1")
    for delay, (chosen, alpha) in enumerate([(1, "0.05"), (0, "0.1")] * 4):
        page.evaluate(CHOOSE_WHILE_DECODING, [chosen, delay])
        expect(page.locator("#report")).to_contain_text(f"alpha {alpha}")


def test_the_page_follows_edits_and_outlives_errors(preview, page, config):
    report, error = page.locator("#report"), page.locator("#error")
    page.goto(preview.url)
    expect(report).to_contain_text("40 iterations")
    Path("saved.tmp").write_text(CONFIG.replace("40", "50"))
    Path("saved.tmp").replace(config)  # as editors save
    expect(report).to_contain_text("50 iterations")
    Path("data/points.csv").write_text("x,y\n1,3\n2,5\n3,7\n4,9\n")
    expect(report).to_contain_text("4 rows")
    config.write_text(CONFIG.replace("iterations", "itterations"))
    expect(error).to_contain_text("talk.yaml:6")
    config.write_text(CONFIG.replace("x: x", "x: area"))
    expect(error).to_contain_text("talk.yaml:3")
    config.write_text(CONFIG.replace("data/", "later/"))
    expect(error).to_contain_text("later/points.csv")
    Path("data").rename("later")
    expect(error).to_be_hidden()
    expect(report).to_contain_text("40 iterations")


def test_a_frame_is_the_clips_own(preview, config):
    status, body = get(preview, "/frame?name=%3Cb%3E0.05&t=0.5")
    served, clip = np.asarray(Image.open(io.BytesIO(body)), float), gdviz.load(config)[1]
    at_that_time, at_the_end = (np.mean((served - clip.frame(t)[..., :3]) ** 2) for t in (0.5, 4))
    assert status == 200
    assert at_that_time < 10 < at_the_end


def test_only_the_page_and_frames_are_served_and_only_to_this_machine(preview):
    assert preview.server_address[0] == "127.0.0.1"
    assert get(preview, "/", host=f"localhost:{preview.server_address[1]}")[0] == 200
    for host in ("example.test", f"127.0.0.1.example.test:{preview.server_address[1]}"):
        assert get(preview, "/state", host)[0] == 403
    for path in ("/talk.yaml", "/data/points.csv", "/../talk.yaml", "/server.py"):
        assert get(preview, path)[0] == 404
    for path in ("/frame?name=talk.yaml", "/frame?name=%3Cb%3E0.1&t=nan", "/state?after=x"):
        assert get(preview, path)[0] == 400


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
def test_the_command_starts_on_a_broken_config_and_ends_on_ctrl_c(config, launch):
    config.write_text("scene: descnet\n")
    run = launch("preview", config, "--no-browser")
    with urlopen(run.stdout.readline().strip() + "state") as response:
        assert "descent" in json.load(response)["error"]
    run.send_signal(signal.SIGINT)
    assert "Traceback" not in run.communicate()[1]
    assert run.returncode == 0


def test_a_fault_in_another_clip_is_shown_and_leaves_no_stale_picture(preview, page, config):
    page.goto(preview.url)
    top = CONFIG.replace("alpha: [0.1, 0.05]", "alpha: 0.1").replace("name: <b>{alpha}\n", "")
    config.write_text(top + "clips:\n- name: good\n- name: bad\n  x: area\n")
    expect(page.locator("#error")).to_contain_text("talk.yaml:12")
    expect(page.locator("nav .faulty")).to_have_text("bad")
    expect(page.locator("#report")).to_contain_text("40 iterations")
    page.locator("nav .faulty").click()
    expect(page.locator("#frame")).to_be_hidden()
    assert page.locator("#report, #readouts, #sliders").all_text_contents() == ["", "", ""]


def test_the_page_keeps_its_place_through_a_reload_a_removal_and_a_restart(config, page):
    config.write_text(CONFIG.replace("0.05]", "0.05, 0.02, 0.01]"))
    current, clock = page.locator('nav [aria-current="true"]'), page.locator("#clock")
    with Preview(config) as first:
        page.goto(first.url)
        page.get_by_role("button", name="<b>0.01").click()
        expect(page.locator("#report")).to_contain_text("alpha 0.01")
        page.locator("#scrubber").fill("1.5")
        page.wait_for_url(lambda url: url.endswith("t=1.500"))
        page.reload()
        expect(clock).to_have_text("1.50 / 4.00 s")
        config.write_text(CONFIG.replace("0.05]", "0.05, 0.02]"))
        expect(current).to_have_text("<b>0.02")
    expect(page.locator("#error")).to_contain_text("has stopped")
    config.write_text(CONFIG.replace("0.05]", "0.05, 0.02]").replace("40", "50"))
    with Preview(config) as second, Preview(config) as third:
        assert second.url == first.url != third.url
        expect(page.locator("#report")).to_contain_text("50 iterations")
        expect(page.locator("#error")).to_be_hidden()
        expect(clock).to_have_text("1.50 / 4.00 s")


def test_the_picture_and_the_error_stay_in_view_among_many_clips(config, page):
    config.write_text(CONFIG.replace("[0.1, 0.05]", "{from: 0.001, to: 0.1, count: 40}"))
    with Preview(config, port=0) as server:
        page.goto(server.url)
        page.locator("nav button").last.click()
        expect(page.locator("#report")).to_contain_text("alpha 0.1")
        config.write_text(CONFIG + "".join(f"wrong{number}: 1\n" for number in range(30)))
        for width, height in ((1280, 700), (640, 700), (375, 667), (667, 375)):
            page.set_viewport_size({"width": width, "height": height})
            page.locator("nav button").last.scroll_into_view_if_needed()
            for part in ("#frame", "#error", "#scrubber"):
                expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_scrubber_has_the_moments_that_a_cue_can_name(preview, page, config):
    page.goto(preview.url)
    names = [cue["at"] for cue in gdviz.load(config)[0].script()]
    expect(page.locator("#moments button")).to_have_text(names)
    expect(page.locator(".rail .moment")).to_have_count(len(names))
    page.locator("#moments button").nth(1).click()
    expect(page.locator('#moments [aria-current="true"]')).to_have_text(names[1])


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_sliding_and_dragging_give_keys_that_make_the_same_clip(preview, page, config):
    before, keys = files(), page.locator("#keys")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(preview.url)
    slider, start = page.get_by_role("slider", name="Learning rate α"), page.get_by_role("button", name="Move start")
    slider.press("ArrowLeft")
    expect(keys).to_contain_text("alpha: 0.09")
    page.mouse.click(*centre(slider))
    expect(keys).to_contain_text("alpha: 0.02")
    x, y = centre(start)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y - 30, steps=3)
    page.mouse.up()
    expect(keys).to_contain_text("start: [")
    page.get_by_role("button", name="Copy keys").click()
    expect(page.locator("#copy")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    pasted = gdviz.load(config, [line.replace(": ", "=") for line in copied.splitlines()])[0]
    assert min(pasted.settings.start) > 0  # it went right and up from the origin
    assert page.locator("#report").text_content().splitlines()[1:] == pasted.study.report().splitlines()[1:]
    page.keyboard.press("f")
    page.wait_for_function("() => document.fullscreenElement?.id == 'screen'")
    expect(slider).to_be_in_viewport()
    page.get_by_role("button", name="Reset").click()
    expect(page.locator("#report")).to_contain_text("alpha 0.1")
    assert files() == before


def test_a_dragged_start_gives_way_when_the_model_grows(preview, page, config):
    config.write_text(CONFIG + "degree: 1\n")
    preview.session.reload()
    page.goto(preview.url)
    page.get_by_role("button", name="Move start").press("ArrowUp")
    expect(page.locator("#keys")).to_contain_text("start: [")
    page.get_by_role("slider", name="Degree").press("ArrowRight")
    expect(page.locator("#keys")).to_have_text("degree: 2")
    expect(page.locator("#error")).to_be_hidden()


def test_a_point_moves_by_touch_and_by_keys(preview, browser):
    with browser.new_context(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        page.goto(preview.url)
        (x, y), touch = centre(page.get_by_role("button", name="Move row 2")), context.new_cdp_session(page)
        for kind, points in (("Start", [(x, y)]), ("Move", [(x, y + 18)]), ("Move", [(x, y + 20)]), ("End", [])):
            fingers = [{"x": across, "y": down} for across, down in points]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
        expect(page.locator("#keys")).to_contain_text('# row 2: "x" = 2, "y" = ')
        assert float(page.locator("#keys").text_content().rpartition("= ")[2]) < 4
        page.get_by_role("button", name="Move row 2").press("PageDown")
        page.keyboard.press("ArrowLeft")
        expect(page.locator("#keys")).to_contain_text('# row 3: "x" = 2.9')


@pytest.mark.parametrize(
    "change",
    ['{"keys": {"data": 1}}', '{"keys": {"log": "x"}}', '{"keys": {"alpha": -1}}', '{"cells": [[9, "x", 1]]}', "["],
)
def test_a_change_holds_only_numbers_that_the_clip_can_take(preview, change):
    assert get(preview, "/frame?" + urlencode({"name": "<b>0.1", "change": change}))[0] == 400
