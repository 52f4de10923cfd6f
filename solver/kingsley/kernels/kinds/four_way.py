"""These kernels say which counts the foundations of Racing Aces can hold. docs/proofs.md has the arguments.

Counts that break this rule cannot be laid out. Counts that keep it can be reached as long as no long pile has overtaken
a short one, which never happens in the solver's own lines. From other positions, the rule may allow too much.
"""

from kingsley.kernels.core.counts import (
    ACE,
    ALL_RANKS,
    KING,
    LEFT_WALL,
    NO_CARDS,
    PILES_PER_SEQUENCE,
    Counts,
    count_of,
    descent,
    one_card,
    steps_down,
    steps_up,
    total,
)
from kingsley.kernels.core.jit import implements, kernel
from kingsley.kernels.kinds import interface
from kingsley.kernels.kinds.interface import FourWay
from kingsley.kernels.kinds.two_way import rough_cells_needed

_RISING_PILES = 2 * PILES_PER_SEQUENCE  # Four are long, and four are short.


@kernel
def _nibbles_below(rank: int) -> int:
    """Return a mask for the left wall and the ranks below this one."""
    return one_card(rank) - 1


@kernel
def _side_excesses(kind: FourWay, counts: Counts) -> tuple[int, int]:
    """Below the seam only the aces' four piles rise, and above it only the kings' four piles fall."""
    rising_tops = total(steps_down(counts) & _nibbles_below(kind.seam))
    falling_tops = total(steps_up(counts) & ~_nibbles_below(kind.seam + 2))
    return rising_tops - PILES_PER_SEQUENCE, falling_tops - PILES_PER_SEQUENCE


@implements(interface.excess, FourWay)
@kernel
def _excess(kind: FourWay, counts: Counts) -> int:
    below, above = _side_excesses(kind, counts)
    return max(descent(counts) - _RISING_PILES, below, above)


@kernel
def _mirrored(counts: Counts) -> Counts:
    """Swap kings with aces, queens with twos, and so on."""
    mirror = NO_CARDS
    for rank in range(ACE, KING + 1):
        mirror |= count_of(counts, rank) * one_card(ACE + KING - rank)
    return mirror


@kernel
def _cells_needed(pool: Counts, nibbles: int, limit: int, cells: int) -> int:
    """Count the fewest cards to set aside so that the steps down in these nibbles are within the limit.

    two_way.py explains the method. The count stops once it is above `cells`.
    """
    needed = 0
    while needed <= cells:
        steps = steps_down(pool) & nibbles
        steps_too_many = total(steps) - limit
        if steps_too_many <= 0:
            break
        needed += steps_too_many
        pool -= steps & ALL_RANKS
    return needed


@implements(interface.pool_fits, FourWay)
@kernel
def _pool_fits(kind: FourWay, pool: Counts, cells: int) -> bool:
    """The limit on the whole and those on the sides are met separately, which can only underrate the cells needed."""
    if _cells_needed(pool, LEFT_WALL | ALL_RANKS, _RISING_PILES, cells) > cells:
        return False
    below = _cells_needed(pool, _nibbles_below(kind.seam), PILES_PER_SEQUENCE, cells)
    above = _cells_needed(_mirrored(pool), _nibbles_below(KING - kind.seam), PILES_PER_SEQUENCE, cells)
    return below + above <= cells


@implements(interface.cards_too_many, FourWay)
@kernel
def _cards_too_many(kind: FourWay, pool: Counts, rank: int, cells: int) -> int:
    """A card can enter only if the pool fits both without it and with it."""
    return 0 if _pool_fits(kind, pool, cells) and _pool_fits(kind, pool + one_card(rank), cells) else 1


@implements(interface.crowding, FourWay)
@kernel
def _crowding(kind: FourWay, pool: Counts) -> int:
    below, above = _side_excesses(kind, pool)
    at_the_sides = max(below, above) + max(0, min(below, above))
    return max(rough_cells_needed(pool, _RISING_PILES), at_the_sides)
