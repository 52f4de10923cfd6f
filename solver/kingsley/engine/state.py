"""What changes during a game (a State), what does not (the board), and moves."""

from typing import NamedTuple

import numpy as np

from kingsley.engine.counts import Counts, count_of, one
from kingsley.engine.jit import Array, Record, kernel, routine, wide

MAX_RESERVES, RESERVE_SIZE, MAX_FOUNDATION_KINDS = 3, 13, 4
MAX_STOCK = 156  # Room for three decks. A deadline is a byte, so games with deadlines can use only 126.
EMPTY = 0  # The id of the empty stack, and the rank of no card.


class State(NamedTuple):
    foundations: Counts
    tableau: int  # This word and the next belong to the kind of game. Both are 0 when the tableau is empty.
    more_tableau: int
    waste: int  # The id of a stack.
    reserves: int  # The heights, a nibble each.
    dealt: int  # How many cards have left the stock.


BOARD = np.dtype(
    [
        ("all_cards", "i8"),  # Counts.
        ("refills_tableau", "i8"),
        ("refills_waste", "i8"),
        ("foundation_kinds", "i8"),
        ("runs", "i8", (MAX_FOUNDATION_KINDS, 15)),  # The rank at each height of a foundation, between EMPTYs.
        ("heights", "i8", (MAX_FOUNDATION_KINDS, 14)),  # The height at which each rank is on top, or 0.
        ("reserve_count", "i8"),
        ("full_reserves", "i8"),  # The heights at the start of the search.
        ("reserve", "i8", (MAX_RESERVES, RESERVE_SIZE + 1)),  # The top rank at each height.
        ("in_reserve", "i8", (MAX_RESERVES, RESERVE_SIZE + 1)),  # Counts at each height.
        ("stock_size", "i8"),
        ("stock", "i8", (MAX_STOCK + 1,)),  # Ranks in dealing order, then EMPTY.
        ("in_stock", "i8", (MAX_STOCK + 1,)),  # Counts after each number of cards dealt.
    ]
)

# A move is  rank << 10 | source << 5 | target,  over these places. The number of a pile or kind is added.
STOCK = 0
CELL = 1  # Any one-card tableau pile.
ANY_FOUNDATION = 2
WASTE = 3
RESERVE = 4
PILE = 8
FOUNDATION_OF_KIND = 16
NO_MOVE = 0
TURN = STOCK << 5 | WASTE

# Which moves a search considers.
PROMISING = 0  # Leaves out moves that seldom help, so it proves nothing.
ALL_NEEDED = 1  # Leaves out only moves that others can replace.
EVERY = 2  # Leaves out nothing: for testing ALL_NEEDED.

UNSCORED = 0  # The `width` of a search that keeps every state, and so needs no evaluation.


@kernel
def make_move(rank: int, source: int, target: int) -> int:
    return rank << 10 | source << 5 | target


@kernel
def parts_of(move: int) -> tuple[int, int, int]:
    """The rank, the source and the target."""
    return move >> 10, move >> 5 & 31, move & 31


@kernel
def height_of(reserves: int, reserve: int) -> int:
    return count_of(reserves, reserve)


@kernel
def reserve_cards(board: Record, reserves: int) -> Counts:
    cards = 0
    for reserve in range(MAX_RESERVES):
        cards += board.in_reserve[reserve, height_of(reserves, reserve)]
    return cards


@kernel
def top_rank(board: Record, stacks: Array, state: State, source: int) -> int:
    """The top of the waste or of a reserve."""
    if source == WASTE:
        return wide(stacks[state.waste].rank)
    return board.reserve[source - RESERVE, height_of(state.reserves, source - RESERVE)]


@kernel
def without_top(stacks: Array, state: State, source: int) -> State:
    """The state with the top of the waste or of a reserve lifted off."""
    foundations, tableau, more_tableau, waste, reserves, dealt = state
    if source == WASTE:
        waste = wide(stacks[waste].below)
    else:
        reserves -= one(source - RESERVE)
    return State(foundations, tableau, more_tableau, waste, reserves, dealt)


@kernel
def with_foundations(state: State, foundations: Counts) -> State:
    return State(foundations, state.tableau, state.more_tableau, state.waste, state.reserves, state.dealt)


@kernel
def with_tableau(state: State, tableau: int, more_tableau: int) -> State:
    return State(state.foundations, tableau, more_tableau, state.waste, state.reserves, state.dealt)


@routine
def load_board(board: Record, reserves: Array, stock: Array) -> None:
    """Take in a deal's ranks. `reserves` has a row for each reserve, bottom first, padded with EMPTY."""
    board.full_reserves = 0
    for reserve in range(board.reserve_count):
        for below in range(RESERVE_SIZE):
            rank = wide(reserves[reserve, below])
            if rank != EMPTY:
                board.reserve[reserve, below + 1] = rank
                board.in_reserve[reserve, below + 1] = board.in_reserve[reserve, below] + one(rank)
                board.full_reserves += one(reserve)
    board.stock_size = len(stock)
    board.stock[len(stock)] = board.in_stock[len(stock)] = 0
    for dealt in range(len(stock) - 1, -1, -1):
        board.stock[dealt] = stock[dealt]
        board.in_stock[dealt] = board.in_stock[dealt + 1] + one(wide(stock[dealt]))
