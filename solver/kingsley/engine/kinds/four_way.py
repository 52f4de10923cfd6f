"""The count rule of Racing Aces. docs/proofs.md has the arguments.

Counts that break it cannot be laid out. Counts that keep it can be reached as long as no long pile has
overtaken a short one, which the solver's own lines never do. From other positions it is a relaxation.
"""

from kingsley.engine.core.counts import ALL_RANKS, PILES_PER_SEQUENCE, Counts, drops, one, rises, total
from kingsley.engine.core.jit import implements, kernel
from kingsley.engine.kinds.interface import FourWay, cards_too_many, crowding, excess, pool_fits
from kingsley.engine.kinds.two_way import cells_needed, two_rounds


@kernel
def _side_excess(kind: FourWay, counts: Counts) -> tuple[int, int]:
    """Below the seam only the aces' piles rise, and above it only the kings' piles fall."""
    below = total(drops(counts) & one(kind.seam) - 1)
    above = total(rises(counts) & -one(kind.seam + 2))
    return below - PILES_PER_SEQUENCE, above - PILES_PER_SEQUENCE


@implements(excess, FourWay)
@kernel
def worst_excess(kind: FourWay, counts: Counts) -> int:
    below, above = _side_excess(kind, counts)
    return max(total(drops(counts)) - 2 * PILES_PER_SEQUENCE, below, above)


@kernel
def _mirrored(counts: Counts) -> Counts:
    """Kings become aces, queens twos, and so on."""
    mirror = 0
    for rank in range(1, 14):
        mirror |= (counts >> 4 * rank & 15) << 4 * (14 - rank)
    return mirror


@implements(pool_fits, FourWay)
@kernel
def fits(kind: FourWay, pool: Counts, cells: int) -> bool:
    """The three limits are met one at a time, which can only underrate the cells needed."""
    if cells_needed(pool, ALL_RANKS | 15, 2 * PILES_PER_SEQUENCE, cells) > cells:
        return False
    below = cells_needed(pool, one(kind.seam) - 1, PILES_PER_SEQUENCE, cells)
    return below + cells_needed(_mirrored(pool), one(13 - kind.seam) - 1, PILES_PER_SEQUENCE, cells) <= cells


@implements(cards_too_many, FourWay)
@kernel
def one_unless_it_fits_before_and_after(kind: FourWay, pool: Counts, rank: int, cells: int) -> int:
    return 0 if pool_fits(kind, pool, cells) and pool_fits(kind, pool + one(rank), cells) else 1


@implements(crowding, FourWay)
@kernel
def estimate_crowding(kind: FourWay, pool: Counts) -> int:
    below, above = _side_excess(kind, pool)
    return max(two_rounds(pool, 2 * PILES_PER_SEQUENCE), max(below, above) + max(0, min(below, above)))
