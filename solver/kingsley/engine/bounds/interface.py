"""The bounds as the searches see them, and which of them hold in each kind of game."""

from typing import NamedTuple

from kingsley.engine.bounds.deadlines import Deadlines, is_overdue
from kingsley.engine.bounds.exits import Exits, misses_every_exit
from kingsley.engine.bounds.pooled import MAYBE, PooledGame, solve_pooled
from kingsley.engine.core.jit import Record, by_kind, implements, kernel
from kingsley.engine.core.stacks import StackStore
from kingsley.engine.core.state import State
from kingsley.engine.core.visited import Visited
from kingsley.engine.kinds.interface import FourWay, Kind, Ring, TwoWay


class Bounds(NamedTuple):
    deadlines: Deadlines
    exits: Exits
    pooled: PooledGame


@kernel
def restart_bounds(bounds: Bounds, keeps_stacks: bool) -> None:
    """Deadlines and exits belong to stacks, and go when those do."""
    bounds.pooled.questions.length = 0
    if not keeps_stacks:
        bounds.deadlines.used.rows = bounds.exits.used.exits = 0


@by_kind
def is_doomed(
    kind: Kind, board: Record, store: StackStore, bounds: Bounds, state: State, levels: int, visits_for_exits: int
) -> bool:
    """True only if the state cannot be won, or the meter is overrun. Fills so many levels of its deadlines."""


@by_kind
def ask_pool_bound(
    kind: Kind, board: Record, store: StackStore, bounds: Bounds, visited: Visited, state: State, node_limit: int
) -> int:
    """A costlier test than `is_doomed`: NO if the state cannot be won, MAYBE, or UNSETTLED at the limit."""


@implements(is_doomed, TwoWay)
@kernel
def by_deadlines_and_exits(
    kind: TwoWay, board: Record, store: StackStore, bounds: Bounds, state: State, levels: int, visits_for_exits: int
) -> bool:
    if is_overdue(kind, board, store, bounds.deadlines, state, levels):
        return True
    if not board.refills_tableau or visits_for_exits == 0:
        return False
    return misses_every_exit(kind, board, store, bounds.deadlines, bounds.exits, state, visits_for_exits)


@implements(is_doomed, FourWay)
@kernel
def by_deadlines(
    kind: FourWay, board: Record, store: StackStore, bounds: Bounds, state: State, levels: int, visits_for_exits: int
) -> bool:
    return is_overdue(kind, board, store, bounds.deadlines, state, levels)


@implements(ask_pool_bound, TwoWay, FourWay)
@kernel
def by_the_pooled_game(
    kind: Kind, board: Record, store: StackStore, bounds: Bounds, visited: Visited, state: State, node_limit: int
) -> int:
    return solve_pooled(kind, board, store, bounds.deadlines, bounds.pooled, visited, state, node_limit)


@implements(is_doomed, Ring)
@kernel
def never(
    kind: Ring, board: Record, store: StackStore, bounds: Bounds, state: State, levels: int, visits_for_exits: int
) -> bool:
    """Built piles can hold any number of cards, so no pool is too crowded and no waste has a deadline."""
    return False


@implements(ask_pool_bound, Ring)
@kernel
def always_maybe(
    kind: Ring, board: Record, store: StackStore, bounds: Bounds, visited: Visited, state: State, node_limit: int
) -> int:
    return MAYBE
