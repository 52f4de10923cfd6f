"""This module says who plays a batch's deals: the interface, and its implementations on this machine."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from kingsley.analysis.rates import Series
from kingsley.analysis.threads import Threads
from kingsley.game.dealing import seeded_position
from kingsley.game.errors import whole_number
from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.solving.budget import Budget
from kingsley.solving.playing.players import PLAYERS, OwnPlayer, play_out
from kingsley.solving.results import DealResult

MAX_JOBS = 4096
_CHUNK = 64  # This many easy deals take about a hundredth of a second.


class DealPlayer(Protocol):
    """It serves one thread. See solving/batch_play.py."""

    @property
    def has_easy_deals(self) -> bool: ...

    def win_easy_deals(self, seeds: Sequence[int]) -> list[DealResult]: ...

    def play(self, seed: int) -> DealResult: ...


class Workers(Protocol):
    """They play deals of one series, in any order."""

    jobs: int

    def start(self) -> None:
        """Return once play can begin."""

    def submit(self, seeds: Iterable[int], /) -> None: ...

    def collect(self, timeout: float) -> list[DealResult]:
        """Return the results since the last call. Waits for up to `timeout` seconds, unless work runs out."""

    def close(self) -> None:
        """Abandons the deals in play."""


def job_count(jobs: int | None) -> int:
    """Return the number of jobs, which by default is that of the cores."""
    if jobs is not None:
        return whole_number("jobs", jobs, least=1, most=MAX_JOBS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def new_player(series: Series, budget: Budget, stop: threading.Event, positions: Sequence[Position] = ()) -> DealPlayer:
    """Return a player for one thread. With `positions`, a seed is the number of one of them."""
    from kingsley.solving.batch_play import BatchPlayer  # These load Numba.
    from kingsley.solving.engine import Engine

    return BatchPlayer(Engine(series.variant, budget, stop), PLAYERS[series.player], positions)


class _Done(NamedTuple):
    results: list[DealResult]
    seeds_left: list[int]


class OnThreads:
    """A task is a seed or a chunk. What a chunk leaves comes back as single seeds, so none waits for another."""

    def __init__(self, series: Series, budget: Budget, jobs: int, positions: Sequence[Position]) -> None:
        self.jobs = jobs
        self._has_easy_deals = False

        def new_worker(stop: threading.Event) -> Callable[[int | list[int]], _Done]:
            player = new_player(series, budget, stop, positions)
            self._has_easy_deals = player.has_easy_deals
            return partial(_do_task, player)

        self._threads = Threads(new_worker, jobs)

    def start(self) -> None:
        self._threads.start()

    def submit(self, seeds: Iterable[int]) -> None:
        seeds = list(seeds)
        chunks = (seeds[first : first + _CHUNK] for first in range(0, len(seeds), _CHUNK))
        self._threads.submit(chunks if self._has_easy_deals else seeds)

    def collect(self, timeout: float) -> list[DealResult]:
        done = self._threads.collect(timeout)
        self._threads.submit(seed for each in done for seed in each.seeds_left)
        return [result for each in done for result in each.results]

    def close(self) -> None:
        self._threads.close()


def _do_task(player: DealPlayer, task: int | list[int]) -> _Done:
    if isinstance(task, int):
        return _Done([player.play(task)], [])
    wins = player.win_easy_deals(task)
    won = {result.seed for result in wins}
    return _Done(wins, [seed for seed in task if seed not in won])


class InTurn:
    """A user's function plays in the caller's thread, one deal after another, so it may keep a state of its own."""

    jobs = 1

    def __init__(self, variant: Variant, function: OwnPlayer, positions: Sequence[Position]) -> None:
        self._variant = variant
        self._function = function
        self._positions = positions
        self._seeds: deque[int] = deque()

    def start(self) -> None:
        pass

    def submit(self, seeds: Iterable[int]) -> None:
        self._seeds.extend(seeds)

    def collect(self, timeout: float) -> list[DealResult]:
        seed = self._seeds.popleft()
        position = self._positions[seed - 1] if self._positions else seeded_position(self._variant, seed)
        where = f"position {seed} of the file" if self._positions else f"seed {seed}"
        return [DealResult(seed, *play_out(self._function, position, where))]

    def close(self) -> None:
        pass
