"""The bounds as the searches see them, and which of them hold in each kind of game."""

from typing import NamedTuple

from kingsley.engine.bounds.deadlines import Deadlines, is_overdue
from kingsley.engine.bounds.exits import NO_LIST, forget_exits, misses_every_exit
from kingsley.engine.bounds.pooled import MAYBE, PooledGame, solve_pooled
from kingsley.engine.core.jit import Record, by_kind, implements, kernel
from kingsley.engine.core.stacks import StackStore
from kingsley.engine.core.state import State
from kingsley.engine.core.visited import Visited
from kingsley.engine.kinds.interface import FourWay, Kind, Ring, TwoWay, spaces


class Bounds(NamedTuple):
    deadlines: Deadlines
    pooled: PooledGame


@kernel
def restart_bounds(bounds: Bounds, keeps_stacks: bool) -> None:
    """Deadlines and exits belong to stacks, and go when those do."""
    bounds.pooled.progress.depth = 0
    if not keeps_stacks:
        bounds.deadlines.used.rows = 0
        forget_exits(bounds.pooled.exits)


@by_kind
def is_doomed(kind: Kind, board: Record, store: StackStore, bounds: Bounds, state: State, levels: int) -> bool:
    """True only if the state cannot be won, or the meter is overrun. Fills so many levels of its deadlines."""


@by_kind
def ask_pool_bound(
    kind: Kind,
    board: Record,
    store: StackStore,
    bounds: Bounds,
    visited: Visited,
    state: State,
    visits: int,
    limit: int,
) -> int:
    """A costlier test than `is_doomed`: NO if the state cannot be won, MAYBE, or UNSETTLED at the limit of nodes."""


@implements(is_doomed, TwoWay, FourWay)
@kernel
def by_what_is_known(kind: Kind, board: Record, store: StackStore, bounds: Bounds, state: State, levels: int) -> bool:
    exits = bounds.pooled.exits
    if exits.used.lists > NO_LIST + 1 and misses_every_exit(board, store.stacks, exits, state):
        return True
    return is_overdue(kind, board, store, bounds.deadlines, state, levels)


@implements(ask_pool_bound, TwoWay, FourWay)
@kernel
def by_the_pooled_game(
    kind: Kind,
    board: Record,
    store: StackStore,
    bounds: Bounds,
    visited: Visited,
    state: State,
    visits: int,
    limit: int,
) -> int:
    if board.follows_refills and state.dealt < board.stock_size and spaces(kind, state) > 0:
        return MAYBE  # The pooled game has no state in the middle of a refill.
    return solve_pooled(kind, board, store, bounds.deadlines, bounds.pooled, visited, state, visits, limit)


@implements(is_doomed, Ring)
@kernel
def never(kind: Ring, board: Record, store: StackStore, bounds: Bounds, state: State, levels: int) -> bool:
    """Built piles can hold any number of cards, so no pool is too crowded and no waste has a deadline."""
    return False


@implements(ask_pool_bound, Ring)
@kernel
def always_maybe(
    kind: Ring,
    board: Record,
    store: StackStore,
    bounds: Bounds,
    visited: Visited,
    state: State,
    visits: int,
    limit: int,
) -> int:
    return MAYBE
