"""A multiset of ranks in one word. Adding two words joins the multisets.

nibble   14  13  12  ...   2   1   0
          -   K   Q  ...   2   A   -
"""

from kingsley.engine.core.jit import kernel

Counts = int

ACE, QUEEN, KING = 1, 12, 13
ONE_OF_EACH = 0x011111111111110
ALL_RANKS = 15 * ONE_OF_EACH
PILES_PER_SEQUENCE = 4
WALLS = PILES_PER_SEQUENCE * 0x100000000000001  # Four cards on either side of the ranks.

HIGH_BITS = 0x888888888888888
EVEN_NIBBLES = 0x0F0F0F0F0F0F0F0F
CARRIES = 0x1010101010101010


@kernel
def one(rank: int) -> Counts:
    return 1 << 4 * rank


@kernel
def count_of(counts: Counts, rank: int) -> int:
    return counts >> 4 * rank & 15


@kernel
def total(counts: Counts) -> int:
    sums = (counts & EVEN_NIBBLES) + (counts >> 4 & EVEN_NIBBLES)
    sums += sums >> 32
    sums += sums >> 16
    return sums + (sums >> 8) & 255


@kernel
def surplus(left: Counts, right: Counts) -> Counts:
    """max(0, left - right) in every nibble at once."""
    difference = (left | HIGH_BITS) - (right & ~HIGH_BITS) ^ (left ^ ~right) & HIGH_BITS
    borrowed = (~left & right | ~(left ^ right) & difference) & HIGH_BITS
    return difference & ~((borrowed << 1) - (borrowed >> 3))


@kernel
def contains(large: Counts, small: Counts) -> bool:
    """Whether no count of `small` is above that of `large`."""
    even = (large & EVEN_NIBBLES | CARRIES) - (small & EVEN_NIBBLES)
    odd = (large >> 4 & EVEN_NIBBLES | CARRIES) - (small >> 4 & EVEN_NIBBLES)
    return even & odd & CARRIES == CARRIES


@kernel
def one_of_each(counts: Counts) -> Counts:
    """One card of each rank that is present."""
    counts |= counts >> 2
    return (counts | counts >> 1) & ONE_OF_EACH


@kernel
def lowest_rank(cards: Counts) -> int:
    """Of cards that all differ in rank."""
    return total((cards - 1) & ~cards & ONE_OF_EACH) + 1


@kernel
def drops(counts: Counts) -> Counts:
    """For each rank and the left wall, by how much the next count is lower. Their total is the descent."""
    walled = counts | WALLS
    return surplus(walled, walled >> 4) & (ALL_RANKS | 15)


@kernel
def rises(counts: Counts) -> Counts:
    """For each rank and the right wall, by how much the previous count is lower."""
    walled = counts | WALLS
    return surplus(walled, (walled & (ALL_RANKS | 15)) << 4) & ~15
