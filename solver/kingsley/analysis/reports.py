"""This module reads a database, even while a batch writes to it."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice

from kingsley.analysis import store
from kingsley.analysis.database import Database
from kingsley.analysis.intervals import DEFAULT_CONFIDENCE, checked_confidence
from kingsley.analysis.outputs import CsvFile, FileName, require_writable
from kingsley.analysis.rates import Rate, Tally, series_of
from kingsley.game.errors import InputError, instance_of, require_file_name
from kingsley.solving.results import UNDECIDED, DealResult

_CHECKPOINT_GROWTH = 1.02


def report(db: FileName, *, confidence: float = DEFAULT_CONFIDENCE, csv: FileName | None = None) -> list[Rate]:
    """The rate of each run in a database. `csv` gets a row for each of their deals.

    A run is an unbroken range of seeds of one game, rule set and player, from a seed at which a batch began.
    """
    confidence = checked_confidence(confidence)
    require_writable(csv, apart_from=[db])
    runs: list[Tally] = []
    with closing(Database(db, writable=False)) as database:
        database.require_sound()
        for series, first_seed, seconds in store.sittings(database):
            if not (runs and runs[-1].series == series and first_seed <= runs[-1].next_seed):
                runs.append(Tally(series, first_seed))
                runs[-1].add(store.unbroken_results(database, series, first_seed))
            runs[-1].seconds += seconds
        rates = [
            replace(run.rate(confidence), unconfirmed=store.unconfirmed_losses(database, run.series, run.seeds))
            for run in runs
            if run.deals
        ]
    if csv is not None:
        with closing(CsvFile(csv)) as csv_file:
            for rate in rates:
                csv_file.write(series_of(rate), deal_results(db, rate))
    return rates


def deal_results(db: FileName, rate: Rate) -> Iterator[DealResult]:
    """Return the stored seed, verdict and nodes of each deal behind a rate, in the order of the seeds."""
    require_file_name(db)
    if instance_of(Rate, rate, "rate() or report()").first_seed is None:
        raise InputError("that rate is of given positions or scattered seeds, and no database keeps those")
    return _stored_results(db, rate)


def _stored_results(db: FileName, rate: Rate) -> Iterator[DealResult]:
    with closing(Database(db, writable=False)) as database:
        yield from islice(store.unbroken_results(database, series_of(rate), rate.seeds[0]), rate.deals)


def undecided_seeds(db: FileName, rate: Rate) -> list[int]:
    """Return the seeds behind a rate that no budget has decided yet."""
    results = deal_results(db, rate)
    return [result.seed for result in results if result.verdict == UNDECIDED] if rate.undecided else []


def convergence(db: FileName, rate: Rate) -> list[Rate]:
    """The rates of ever longer beginnings of a run, evenly spaced on a log scale, and ending with all of it."""
    tally = Tally(series_of(rate), rate.first_seed)
    checkpoints: list[Rate] = []
    for result in deal_results(db, rate):
        tally.add([result])
        if not checkpoints or tally.deals >= min(checkpoints[-1].deals * _CHECKPOINT_GROWTH, rate.deals):
            checkpoints.append(tally.rate(rate.confidence))
    return checkpoints
