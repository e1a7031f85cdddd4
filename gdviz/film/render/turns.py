"""Drawing one clip on several cores. Copies of this process take turns, each with a stretch of frames.

A copy is forked once the clip is laid out, so it has nothing to import or to prepare. Since a frame depends on its
moment alone, the patches are the same whoever draws them.
"""

import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from typing import Generic, NoReturn, TypeVar

Frame = TypeVar("Frame")
Draw = Callable[[range], Iterable[Frame]]
"""Those frames, as patches or encoded. The first is the difference from the frame before them."""

_CAN_FORK = sys.platform == "linux"  # Windows cannot, and the system libraries of macOS do not survive it


def in_turns(draw: Draw[Frame], frames: int, stretch: int, cores: int) -> Generator[Frame, None, None]:
    """All the frames, in order. A turn lasts `stretch` frames."""
    turns = [range(start, min(start + stretch, frames)) for start in range(0, frames, stretch)]
    cores = min(cores, len(turns) // 2) if _CAN_FORK else 1
    with ExitStack() as stack:
        copies = {seat: stack.enter_context(closing(_Copy(draw, turns[seat::cores]))) for seat in range(1, cores)}
        for index, turn in enumerate(turns):
            copy = copies.get(index % cores) if copies else None
            # What a copy fails to deliver is drawn here, where any fault can be reported.
            yield from (copy and copy.next_turn()) or draw(turn)


class _Copy(Generic[Frame]):
    """It works one turn ahead, and ends by itself if its parent has gone."""

    def __init__(self, draw: Draw[Frame], turns: Sequence[range]) -> None:
        reading, writing = os.pipe()
        try:
            self._process = os.fork()
        except OSError:  # the system has no room for another process
            self._process = -1
        if self._process == 0:
            _work(draw, turns, writing)
        os.close(writing)
        self._answers = os.fdopen(reading, "rb")

    def next_turn(self) -> list[Frame] | None:
        try:
            frames: list[Frame] = pickle.load(self._answers)
        except (EOFError, pickle.UnpicklingError):
            return None
        return frames

    def close(self) -> None:
        self._answers.close()
        if self._process > 0:
            os.kill(self._process, signal.SIGKILL)
            os.waitpid(self._process, 0)


def _work(draw: Draw[Frame], turns: Sequence[range], pipe: int) -> NoReturn:
    try:
        gc.freeze()  # walking through the parent's objects would copy their memory
        # ffmpeg sees the end of its input only once no process holds its pipe open.
        os.closerange(3, pipe)
        os.closerange(pipe + 1, os.sysconf("SC_OPEN_MAX"))
        with os.fdopen(pipe, "wb") as answers:
            for turn in turns:
                pickle.dump(list(draw(turn)), answers, pickle.HIGHEST_PROTOCOL)
                answers.flush()
    finally:
        os._exit(0)  # all that a usual exit would clean up belongs to the parent
