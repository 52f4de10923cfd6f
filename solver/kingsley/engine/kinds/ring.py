"""The count rule of Deuces and Queens, whose foundations run 2 up to A, and Q down to K.

A layout is `up`: how many cards of each rank lie on rising piles. While the counts have slack, moves between
foundations lead from any layout to any other. Without slack no such move exists, and the layouts differ in their
number of full rising piles, so a state keeps that number above its counts. docs/proofs.md has the arguments.
"""

from kingsley.engine.core.counts import (
    ACE,
    ALL_RANKS,
    KING,
    PILES_PER_SEQUENCE,
    QUEEN,
    Counts,
    contains,
    count_of,
    drops,
    one,
    total,
)
from kingsley.engine.core.jit import implements, kernel, routine
from kingsley.engine.core.state import FULL_UP_PILES
from kingsley.engine.kinds.interface import Ring, cards_too_many, crowding, encode_foundations, excess

TWO = 2
_TWO_TO_JACK = one(QUEEN) - one(TWO)


@kernel
def _limits(counts: Counts) -> tuple[int, int, int, int]:
    """The slack, the fewest and the most full rising piles, and how many piles the queens need beyond eight."""
    aces, kings, queens = count_of(counts, ACE), count_of(counts, KING), count_of(counts, QUEEN)
    ending_low, ending_on_king = total(drops(counts) & _TWO_TO_JACK), max(0, kings - aces)
    spare = count_of(counts, TWO) - aces - ending_low
    fewest = max(0, queens - PILES_PER_SEQUENCE - spare)
    most = min(PILES_PER_SEQUENCE - ending_low, kings) - ending_on_king
    return spare - ending_on_king, fewest, most, queens + ending_low - 2 * PILES_PER_SEQUENCE


@implements(excess, Ring)
@implements(crowding, Ring)
@kernel
def worst_excess(kind: Ring, counts: Counts) -> int:
    slack, fewest, most, piles_lacking = _limits(counts)
    return max(-slack, fewest - most, piles_lacking)


@implements(cards_too_many, Ring)
@kernel
def none_for_certain(kind: Ring, pool: Counts, rank: int, cells: int) -> int:
    """A built pile holds any number of cards."""
    return 0


@implements(encode_foundations, Ring)
@kernel
def with_full_piles(kind: Ring, counts: Counts, full_up_piles: int) -> int:
    return counts + full_up_piles * one(FULL_UP_PILES) if _limits(counts)[0] == 0 else counts


@kernel
def _rigid_layout(counts: Counts, full_up_piles: int) -> Counts:
    """The only layout of counts without slack that has this many full rising piles."""
    rising = full_up_piles + max(0, count_of(counts, KING) - count_of(counts, ACE))
    up = full_up_piles * one(ACE) + rising * (one(KING) + one(QUEEN))
    for rank in range(QUEEN - 1, ACE, -1):
        rising += max(0, count_of(counts, rank) - count_of(counts, rank + 1))
        up += rising * one(rank)
    return up


@routine
def _is_layout(counts: Counts, up: Counts) -> bool:
    """Whether, along each direction, no rank has more cards than the one that it is built on."""
    if not contains(counts, up):
        return False
    rising = falling = PILES_PER_SEQUENCE
    for height in range(13):
        next_rising = count_of(up, (TWO + height - 1) % 13 + 1)
        next_falling = count_of(counts - up, (QUEEN - height + 12) % 13 + 1)
        if next_rising > rising or next_falling > falling:
            return False
        rising, falling = next_rising, next_falling
    return True


@kernel
def _neighbours(up: Counts, counts: Counts, rank: int, change: int) -> int:
    """The layouts of `counts` that differ from `up` by one card: a bit for each number of full rising piles."""
    bits = 0
    for rising_change in range(min(0, change), max(0, change) + 1):
        other = up + rising_change * one(rank)
        if count_of(up, rank) + rising_change >= 0 and _is_layout(counts, other):
            bits |= 1 << count_of(other, ACE)
    return bits


@routine
def outcomes(kind: Ring, foundations: int, rank: int, change: int) -> int:
    """The ways to play (+1) or take back (-1) a rank: a bit for each value of FULL_UP_PILES afterwards."""
    before = foundations & ALL_RANKS
    after = before + change * one(rank)
    if count_of(before, rank) + change < 0 or worst_excess(kind, after) > 0:
        return 0
    slack_after, fewest, most, _ = _limits(after)
    if _limits(before)[0] == 0:
        bits = _neighbours(_rigid_layout(before, count_of(foundations, FULL_UP_PILES)), after, rank, change)
        return bits if slack_after == 0 else min(bits, 1)
    if slack_after > 0:
        return 1
    bits = 0
    for full_up_piles in range(fewest, most + 1):
        if _neighbours(_rigid_layout(after, full_up_piles), before, rank, -change) != 0:
            bits |= 1 << full_up_piles
    return bits
