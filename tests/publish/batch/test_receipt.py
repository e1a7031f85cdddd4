import json
import os
import shutil
import subprocess
import sys
import wave
from pathlib import Path

import pytest

import gdviz
from gdviz.publish.batch import plan, receipt


@pytest.fixture
def loads(monkeypatch):
    """The configs that get read from now on."""
    read, load = [], plan.load_config
    monkeypatch.setattr(plan, "load_config", lambda file, **options: read.append(file) or load(file, **options))
    return read


def edit(path, old, new):
    """Keeps the file's date."""
    status = Path(path).stat()
    Path(path).write_bytes(Path(path).read_bytes().replace(old, new))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def record_a_take():
    Path("fit.takes/fit").mkdir(parents=True)
    with wave.open("fit.takes/fit/start.1.wav", "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(b"\0\x20\0\xe0" * 400)


def test_a_receipt_gives_the_report_of_the_full_check(cards, loads, monkeypatch, tmp_path):
    cards("course/a.yaml", one="title: A, formats: [png]", two="title: B, formats: [png, svg]")
    cards("course/week/b.yaml", three="title: C, formats: [png]")
    gdviz.render_all("course")
    loads.clear()
    quick = gdviz.render_all("course")
    assert loads == []
    monkeypatch.setenv("GDVIZ_CACHE", str(tmp_path / "empty"))
    assert quick == gdviz.render_all("course")
    assert len(loads) == 2
    cards("course/c.yaml", four="title: D, formats: [png]")
    assert [outcome.name for outcome in gdviz.render_all("course").outcomes if outcome.status == "rendered"] == ["four"]
    Path("renders/index.html").unlink()
    assert gdviz.render_all("course").course_page.is_file()


def test_every_change_is_seen(descent, loads, monkeypatch):
    changes = {
        "config": lambda: edit(descent, b"alpha: 0.1", b"alpha: 0.2"),
        "data": lambda: edit("points.csv", b"3.5", b"4.5"),
        "video": Path("renders/fit/fit.mp4").unlink,
        "page": Path("renders/fit/index.html").unlink,
        "manifest": Path("renders/fit/manifest.json").unlink,
        "folder": lambda: shutil.rmtree("renders"),
        "take": record_a_take,
        "gdviz": lambda: monkeypatch.setattr(receipt, "build", lambda: "9.0+0"),
    }
    gdviz.render_all(descent)
    for name, change in changes.items():
        loads.clear()
        gdviz.render_all(descent)
        assert loads == [], name
        change()
        gdviz.render_all(descent)
        assert loads == [descent], name


@pytest.mark.parametrize(
    "options", [{"overrides": ["theme=dark"]}, {"draft": True}, {"output": "other"}, {"force": True}]
)
def test_other_options_are_another_request(cards, statuses, options):
    talk = cards(a="title: A, formats: [png]")
    statuses(talk)
    assert statuses(talk, **options) == {"a": "rendered"}
    assert statuses(talk) == {"a": "rendered" if "overrides" in options else "cached"}


@pytest.mark.parametrize(("name", "old", "new"), [("points.csv", b"3.5", b"4.5"), ("fit.yaml", b": 0.1", b": 0.2")])
def test_a_file_saved_during_a_run_is_rendered_by_the_next(descent, statuses, name, old, new):
    class Editor(gdviz.Progress):
        def finished(self, outcome):
            edit(name, old, new)

    statuses(descent, progress=Editor())
    assert statuses(descent) == {"fit": "rendered"}


def test_a_run_with_something_to_remark_says_it_every_time(cards, command):
    command("render", cards(a="title: A, formats: [png]"))
    Path("renders/talk/index.html").write_text("mine")
    for _ in range(3):
        assert "has been edited" in command("render", "talk.yaml").stderr


def test_a_damaged_receipt_only_costs_time(cards, statuses, monkeypatch, tmp_path):
    monkeypatch.setenv("GDVIZ_CACHE", str(tmp_path / "cache"))
    statuses(cards(a="title: A, formats: [png]"))
    [kept] = (tmp_path / "cache" / "receipts").iterdir()
    for damaged in (b"", kept.read_bytes()[:-9], b"\x01"):
        kept.write_bytes(damaged)
        assert statuses("talk.yaml") == {"a": "cached"}


def test_a_render_with_nothing_to_do_loads_no_scene(descent):
    gdviz.render_all(descent)
    program = "import sys, gdviz; gdviz.render_all('fit.yaml'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "gdviz.publish.batch.receipt" in loaded
    assert not {"numpy", "gdviz.config", "gdviz.descent"} & set(loaded)


def test_a_config_saved_just_before_it_is_read_and_then_undone_is_rendered_again(descent, statuses, monkeypatch):
    load = plan.load_config

    def load_amid_edits(file, **options):
        edit(descent, b": 0.1", b": 0.2")
        config = load(file, **options)
        edit(descent, b": 0.2", b": 0.1")
        return config

    with monkeypatch.context() as patch:
        patch.setattr(plan, "load_config", load_amid_edits)
        statuses(descent)
    assert statuses(descent) == {"fit": "rendered"}


def test_a_folder_that_was_moved_and_linked_learns_its_new_place(cards, statuses):
    statuses(cards("course/talk.yaml", a="title: A, formats: [png]"))
    Path("course/site").mkdir()
    Path("renders").rename("course/site/renders")
    Path("renders").symlink_to("course/site/renders")
    statuses("course/talk.yaml")
    Path("course").rename("moved")
    assert statuses("moved/talk.yaml", output="moved/site/renders") == {"a": "cached"}


def test_a_deleted_export_leaves_the_manifest(cards, command):
    command("export", cards(a="title: A, duration: 1"), "--to", "marp")
    command("render", "talk.yaml")
    [export] = json.loads(Path("renders/talk/manifest.json").read_bytes())["exports"]
    Path("renders/talk", export).unlink()
    command("render", "talk.yaml")
    assert export not in Path("renders/talk/manifest.json").read_text()


def test_another_home_is_another_request(descent, statuses, monkeypatch):
    edit(descent, b"points.csv", b"~/points.csv")
    for home, value in (("ana", b"3.5"), ("bo", b"4.5")):
        Path(home).mkdir()
        edit(shutil.copy("points.csv", home), b"3.5", value)
        for variable in ("HOME", "USERPROFILE"):
            monkeypatch.setenv(variable, str(Path(home).resolve()))
        assert statuses(descent) == {"fit": "rendered"}
