"""Who plays a batch's deals: the interface, and its implementation on this machine's threads."""

import os
import threading
import time
from collections import deque
from collections.abc import Iterable
from queue import SimpleQueue
from typing import TYPE_CHECKING, Protocol

from kingsley.analysis.rates import Series
from kingsley.solving.budget import Budget, Stopped
from kingsley.solving.players import PLAYERS
from kingsley.solving.results import DealResult

if TYPE_CHECKING:
    from kingsley.solving.runner import Runner

MAX_JOBS = 4096
_POLL_SECONDS = 0.1  # Not every system lets Ctrl-C break an endless wait.
_STOP_SECONDS = 0.3


class Workers(Protocol):
    """They play deals of one series, in any order."""

    jobs: int

    def start(self) -> None:
        """Returns when play can begin."""

    def submit(self, seeds: Iterable[int]) -> None: ...

    def collect(self, patience: float) -> list[DealResult]:
        """The results since the last call. Waits for up to `patience` seconds, unless work runs out."""

    def close(self) -> None:
        """Abandons the deals in play."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def new_runner(series: Series, budget: Budget, stop: threading.Event) -> "Runner":
    from kingsley.solving.runner import Runner  # Loads Numba.

    return Runner(series.variant, PLAYERS[series.player], budget, stop)


class Threads:
    """Threads that take one seed at a time, so that no deal waits behind a slow one."""

    def __init__(self, series: Series, budget: Budget, jobs: int) -> None:
        self.jobs = jobs
        self._seeds: SimpleQueue[int | None] = SimpleQueue()
        self._results: deque[DealResult] = deque()
        self._unfinished = 0
        self._failure: BaseException | None = None
        self._ready, self._idle, self._stop = threading.Event(), threading.Event(), threading.Event()
        # Daemons, because a thread that is compiling cannot be stopped.
        self._threads = [threading.Thread(target=self._work, args=(series, budget), daemon=True) for _ in range(jobs)]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()
        while not self._ready.wait(_POLL_SECONDS):
            pass

    def submit(self, seeds: Iterable[int]) -> None:
        for seed in seeds:
            self._seeds.put(seed)
            self._unfinished += 1

    def collect(self, patience: float) -> list[DealResult]:
        self._idle.clear()
        if len(self._results) < self._unfinished:
            self._idle.wait(patience)
        if self._failure and not self._results:
            raise self._failure
        results = [self._results.popleft() for _ in range(len(self._results))]
        self._unfinished -= len(results)
        return results

    def close(self) -> None:
        self._stop.set()
        for _ in self._threads:
            self._seeds.put(None)
        if self._ready.is_set():  # Otherwise they are compiling, and waiting is of no use.
            deadline = time.monotonic() + _STOP_SECONDS
            for thread in filter(threading.Thread.is_alive, self._threads):
                thread.join(deadline - time.monotonic())

    def _work(self, series: Series, budget: Budget) -> None:
        try:
            runner = new_runner(series, budget, self._stop)
            self._ready.set()
            while (seed := self._seeds.get()) and not self._stop.is_set():
                self._results.append(runner.play(seed))
                if len(self._results) >= self._unfinished:
                    self._idle.set()
        except Stopped:
            pass
        except BaseException as error:
            self._failure = error
            self._stop.set()
            self._ready.set()
