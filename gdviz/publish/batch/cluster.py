"""Jobs on a Dask cluster. No file system is shared: a job carries its data, and its files come back as an archive."""

from __future__ import annotations

import gc
import io
import threading
import time
import uuid
import warnings
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

from gdviz.core.errors import GdvizError, InputError
from gdviz.core.files import scratch
from gdviz.publish.batch.build import build
from gdviz.publish.batch.job import Job, OnFrames, Result, WorkerLost, explained

if TYPE_CHECKING:
    from gdviz.config.study import Study

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 60
REPORT_SECONDS = 0.5

_drawing = threading.Lock()  # a Dask worker may have many threads, and matplotlib is not safe in two at once


class Cluster:
    def __init__(self, address: str) -> None:
        self._address = address
        self._client = _connect(address)
        self._topic = f"gdviz-{uuid.uuid4().hex}"
        self._under_way: dict[str, tuple[Any, Future[Result], OnFrames]] = {}
        self._worker_seen = time.monotonic()
        try:
            self._check_workers()
            self._client.subscribe_topic(self._topic, self._hear)
        except BaseException:
            self.close()
            raise

    @property
    def slots(self) -> int:
        workers = len(self._client.nthreads()) if self._client.status == "running" else 0
        if workers:
            self._worker_seen = time.monotonic()
        elif self._client.status == "closed" or time.monotonic() - self._worker_seen > NO_WORKER_SECONDS:
            raise GdvizError(f"The cluster at {self._address} has gone, or has no worker left.")
        # One job more than there are workers is kept waiting, so that no worker idles while files travel.
        return workers + 1 if workers else 0

    def submit(self, job: Job, staging: Path, on_frames: OnFrames, study: Study | None) -> Future[Result]:
        key = f"gdviz-{uuid.uuid4().hex}"
        future: Future[Result] = Future()
        with warnings.catch_warnings():
            # Dask would have the data scattered, but then it would be lost with the worker that holds it.
            warnings.filterwarnings("ignore", "Sending large graph")
            remote = self._client.submit(_run, job, build(), self._topic, key, key=key)
        self._under_way[key] = remote, future, on_frames

        def fetch(remote: Any) -> None:
            try:
                answer = remote.result()
            except BaseException as error:  # _run returns its errors, so this is Dask's: the job was lost or cancelled
                answer = WorkerLost(f"The cluster lost it: {error}")
            self._under_way.pop(key, None)
            remote.release()
            try:
                if isinstance(answer, GdvizError):
                    raise answer
                result, archive = answer
                ZipFile(io.BytesIO(archive)).extractall(staging)
                future.set_result(result)
            except Exception as error:
                future.set_exception(error)

        remote.add_done_callback(fetch)
        return future

    def close(self) -> None:
        self._client.close()  # the scheduler then drops this client's jobs

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError as error:
            raise GdvizError(f"The cluster has no worker. Start one: dask worker {self._address}") from error
        # Dask sends a lambda's code and not its name, so even a worker that lacks this module can run it.
        builds = self._client.run(
            lambda: __import__("gdviz.publish.batch.build").publish.batch.build.build(), on_error="return"
        )
        faults = []
        for address, found in builds.items():
            if not isinstance(found, str):
                faults.append(f"{address} has none that works ({found}).")
            elif found != build():
                faults.append(f"{address} has {found}.")
        if faults:
            raise GdvizError(
                "\n".join([f"Every worker needs the same gdviz version as this machine, {build()}.", *faults])
            )

    def _hear(self, event: tuple[float, tuple[str, int, int]]) -> None:
        """Pass on a worker's count of frames."""
        _, (key, done, total) = event
        if under_way := self._under_way.get(key):
            under_way[2](done, total)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("--scheduler needs Dask: pip install 'gdviz[cluster]'") from error
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (ValueError, TypeError) as error:
        raise InputError(f"{address!r} is not a scheduler's address, such as tcp://127.0.0.1:8786.") from error
    except OSError as error:
        raise GdvizError(f"No Dask scheduler answers at {address}.") from error


def _run(job: Job, wanted: str, topic: str, key: str) -> tuple[Result, bytes] | GdvizError:
    """Do a job on a worker, and pack its files. A failure is returned, to tell it from one of Dask's own."""
    from distributed import get_worker

    worker, reported = get_worker(), 0.0
    if build() != wanted:  # it joined after the check
        return GdvizError(f"The worker {worker.address} has gdviz version {build()}, not {wanted}.")

    def on_frames(done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > REPORT_SECONDS:
            reported = time.monotonic()
            worker.log_event(topic, (key, done, total))

    try:
        with scratch() as room:
            (staging := room / "clip").mkdir()
            with _drawing:
                result = job.run(staging, on_frames)
                gc.collect()
            archive = io.BytesIO()
            with ZipFile(archive, "w") as packed:
                for path in staging.rglob("*"):
                    packed.write(path, path.relative_to(staging))
            return result, archive.getvalue()
    except Exception as error:
        return explained(error)
