"""Real foundations in one word: the height of each pile in a nibble, four piles for each sequence.

Piles of one sequence are interchangeable, so their heights are kept in falling order.
"""

from kingsley.engine.core.counts import ALL_RANKS, KING, PILES_PER_SEQUENCE, Counts, count_of, drops, one, rises
from kingsley.engine.core.jit import Array, Record, kernel, routine, wide

Layout = int
NO_PILE = -1
_RISING, _FALLING = 0, 1  # The sequences.
_UNPLACED = 15  # The height of both piles of a spare pair that may still be anywhere.
_ALL_UNPLACED = (1 << 8 * PILES_PER_SEQUENCE) - 1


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
def wanted_ranks(board: Record, layout: Layout) -> tuple[Counts, Counts]:
    """The cards that the rising piles want, and those that the falling piles want."""
    rising = falling = 0
    for pile in range(PILES_PER_SEQUENCE * board.sequence_count):
        card = one(wanted_by(board, layout, pile)) & ALL_RANKS
        rising, falling = (rising, falling + card) if pile // PILES_PER_SEQUENCE & 1 else (rising + card, falling)
    return rising, falling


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


@kernel
def full_up_piles(layout: Layout) -> int:
    full = 0
    for pile in range(PILES_PER_SEQUENCE):
        full += wide(count_of(layout, pile) == KING)
    return full


# The rest is for foundations that run up from aces and down from kings.


@kernel
def has_unplaced_pair(layout: Layout) -> bool:
    return count_of(layout, 0) == _UNPLACED


@routine
def forced_layout(counts: Counts) -> Layout:
    """The piles that every layout of these counts has. The others form spare pairs, and are unplaced."""
    layout = _ALL_UNPLACED
    for height in range(KING + 1):
        for _ in range(count_of(drops(counts), height)):
            layout = _with_pile_placed(layout, _RISING, height)
        for _ in range(count_of(rises(counts), KING + 1 - height)):
            layout = _with_pile_placed(layout, _FALLING, height)
    return layout


@kernel
def with_pair_for(board: Record, layout: Layout, sequence: int, rank: int, change: int) -> Layout:
    """The layout with a spare pair placed so that `pile_for` finds a pile, if it needs one and has one."""
    if has_unplaced_pair(layout) and pile_for(board, layout, sequence, rank, change) == NO_PILE:
        return _with_pair_placed(layout, sequence, board.heights[sequence, rank] - wide(change > 0))
    return layout


@kernel
def with_all_pairs_placed(layout: Layout) -> Layout:
    while has_unplaced_pair(layout):
        layout = _with_pair_placed(layout, _RISING, KING // 2)
    return layout


@kernel
def _with_pair_placed(layout: Layout, sequence: int, height: int) -> Layout:
    return _with_pile_placed(_with_pile_placed(layout, sequence, height), 1 - sequence, KING - height)


@routine
def _with_pile_placed(layout: Layout, sequence: int, height: int) -> Layout:
    """The sequence's first pile is unplaced. It gets this height, and sinks to its place in the order."""
    pile = PILES_PER_SEQUENCE * sequence
    while pile % PILES_PER_SEQUENCE < PILES_PER_SEQUENCE - 1 and count_of(layout, pile + 1) > height:
        layout = changed(layout, pile, count_of(layout, pile + 1) - count_of(layout, pile))
        pile += 1
    return changed(layout, pile, height - count_of(layout, pile))
