"""This module has workers on a Dask cluster. Importing this needs the `cluster` extra."""

import pickle
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from distributed import Client, Future, KilledWorker, get_worker

from kingsley._version import __version__
from kingsley.analysis.chunks import POLL_SECONDS, ChunkedWorkers, Outcomes, play_slice
from kingsley.analysis.own_players import PackedPlayer, UnpackedPlayer
from kingsley.analysis.rates import Series
from kingsley.analysis.samples import Deal
from kingsley.analysis.workers import new_player, play_deal
from kingsley.game.errors import InputError
from kingsley.solving.budget import Budget, Stopped
from kingsley.solving.results import DealResult

ANSWER_SECONDS = 5  # For the scheduler to answer, and for a first worker to appear.
OUTAGE_SECONDS = 120  # For the same in mid-run, when a worker may be restarting.
_CENSUS_SECONDS = 1
_STOP_SECONDS = 0.3


class _ImpatientClient(Client):
    def start(self, **options: object) -> None:
        # Dask's own timeout leaves out the handshake, so a port that accepts and says nothing would hang it.
        super().start(callback_timeout=ANSWER_SECONDS, **options)

    def __del__(self) -> None:
        """Dask's would try to close a client that never connected, and hang."""


class Cluster(ChunkedWorkers):
    def __init__(self, series: Series, budget: Budget, address: str, own_player: PackedPlayer | None = None) -> None:
        super().__init__(jobs=0)
        self._address = address
        self._order = (__version__, uuid.uuid4().hex, series, budget)
        self._own_player = own_player
        self._player_on_workers: Future | None = None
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
            if self._own_player:  # It may be large, so it travels once.
                self._player_on_workers = self._client.submit(bytes, pickle.dumps(self._own_player), pure=False)

    def collect(self, timeout: float) -> list[DealResult]:
        with self._blaming_the_cluster():
            results = super().collect(timeout)
            if time.monotonic() > self._counted_at + _CENSUS_SECONDS:
                self._count_jobs(OUTAGE_SECONDS)
        return results

    def close(self) -> None:
        with suppress(Exception):  # The cluster may be gone.
            self._client.close(timeout=_STOP_SECONDS)

    def _begin_chunk(self, deals: list[Deal]) -> Future:
        # The deals go as bytes, because Dask's messages hold 64-bit integers.
        return self._client.submit(_play_chunk, *self._order, self._player_on_workers, pickle.dumps(deals), pure=False)

    def _outcomes_of(self, future: Future) -> Outcomes | None:
        if future.status == "error" and isinstance(error := future.exception(), OSError | MemoryError):
            raise InputError(f"a worker of {self._address} failed: {error!r}") from error
        try:
            return future.result(timeout=_CENSUS_SECONDS)
        except TimeoutError:  # Its worker has just died, and Dask will play it again.
            return None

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
            time.sleep(10 * POLL_SECONDS)
        for future in [future for future in self._chunks if any(future.key in keys for keys in paused)]:
            self._deals.extendleft(reversed(self._chunks.pop(future)))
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


def _play_chunk(
    version: str, token: str, series: Series, budget: Budget, own_player: bytes | None, deals: bytes
) -> Outcomes:
    _require_version("a worker that joined late", __version__, version)
    worker = get_worker()
    _this_thread.task = worker.state.tasks[worker.get_current_task()]
    if getattr(_this_thread, "token", None) != token:
        _this_thread.token = _this_thread.play = None  # Frees the last batch's memory first.
        if own_player:
            _this_thread.play = UnpackedPlayer(pickle.loads(own_player), has_process_to_itself=False).play
        else:
            _this_thread.play = partial(play_deal, new_player(series, budget, _Unwanted()))
        _this_thread.token = token
    with suppress(Stopped):
        return play_slice(_this_thread.play, pickle.loads(deals))
    return []
