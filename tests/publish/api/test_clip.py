import base64
import re
from pathlib import Path

import imageio_ffmpeg
import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

import gdviz

X, Y = np.array([1.0, 2, 3, 5]), np.array([3.0, 5, 7, 11])
FRAME = pd.DataFrame({"size": X, "price": Y})
TINY = {"size": (320, 180), "fps": 10, "duration": 0.5}


@pytest.fixture(scope="module")
def clip():
    return gdviz.clip("descent", x=X, y=Y, alpha=0.1, iterations=20, **TINY)


@pytest.mark.parametrize(
    "source",
    [
        {"data": FRAME, "x": "size", "y": "price"},
        {"data": {"size": list(X), "price": list(Y)}, "x": "size", "y": "price"},
        {"data": np.column_stack([X, Y]), "x": 1, "y": 2},
        {"data": Path("points.csv"), "x": "size", "y": "price"},
        {"x": list(X), "y": list(Y)},
        {"x": X[:, None], "y": Y},
        {"x": FRAME[["size"]], "y": FRAME["price"]},
    ],
)
def test_every_kind_of_data_gives_the_same_run(here, source):
    FRAME.to_csv("points.csv", index=False)
    clip = gdviz.clip("descent", **source, alpha=np.float64(0.1), iterations=3)
    assert clip.log.theta[1] == pytest.approx([0.1 * Y.mean(), 0.1 * (X * Y).mean()])
    assert clip.summary()["best_coefficients"] == pytest.approx([1, 2])


def test_a_list_gives_several_clips():
    assert [clip.summary()["alpha"] for clip in gdviz.clips("descent", "houses", alpha=[0.01, 0.02])] == [0.01, 0.02]
    with pytest.raises(gdviz.InputError, match=r"gdviz\.clips"):
        gdviz.clip("descent", "houses", alpha=[0.01, 0.02])


def test_mistakes_are_input_errors(clip, here):
    with pytest.raises(gdviz.InputError, match="alpha"):
        gdviz.clip("descent", "houses", alpah=0.1)
    with pytest.raises(gdviz.InputError, match="shapes"):
        gdviz.clip("descent", x=X, y=Y[:3])
    with pytest.raises(gdviz.InputError, match=r"\.study"):
        _ = gdviz.clip("pca", "iris").log
    with pytest.raises(gdviz.InputError, match=r"\.mp4"):
        clip.save("clip.avi")
    FRAME.to_csv("points.csv", index=False)
    with pytest.raises(gdviz.InputError, match="overwrite an input"):
        gdviz.clip("descent", "points.csv", x=1, y=2).save("points.csv")


def test_a_config_gives_clips_by_name_and_position(here):
    gdviz.init()
    lecture = gdviz.load("lecture.yaml", ["iterations=7"])
    assert lecture[1].name == "linearReg0.02"
    assert len(lecture["linearReg0.02"].log.cost) == 8
    with pytest.raises(KeyError, match="scaled"):
        lecture["scale"]


def test_the_figure_the_frame_and_the_saved_picture_agree(clip, here):
    canvas = FigureCanvasAgg(clip.figure())
    canvas.draw()
    assert np.array_equal(canvas.buffer_rgba(), clip.frame())
    assert np.array_equal(Image.open(clip.save("out/last0.1.PNG")), clip.frame()[..., :3])
    assert not np.array_equal(clip.frame(0), clip.frame())


def test_saved_files_reopen(clip, here):
    assert imageio_ffmpeg.count_frames_and_secs(clip.save("clip.mp4")) == (5, 0.5)
    assert Image.open(clip.save("clip.gif")).size == (320, 180)
    assert np.array_equal(np.loadtxt(clip.save("log.csv"), delimiter=",", skiprows=1)[:, -1], clip.log.cost)
    assert sorted(path.name for path in here.iterdir()) == ["clip.gif", "clip.mp4", "log.csv"]


def test_saving_uses_the_study_that_the_clip_has(clip, here, monkeypatch):
    clip.summary()
    monkeypatch.setattr("gdviz.publish.batch.job.study", lambda *_: pytest.fail("It was simulated again."))
    assert clip.save("clip.png").is_file()


def test_matplotlibs_settings_neither_count_nor_change(clip, here):
    with matplotlib.rc_context({"font.size": 30, "axes.facecolor": "red", "lines.linewidth": 9}):
        before = dict(dict.items(matplotlib.rcParams))
        styled = gdviz.clip("descent", x=X, y=Y, alpha=0.1, iterations=20, **TINY)
        styled.save("clip.mp4")
        styled.figure()
        frame = styled.frame()
        assert dict(dict.items(matplotlib.rcParams)) == before
    assert np.array_equal(frame, clip.frame())


def test_a_clip_plays_in_a_notebook(here, monkeypatch):
    import nbformat
    from nbclient import NotebookClient

    monkeypatch.setenv("IPYTHONDIR", str(here))
    cells = [
        f"import gdviz, sys\ngdviz.clip('descent', 'houses', alpha=0.01, **{TINY})",
        "'matplotlib.pyplot' in sys.modules",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, timeout=120, kernel_name="python3").execute()
    shown, pyplot = (cell.outputs[-1].data for cell in notebook.cells)
    video = re.fullmatch(r'<video src="data:video/mp4;base64,([^"]+)".*', shown["text/html"])[1]
    Path("inline.mp4").write_bytes(base64.b64decode(video))
    assert imageio_ffmpeg.count_frames_and_secs("inline.mp4") == (5, 0.5)
    assert pyplot["text/plain"] == "False"
