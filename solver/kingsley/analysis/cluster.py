"""This module has workers on a Dask cluster. Importing this needs the `cluster` extra.

Seeds travel in chunks, since a task costs far more than a quick deal. A worker hands back what it has not begun
within a slice of time, so slow deals spread over the cluster, and the size of chunks follows the pace of the last.
"""

import threading
import time
import uuid
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from distributed import Client, Future, KilledWorker, get_worker

from kingsley._version import __version__
from kingsley.analysis.rates import Series
from kingsley.analysis.workers import new_player
from kingsley.game.errors import InputError
from kingsley.solving.budget import Budget, Stopped
from kingsley.solving.results import DealResult

ANSWER_SECONDS = 5  # For the scheduler to answer, and for a first worker to appear.
OUTAGE_SECONDS = 120  # For the same in mid-run, when a worker may be restarting.
_SLICE_SECONDS = 0.25
_CENSUS_SECONDS = 1
_POLL_SECONDS = 0.01
_STOP_SECONDS = 0.3
_CHUNKS_PER_JOB = 2  # One in play, and one to hide the round trip.


class _ImpatientClient(Client):
    def start(self, **options: object) -> None:
        # Dask's own timeout leaves out the handshake, so a port that accepts and says nothing would hang it.
        super().start(callback_timeout=ANSWER_SECONDS, **options)

    def __del__(self) -> None:
        """Dask's would try to close a client that never connected, and hang."""


class Cluster:
    def __init__(self, series: Series, budget: Budget, address: str) -> None:
        self.jobs = 0
        self._address = address
        self._token = uuid.uuid4().hex
        self._order = (__version__, self._token, series, budget)
        self._seeds: deque[int] = deque()
        self._chunks: dict[Future, list[int]] = {}
        self._chunk_size = 1
        self._counted_at = 0.0
        try:
            self._client = _ImpatientClient(address, timeout=ANSWER_SECONDS, set_as_default=False)
        except Exception as error:  # A wrong address or a foreign server can cause nearly any.
            cause = str(error) or f"waited {ANSWER_SECONDS} s"
            raise InputError(f"no Dask scheduler answers at {address}: {cause}") from error

    def start(self) -> None:
        def installed_version() -> str | None:  # Nested, so that it travels by value and runs without Kingsley.
            try:
                from kingsley._version import __version__
            except ImportError:
                return None
            return __version__

        with self._blaming_the_cluster():
            self._count_jobs(ANSWER_SECONDS)
            versions = self._client.run(installed_version, callback_timeout=OUTAGE_SECONDS)
            for address, version in versions.items():
                _require_version(f"the worker at {address}", version, __version__)
            version = self._client.run_on_scheduler(installed_version, callback_timeout=OUTAGE_SECONDS)
            _require_version("the scheduler", version, __version__)

    def submit(self, seeds: Iterable[int]) -> None:
        self._seeds.extend(seeds)

    def collect(self, timeout: float) -> list[DealResult]:
        results: list[DealResult] = []
        deadline = time.monotonic() + timeout
        with self._blaming_the_cluster():
            while True:
                for future in [future for future in self._chunks if future.done()]:
                    results += self._receive(future)
                self._send_chunks()
                if not self._chunks or time.monotonic() >= deadline:
                    break
                time.sleep(_POLL_SECONDS)
            if time.monotonic() > self._counted_at + _CENSUS_SECONDS:
                self._count_jobs(OUTAGE_SECONDS)
        return results

    def close(self) -> None:
        with suppress(Exception):  # The cluster may be gone.
            self._client.close(timeout=_STOP_SECONDS)

    def _send_chunks(self) -> None:
        wanted = _CHUNKS_PER_JOB * self.jobs
        while self._seeds and len(self._chunks) < wanted:
            size = max(1, min(self._chunk_size, len(self._seeds) // wanted))
            seeds = [self._seeds.popleft() for _ in range(size)]
            # As text, because Dask's messages hold 64-bit integers.
            future = self._client.submit(_play_chunk, *self._order, " ".join(map(str, seeds)), pure=False)
            self._chunks[future] = seeds

    def _receive(self, future: Future) -> list[DealResult]:
        if future.status == "error" and isinstance(error := future.exception(), OSError | MemoryError):
            raise InputError(f"a worker of {self._address} failed: {error!r}") from error
        try:
            outcomes = future.result(timeout=_CENSUS_SECONDS)
        except TimeoutError:  # Its worker has just died, and Dask will play it again.
            return []
        seeds = self._chunks.pop(future)
        unplayed = seeds[len(outcomes) :]
        self._seeds.extendleft(reversed(unplayed))
        self._chunk_size = len(outcomes) * (1 if unplayed else 2)
        return [DealResult(seed, *outcome) for seed, outcome in zip(seeds, outcomes, strict=False)]

    def _count_jobs(self, timeout: float) -> None:
        """Dask pauses a worker that is short of memory, and leaves its tasks with it. Those go to the others."""

        def census(dask_scheduler: Any) -> tuple[int, list[list[str]]]:  # Nested, to travel by value.
            running = dask_scheduler.running
            workers = dask_scheduler.workers.values()
            paused = [[task.key for task in worker.processing] for worker in workers if worker not in running]
            return sum(worker.nthreads for worker in running), paused

        deadline = time.monotonic() + timeout
        while True:
            self.jobs, paused = self._client.run_on_scheduler(census, callback_timeout=timeout)
            if self.jobs:
                break
            if time.monotonic() > deadline:
                cause = "only paused workers: give them more memory or lower --memory"
                cause = cause if paused else "no workers: start some with `dask worker`"
                raise InputError(f"the scheduler at {self._address} has {cause}")
            time.sleep(10 * _POLL_SECONDS)
        for future in [future for future in self._chunks if any(future.key in keys for keys in paused)]:
            self._seeds.extendleft(reversed(self._chunks.pop(future)))
            future.release()
        self._counted_at = time.monotonic()

    @contextmanager
    def _blaming_the_cluster(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker as error:
            raise InputError("workers keep dying on the same deals: give them more memory or lower --memory") from error
        except ImportError as error:
            raise InputError(f"a worker of {self._address} cannot load Kingsley {__version__}: {error}") from error
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise InputError(f"lost the Dask scheduler at {self._address}") from error
            raise


def _require_version(who: str, found: str | None, wanted: str) -> None:
    if found != wanted:
        raise InputError(f"{who} has {f'Kingsley {found}' if found else 'no Kingsley'}: install version {wanted} there")


# The rest runs on the workers.

_this_thread = threading.local()


class _Unwanted(threading.Event):
    """It is set once nobody waits for the thread's task, which is also so when the client has been killed."""

    def is_set(self) -> bool:
        return _this_thread.task.state == "cancelled"


def _play_chunk(version: str, token: str, series: Series, budget: Budget, seeds: str) -> list[tuple[str, int]]:
    """Return the verdicts and nodes of as many of the seeds as can be begun in one slice."""
    _require_version("a worker that joined late", __version__, version)
    outcomes = []
    worker = get_worker()
    _this_thread.task = worker.state.tasks[worker.get_current_task()]
    if getattr(_this_thread, "token", None) != token:
        _this_thread.token = _this_thread.play = None  # Frees the last batch's memory first.
        _this_thread.play = new_player(series, budget, _Unwanted()).play
        _this_thread.token = token
    with suppress(Stopped):
        deadline = time.monotonic() + _SLICE_SECONDS
        for seed in seeds.split():
            result = _this_thread.play(int(seed))
            outcomes.append((result.verdict, result.nodes))
            if time.monotonic() > deadline:
                break
    return outcomes
