"""Counts say how many cards there are of each rank. They fit in one integer, with four bits (a nibble) for each rank.

    nibble     14  13  12  ...   2   1   0
    holds       -   K   Q  ...   2   A   -

Adding two such integers joins their cards, and subtracting takes cards away.

Think of the counts as a skyline, with a wall four cards high at each end. The sum of its steps down, from left to
right, is the descent. A peak is a stretch of equal counts with a lower count on both sides.

             wall  A  2  3  4  5  6  7  8  9  T  J  Q  K  wall
    counts     4   4  1  1  1  1  1  1  1  2  1  1  1  4   4      The descent is 3 + 1, and the 9 is a peak.

Each step down is the top card of a rising foundation. So four rising and four falling foundations can hold some cards
exactly when their descent is at most four. docs/proofs.md has the full argument.
"""

from kingsley.kernels.core.jit import kernel

Counts = int

ACE, QUEEN, KING = 1, 12, 13
NO_CARDS: Counts = 0
ONE_OF_EACH: Counts = 0x011111111111110
ALL_RANKS = 15 * ONE_OF_EACH  # This mask leaves out the two walls.
LEFT_WALL = 15  # This mask selects nibble 0.
PILES_PER_SEQUENCE = 4
WALLS = PILES_PER_SEQUENCE * 0x100000000000001

HIGH_BITS = 0x888888888888888  # The top bit of each nibble.
EVEN_NIBBLES = 0x0F0F0F0F0F0F0F0F
GUARD_BITS = 0x1010101010101010  # The bit above each even nibble. A subtraction that borrows from it clears it.


@kernel
def one_card(rank: int) -> Counts:
    return 1 << (4 * rank)


@kernel
def count_of(counts: Counts, rank: int) -> int:
    return (counts >> (4 * rank)) & 15


@kernel
def total(counts: Counts) -> int:
    """Add up all the nibbles."""
    sums = (counts & EVEN_NIBBLES) + ((counts >> 4) & EVEN_NIBBLES)
    sums += sums >> 32
    sums += sums >> 16
    sums += sums >> 8
    return sums & 255


@kernel
def surplus(left: Counts, right: Counts) -> Counts:
    """Return the cards that `left` has beyond those of `right`: max(0, left - right) in every nibble at once."""
    low_bits_difference = (left | HIGH_BITS) - (right & ~HIGH_BITS)
    difference = low_bits_difference ^ ((left ^ ~right) & HIGH_BITS)
    borrowed = ((~left & right) | (~(left ^ right) & difference)) & HIGH_BITS
    negative_nibbles = (borrowed << 1) - (borrowed >> 3)
    return difference & ~negative_nibbles


@kernel
def contains(large: Counts, small: Counts) -> bool:
    """Tell whether `large` has at least as many cards of each rank as `small`."""
    even = ((large & EVEN_NIBBLES) | GUARD_BITS) - (small & EVEN_NIBBLES)
    odd = (((large >> 4) & EVEN_NIBBLES) | GUARD_BITS) - ((small >> 4) & EVEN_NIBBLES)
    return (even & odd & GUARD_BITS) == GUARD_BITS


@kernel
def one_of_each(counts: Counts) -> Counts:
    """Return one card of each rank that is present. The next four functions take such a set of distinct ranks."""
    counts |= counts >> 2
    counts |= counts >> 1
    return counts & ONE_OF_EACH


@kernel
def lowest_card(distinct: Counts) -> Counts:
    return distinct & -distinct


@kernel
def without_lowest_card(distinct: Counts) -> Counts:
    return distinct & (distinct - 1)


@kernel
def from_card_up(distinct: Counts, card: Counts) -> Counts:
    """Keep only the ranks that are at least that of the card."""
    return distinct & -card


@kernel
def lowest_rank(distinct: Counts) -> int:
    lower_ranks = (distinct - 1) & ~distinct & ONE_OF_EACH
    return total(lower_ranks) + 1


@kernel
def steps_down(counts: Counts) -> Counts:
    """For the left wall and each rank, return by how much the count to its right is lower."""
    walled = counts | WALLS
    right_neighbours = walled >> 4
    return surplus(walled, right_neighbours) & (LEFT_WALL | ALL_RANKS)


@kernel
def steps_up(counts: Counts) -> Counts:
    """For each rank and the right wall, return by how much the count to its left is lower."""
    walled = counts | WALLS
    left_neighbours = (walled & (LEFT_WALL | ALL_RANKS)) << 4
    return surplus(walled, left_neighbours) & ~LEFT_WALL


@kernel
def descent(counts: Counts) -> int:
    return total(steps_down(counts))


@kernel
def with_narrower_peaks(counts: Counts) -> Counts:
    """Make every peak one rank narrower, from its right side. A peak that is one rank wide disappears."""
    return counts - (steps_down(counts) & ALL_RANKS)
