"""These kernels say which counts the foundations can hold in Acey and Kingsley, and in Aces and Kings.

The foundations hold any counts with a descent of at most four: core/counts.py has a picture. The cells take the rest.
To lower the descent by one, the whole top of a peak must go to the cells, so the narrowest peaks are the cheapest.
docs/proofs.md has the arguments.
"""

from kingsley.kernels.core.counts import (
    ACE,
    KING,
    PILES_PER_SEQUENCE,
    WALLS,
    Counts,
    count_of,
    descent,
    with_narrower_peaks,
)
from kingsley.kernels.core.jit import implements, int64, kernel
from kingsley.kernels.kinds import interface
from kingsley.kernels.kinds.descents import ROUNDS, descents_by_round
from kingsley.kernels.kinds.interface import TwoWay


@implements(interface.excess, TwoWay)
@kernel
def _excess(kind: TwoWay, counts: Counts) -> int:
    """Each step down is the top of a rising pile, and there are four of those."""
    return descent(counts) - PILES_PER_SEQUENCE


@kernel
def _cells_needed(descents: tuple[int, ...]) -> int:
    """Count the fewest cards that must be in the cells. The result is exact below ROUNDS, and else may be too low.

    Each round makes all peaks one rank narrower, so a peak that is w ranks wide adds to the descent in w rounds. If the
    descent is too high by k in a round, then k of the peaks that are left have to go. Adding that up over the rounds
    counts each peak that has to go once for each of its cards.
    """
    needed = 0
    for round_descent in descents:
        needed += max(0, round_descent - PILES_PER_SEQUENCE)
    return needed


@kernel
def rough_cells_needed(pool: Counts, rising_piles: int) -> int:
    """Count as `_cells_needed` does, but for two rounds only. The result is negative where there is room to spare."""
    first_round = descent(pool) - rising_piles
    second_round = descent(with_narrower_peaks(pool)) - rising_piles
    return first_round + max(0, second_round)


@implements(interface.pool_fits, TwoWay)
@kernel
def _pool_fits(kind: TwoWay, pool: Counts, cells: int) -> bool:
    return _cells_needed(descents_by_round(pool)) <= cells


@implements(interface.cards_too_many, TwoWay)
@kernel
def _cards_too_many(kind: TwoWay, pool: Counts, rank: int, cells: int) -> int:
    descents = descents_by_round(pool)
    needed = _cells_needed(descents)
    if needed != cells:
        # A spare cell takes any card. And one card fewer in the pool saves at most one cell.
        return max(0, needed - cells)

    # Every cell is taken, so the card must go home. It can if a peak beside it is home too, and not in the cells.
    width = max(_width_beside(pool, rank, -1), _width_beside(pool, rank, 1))
    if width > min(cells, ROUNDS - 1):
        return 0
    # If the descent is low once peaks of this width are gone, then more are this narrow than have to go.
    must_go_to_cells = descents[width] >= PILES_PER_SEQUENCE
    return int64(must_go_to_cells)


@kernel
def _width_beside(pool: Counts, rank: int, direction: int) -> int:
    """Count for how many ranks on one side the counts stay above this rank's. A wall is wider than any peak."""
    walled = pool | WALLS
    other = rank + direction
    while count_of(walled, other) > count_of(pool, rank):
        if other < ACE or other > KING:
            return KING
        other += direction
    return abs(other - rank) - 1


@implements(interface.crowding, TwoWay)
@kernel
def _crowding(kind: TwoWay, pool: Counts) -> int:
    return rough_cells_needed(pool, PILES_PER_SEQUENCE)
