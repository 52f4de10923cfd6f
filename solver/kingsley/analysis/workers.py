"""This module says who plays a batch's deals: the interface, and its implementations on this machine."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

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


def new_player(
    series: Series, budget: Budget, stop: threading.Event, positions: Sequence[Position] = ()
) -> Callable[[int], DealResult]:
    """Return a player for one thread. With `positions`, a seed is the number of one of them."""
    from kingsley.solving.batch_play import BatchPlayer  # These load Numba.
    from kingsley.solving.engine import Engine

    player = BatchPlayer(Engine(series.variant, budget, stop), PLAYERS[series.player])
    return (lambda number: player.play(number, positions[number - 1])) if positions else player.play


def on_threads(series: Series, budget: Budget, jobs: int, positions: Sequence[Position]) -> Workers:
    return Threads(lambda stop: new_player(series, budget, stop, positions), jobs)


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
