"""Win rates over ranges of seeds."""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from importlib.util import find_spec

from kingsley.analysis.database import Database
from kingsley.analysis.dispatch import Dispatcher
from kingsley.analysis.intervals import DEFAULT_CONFIDENCE, require_confidence
from kingsley.analysis.outputs import CsvFile, FileName, require_writable
from kingsley.analysis.rates import DEFAULT_DEALS, Rate, Series
from kingsley.analysis.store import SeriesStore
from kingsley.analysis.workers import MAX_JOBS, Threads, Workers, available_cores
from kingsley.game.errors import InputError
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.seeds import MAX_SEED, parse_seed
from kingsley.game.variant import find_variant
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, Budget, require_count
from kingsley.solving.players import PLAYERS


class Interrupted(KeyboardInterrupt):
    """Ctrl-C in a batch. `rates` covers an unbroken range of seeds for each player who had finished any."""

    def __init__(self, rates: list[Rate]) -> None:
        super().__init__()
        self.rates = rates


def rate(
    *,
    deals: int = DEFAULT_DEALS,
    first_seed: int | str = 1,
    game: str = DEFAULT_GAME,
    rules: str | None = None,
    player: str = "solver",
    jobs: int | None = None,
    method: str = "auto",
    max_nodes: int = DEFAULT_MAX_NODES,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
    confidence: float = DEFAULT_CONFIDENCE,
    csv: FileName | None = None,
    db: FileName | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Rate:
    """How often a player wins the `deals` consecutive seeds from `first_seed`.

    `method`, `max_nodes`, `time_limit` and `memory` are the solver's budget for each deal. Deals are played on `jobs`
    threads (by default one a core), or by the workers of the Dask `scheduler` at that address. `csv` gets a row for
    each. `db` is a SQLite file that keeps them, so that a later call plays only what is missing.

    Raises InputError for an option or file that cannot be used, and Interrupted on Ctrl-C.
    """
    options = dict(locals())
    if options.pop("player") not in list(PLAYERS):
        raise InputError(f"unknown player {player!r}: choose from {', '.join(PLAYERS)}, or call ladder() for several")
    return ladder([player], **options)[0]


def ladder(
    players: str | Iterable[str] = "all",
    *,
    deals: int = DEFAULT_DEALS,
    first_seed: int | str = 1,
    game: str = DEFAULT_GAME,
    rules: str | None = None,
    jobs: int | None = None,
    method: str = "auto",
    max_nodes: int = DEFAULT_MAX_NODES,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
    confidence: float = DEFAULT_CONFIDENCE,
    csv: FileName | None = None,
    db: FileName | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> list[Rate]:
    """The rates of several players on the same deals, weakest player first. The options are those of `rate`."""
    variant = find_variant(game, rules)
    lineup = [Series(*variant.names, player) for player in _chosen_players(players)]
    seeds = _seed_range(first_seed, deals)
    budget = Budget(method, max_nodes, time_limit, memory)
    budget.require_method_for(variant)
    jobs = min(_job_count(jobs), deals)
    require_confidence(confidence)
    require_writable(csv, apart_from=[db])
    if db == "-":
        raise InputError("the database cannot be '-': give a file name")

    dispatchers: list[Dispatcher] = []
    try:
        with ExitStack() as files:
            database = None if db is None else files.enter_context(closing(Database(db, writable=True)))
            csv_file = None if csv is None else files.enter_context(closing(CsvFile(csv)))
            for series in lineup:  # The store may refuse any player, and should do so before the first one plays.
                store = SeriesStore(database, series, budget, seeds.start) if database else None
                dispatchers.append(Dispatcher(series, seeds, store, csv_file))
            for each in dispatchers:
                with closing(_workers(each.tally.series, budget, jobs, scheduler)) as workers:
                    each.play(workers, progress)
    except KeyboardInterrupt:
        raise Interrupted([each.tally.rate(confidence) for each in dispatchers if each.tally.deals]) from None
    return [each.tally.rate(confidence) for each in dispatchers]


def _chosen_players(players: str | Iterable[str]) -> list[str]:
    names = [players] if isinstance(players, str) else list(players)
    if not names:
        raise InputError("name at least one player")
    for name in names:
        if name not in (*PLAYERS, "all"):
            raise InputError(f"unknown player {name!r}: choose from {', '.join(PLAYERS)}, all")
    return [player for player in PLAYERS if player in names or "all" in names]


def _seed_range(first_seed: int | str, deals: int) -> range:
    first = parse_seed(first_seed)
    require_count("deals", deals, least=1)
    if first + deals - 1 > MAX_SEED:
        raise InputError(f"{deals} deals from seed {first} would pass the last seed, {MAX_SEED}")
    return range(first, first + deals)


def _job_count(jobs: int | None) -> int:
    if jobs is None:
        return available_cores()
    if type(jobs) is not int or not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"jobs must be a whole number from 1 to {MAX_JOBS}, not {jobs!r}")
    return jobs


def _workers(series: Series, budget: Budget, jobs: int, scheduler: str | None) -> Workers:
    if scheduler is None:
        return Threads(series, budget, jobs)
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise InputError(f"scheduler must be an address such as tcp://127.0.0.1:8786, not {scheduler!r}")
    if find_spec("distributed") is None:
        raise InputError("a scheduler needs Dask: install Kingsley with its extra, as kingsley[cluster]")
    from kingsley.analysis.cluster import Cluster

    return Cluster(series, budget, scheduler)
