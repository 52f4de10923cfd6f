"""A dispatcher takes one player through a range of seeds.

Deals finish in any order and are stored at once, but are counted only in the order of their seeds. So totals do not
depend on the number of jobs, and those of an interrupted run do not favour quick deals.
"""

import signal
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from kingsley.analysis.outputs import CsvFile
from kingsley.analysis.rates import Tally
from kingsley.analysis.samples import Sample
from kingsley.analysis.store import SeriesStore
from kingsley.analysis.workers import Workers
from kingsley.solving.results import DealResult

PAGE = 5_000  # Seeds handed to the workers at a time.
LEAD_PER_JOB = 100_000  # How far play may run ahead of an unfinished deal. This bounds the memory.
_BACKLOG_PER_JOB = 2 * PAGE
_TICK_SECONDS = 0.25
_LONG_DEAL_SECONDS = 3


class Dispatcher:
    def __init__(self, sample: Sample, tally: Tally, store: SeriesStore | None, csv: CsvFile | None) -> None:
        self._sample = sample
        self.tally = tally
        self._store = store
        self._csv = csv
        self._unseen = range(0)  # Neither looked up in the store nor handed to the workers.
        self._in_play = 0
        self._last_count = 0.0  # The tally had this many seconds when it last grew.
        self._uncounted: dict[int, DealResult] = {}

    def play(self, workers: Workers, goals: Iterable[int], progress: bool) -> None:
        """Each goal is a number of deals, and is asked for when the last one has been reached."""
        workers.start()
        started = time.monotonic()
        with self._progress_bar(progress) as bar:
            for goal in goals:
                self._unseen, bar.total = range(self.tally.next_seed, self.tally.start + goal), goal
                while self.tally.deals < goal:
                    self._advance(workers, started)
                    bar.set_postfix_str(self._long_deal(), refresh=False)
                    bar.update(self.tally.deals + len(self._uncounted) - bar.n)
        if self._store:
            self._store.save([], self.tally.seconds)  # A run that reused every result is still a run to report.

    def _long_deal(self) -> str:
        """Name the deal that has kept the totals waiting, if that has been a while."""
        seconds = int(self.tally.seconds - self._last_count)
        return f"deal {self.tally.next_seed}: {seconds} s so far" if seconds >= _LONG_DEAL_SECONDS else ""

    def _advance(self, workers: Workers, started: float) -> None:
        handed_out = self._hand_out(workers)
        fresh = workers.collect(0 if handed_out else _TICK_SECONDS)
        self._in_play -= len(fresh)
        self.tally.seconds = time.monotonic() - started
        if self._store and fresh:
            self._store.save(fresh, self.tally.seconds)
        self._count(fresh)

    def _hand_out(self, workers: Workers) -> bool:
        """Take on one more page of seeds, if there is room for it."""
        lead = self._unseen.start - self.tally.next_seed
        if not self._unseen or self._in_play >= _BACKLOG_PER_JOB * workers.jobs or lead >= LEAD_PER_JOB * workers.jobs:
            return False
        page = self._unseen[:PAGE]
        self._unseen = self._unseen[PAGE:]
        if self._store:
            self._uncounted.update((result.seed, result) for result in self._store.reusable(page))
        missing = [seed for seed in page if seed not in self._uncounted]
        workers.submit(self._sample.deals(missing))
        self._in_play += len(missing)
        return True

    def _count(self, fresh: list[DealResult]) -> None:
        self._uncounted.update((result.seed, result) for result in fresh)
        in_order: list[DealResult] = []
        while result := self._uncounted.pop(self.tally.next_seed + len(in_order), None):
            in_order.append(result)
        if in_order:
            self._last_count = self.tally.seconds
        with _interrupts_deferred():  # The totals and the CSV must agree.
            if self._csv and in_order:
                self._csv.write(self.tally.series, in_order)
            self.tally.add(in_order)

    def _progress_bar(self, shown: bool) -> tqdm:
        return tqdm(
            desc=self.tally.series.player,
            unit=" deals",
            disable=not shown,
            miniters=0,
            mininterval=0.1 if shown and sys.stderr.isatty() else 10,  # Spares the log of a long run.
            smoothing=0.02,
        )


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    caught = []
    signal.signal(signal.SIGINT, lambda *arguments: caught.append(arguments))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if caught:
        handler(*caught[0])
