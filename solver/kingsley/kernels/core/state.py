"""A state is a position as a search keeps it. It holds only what changes during a game, and the board has the rest."""

from typing import NamedTuple

from kingsley.kernels.core.counts import ALL_RANKS, KING, Counts
from kingsley.kernels.core.jit import Record, kernel
from kingsley.kernels.core.visited import Key, key_in

EMPTY = 0  # This is the id of the empty stack, and the rank that an empty pile shows.
ANY_LAYOUT = -1  # A state has this in place of a layout while cards can move freely between the foundations.
ONE_COMPLETE_PILE = 1 << (4 * (KING + 1))  # kinds/ring.py counts complete rising piles in the nibble above the kings.

_RESERVES_SHIFT, _DEALT_SHIFT = 32, 44


class State(NamedTuple):
    foundations: Counts
    tableau: int  # Each kind of game has its own use for this field and the next. An empty tableau is 0 in both.
    more_tableau: int
    waste: int  # The id of a stack.
    reserves: int  # The heights, with a nibble for each reserve.
    dealt: int  # This many cards have left the stock.
    layout: int  # Only no-transfer needs the real foundations: see kinds/restrictions.py.


@kernel
def cards_home(state: State) -> Counts:
    """Return the cards on the foundations."""
    return state.foundations & ALL_RANKS


@kernel
def height_of(reserves: int, reserve: int) -> int:
    return (reserves >> (4 * reserve)) & 15


@kernel
def one_in_reserve(reserve: int) -> int:
    """Return what one card of this reserve adds to the packed heights."""
    return 1 << (4 * reserve)


@kernel
def key_of(state: State) -> Key:
    other_piles = state.waste | (state.reserves << _RESERVES_SHIFT) | (state.dealt << _DEALT_SHIFT)
    return state.foundations, state.tableau, state.more_tableau, state.layout, other_piles


@kernel
def state_of(node: Record) -> State:
    foundations, tableau, more_tableau, layout, other_piles = key_in(node)
    waste = other_piles & ((1 << _RESERVES_SHIFT) - 1)
    reserves = (other_piles & ((1 << _DEALT_SHIFT) - 1)) >> _RESERVES_SHIFT
    dealt = other_piles >> _DEALT_SHIFT
    return State(foundations, tableau, more_tableau, waste, reserves, dealt, layout)


@kernel
def with_foundations(state: State, foundations: Counts) -> State:
    return State(foundations, state.tableau, state.more_tableau, state.waste, state.reserves, state.dealt, state.layout)


@kernel
def with_tableau(state: State, tableau: int, more_tableau: int) -> State:
    return State(state.foundations, tableau, more_tableau, state.waste, state.reserves, state.dealt, state.layout)


@kernel
def with_layout(state: State, layout: int) -> State:
    return State(state.foundations, state.tableau, state.more_tableau, state.waste, state.reserves, state.dealt, layout)
