"""Several cores give the patches that one would."""

import os
import sys

import numpy as np
import pytest

import gdviz
from gdviz.config.study import Inputs
from gdviz.film.produce import produce
from gdviz.film.render.turns import in_turns

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks"),
    pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning"),
]


def frames_drawn(cores):
    film = gdviz.clip("descent", "houses", alpha=0.02, size="320x180", duration=8, fps=25).film
    frame = np.zeros(320 * 180 // 2, np.uint64)
    for patch in film.patches((320, 180), 25, lambda: None, cores=cores):
        frame[patch.pairs] = patch.pixels.view(np.uint64)
        yield len(patch.pairs), hash(frame.tobytes())


def test_frames_do_not_depend_on_the_number_of_cores():
    assert list(frames_drawn(2)) == list(frames_drawn(1))


def test_each_core_takes_its_turns_and_no_copy_is_left():
    drawn = list(in_turns(lambda frames: [(frame, os.getpid()) for frame in frames], 19, 3, 3))
    frames, processes = zip(*drawn, strict=True)
    assert frames == tuple(range(19))
    assert len(set(processes)) == 3
    for copy in set(processes) - {os.getpid()}:
        with pytest.raises(ProcessLookupError):
            os.kill(copy, 0)


def test_the_turns_of_a_copy_that_dies_are_still_drawn():
    parent = os.getpid()

    def draw(frames):
        if os.getpid() != parent and frames.start > 5:
            os._exit(1)
        return list(frames)

    assert list(in_turns(draw, 20, 2, 2)) == list(range(20))


def test_a_gif_does_not_depend_on_the_number_of_cores(tmp_path):
    clip = gdviz.clip("descent", "houses", alpha=0.02, size="320x180", duration=8, formats=["gif"])

    def written(cores):
        return (tmp_path / produce(clip.study, Inputs({}), tmp_path, cores=cores).files["gif"]).read_bytes()

    assert written(2) == written(1)
