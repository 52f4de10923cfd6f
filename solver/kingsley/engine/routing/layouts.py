"""Real foundations in one word: the height of each pile in a nibble, four piles for each sequence.

Piles of one sequence are interchangeable, so their heights are kept in falling order.
"""

from kingsley.engine.core.counts import PILES_PER_SEQUENCE, count_of, one
from kingsley.engine.core.jit import Array, Record, kernel, wide

Layout = int
NO_PILE = -1


@kernel
def layout_of(heights: Array) -> Layout:
    layout = 0
    for pile in range(len(heights)):
        first = place = pile - pile % PILES_PER_SEQUENCE
        for other in range(first, first + PILES_PER_SEQUENCE):
            place += wide(heights[other] > heights[pile] or (heights[other] == heights[pile] and other < pile))
        layout += wide(heights[pile]) << 4 * place
    return layout


@kernel
def top_of(board: Record, layout: Layout, pile: int) -> int:
    return board.sequences[pile >> 2, count_of(layout, pile)]


@kernel
def wanted_by(board: Record, layout: Layout, pile: int) -> int:
    return board.sequences[pile >> 2, count_of(layout, pile) + 1]


@kernel
def pile_for(board: Record, layout: Layout, sequence: int, rank: int, change: int) -> int:
    """The pile of this sequence on which to play (+1) the rank, or from which to take it (-1), or NO_PILE."""
    height, found = board.heights[sequence, rank] - wide(change > 0), NO_PILE
    if board.heights[sequence, rank] > 0:
        for pile in range(PILES_PER_SEQUENCE * sequence, PILES_PER_SEQUENCE * (sequence + 1)):
            # The order holds if the first of equal piles grows, and the last shrinks.
            if count_of(layout, pile) == height and (found == NO_PILE or change < 0):
                found = pile
    return found


@kernel
def changed(layout: Layout, pile: int, change: int) -> Layout:
    return layout + change * one(pile)
