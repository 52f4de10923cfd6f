"""This module has win rates: the functions `rate` and `ladder`."""

from collections.abc import Iterable

from kingsley.analysis import samples
from kingsley.analysis.batches import Batch
from kingsley.analysis.intervals import DEFAULT_CONFIDENCE
from kingsley.analysis.lineups import PlayerChoice, entrants, require_player, weakest_first
from kingsley.analysis.outputs import FileName, require_writable
from kingsley.analysis.rates import DEFAULT_DEALS, Rate
from kingsley.game.errors import InputError
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.variant import find_variant
from kingsley.solving.budget import DEFAULT_MEMORY, deciding_budget


# Defaults of their own types can be told from the same values when a caller gives them.
class _DefaultNumber(int):
    pass


class _DefaultName(str):
    pass


_DEALS, _FIRST_SEED, _GAME = _DefaultNumber(DEFAULT_DEALS), _DefaultNumber(1), _DefaultName(DEFAULT_GAME)


def rate(
    *,
    deals: int = _DEALS,
    first_seed: int | str = _FIRST_SEED,
    precision: float | None = None,
    file: FileName | None = None,
    game: str = _GAME,
    rules: str | None = None,
    player: PlayerChoice = "solver",
    jobs: int | None = None,
    method: str | None = None,
    max_nodes: int | None = None,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
    confidence: float = DEFAULT_CONFIDENCE,
    csv: FileName | None = None,
    db: FileName | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Rate:
    """Say how often a player wins the `deals` consecutive seeds from `first_seed`.

    With a `precision`, as many are played as it takes for the interval to span at most that either way. With a `file`,
    its positions are played. `player` is a name, or a function that gets a Position whose stock is unseen, and returns
    a move, or None to give up.

    `method`, `max_nodes`, `time_limit` and `memory` are the solver's budget, as in `solve`. Deals are played on `jobs`
    threads (by default one a core), or by the workers of the Dask `scheduler` at that address. `csv` gets a row for
    each. `db` is a SQLite file that keeps them, so that a later call plays only what is missing.

    Raises InputError for an option or file that cannot be used, and Interrupted on Ctrl-C.
    """
    options = dict(locals())
    require_player(options.pop("player"), ", or call ladder() for several")
    return ladder([player], **options)[0]


def ladder(
    players: PlayerChoice | Iterable[PlayerChoice] = "all",
    *,
    deals: int = _DEALS,
    first_seed: int | str = _FIRST_SEED,
    precision: float | None = None,
    file: FileName | None = None,
    game: str = _GAME,
    rules: str | None = None,
    jobs: int | None = None,
    method: str | None = None,
    max_nodes: int | None = None,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
    confidence: float = DEFAULT_CONFIDENCE,
    csv: FileName | None = None,
    db: FileName | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> list[Rate]:
    """Return the rates of several players on the same deals, weakest player first. The options are those of `rate`."""
    lineup = weakest_first(players)
    budget = deciding_budget(method, max_nodes, time_limit, memory)
    if file is not None:
        is_given = {"deals": deals is not _DEALS, "first-seed": first_seed is not _FIRST_SEED}
        is_given |= {"precision": precision is not None, "db": db is not None, "scheduler": scheduler is not None}
        if name := next(filter(is_given.get, is_given), None):
            raise InputError(f"{name} is for seeded deals, and cannot go with a file of positions")
        require_writable(csv, apart_from=[file])
        variant, sample = samples.from_file(file, None if game is _GAME else game, rules)
    elif precision is None:
        variant = find_variant(game, rules)
        sample = samples.seeded(first_seed, deals)
    elif deals is _DEALS:
        variant = find_variant(game, rules)
        sample = samples.precise(first_seed, precision)
    else:
        raise InputError("give either deals or a precision, which sets their number")
    batch = Batch(sample, budget, jobs, confidence, csv, db, scheduler, progress)
    return [batch.rate(tally) for tally in batch.run(entrants(variant, lineup))]
