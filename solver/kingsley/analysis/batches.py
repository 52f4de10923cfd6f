"""This module runs a batch: opens its files, and gives each entrant its turn with the workers."""

from contextlib import ExitStack, closing
from dataclasses import dataclass
from importlib.util import find_spec

from kingsley.analysis.database import Database
from kingsley.analysis.dispatch import Dispatcher
from kingsley.analysis.intervals import checked_confidence
from kingsley.analysis.lineups import Entrant
from kingsley.analysis.outputs import CsvFile, FileName, require_writable
from kingsley.analysis.rates import Rate, Tally
from kingsley.analysis.samples import OutOfReach, Sample, sizes
from kingsley.analysis.store import SeriesStore
from kingsley.analysis.workers import InTurn, OnThreads, Workers, job_count
from kingsley.game.errors import InputError
from kingsley.sat.model import is_available
from kingsley.solving.budget import Budget


class Interrupted(KeyboardInterrupt):
    """Ctrl-C in a batch raises this. `rates` covers an unbroken range of seeds for each player who had finished any."""

    def __init__(self, rates: list[Rate]) -> None:
        super().__init__()
        self.rates = rates


@dataclass(frozen=True)
class Batch:
    sample: Sample
    budget: Budget
    jobs: int | None
    confidence: float
    csv: FileName | None
    db: FileName | None
    scheduler: str | None
    progress: bool

    def run(self, lineup: list[Entrant], keeps_outcomes: bool = False) -> list[Tally]:
        self._check(lineup)
        sample = self.sample
        dispatchers = list[Dispatcher]()
        first_seed = None if sample.entries else sample.seeds.start
        try:
            with ExitStack() as files:
                database = None if self.db is None else files.enter_context(closing(Database(self.db, writable=True)))
                csv = None if self.csv is None else files.enter_context(closing(CsvFile(self.csv, sample.entries)))
                for series, _ in lineup:  # The store may refuse any player, and should do so before the first plays.
                    store = SeriesStore(database, series, self.budget, sample.seeds.start) if database else None
                    dispatchers.append(Dispatcher(Tally(series, first_seed, keeps_outcomes), store, csv))
                for entrant, dispatcher in zip(lineup, dispatchers, strict=True):
                    with closing(self._workers(entrant)) as workers:
                        self._play(dispatcher, workers)
        except KeyboardInterrupt:
            raise Interrupted([self.rate(each.tally) for each in dispatchers if each.tally.deals]) from None
        return [each.tally for each in dispatchers]

    def rate(self, tally: Tally) -> Rate:
        return tally.rate(checked_confidence(self.confidence))

    def _check(self, lineup: list[Entrant]) -> None:
        for entrant in lineup:
            self.budget.require_method_for(entrant.series.variant)
        job_count(self.jobs)
        checked_confidence(self.confidence)
        require_writable(self.csv, apart_from=[self.db])
        if self.db == "-":
            raise InputError("the database cannot be '-': give a file name")
        if any(entrant.function for entrant in lineup):
            if self.db is not None:
                raise InputError("a database cannot tell when a function has changed: keep its results with csv")
            if self.scheduler is not None:
                raise InputError("a function plays on this machine only: leave out the scheduler")

    def _play(self, dispatcher: Dispatcher, workers: Workers) -> None:
        precision, tally = self.sample.precision, dispatcher.tally
        goals = [len(self.sample.seeds)] if precision is None else sizes(precision, lambda: self.rate(tally))
        try:
            dispatcher.play(workers, goals, self.progress)
        except OutOfReach:
            rate = self.rate(tally)
            variant = tally.series.variant
            room = rate.undecided / rate.deals / 2
            advice = "use --method exact"
            if self.budget.uses_sat(variant):
                advice = "give a longer --time-limit"
            elif not is_available(variant):
                advice = "raise --max-nodes, since --method exact has no SAT model for this game"
            raise InputError(
                f"a precision of {precision:g} is out of reach: {rate.undecided:,} of the first {rate.deals:,} deals"
                f" are undecided, which alone adds {room:.2g} to it. To decide more, {advice}"
            ) from None

    def _workers(self, entrant: Entrant) -> Workers:
        positions = [entry.position for entry in self.sample.entries or ()]
        if entrant.function:
            return InTurn(entrant.series.variant, entrant.function, positions)
        if self.scheduler is None:
            return OnThreads(entrant.series, self.budget, min(job_count(self.jobs), len(self.sample.seeds)), positions)
        if not isinstance(self.scheduler, str) or not self.scheduler.strip():
            raise InputError(f"scheduler must be an address such as tcp://127.0.0.1:8786, not {self.scheduler!r}")
        if find_spec("distributed") is None:
            raise InputError("a scheduler needs Dask: install Kingsley with its extra, as kingsley[cluster]")
        from kingsley.analysis.cluster import Cluster

        return Cluster(entrant.series, self.budget, self.scheduler)
