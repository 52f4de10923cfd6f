"""The searches use the bounds through these kernels, which also say which bounds hold in each kind of game."""

from typing import NamedTuple

from kingsley.kernels.bounds.deadlines import Deadlines, fill_rows, is_past_deadline
from kingsley.kernels.bounds.exit_lists import NO_LIST, forget_exit_lists, misses_every_exit
from kingsley.kernels.bounds.frames import NOT_LOST
from kingsley.kernels.bounds.pooled import PooledGame, solve_pooled
from kingsley.kernels.bounds.pooled_moves import PooledState
from kingsley.kernels.core.jit import Record, generic, implements, kernel
from kingsley.kernels.core.stacks import DEADLINE_LEVELS, StackStore
from kingsley.kernels.core.state import State
from kingsley.kernels.kinds.interface import FourWay, Kind, Ring, TwoWay, spaces


class Bounds(NamedTuple):
    deadlines: Deadlines
    pooled: PooledGame


@kernel
def restart_bounds(bounds: Bounds, keeps_stacks: bool) -> None:
    """Make the bounds ready for a new search. Deadlines and exits belong to stacks, and are forgotten with those."""
    bounds.pooled.progress.depth = 0
    bounds.pooled.progress.restart = 0
    if not keeps_stacks:
        bounds.deadlines.used.rows = 0
        forget_exit_lists(bounds.pooled.exit_lists)


@generic
def is_ruled_out(kind: Kind, board: Record, store: StackStore, bounds: Bounds, state: State) -> bool:
    """Return True only if the state cannot be won, or the meter is overrun. Otherwise its deadlines are now known."""


@generic
def ask_pooled_game(
    kind: Kind, board: Record, store: StackStore, bounds: Bounds, state: State, visits_for_exits: int, pause_at: int
) -> int:
    """Return LOST, NOT_LOST or PENDING, as `solve_pooled` does. This is slower and stronger than `is_ruled_out`."""


@implements(is_ruled_out, TwoWay, FourWay)
@kernel
def _is_ruled_out_with_cells(kind: Kind, board: Record, store: StackStore, bounds: Bounds, state: State) -> bool:
    exit_lists = bounds.pooled.exit_lists
    has_lists = exit_lists.used.lists > NO_LIST + 1
    if has_lists and misses_every_exit(board, store.stacks, exit_lists, state):
        return True
    waste = store.stacks[state.waste]
    fill_rows(kind, board, store, bounds.deadlines, waste, state.reserves, DEADLINE_LEVELS)
    # An overrun ends the search without a verdict. Until then, no state may go on to read a missing row.
    return store.meter.is_overrun != 0 or is_past_deadline(bounds.deadlines.rows, waste, state.reserves, state.dealt)


@implements(ask_pooled_game, TwoWay, FourWay)
@kernel
def _ask_with_cells(
    kind: Kind, board: Record, store: StackStore, bounds: Bounds, state: State, visits_for_exits: int, pause_at: int
) -> int:
    if board.tracks_refilled_cells and state.dealt < board.stock_size and spaces(kind, state) > 0:
        return NOT_LOST  # A refill is due, and the pooled game has no state in the middle of one.
    root = PooledState(state.waste, state.reserves, state.dealt, state.tableau)
    return solve_pooled(kind, board, store, bounds.deadlines, bounds.pooled, root, visits_for_exits, pause_at)


# Built piles can hold any number of cards, so no pool is too crowded, and no waste has a deadline.


@implements(is_ruled_out, Ring)
@kernel
def _is_ruled_out_with_built_piles(kind: Ring, board: Record, store: StackStore, bounds: Bounds, state: State) -> bool:
    return False


@implements(ask_pooled_game, Ring)
@kernel
def _ask_with_built_piles(
    kind: Ring, board: Record, store: StackStore, bounds: Bounds, state: State, visits_for_exits: int, pause_at: int
) -> int:
    return NOT_LOST
