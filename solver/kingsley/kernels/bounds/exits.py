"""An exit is a moment at which the top card of a waste could leave. This module says which states can reach one.

A moment is a number of cards dealt and the heights of the reserves. Where the pooled game tracks the cells, an exit
also says which cards they hold. No card ever returns to the stock or a reserve, and while there are refills only the
stock brings cards to the cells. So a state can reach an exit only if it still has all the exit's *resources*: the cards
of its stock and tracked cells, and the heights of its reserves.

Resources are two integers, with a byte for each number, so that two subtractions compare them all:

    byte         7          6   5   4   3   2   1       0
    even     reserve 2      Q   T   8   6   4   2   reserve 1
    odd      reserve 3      K   J   9   7   5   3       A

An exit is stored as its resources. The moment and the cells can be read back from them.
"""

from kingsley.kernels.core.counts import ALL_RANKS, EVEN_NIBBLES, GUARD_BITS, NO_CARDS, Counts, total
from kingsley.kernels.core.jit import Record, kernel
from kingsley.kernels.core.state import height_of, one_in_reserve

Resources = tuple[int, int]
_TOP_BYTE = 56


@kernel
def tracks_cells(board: Record, dealt: int) -> bool:
    """Tell whether the cells change only by plays and refills, so that the pooled game keeps all of their cards."""
    return board.tracks_refilled_cells != 0 and (dealt < board.stock_size or board.never_parks != 0)


@kernel
def resources_of(board: Record, reserves: int, dealt: int, cells: Counts) -> Resources:
    cards = board.in_stock[dealt] + (cells if tracks_cells(board, dealt) else NO_CARDS)
    even = (cards & EVEN_NIBBLES) | height_of(reserves, 0) | (height_of(reserves, 1) << _TOP_BYTE)
    odd = ((cards >> 4) & EVEN_NIBBLES) | (height_of(reserves, 2) << _TOP_BYTE)
    return even, odd


@kernel
def can_reach(resources: Resources, exit: Resources) -> bool:
    """Tell whether no number of the exit is above that of the resources."""
    even, odd = resources
    exit_even, exit_odd = exit
    even_left = (even | GUARD_BITS) - exit_even
    odd_left = (odd | GUARD_BITS) - exit_odd
    return (even_left & odd_left & GUARD_BITS) == GUARD_BITS


@kernel
def cards_of_exit(exit: Resources) -> Counts:
    """Return the cards of the exit's stock and tracked cells together."""
    even, odd = exit
    odd_cards = (odd & (ALL_RANKS >> 4)) << 4
    return (even | odd_cards) & ALL_RANKS


@kernel
def decode_exit(board: Record, cell_count: int, exit: Resources) -> tuple[int, int, Counts]:
    """Return the heights of the reserves, the number of cards dealt, and the cards in the cells."""
    even, odd = exit
    reserves = (even & 15) + (even >> _TOP_BYTE) * one_in_reserve(1) + (odd >> _TOP_BYTE) * one_in_reserve(2)
    cards = cards_of_exit(exit)
    # Tracked cells are full until the stock is gone.
    in_stock = max(total(cards) - cell_count * board.tracks_refilled_cells, 0)
    dealt = board.stock_size - in_stock
    return reserves, dealt, cards - board.in_stock[dealt]
