"""Spawned workers that are reused from clip to clip.

A ProcessPoolExecutor fails every job when one worker dies, and cannot stop a job that has begun. Here each worker
has a pipe of its own, and a thread that waits on it.
"""

from __future__ import annotations

import gc
import multiprocessing
import os
import shutil
import signal
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from time import monotonic
from typing import TYPE_CHECKING

from gdviz.batch.executor import WorkerLost
from gdviz.batch.job import Job, OnFrames, Result, explained
from gdviz.batch.process import tune

if TYPE_CHECKING:
    from gdviz.studies import Study

GRACE_SECONDS = 2


class Pool:
    def __init__(self, workers: int) -> None:
        self.slots = workers
        self._workers = [_Worker() for _ in range(workers)]
        self._threads = ThreadPoolExecutor(workers)
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)

    def submit(self, job: Job, staging: Path, on_frames: OnFrames, study: Study | None) -> Future[Result]:
        worker = self._idle.get()
        if not worker.process.is_alive():
            self._workers.remove(worker)
            self._workers.append(worker := _Worker())

        def run() -> Result:
            try:
                return worker.run(job, staging, on_frames)
            finally:
                self._idle.put(worker)

        return self._threads.submit(run)

    def close(self) -> None:
        for worker in self._workers:
            worker.process.terminate()
        deadline = monotonic() + GRACE_SECONDS
        for worker in self._workers:
            worker.process.join(max(0, deadline - monotonic()))
            worker.process.kill()
        self._threads.shutdown()


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()

    def run(self, job: Job, staging: Path, on_frames: OnFrames) -> Result:
        try:
            self._pipe.send((job, staging))
            while isinstance(message := self._pipe.recv(), tuple):
                on_frames(*message)
        except (EOFError, OSError) as error:
            self.process.join()
            raise WorkerLost(
                f"Its worker process died (status {self.process.exitcode}). If memory ran out, lower --jobs."
            ) from error
        if isinstance(message, Result):
            return message
        raise message


def _serve(pipe: Connection) -> None:
    """A worker's life. It ends when it is terminated, or finds that its parent has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    tune()
    import_module("gdviz.produce")  # while the parent checks the data
    gc.freeze()
    with suppress(SystemExit, EOFError, ConnectionError):
        while True:
            _work(pipe, *pipe.recv())
            gc.collect()  # a figure is full of cycles, and holds its frame buffers
    os._exit(0)  # nothing is left to flush


def _work(pipe: Connection, job: Job, staging: Path) -> None:
    stops: list[int] = []

    def on_frames(done: int, total: int) -> None:
        if stops:
            raise SystemExit
        pipe.send((done, total))

    # Stopping between frames takes ffmpeg down too. An exception from the handler itself could be lost in a finaliser.
    signal.signal(signal.SIGTERM, lambda number, _: stops.append(number))
    answer: Result | Exception
    try:
        answer = job.run(staging, on_frames)
    except Exception as error:
        answer = explained(error)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if stops:
        raise SystemExit
    try:
        pipe.send(answer)
    except ConnectionError:
        shutil.rmtree(staging, ignore_errors=True)  # the parent was killed, so nobody else will
        raise
