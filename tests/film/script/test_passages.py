"""The script's mechanism, on a small story that is made here and so has known times."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdviz.config import build_settings
from gdviz.draw.style.markup import authored, math, plain, strong
from gdviz.draw.timeline import DIMMED, Beat, Timeline
from gdviz.film.clock import Clock
from gdviz.film.script.live_text import LiveText, as_typed
from gdviz.film.script.programme import Programme
from gdviz.film.script.writer import Script
from gdviz.film.story import Readout, Story
from gdviz.film.things import Things

FPS = 25
BEATS = [
    Beat("start", 0, "Opening", rest=2, key=True, step=lambda _: 0),
    Beat("fall", 4.013, "Falling", rest=0, key=True, step=lambda share: 10 * share),
    Beat("crawl", 3, "Crawling", rest=0, step=lambda share: 10 + 990 * share),
    Beat("end", 0, "The best is 7", rest=0, gives_away=("optimum",), instead="It has stopped"),
]
VALUES = {
    "iteration": lambda moment: str(int(moment.step)),
    "cost": lambda _: "−1,5×10⁻⁴",
    "odd": lambda _: "$a$ **b**",
}
ROWS = Things("row", 3, ["Ohio", "New York", "Utah"], {"Nova Iorque": 1})


def settings_of(**keys):
    return build_settings({"scene": "card", "title": "t", **keys})[0]


def clock_of(beats=BEATS, hold=2, loops=False, spoken=0, **keys):
    story = Story("t", None, Timeline(beats, loops), values=VALUES, parts=("optimum",), things=[ROWS])
    passages = Script(story, settings_of(**keys)).passages
    programme = Programme(story.timeline, passages, [spoken * bool(passage.speech) for passage in passages])
    return Clock(programme, round(programme.length * 5) / 5 + hold, hold, FPS)


def frames(clock):
    return [clock.moment(index / FPS) for index in range(clock.frames)]


def captions(clock):
    shown = [moment.caption for moment in frames(clock)]
    return [text for index, text in enumerate(shown) if shown[index - 1 : index] != [text]]


def stops(clock):
    return [(clock.moment(time).step, clock.moment(time).caption) for time, _ in clock.stops()]


def speech(clock):
    return [passage.speech for passage in clock.programme.passages if passage.speech]


def test_without_cues_the_story_plays_as_it_is_and_each_stop_shows_its_result():
    assert captions(clock_of()) == speech(clock_of()) == ["Opening", "Falling", "Crawling", "The best is 7"]
    assert stops(clock_of()) == [(0, "Opening"), (10, "Falling"), (1000, "The best is 7")]


@pytest.mark.parametrize("hold", [0, 2])
def test_the_last_frame_shows_the_end(hold):
    ended = [moment.caption == "The best is 7" for moment in frames(clock_of(hold=hold))]
    assert sum(ended) == max(hold * FPS, 1)
    assert ended[-1]


def test_a_loop_stops_one_frame_short_of_its_start():
    clock = clock_of([Beat("start", 4, "Turning", rest=0, key=True)], hold=0, loops=True)
    assert frames(clock)[-1].progress("start") == pytest.approx(99 / 100)


@pytest.mark.parametrize("iteration", [0, 1, 7, 10, 11, 333, 999, 1000])
def test_a_cue_lands_on_its_iteration_and_stands_until_it_is_read(iteration):
    clock = clock_of(script=[{"at": iteration, "text": "This sentence is about iteration {iteration}."}])
    text = f"This sentence is about iteration {iteration}."
    assert (iteration, text) in stops(clock)
    assert sum((moment.step, moment.caption) == (iteration, text) for moment in frames(clock)) > FPS * len(text) / 17
    steps = [moment.step for moment in frames(clock)]
    assert steps == sorted(steps)


def test_a_text_lasts_until_the_next_moment_or_cue():
    script = [{"at": 6, "highlight": "Ohio"}, {"at": 3, "text": "Mine"}, {"at": "Crawl", "text": False}]
    clock = clock_of(script=script)
    assert captions(clock) == ["Opening", "Falling", "Mine", "Falling", "", "The best is 7"]
    assert speech(clock) == ["Opening", "Falling", "Mine", "The best is 7"]
    names = [clock.programme.passages[index].name for _, index in clock.stops()]
    assert names == ["start", "3", "6", "fall", "crawl", "end"]


@pytest.mark.parametrize("at", ["start", "fall", 4, "end"])
def test_a_pause_adds_its_seconds_of_a_still_picture(at):
    plain_clock, paused = (clock_of(script=[{"at": at, "text": "Look", "pause": pause}]) for pause in (0, 3))
    assert paused.frames - plain_clock.frames == 3 * FPS
    step = {"start": 0, "fall": 0, 4: 4, "end": 1000}[at]
    stills = [sum((m.step, m.caption) == (step, "Look") for m in frames(clock)) for clock in (plain_clock, paused)]
    assert stills[1] - stills[0] == pytest.approx(3 * FPS, abs=2)


def test_a_question_comes_before_its_moment_and_waits_five_seconds():
    clock = clock_of(script=[{"at": "fall", "ask": "Which way?"}])
    asked = strong("Which way?")
    assert captions(clock)[:3] == speech(clock)[:3] == ["Opening", asked, "Falling"]
    assert (0, asked) in stops(clock)
    assert {moment.step for moment in frames(clock) if moment.caption == asked} == {0}
    assert clock.frames - clock_of(script=[{"at": "fall", "ask": "Which way?", "pause": 0}]).frames == 5 * FPS


def test_cues_at_one_place_play_in_turn():
    script = [{"at": "end", "ask": "Where is it?"}, {"at": "end", "show": "optimum"}]
    clock = clock_of(script=script, hide="optimum")
    assert captions(clock)[-2:] == [strong("Where is it?"), "The best is 7"]
    assert [clock.moment(time).visible("optimum") for time, _ in clock.stops()] == [0, 0, 0, 1]
    assert [passage.take for passage in clock.programme.passages if passage.name == "end"] == ["end", "end_2"]


def test_nothing_gives_a_hidden_part_away():
    clock = clock_of(hide=["optimum"])
    assert captions(clock)[-1] == speech(clock)[-1] == "It has stopped"
    readout = Readout("best", lambda _: "7", gives_away=("optimum",))
    assert (readout.shown(frames(clock)[-1]), readout.shown(frames(clock_of())[-1])) == ("?", "7")


def test_parts_and_highlights_fade_and_a_highlight_ends_at_the_next_cue():
    script = [{"at": 2, "highlight": ["nova iorque"], "hide": "optimum"}, {"at": 5, "text": "On"}]
    moments = frames(clock_of(script=script, highlight="row 3"))
    for amounts in ([m.emphasis("row", 1) for m in moments], [m.visible("optimum") for m in moments]):
        assert {min(amounts), max(amounts)} == {0, 1}
        assert max(abs(b - a) for a, b in pairwise(amounts)) < 0.2
    during = next(moment for moment in moments if moment.step > 3)
    assert (during.opacity("row", 1), during.opacity("row", 2), during.opacity("row")) == (1, DIMMED, DIMMED)
    assert during.opacity("run") == 1
    assert [moment.emphasis("row", 2) for moment in (moments[0], during, moments[-1])] == [1, 0, 1]


def test_a_story_learns_beforehand_what_will_be_pointed_at():
    assert ROWS.highlighted(settings_of(highlight=["utah", "contour"], script=[{"at": 1, "highlight": 1}])) == [0, 2]


def test_the_clips_caption_follows_the_picture_and_cues_still_show():
    clock = clock_of(caption="Step {iteration} of {set}", script=[{"at": "crawl", "text": "Mine"}])
    assert all(m.caption in ("Mine", f"Step {int(m.step)} of {{set}}") for m in frames(clock))
    assert speech(clock) == ["Step 0 of {set}", "Mine"]
    assert captions(clock_of(caption=False, script=[{"at": "crawl", "text": "Mine"}])) == ["", "Mine", ""]


def test_say_replaces_what_is_spoken_and_false_is_silence():
    clock = clock_of(script=[{"at": "start", "say": "At {iteration}"}, {"at": "fall", "say": False}])
    assert speech(clock) == ["At 0", "Crawling", "The best is 7"]
    assert captions(clock) == captions(clock_of())


@pytest.mark.parametrize(
    ("typed", "markup"),
    [
        ("cost {cost}", "cost −1,5×10⁻⁴"),
        ("$J = {cost}$", math(r"J = -1{,}5\times 10^{-4}")),
        (r"$\frac{{iteration}}{2} \hat{y} x^{cost}$", math(r"\frac{0}{2} \hat{y} x^{cost}")),
        ("{odd}, {{cost}}, {1}, {a, b}", "$a$ **b**, {cost}, {1}, {a, b}"),
        ("seed {seed}", "seed 0"),
    ],
)
def test_placeholders(typed, markup):
    words = LiveText(typed, VALUES, settings_of())
    assert (words.at(Timeline(BEATS).at(0)), words.fault()) == (markup, None)


@pytest.mark.parametrize("markup", [authored(r"a $\theta_{0}$ **b $c$** d"), "US$ 5 and $x$ in {cost}"])
def test_a_caption_can_be_typed_again(markup):
    again = LiveText(as_typed(markup), VALUES, settings_of()).at(Timeline(BEATS).at(0))
    assert (again, plain(again)) == (markup, plain(markup))


CUES = st.fixed_dictionaries(
    {"at": st.sampled_from(["start", "fall", "crawl", "end", 0, 1, 9, 10, 11, 1000])},
    optional={
        "text": st.just("Text"),
        "ask": st.just("Ask"),
        "pause": st.sampled_from([0, 0.3]),
        "say": st.sampled_from([False, "Said"]),
        "highlight": st.just("Ohio"),
        "show": st.just("optimum"),
    },
)


@given(st.lists(CUES, max_size=6), st.sampled_from([0, 4]))
def test_any_script_shows_every_cue_at_a_stop_and_cuts_no_speech(script, spoken):
    script = [
        cue | {key: f"{cue[key]}{number}." for key in ("text", "ask") if key in cue}
        for number, cue in enumerate(script)
    ]
    clock = clock_of(script=script, spoken=spoken, hide="optimum")
    at_stops = stops(clock)
    for cue in script:
        for words in (cue[key] for key in ("text", "ask") if key in cue):
            steps = [step for step, caption in at_stops if words in caption]
            assert steps and (isinstance(cue["at"], str) or cue["at"] in (0, steps[0]))
    programme = clock.programme
    for passage, start in zip(programme.passages, map(clock.seconds, programme.starts), strict=True):
        assert not [time for time, _ in clock.stops() if passage.speech and start < time < start + spoken - 0.1]
    takes = [passage.take for passage in programme.passages if passage.take]
    assert len(takes) == len(set(takes))
    assert sum(bool(programme.passages[index].ask) for _, index in clock.stops()) == sum("ask" in cue for cue in script)
    assert frames(clock)[-1].step == 1000


def test_a_lesson_just_before_a_last_one_that_takes_no_time_has_its_stop():
    beats = [Beat("start", 1, "First"), Beat("end", 0, "Verdict", key=True), Beat("test", 0, "Last", rest=0, key=True)]
    clock = clock_of(beats)
    assert [clock.moment(time).caption for time, _ in clock.stops()] == ["Verdict", "Last"]
