"""Decks that stop at key moments, and decks with sound, driven as in class: by mouse, keys and touch."""

import shutil
from pathlib import Path

import pytest

import gdviz

VIDEO = "document.querySelector('section.present video')"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def waits_at(page, slide, frame):
    """The last frame is also reached by playing to the end."""
    shown = f"Math.min(Math.floor({VIDEO}.currentTime * 10), Math.round({VIDEO}.dataset.duration * 10) - 1)"
    still = f"{VIDEO}.paused && !{VIDEO}.seeking"
    page.wait_for_function(f"Reveal.getIndices().h == {slide} && {still} && {shown} == {frame}", timeout=15_000)


def open_at(page, path, place):
    page.goto(f"{path.as_uri()}#/{place}")
    page.wait_for_function("Reveal.isReady()")


def open_untouched(page, path):
    """Waits for the start button without running a script in the page, which would count as a click."""
    page.add_init_script(
        "new MutationObserver(() => document.querySelector('.start:not([hidden])') && console.log('waiting'))"
        ".observe(document, {subtree: true, attributeFilter: ['hidden']})"
    )
    with page.expect_console_message(lambda message: message.text == "waiting"):
        page.goto(path.as_uri())


def seconds_played(page):
    return page.evaluate(f"(p => Array.from(p, (_, i) => p.end(i) - p.start(i)))({VIDEO}.played)")


@pytest.mark.parametrize("key", [None, "Space", "ArrowRight", "PageDown"])
def test_each_click_or_key_plays_a_narrated_clip_to_its_next_stop(narrated, page, key):
    def go_on():
        page.keyboard.press(key) if key else page.mouse.click(300, 300)

    open_untouched(page, narrated.paused)
    assert len(narrated.stops[0]) > 2
    for frame in narrated.stops[0][: 2 if key else None]:
        go_on()
        waits_at(page, 0, frame)
        assert not page.evaluate(f"{VIDEO}.muted || {VIDEO}.controls")
        assert page.locator(".start").is_hidden()
    assert sum(seconds_played(page)) > 0.7 * frame / 10  # it did not jump
    if not key:
        go_on()
        waits_at(page, 1, narrated.stops[1][0])


def test_a_plain_deck_waits_for_a_click_and_then_speaks(narrated, page):
    open_untouched(page, narrated.plain)
    assert page.locator(".r-overlay-button").count() == 0
    page.locator(".start").click()
    page.wait_for_function(f"Reveal.getIndices().h == 0 && {VIDEO}.currentTime > 0.2 && !{VIDEO}.muted")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    page.wait_for_function(f"Reveal.getIndices().h == 0 && !{VIDEO}.paused && !{VIDEO}.muted")


def test_going_back_shows_the_stop_before_and_then_the_previous_clips_last(narrated, page):
    open_at(page, narrated.paused, "2/0/0")
    waits_at(page, 2, narrated.stops[2][1])
    every = [(slide, frame) for slide, stops in enumerate(narrated.stops) for frame in stops]
    here = every.index((2, narrated.stops[2][1]))
    for slide, frame in reversed(every[len(narrated.stops[0]) - 2 : here]):
        page.keyboard.press("ArrowLeft")
        waits_at(page, slide, frame)
    assert not seconds_played(page)


def test_a_reload_and_the_speaker_view_stay_at_the_stop(narrated, page):
    stops = narrated.stops[2]
    open_at(page, narrated.paused, 2)
    for frame in stops[1:3]:
        page.keyboard.press("Space")
        waits_at(page, 2, frame)
    page.wait_for_url(lambda url: url.endswith("#/2/0/1"))
    page.reload()
    waits_at(page, 2, stops[2])
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    mirror = opened.value.wait_for_selector("#current-slide iframe").content_frame()
    mirror.wait_for_function("window.Reveal?.isReady()")
    waits_at(mirror, 2, stops[2])
    waits_at(page, 2, stops[2])
    opened.value.keyboard.press("ArrowRight")
    waits_at(page, 2, stops[3])


@pytest.mark.parametrize("slide", [0, 1, 2])
def test_a_thumbnail_opens_its_slide_from_the_start(narrated, page, slide):
    page.set_viewport_size({"width": 1280, "height": 400})  # low enough to show three thumbnails to one side
    open_at(page, narrated.paused, "2/0/1")
    page.keyboard.press("Escape")
    frames = "[...document.querySelectorAll('video')].map(video => Math.floor(video.currentTime * 10))"
    page.wait_for_function(f"{frames}.join() == '{','.join(str(stops[0]) for stops in narrated.stops)}'")
    page.locator(".slides section").nth(slide).click()
    waits_at(page, slide, narrated.stops[slide][0])
    assert page.evaluate(f"[Reveal.isOverview(), {VIDEO}.played.start(0)]") == [False, 0]


def test_leaving_the_overview_stays_at_the_stop_and_its_keys_pick_a_slides_start(narrated, page):
    open_at(page, narrated.paused, "2/0/1")
    for key in ("Escape", "Escape"):
        page.keyboard.press(key)
    waits_at(page, 2, narrated.stops[2][2])
    for key in ("Escape", "ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    waits_at(page, 0, narrated.stops[0][0])


def test_a_phone_shows_controls_and_a_tap_anywhere_goes_on(narrated, browser):
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        open_untouched(page, narrated.paused)
        for frame, height in zip(narrated.stops[0], (420, 60, 700), strict=False):  # on, above and below the picture
            page.touchscreen.tap(150, height)
            waits_at(page, 0, frame)
        for arrow, stop in (("left", 1), ("right", 2)):
            page.locator(f".navigate-{arrow}").tap()
            waits_at(page, 0, narrated.stops[0][stop])


def test_a_card_with_only_text_goes_by_its_first_line(narrated, page):
    open_at(page, narrated.paused, 1)
    assert page.locator("h2").nth(1).text_content().startswith("Why")
    assert "Because of units." in page.locator("video").nth(1).get_attribute("aria-label")


def test_a_deck_whose_clip_was_rendered_again_is_said_to_be_stale(narrated, page, command):
    shutil.copytree(narrated.config.parent, ".", dirs_exist_ok=True)
    assert "stale" not in command("render", "class.yaml", "-o", ".").stderr
    config = Path("class.yaml")
    config.write_text(config.read_text().replace('"duration": 3', '"duration": 2'))
    edit = ("class.yaml", "-o", ".")
    assert "class.html is stale" in command("render", *edit).stderr
    deck = Path("class/class.html").absolute()
    open_at(page, deck, 2)
    page.locator(".stale").wait_for()
    command("export", *edit, "--to", "revealjs", "--pause")
    assert "stale" not in command("render", *edit).stderr
    page.reload()
    page.wait_for_function(f"{VIDEO}.duration")
    assert page.locator(".stale").is_hidden()


def test_a_race_stops_with_its_winner_home():
    runs = [{"alpha": 0.5}, {"alpha": 0.05}]
    clip = gdviz.clip("race", "houses", x="size", y="price", scale="standard", iterations=300, runs=runs)
    arrival = clip.summary()["runs"][0]["converged_at"]
    stops = [clip.film.clock().moment(time) for time in clip.film.key_times()]
    assert [stop.step for stop in stops if stop.beat == "arrives"][:1] == [arrival]
    assert not [stop for stop in stops if 0 < stop.step < arrival]
