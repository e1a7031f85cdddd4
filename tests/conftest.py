import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import settings

from gdviz.draw.canvas.box import Box
from gdviz.draw.canvas.label import Label
from gdviz.draw.style.look import SMALL
from gdviz.draw.style.markup import plain

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
MARGIN = 20


def pytest_addoption(parser):
    parser.addoption("--audit", type=int, help="how many random cases each audit in tests/audit tries")
    parser.addoption("--audit-seed", type=int, help="the one random case that each audit tries")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Keeps the tests out of the user's cache folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GDVIZ_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared_data():
    """Other people's tables, which are not ours to commit."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("../shared/data is not beside this checkout")
    return folder


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty current folder."""
    folder = tmp_path / "here"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def command(here):
    """Runs the command line in this process, and checks its exit status."""
    from click.testing import CliRunner

    from gdviz.cli import cli

    def run(*arguments, status=0):
        result = CliRunner().invoke(cli, [str(argument) for argument in arguments], catch_exceptions=False)
        assert result.exit_code == status, result.output
        assert "Traceback" not in result.output
        return result

    return run


@pytest.fixture
def launch(here, tmp_path):
    """Starts `python -m MODULE ...` in a group of its own, with tmp_path/temp for its temporary files."""
    started = []
    (tmp_path / "temp").mkdir()

    def start(*arguments, module="gdviz", env=(), **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
        environment = {**os.environ, "TMPDIR": str(tmp_path / "temp"), **dict(env)}
        line = [sys.executable, "-m", module, *map(str, arguments)]
        started.append(subprocess.Popen(line, env=environment, start_new_session=True, **options))
        return started[-1]

    yield start
    for process in started:
        with suppress(ProcessLookupError), process:
            process.kill()


@pytest.fixture(scope="session")
def until():
    """Waits for a function to return something true, and returns that."""

    def wait(condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            assert time.monotonic() < deadline, "gave up waiting"
            time.sleep(0.02)
        return value

    return wait


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. Playwright runs an event loop in this thread while it lasts, so it ends with the module."""
    executable = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not executable:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    options = {"executable_path": executable, "args": ["--use-fake-device-for-media-stream"]}
    with sync_playwright() as playwright, playwright.chromium.launch(**options) as chromium:
        yield chromium


@pytest.fixture
def page(browser):
    """A tab that reaches only files and 127.0.0.1. Asking for anything else, or a script's error, fails the test."""
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.route(lambda url: not url.startswith(("file:", "blob:", "data:", "http://127.0.0.1:")), refuse)
        tab = context.new_page()
        tab.on("pageerror", lambda error: faults.append(str(error)))
        yield tab
    assert not faults


def faults_of(film, sweep=24, may_cut=True):
    """Text that is too small, leaves the frame or lies on other text: through the clip, and as each beat fades in."""
    stage, timeline = film._stage, film.story.timeline
    frame, faults, seen = Box(0, 0, *stage.figure.get_size_inches() * 72).padded(-MARGIN), set(), set()
    fading = [start + 0.12 * beat.seconds for start, beat in zip(timeline.starts, timeline.beats, strict=True)]
    for moment in [*timeline.sweep(sweep), *map(timeline.at, fading)]:
        stage.show(moment)
        labels = [label for label in stage.figure.artists if isinstance(label, Label) and label.shows]
        state = tuple((label.text, label.at, label.size) for label in labels)
        if state in seen:
            continue
        seen.add(state)
        boxes = [(plain(label.text), label.box) for label in labels]
        faults |= {("small", plain(label.text)) for label in labels if label.size < SMALL}
        faults |= {("outside", text) for text, box in boxes if not frame.holds(box)}
        faults |= {("not a number", text) for text, _ in boxes if {"nan", "inf"} & set(text.split())}
        faults |= {("cut", text) for text, _ in boxes if not may_cut and re.search(r"(?<!\+\s)…$", text)}
        faults |= {("overlap", a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)}
    return sorted(faults)


@pytest.fixture(scope="session")
def text_faults():
    return faults_of
