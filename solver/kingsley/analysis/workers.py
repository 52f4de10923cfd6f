"""Who plays a batch's deals: the interface, and its implementations on this machine."""

import os
import threading
import time
from collections import deque
from collections.abc import Iterable, Sequence
from queue import SimpleQueue
from typing import TYPE_CHECKING, Protocol

from kingsley.analysis.rates import Series
from kingsley.game.arguments import whole_number
from kingsley.game.dealing import seeded_position
from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.solving.budget import Budget, Stopped
from kingsley.solving.own_players import OwnPlayer, play_out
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


def job_count(jobs: int | None) -> int:
    """By default, one a core."""
    if jobs is not None:
        return whole_number("jobs", jobs, least=1, most=MAX_JOBS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def new_runner(series: Series, budget: Budget, stop: threading.Event) -> "Runner":
    from kingsley.solving.runner import Runner  # Loads Numba.

    return Runner(series.variant, PLAYERS[series.player], budget, stop)


class Threads:
    """Threads that take one seed at a time, so that no deal waits behind a slow one."""

    def __init__(self, series: Series, budget: Budget, jobs: int, positions: Sequence[Position] = ()) -> None:
        """With `positions`, a seed is the number of one of them."""
        self.jobs, self._positions = jobs, positions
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
                given = self._positions
                self._results.append(runner.play_position(seed, given[seed - 1]) if given else runner.play(seed))
                if len(self._results) >= self._unfinished:
                    self._idle.set()
        except Stopped:
            pass
        except BaseException as error:
            self._failure = error
            self._stop.set()
            self._ready.set()


class InTurn:
    """A user's function plays in the caller's thread, one deal after another, so it may keep a state of its own."""

    jobs = 1

    def __init__(self, variant: Variant, function: OwnPlayer, positions: Sequence[Position]) -> None:
        self._variant, self._function, self._positions = variant, function, positions
        self._seeds: deque[int] = deque()

    def start(self) -> None:
        pass

    def submit(self, seeds: Iterable[int]) -> None:
        self._seeds.extend(seeds)

    def collect(self, patience: float) -> list[DealResult]:
        seed = self._seeds.popleft()
        position = self._positions[seed - 1] if self._positions else seeded_position(self._variant, seed)
        where = f"position {seed} of the file" if self._positions else f"seed {seed}"
        return [DealResult(seed, *play_out(self._function, position, where))]

    def close(self) -> None:
        pass
