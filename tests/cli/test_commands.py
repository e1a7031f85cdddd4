import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from gdviz.config.registries import SCENES
from gdviz.descent.panels import PANELS
from gdviz.pca.views import VIEWS

RATES = (
    "scene: descent\ndata: houses\nx: size\ny: price\nalpha: [3, 0.01]\nname: rate{alpha}\n"
    "panels: [cost]\nsize: 320x180\nfps: 10\nduration: 0.5\n"
)


@pytest.fixture
def rates(here):
    Path("rates.yaml").write_text(RATES)
    return "rates.yaml"


def test_simulate_prints_strict_json_and_writes_nothing(command, rates):
    clips = json.loads(command("simulate", rates, "--json").stdout, parse_constant=pytest.fail)
    assert [(clip["name"], clip["verdict"]) for clip in clips] == [("rate3", "diverged"), ("rate0.01", "unfinished")]
    assert os.listdir() == [rates]  # noqa: PTH208
    assert "rate3" not in command("simulate", rates, "--only", "rate0.01").stdout


def test_simulate_writes_the_logs_that_render_then_takes_over(command, rates):
    log = Path("out/rates/rate0.01.log.csv")
    command("simulate", rates, "-o", "out")
    simulated = log.read_bytes()
    command("simulate", rates, "-o", "out", "--set", "iterations=5")
    assert len(log.read_text().splitlines()) == 7
    result = command("render", rates, "-o", "out", "-j", 1)
    assert log.read_bytes() == simulated
    assert result.stdout.endswith("2 rendered.\n")
    assert "[2/2] rendered" in result.stderr
    assert "\x1b" not in result.stderr


def test_simulate_reports_the_faults_of_every_clip(command, here):
    Path("bad.yaml").write_text("scene: descent\ndata: houses\ny: price\nclips:\n  - x: area\n  - x: height\n")
    result = command("simulate", "bad.yaml", status=2)
    assert re.search(r"bad.yaml:5.*area.*\nbad.yaml:6.*height", result.stderr)
    assert not result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("render absent.yaml", "absent.yaml"),
        ("render empty", "no config"),
        ("render rates.yaml -o rates.yaml", "-o"),
        ("render rates.yaml --set alpha", "KEY=VALUE"),
        ("render rates.yaml --jobs 0", "--jobs"),
        ("render rates", "Did you mean rates.yaml"),
        ("render prices.xlsx", "gdviz init"),
        ("render rates.yaml --theme dark", "--set theme=VALUE"),
        ("render rates.yaml --forse", "--force"),
        ("init talk.yaml", "-o talk.yaml"),
        ("simulate empty", "There is no config"),
        ("simulate rates.yaml --only rate4", "rate0.01"),
        ("preview absent.yaml", "absent.yaml"),
        ("init absent.csv", "penguins"),
    ],
)
def test_a_mistake_gets_a_message_and_status_2(command, rates, arguments, message):
    Path("empty").mkdir()
    assert message in command(*arguments.split(), status=2).stderr


def test_a_course_lists_only_the_configs_that_changed(command, here):
    for name in ("a", "b", "c[1]"):
        Path(f"{name}.yaml").write_text("scene: card\ntitle: Card\nsize: 160x90\nduration: 0.2\n")
    assert command("render", "?.yaml", "c[1].yaml", "-j", 1).stdout.endswith("3 rendered.\n")  # as Windows passes it
    Path("b.yaml").write_text(Path("b.yaml").read_text() + "theme: dark\n")
    lines = command("render", ".").stdout.splitlines()
    assert (Path(lines[0]), lines[2:]) == (
        Path("renders/b/index.html"),
        [str(Path("renders/index.html")), "2 cached, 1 rendered."],
    )


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_console_that_lacks_a_letter_does_not_stop_a_command(launch, rates, encoding):
    for arguments in (["list"], ["simulate", rates, "--set", "name=θ{alpha}"]):
        run = launch(*arguments, env={"PYTHONIOENCODING": encoding}, text=False)
        printed, log = run.communicate()
        assert run.returncode == 0, log
        assert b"houses" in printed or b"0.01: unfinished" in printed


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, file names are always Unicode")
def test_a_name_that_the_locale_cannot_spell_is_refused(launch, rates):
    Path(rates).write_text(RATES.replace("rate{", "taxa-ç{"), encoding="utf-8")
    run = launch("render", rates, env={"LC_ALL": "C", "PYTHONUTF8": "0"})
    assert "PYTHONUTF8=1" in run.communicate()[1]
    assert run.returncode == 2


def test_list_names_everything_that_a_config_can(command):
    listed = set(re.findall(r"(?m)^  (\S+)", command("list").stdout))
    assert listed >= {
        *SCENES,
        *VIEWS,
        *PANELS,
        "houses",
        "adam",
        "rosenbrock",
        "beige",
        "en",
    }


def test_each_command_imports_only_what_it_needs(launch, rates):
    def imported(*arguments):
        run = launch(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
        log = run.communicate()[1]
        assert run.returncode == 0, log
        return set(re.findall(r"(?m)\| +([a-z_]\w*)", log))

    assert not imported("--help") & {"numpy", "msgspec", "matplotlib", "rich"}
    assert not imported("simulate", rates) & {"matplotlib", "rich", "jinja2"}
    one_clip = imported("render", rates, "--only", "rate3")
    assert "matplotlib" in one_clip
    assert not one_clip & {"rich", "distributed"}
    assert not imported("render", rates, "--only", "rate3") & {"matplotlib", "rich", "jinja2", "filelock"}


@pytest.mark.parametrize(
    ("keys", "own", "other"),
    [
        ("scene: descent\ndata: houses\nalpha: [0.01, 0.02]", "gdviz.descent.scenes.descent", "gdviz.pca"),
        ("scene: pca\ndata: iris\nview: scree", "gdviz.pca.scene", "gdviz.descent.scenes"),
    ],
)
def test_a_config_imports_only_its_own_scene(tmp_path, keys, own, other):
    (tmp_path / "one.yaml").write_text(keys)
    program = "import sys, gdviz; gdviz.load('one.yaml', ['theme=dark']).simulate(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).split()
    assert own in modules
    assert other not in modules
    assert not {"gdviz.descent.panels.contour", "gdviz.descent.scenes.words", "msgspec"} & set(modules)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_clips_frames_and_time_left(launch, rates):
    screen, terminal = os.openpty()
    run = launch("render", rates, "--set", "duration=3", stderr=terminal, env={"TERM": "xterm", "COLUMNS": "100"})
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as reader:  # Linux ends a terminal with EIO
        while chunk := reader.read(4096):
            shown += chunk
    assert run.wait() == 0
    assert all(part in shown for part in (b"2/2 clips", b"/30 frames", b"left"))
