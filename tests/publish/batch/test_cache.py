import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

import gdviz
from gdviz.publish.batch import build, cache, receipt
from gdviz.publish.batch.job import Job

TALK = Path("renders/talk")


def test_only_an_edited_clip_is_rendered_again(cards, statuses):
    assert statuses(cards(a="title: A", b="title: B")) == {"a": "rendered", "b": "rendered"}
    assert statuses(cards(a="title: A", b="title: C")) == {"a": "cached", "b": "rendered"}
    assert statuses(cards(b="title: C, notes: Ask first", a="title: A")) == {"a": "cached", "b": "cached"}
    assert [clip.name for clip in gdviz.load("talk.yaml").render().manifest().clips] == ["b", "a"]
    assert statuses("talk.yaml", force=True, only=["a"]) == {"a": "rendered"}


def test_a_cached_run_neither_simulates_nor_writes(descent, statuses, monkeypatch):
    def stamps():
        return {path: path.stat().st_mtime_ns for path in Path("renders").rglob("*")}

    statuses(descent)
    before = stamps()
    monkeypatch.delattr(Job, "study")
    assert statuses(descent) == {"fit": "cached"}
    assert stamps() == before


def test_the_bytes_of_the_data_count_and_its_date_does_not(descent, statuses):
    statuses(descent)
    data = Path("points.csv")
    os.utime(data, (1, 1))
    assert statuses(descent) == {"fit": "cached"}
    data.write_text(data.read_text().replace("3.5", "4.5"))
    os.utime(data, (1, 1))
    assert statuses(descent) == {"fit": "rendered"}


@pytest.mark.parametrize("name", ["fit.mp4", "fit.log.csv"])
def test_a_missing_output_is_made_again_and_an_edited_one_is_moved_aside(descent, command, name):
    command("render", descent)
    output = Path("renders/fit", name)
    good = output.read_bytes()
    for tag, options in (("edited", ()), ("edited-2", ["--force"])):
        output.write_text(tag)
        aside = output.with_name(f"{output.stem}.{tag}{output.suffix}")
        assert f"moved to {aside}" in command("render", descent, *options).stderr
        assert (aside.read_text(), output.read_bytes()) == (tag, good)
    output.unlink()
    assert "1 rendered" in command("render", descent).stdout
    assert output.read_bytes() == good
    assert len(list(output.parent.glob("*.edited*"))) == 2


def test_simulate_and_python_say_where_an_edited_log_went(descent, command):
    log = Path("renders/fit/fit.log.csv")
    command("simulate", descent, "-o", "renders")
    log.write_text("mine")
    assert "fit.log.edited.csv" in command("simulate", descent, "-o", "renders").stderr
    log.write_text("mine too")
    with pytest.warns(UserWarning, match="fit.log.edited-2.csv"):
        gdviz.render_all(descent)
    assert sorted(path.read_text() for path in log.parent.glob("*.edited*")) == ["mine", "mine too"]


def test_after_the_data_change_only_leaves_the_other_clips_off_the_page(descent, command):
    sweep = ("render", descent, "--set", "alpha=[0.1, 0.2]", "--set", "name=fit{alpha}", "--jobs", 1)
    page, data = Path("renders/fit/index.html"), Path("points.csv")
    command(*sweep)
    data.write_text(data.read_text().replace("3.5", "4.5"))
    assert "until rendered again: fit0.2." in command(*sweep, "--only", "fit0.1").stderr
    assert "fit0.1.mp4" in page.read_text() and "fit0.2" not in page.read_text()
    assert "1 cached, 1 rendered" in command(*sweep).stdout
    assert "fit0.2.mp4" in page.read_text()


def test_another_gdviz_renders_again(cards, statuses, monkeypatch):
    statuses(cards(a="title: A"))
    for module in (cache, receipt):
        monkeypatch.setattr(module, "build", lambda: "9.0+0")
    assert statuses("talk.yaml") == {"a": "rendered"}


def test_the_build_follows_the_source_and_not_its_place(tmp_path, monkeypatch):
    shutil.copytree(Path(gdviz.__file__).parent, tmp_path / "gdviz", ignore=shutil.ignore_patterns("__pycache__"))
    installed = build.build.__wrapped__()
    monkeypatch.setattr(build, "PACKAGE", tmp_path / "gdviz")
    assert build.build.__wrapped__() == installed
    (tmp_path / "gdviz/limits.py").write_text("")
    assert build.build.__wrapped__() != installed


def test_formats_accumulate_until_the_clip_changes(cards, statuses):
    talk = cards(a="title: A")
    statuses(talk)
    assert statuses(talk, overrides=["formats=png"]) == {"a": "rendered"}
    assert statuses(talk) == statuses(talk, overrides=["formats=[png, mp4]"]) == {"a": "cached"}
    statuses(cards(a="title: B"))
    assert statuses(talk, overrides=["formats=png"]) == {"a": "rendered"}


def test_a_clip_that_leaves_the_config_keeps_its_files_and_can_return(cards, statuses):
    statuses(cards(first="title: A"))
    statuses(cards(second="title: B"))
    assert "first.mp4" not in (TALK / "index.html").read_text(encoding="utf-8")
    assert statuses(cards(first="title: A", second="title: B")) == {"first": "cached", "second": "cached"}


def test_only_leaves_the_other_clips_listed(cards, statuses):
    statuses(cards(a1="title: A", a2="title: B", b="title: C"), only=["a*"])
    assert sorted(path.name for path in TALK.glob("*.mp4")) == ["a1.mp4", "a2.mp4"]
    assert [c.name for c in gdviz.load("talk.yaml").render(only=["b"]).manifest().clips] == ["a1", "a2", "b"]
    with pytest.raises(gdviz.InputError, match=r"No clip is called 'c'.*a1, a2, b"):
        statuses("talk.yaml", only=["c"])


def test_a_draft_is_small_and_leaves_the_final_render_alone(cards, statuses, contents):
    talk = cards(top="size: 1000x500\nformats: png\n", a="title: A")
    statuses(talk)
    final = contents(TALK)
    assert statuses(talk, draft=True) == {"a": "rendered"}
    assert Image.open("renders/talk.draft/a.png").size == (640, 320)
    assert contents(TALK) == final


def test_a_project_or_its_renders_can_be_moved(cards, statuses):
    statuses(cards("old/talk.yaml", a="title: A"), output="old/renders")
    Path("old").rename("new")
    assert statuses("new/talk.yaml", output="new/renders") == {"a": "cached"}
    Path("new/renders").rename("elsewhere")
    assert statuses("new/talk.yaml", output="elsewhere") == {"a": "cached"}
