"""This module says who plays a batch's deals: the interface, and the threads on which our players do."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from kingsley.analysis.rates import Series
from kingsley.analysis.samples import Deal, Sample
from kingsley.analysis.threads import Threads
from kingsley.game.errors import whole_number
from kingsley.game.position import Position
from kingsley.solving.budget import Budget
from kingsley.solving.playing.players import PLAYERS
from kingsley.solving.results import WINNABLE, DealResult

MAX_JOBS = 4096
_CHUNK = 64  # This many easy deals take about a hundredth of a second.
_FEWEST_FOR_CHUNKS = 2000  # A smaller batch would gain less than a tenth of a second, and wait longer for the compiler.


class DealPlayer(Protocol):
    """It serves one thread. See solving/batch_play.py."""

    @property
    def has_easy_deals(self) -> bool: ...

    def win_easy_deals(self, seeds: Sequence[int]) -> list[DealResult]: ...

    def play(self, seed: int, position: Position | None = None) -> DealResult: ...


class Workers(Protocol):
    """They play deals of one series, in any order. A result has the deal's number in place of a seed."""

    jobs: int

    def start(self) -> None:
        """Return once play can begin."""

    def submit(self, deals: Iterable[Deal], /) -> None: ...

    def collect(self, timeout: float) -> list[DealResult]:
        """Return the results since the last call. Waits for up to `timeout` seconds, unless work runs out."""

    def close(self) -> None:
        """Abandons the deals in play."""


def job_count(jobs: int | None) -> int:
    """Return the number of jobs, which by default is that of the cores."""
    if jobs is not None:
        return whole_number("jobs", jobs, least=1, most=MAX_JOBS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def new_player(series: Series, budget: Budget, stop: threading.Event, uses_chunks: bool = False) -> DealPlayer:
    """Return one of our players, for one thread."""
    from kingsley.solving.batch_play import BatchPlayer  # These load Numba.
    from kingsley.solving.engine import Engine

    return BatchPlayer(Engine(series.variant, budget, stop), PLAYERS[series.player], uses_chunks)


def play_deal(player: DealPlayer, deal: Deal) -> DealResult:
    _, verdict, nodes = player.play(deal.seed, deal.position)
    return DealResult(deal.number, verdict, nodes)


class _Done(NamedTuple):
    results: list[DealResult]
    deals_left: list[Deal]


class OnThreads:
    """A task is a deal or a chunk. What a chunk leaves comes back as single deals, so none waits for another."""

    def __init__(self, series: Series, budget: Budget, jobs: int, sample: Sample) -> None:
        self.jobs = jobs
        self._has_easy_deals = False
        uses_chunks = not sample.entries and len(sample.numbers) >= _FEWEST_FOR_CHUNKS

        def new_worker(stop: threading.Event) -> Callable[[Deal | list[Deal]], _Done]:
            player = new_player(series, budget, stop, uses_chunks)
            self._has_easy_deals = player.has_easy_deals
            return partial(_do_task, player)

        self._threads = Threads(new_worker, jobs)

    def start(self) -> None:
        self._threads.start()

    def submit(self, deals: Iterable[Deal]) -> None:
        deals = list(deals)
        chunks = (deals[first : first + _CHUNK] for first in range(0, len(deals), _CHUNK))
        self._threads.submit(chunks if self._has_easy_deals else deals)

    def collect(self, timeout: float) -> list[DealResult]:
        done = self._threads.collect(timeout)
        self._threads.submit(deal for each in done for deal in each.deals_left)
        return [result for each in done for result in each.results]

    def close(self) -> None:
        self._threads.close()


def _do_task(player: DealPlayer, task: Deal | list[Deal]) -> _Done:
    if isinstance(task, Deal):
        return _Done([play_deal(player, task)], [])
    nodes = {win.seed: win.nodes for win in player.win_easy_deals([deal.seed for deal in task])}
    wins = [DealResult(deal.number, WINNABLE, nodes[deal.seed]) for deal in task if deal.seed in nodes]
    return _Done(wins, [deal for deal in task if deal.seed not in nodes])
