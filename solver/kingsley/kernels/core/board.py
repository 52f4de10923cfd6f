"""The board holds what stays the same during a search: the rules, and the cards of the reserves and the stock."""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.counts import KING, NO_CARDS, PILES_PER_SEQUENCE, Counts, one_card
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.state import EMPTY, height_of, one_in_reserve

MAX_RESERVES = 3
RESERVE_SIZE = 13
MAX_SEQUENCES = 4
MAX_STOCK = 156  # Three decks.

BOARD = np.dtype(
    [
        # The rules:
        ("all_cards", "i8"),  # Counts.
        ("refills_tableau", "i8"),
        ("refills_waste", "i8"),
        ("tracks_refilled_cells", "i8"),  # The pooled game keeps every card of the cells while the stock refills them.
        ("closes_spaces", "i8"),  # An empty tableau pile accepts no card.
        ("barred_from_tableau", "i8"),  # A bit is set for each place whose cards may not go to the tableau.
        ("never_parks", "i8"),  # Only refills bring cards to the tableau.
        ("no_transfer", "i8"),
        ("transfers_by_cell", "i8"),  # Transfers are forbidden, but a card may cross by way of a free cell.
        ("sequence_count", "i8"),
        ("sequences", "i8", (MAX_SEQUENCES, KING + 2)),  # The rank at each height of a foundation, between EMPTYs.
        ("heights", "i8", (MAX_SEQUENCES, KING + 1)),  # The height at which each rank is on top, or 0.
        ("reserve_count", "i8"),
        # The cards, as they lie at the start of the search:
        ("first_reserves", "i8"),  # The heights, packed as in a State.
        ("reserve", "i8", (MAX_RESERVES, RESERVE_SIZE + 1)),  # The top rank at each height.
        ("in_reserve", "i8", (MAX_RESERVES, RESERVE_SIZE + 1)),  # The Counts at each height.
        ("stock_size", "i8"),
        ("stock", "i8", (MAX_STOCK + 1,)),  # The ranks in dealing order, and then EMPTY.
        ("in_stock", "i8", (MAX_STOCK + 1,)),  # The Counts that are left after each number of cards dealt.
    ]
)


class EncodedPosition(NamedTuple):
    """This is a position as arrays of ranks. Each row is a pile from bottom to top, padded with EMPTY."""

    foundations: Array  # Only the height of each pile.
    reserves: Array
    tableau: Array
    waste: Array
    stock: Array


@routine
def load_board(board: Record, reserves: Array, stock: Array) -> None:
    """Copy the reserves and the stock of an encoded position to the board."""
    board.first_reserves = 0
    for reserve in range(board.reserve_count):
        for below in range(RESERVE_SIZE):
            rank = int64(reserves[reserve, below])
            if rank != EMPTY:
                board.reserve[reserve, below + 1] = rank
                board.in_reserve[reserve, below + 1] = board.in_reserve[reserve, below] + one_card(rank)
                board.first_reserves += one_in_reserve(reserve)

    board.stock_size = len(stock)
    board.stock[len(stock)] = EMPTY
    board.in_stock[len(stock)] = NO_CARDS
    for dealt in range(len(stock) - 1, -1, -1):
        board.stock[dealt] = stock[dealt]
        board.in_stock[dealt] = board.in_stock[dealt + 1] + one_card(int64(stock[dealt]))


@kernel
def spaces_stay_empty(board: Record, dealt: int) -> bool:
    """Tell whether an emptied tableau pile gets no refill once this many cards have been dealt."""
    return not board.refills_tableau or dealt == board.stock_size


@kernel
def reserve_cards(board: Record, reserves: int) -> Counts:
    """Return the cards that are in the reserves at these heights."""
    cards = NO_CARDS
    for reserve in range(MAX_RESERVES):
        cards += board.in_reserve[reserve, height_of(reserves, reserve)]
    return cards


@kernel
def foundation_cards(board: Record, heights: Array) -> Counts:
    """Return the cards that are on foundations of these heights."""
    cards = NO_CARDS
    for pile in range(len(heights)):
        for height in range(1, heights[pile] + 1):
            cards += one_card(board.sequences[pile // PILES_PER_SEQUENCE, height])
    return cards


@kernel
def pool_of(board: Record, waste: Record, reserves: int, dealt: int) -> Counts:
    """Return the pool: the cards on the foundations and the tableau, which are all that the other piles lack."""
    return board.all_cards - waste.cards - reserve_cards(board, reserves) - board.in_stock[dealt]
