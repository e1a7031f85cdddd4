"""What goes through the pipe is the frame as it was, however slowly it is read."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from gdviz.film.formats.pipe import Pipe


def read_slowly(descriptor):
    received = b""
    with os.fdopen(descriptor, "rb", buffering=0) as pipe:
        while piece := pipe.read(150_000):
            received += piece
            time.sleep(0.001)
    return received


@pytest.mark.parametrize("sizes", [[700_001] * 3, [2**21] * 3, [200_000, 3_000_000, 1000, 0, 1_500_000, 2_200_000]])
def test_a_frame_may_be_changed_as_soon_as_it_is_written(sizes):
    reading, writing = os.pipe()
    frame = np.zeros(max(sizes), np.uint8)
    with ThreadPoolExecutor(1) as reader, os.fdopen(writing, "wb", buffering=0) as file:
        received, pipe = reader.submit(read_slowly, reading), Pipe(file)
        for value, size in enumerate(sizes):
            frame[:] = value
            pipe.write(frame[:size].data)
    assert received.result() == np.repeat(np.arange(len(sizes), dtype=np.uint8), sizes).tobytes()
