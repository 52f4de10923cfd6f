"""This module runs a batch: opens its files, and gives each entrant its turn with the workers."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from typing import Any

from kingsley.analysis.database import Database
from kingsley.analysis.dispatch import Dispatcher
from kingsley.analysis.intervals import checked_confidence
from kingsley.analysis.lineups import Entrant
from kingsley.analysis.outputs import CsvFile, FileName, require_writable
from kingsley.analysis.own_players import InProcesses, InTurn, PackedPlayer
from kingsley.analysis.rates import Rate, Series, Tally
from kingsley.analysis.samples import OutOfReach, Sample, sizes
from kingsley.analysis.store import SeriesStore
from kingsley.analysis.workers import OnThreads, Workers, job_count
from kingsley.game.errors import InputError, require_flag
from kingsley.sat.model import is_available
from kingsley.solving.budget import Budget, deciding_budget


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
    details: bool

    def run(self, lineup: list[Entrant], keeps_outcomes: bool = False) -> list[Tally]:
        self._check(lineup)
        sample = self.sample
        samples = [sample.under(series.variant) for series, _ in lineup]
        dispatchers = list[Dispatcher]()
        try:
            with ExitStack() as files:
                database = None if self.db is None else files.enter_context(closing(Database(self.db, writable=True)))
                csv = None
                if self.csv is not None:
                    csv = files.enter_context(closing(CsvFile(self.csv, sample.entries, sample.scattered_seeds)))
                # The store may refuse any player, and should do so before the first plays.
                for (series, _), own_sample in zip(lineup, samples, strict=True):
                    store = SeriesStore(database, series, self.budget, sample.numbers.start) if database else None
                    tally = Tally(series, sample.first_seed, keeps_outcomes, keeps_results=self.details)
                    dispatchers.append(Dispatcher(own_sample, tally, store, csv))
                for entrant, dispatcher in zip(lineup, dispatchers, strict=True):
                    with closing(self._workers(entrant)) as workers:
                        self._play(dispatcher, workers)
        except KeyboardInterrupt:
            raise Interrupted([self.rate(each.tally) for each in dispatchers if each.tally.deals]) from None
        return [each.tally for each in dispatchers]

    def rate(self, tally: Tally) -> Rate:
        rate = tally.rate(checked_confidence(self.confidence))
        results = list(map(self.sample.row_of, tally.results)) if self.details else None
        return replace(rate, results=results, scattered_seeds=self.sample.scattered_seeds[: rate.deals])

    def _check(self, lineup: list[Entrant]) -> None:
        for entrant in lineup:
            self.budget.require_method_for(entrant.series.variant)
        job_count(self.jobs)
        checked_confidence(self.confidence)
        require_flag("details", self.details)
        require_writable(self.csv, apart_from=[self.db])
        if self.db == "-":
            raise InputError("the database cannot be '-': give a file name")
        if self.db is not None and self.sample.first_seed is None:
            raise InputError("db is for a range of seeded deals: keep the results of any others with csv")
        if self.db is not None and any(entrant.function for entrant in lineup):
            raise InputError("a database cannot tell when a function has changed: keep its results with csv")
        if self.scheduler is None:
            return
        if not isinstance(self.scheduler, str) or not self.scheduler.strip():
            raise InputError(f"scheduler must be an address such as tcp://127.0.0.1:8786, not {self.scheduler!r}")
        if find_spec("distributed") is None:
            raise InputError("a scheduler needs Dask: install Kingsley with its extra, as kingsley[cluster]")

    def _play(self, dispatcher: Dispatcher, workers: Workers) -> None:
        precision, tally = self.sample.precision, dispatcher.tally
        goals = [len(self.sample.numbers)] if precision is None else sizes(precision, lambda: self.rate(tally))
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
        series, function = entrant
        jobs = min(job_count(self.jobs), len(self.sample.numbers))
        if function is None:
            return self._cluster(series) if self.scheduler else OnThreads(series, self.budget, jobs, self.sample)
        if self.scheduler:
            return InProcesses(series, function, partial(self._cluster, series), may_play_alone=False)
        if self.jobs is None or jobs == 1:  # Not every kind of state can be detected, so processes must be asked for.
            return InTurn(series.variant, function)
        from kingsley.analysis.process_pool import ProcessPool  # Late, since few batches need it.

        return InProcesses(series, function, partial(ProcessPool, jobs), may_play_alone=True)

    def _cluster(self, series: Series, own_player: PackedPlayer | None = None) -> Workers:
        from kingsley.analysis.cluster import Cluster  # Late, since it needs the extra.

        return Cluster(series, self.budget, str(self.scheduler), own_player)


def batch_from(sample: Sample, options: Mapping[str, Any]) -> Batch:
    """Make a batch from the options that `rate` and `compare` share."""
    budget = deciding_budget(*(options[name] for name in ("method", "max_nodes", "time_limit", "memory")))
    names = "jobs", "confidence", "csv", "db", "scheduler", "progress", "details"
    return Batch(sample, budget, **{name: options[name] for name in names})
