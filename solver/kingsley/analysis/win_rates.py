"""This module has win rates: the functions `rate`, `ladder` and `playouts`."""

from collections.abc import Iterable

from kingsley.analysis import samples
from kingsley.analysis.batches import batch_from
from kingsley.analysis.intervals import DEFAULT_CONFIDENCE
from kingsley.analysis.lineups import PlayerChoice, entrants, require_player, weakest_first
from kingsley.analysis.outputs import FileName, require_writable
from kingsley.analysis.rates import Rate
from kingsley.game.errors import whole_number
from kingsley.game.position import Position
from kingsley.game.unseen import check_any_unseen
from kingsley.solving.budget import DEFAULT_MEMORY

_MAX_PLAYOUTS = 1_000_000  # All their positions are in memory at once.


def rate(
    *,
    deals: int = samples.DEALS,
    first_seed: int | str = samples.FIRST_SEED,
    precision: float | None = None,
    file: FileName | None = None,
    seeds: Iterable[int | str] | None = None,
    positions: Iterable[Position] | None = None,
    game: str = samples.GAME,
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
    details: bool = False,
) -> Rate:
    """Say how often a player wins the `deals` consecutive seeds from `first_seed`.

    With a `precision`, as many are played as it takes for the interval to span at most that either way. Or else give
    the deals: as `seeds`, as `positions`, or in a `file`. `player` is a name, or a function that gets a Position whose
    stock is unseen, and returns a move, or None to give up.

    `method`, `max_nodes`, `time_limit` and `memory` are the solver's budget, as in `solve`. `jobs` deals are played at
    once, or else the workers of the Dask `scheduler` at that address play them. `csv` gets a row for each, and so does
    the rate's `results` with `details`. `db` is a SQLite file that keeps them, so that a later call plays only what is
    missing.

    Raises InputError for an option or file that cannot be used, and Interrupted on Ctrl-C.
    """
    options = dict(locals())
    require_player(options.pop("player"), ", or call ladder() for several")
    return ladder([player], **options)[0]


def ladder(
    players: PlayerChoice | Iterable[PlayerChoice] = "all",
    *,
    deals: int = samples.DEALS,
    first_seed: int | str = samples.FIRST_SEED,
    precision: float | None = None,
    file: FileName | None = None,
    seeds: Iterable[int | str] | None = None,
    positions: Iterable[Position] | None = None,
    game: str = samples.GAME,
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
    details: bool = False,
) -> list[Rate]:
    """Return the rates of several players on the same deals, weakest player first. The options are those of `rate`."""
    options = dict(locals())
    lineup = weakest_first(players)
    if file is not None:
        require_writable(csv, apart_from=[file])
    variant, sample = samples.chosen(options, rules)
    batch = batch_from(sample, options)
    return [batch.rate(tally) for tally in batch.run(entrants(variant, lineup))]


def playouts(
    position: Position,
    player: PlayerChoice = "expert",
    games: int = 100,
    *,
    jobs: int | None = None,
    method: str | None = None,
    max_nodes: int | None = None,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
    confidence: float = DEFAULT_CONFIDENCE,
    details: bool = False,
) -> Rate:
    """Say how often a player wins from a position, over its reshuffles with the seeds from 1 to `games`.

    The other options are those of `rate`.
    """
    options = {name: value for name, value in locals().items() if name not in ("position", "games")}
    check_any_unseen(position)
    seeds = range(1, whole_number("games", games, least=1, most=_MAX_PLAYOUTS) + 1)
    return rate(positions=map(position.reshuffled, seeds), **options)
