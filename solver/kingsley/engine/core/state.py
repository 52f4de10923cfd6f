"""What changes during a game."""

from typing import NamedTuple

from kingsley.engine.core.counts import Counts, count_of
from kingsley.engine.core.jit import Record, kernel
from kingsley.engine.core.visited import Key

EMPTY = 0  # The id of the empty stack, and the rank of no card.
LOOSE = -1  # In place of a layout, where any layout of the counts can be had.
FULL_UP_PILES = 14  # The nibble of `foundations` that holds their number, where that matters: see kinds/ring.py.


class State(NamedTuple):
    foundations: Counts
    tableau: int  # This word and the next belong to the kind of game. Both are 0 when the tableau is empty.
    more_tableau: int
    waste: int  # The id of a stack.
    reserves: int  # The heights, a nibble each.
    dealt: int  # How many cards have left the stock.
    layout: int  # The real foundations, under no-transfer: see kinds/restrictions.py.


@kernel
def height_of(reserves: int, reserve: int) -> int:
    return count_of(reserves, reserve)


@kernel
def key_of(state: State) -> Key:
    rest = state.waste | state.reserves << 32 | state.dealt << 44
    return state.foundations, state.tableau, state.more_tableau, state.layout, rest


@kernel
def state_of(node: Record) -> State:
    key, rest = node.key, node.key[4]
    return State(key[0], key[1], key[2], rest & 0xFFFFFFFF, rest >> 32 & 0xFFF, rest >> 44, key[3])


@kernel
def with_foundations(state: State, foundations: Counts) -> State:
    return State(foundations, state.tableau, state.more_tableau, state.waste, state.reserves, state.dealt, state.layout)


@kernel
def with_tableau(state: State, tableau: int, more_tableau: int) -> State:
    return State(state.foundations, tableau, more_tableau, state.waste, state.reserves, state.dealt, state.layout)


@kernel
def with_layout(state: State, layout: int) -> State:
    return State(state.foundations, state.tableau, state.more_tableau, state.waste, state.reserves, state.dealt, layout)
