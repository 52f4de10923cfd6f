"""What stays the same during a search: the rules, and the cards of the reserves and the stock."""

from typing import NamedTuple

import numpy as np

from kingsley.engine.core.counts import PILES_PER_SEQUENCE, Counts, one
from kingsley.engine.core.jit import Array, Record, kernel, routine, wide
from kingsley.engine.core.state import EMPTY, height_of

MAX_RESERVES, RESERVE_SIZE, MAX_SEQUENCES = 3, 13, 4
MAX_STOCK = 156  # Room for three decks. A deadline is a byte, so games with deadlines can use only 126.

BOARD = np.dtype(
    [
        ("all_cards", "i8"),  # Counts.
        ("refills_tableau", "i8"),
        ("refills_waste", "i8"),
        ("follows_refills", "i8"),  # Whether the pooled game knows the cells while the stock refills them.
        ("closes_spaces", "i8"),  # Whether an empty tableau pile accepts no card.
        ("barred_from_tableau", "i8"),  # A bit for each place.
        ("never_parks", "i8"),  # Whether those are all the places outside the tableau.
        ("no_transfer", "i8"),
        ("shifts_through_cells", "i8"),  # Whether a free cell brings every layout in reach, despite no-transfer.
        ("sequence_count", "i8"),
        ("sequences", "i8", (MAX_SEQUENCES, 15)),  # The rank at each height of a foundation, between EMPTYs.
        ("heights", "i8", (MAX_SEQUENCES, 14)),  # The height at which each rank is on top, or 0.
        ("reserve_count", "i8"),
        ("full_reserves", "i8"),  # The heights at the start of the search.
        ("reserve", "i8", (MAX_RESERVES, RESERVE_SIZE + 1)),  # The top rank at each height.
        ("in_reserve", "i8", (MAX_RESERVES, RESERVE_SIZE + 1)),  # Counts at each height.
        ("stock_size", "i8"),
        ("stock", "i8", (MAX_STOCK + 1,)),  # Ranks in dealing order, then EMPTY.
        ("in_stock", "i8", (MAX_STOCK + 1,)),  # Counts after each number of cards dealt.
    ]
)


class Deal(NamedTuple):
    """A position as ranks. Rows run from bottom to top, and are padded with EMPTY."""

    foundations: Array  # The height of each pile.
    reserves: Array
    tableau: Array
    waste: Array
    stock: Array


@routine
def load_board(board: Record, reserves: Array, stock: Array) -> None:
    """Take in the reserves and the stock of a Deal."""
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


@kernel
def keeps_spaces(board: Record, dealt: int) -> bool:
    """Whether a tableau pile that is emptied stays so."""
    return not board.refills_tableau or dealt == board.stock_size


@kernel
def reserve_cards(board: Record, reserves: int) -> Counts:
    cards = 0
    for reserve in range(MAX_RESERVES):
        cards += board.in_reserve[reserve, height_of(reserves, reserve)]
    return cards


@kernel
def foundation_cards(board: Record, heights: Array) -> Counts:
    counts = 0
    for pile in range(len(heights)):
        for height in range(1, heights[pile] + 1):
            counts += one(board.sequences[pile // PILES_PER_SEQUENCE, height])
    return counts
