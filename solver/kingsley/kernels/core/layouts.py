"""A layout says how the cards lie on the real foundations. It is one integer, with a nibble for each pile's height.

Each sequence has four piles. Those are interchangeable, so their heights are kept in falling order.
"""

from kingsley.kernels.core.counts import (
    ALL_RANKS,
    KING,
    NO_CARDS,
    PILES_PER_SEQUENCE,
    Counts,
    count_of,
    one_card,
    steps_down,
    steps_up,
)
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.state import EMPTY

Layout = int
NO_PILE = -1
NO_LAYOUT: Layout = -1
PLAY, TAKE_BACK = 1, -1  # By so much, each changes the height of a foundation.
_RISING, _FALLING = 0, 1  # The first two sequences.
_UNPLACED = 15  # This height marks both piles of a spare pair whose place is still open.
_ALL_UNPLACED = (1 << (8 * PILES_PER_SEQUENCE)) - 1


@kernel
def pile_height(layout: Layout, pile: int) -> int:
    return (layout >> (4 * pile)) & 15


@kernel
def with_height_changed(layout: Layout, pile: int, change: int) -> Layout:
    return layout + change * (1 << (4 * pile))


@kernel
def layout_of(heights: Array) -> Layout:
    """Pack the heights of the foundations, sorted within each sequence."""
    layout = 0
    for pile in range(len(heights)):
        first = pile - pile % PILES_PER_SEQUENCE
        piles_before = 0
        for other in range(first, first + PILES_PER_SEQUENCE):
            is_earlier_equal = heights[other] == heights[pile] and other < pile
            piles_before += int64(heights[other] > heights[pile] or is_earlier_equal)
        layout = with_height_changed(layout, first + piles_before, int64(heights[pile]))
    return layout


@kernel
def top_of(board: Record, layout: Layout, pile: int) -> int:
    return board.sequences[pile // PILES_PER_SEQUENCE, pile_height(layout, pile)]


@kernel
def wanted_ranks(board: Record, layout: Layout) -> tuple[Counts, Counts]:
    """Return the cards that the rising piles take next, and those that the falling piles take next."""
    rising = falling = NO_CARDS
    for pile in range(PILES_PER_SEQUENCE * board.sequence_count):
        sequence = pile // PILES_PER_SEQUENCE
        rank = board.sequences[sequence, pile_height(layout, pile) + 1]
        card = one_card(rank) & ALL_RANKS  # A complete pile wants none.
        if sequence % 2 == _RISING:
            rising += card
        else:
            falling += card
    return rising, falling


@kernel
def _height_for(board: Record, sequence: int, rank: int, change: int) -> int:
    """Return the height that a pile must have before the rank is played on it, or taken back from it."""
    return board.heights[sequence, rank] - int64(change == PLAY)


@kernel
def pile_for(board: Record, layout: Layout, sequence: int, rank: int, change: int) -> int:
    """Find a pile of this sequence for a PLAY or a TAKE_BACK of the rank. Returns NO_PILE if there is none."""
    height = _height_for(board, sequence, rank, change)
    found = NO_PILE
    if board.heights[sequence, rank] > 0:  # A short sequence lacks some ranks.
        for pile in range(PILES_PER_SEQUENCE * sequence, PILES_PER_SEQUENCE * (sequence + 1)):
            # The heights stay sorted if the first of equal piles grows, and the last shrinks.
            if pile_height(layout, pile) == height and (found == NO_PILE or change == TAKE_BACK):
                found = pile
    return found


@kernel
def after_transfer(board: Record, layout: Layout, pile: int, sequence: int) -> Layout:
    """Move the pile's top card to a pile of another sequence. Returns NO_LAYOUT if that is not possible."""
    rank = top_of(board, layout, pile)
    own_sequence = pile // PILES_PER_SEQUENCE
    if rank == EMPTY or sequence == own_sequence:
        return NO_LAYOUT
    taker = pile_for(board, layout, sequence, rank, PLAY)
    if taker == NO_PILE:
        return NO_LAYOUT
    giver = pile_for(board, layout, own_sequence, rank, TAKE_BACK)
    return with_height_changed(with_height_changed(layout, giver, TAKE_BACK), taker, PLAY)


@kernel
def complete_rising_piles(layout: Layout) -> int:
    complete = 0
    for pile in range(PILES_PER_SEQUENCE):
        complete += int64(pile_height(layout, pile) == KING)
    return complete


# The rest is for foundations that run up from aces and down from kings.
#
# A spare pair is a rising and a falling pile that meet, such as A to 6 and K to 7. Together they hold one card of each
# rank wherever they meet, so the counts do not say where that is. A layout may leave it open until a move needs it.


@kernel
def has_unplaced_pair(layout: Layout) -> bool:
    return pile_height(layout, 0) == _UNPLACED


@routine
def forced_layout(counts: Counts) -> Layout:
    """Return the piles that every layout of these counts has, and leave the spare pairs unplaced."""
    layout = _ALL_UNPLACED
    for height in range(KING + 1):
        for _ in range(count_of(steps_down(counts), height)):
            layout = _with_pile_placed(layout, _RISING, height)
        for _ in range(count_of(steps_up(counts), KING + 1 - height)):
            layout = _with_pile_placed(layout, _FALLING, height)
    return layout


@kernel
def with_pair_for(board: Record, layout: Layout, sequence: int, rank: int, change: int) -> Layout:
    """Place a spare pair so that `pile_for` finds a pile, if no placed pile will do and a pair is left."""
    if has_unplaced_pair(layout) and pile_for(board, layout, sequence, rank, change) == NO_PILE:
        return _with_pair_placed(layout, sequence, _height_for(board, sequence, rank, change))
    return layout


@kernel
def with_all_pairs_placed(layout: Layout) -> Layout:
    """Make every unplaced pair meet in the middle."""
    while has_unplaced_pair(layout):
        layout = _with_pair_placed(layout, _RISING, KING // 2)
    return layout


@kernel
def _with_pair_placed(layout: Layout, sequence: int, height: int) -> Layout:
    other_sequence = _RISING + _FALLING - sequence
    layout = _with_pile_placed(layout, sequence, height)
    return _with_pile_placed(layout, other_sequence, KING - height)


@routine
def _with_pile_placed(layout: Layout, sequence: int, height: int) -> Layout:
    """Give this height to the sequence's first pile, which is unplaced, and sort it in among the others."""
    pile = PILES_PER_SEQUENCE * sequence
    last = pile + PILES_PER_SEQUENCE - 1
    while pile < last and pile_height(layout, pile + 1) > height:
        layout = with_height_changed(layout, pile, pile_height(layout, pile + 1) - pile_height(layout, pile))
        pile += 1
    return with_height_changed(layout, pile, height - pile_height(layout, pile))
