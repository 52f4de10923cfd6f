"""The count rule of Acey and Kingsley and of Aces and Kings. docs/proofs.md has the arguments."""

from kingsley.engine.core.counts import ALL_RANKS, KING, PILES_PER_SEQUENCE, WALLS, Counts, count_of, drops, total
from kingsley.engine.core.jit import implements, kernel, wide
from kingsley.engine.kinds.erosion import ROUNDS, descents
from kingsley.engine.kinds.interface import TwoWay, cards_too_many, crowding, excess, pool_fits


@implements(excess, TwoWay)
@kernel
def descent_over_limit(kind: TwoWay, counts: Counts) -> int:
    """Each step down from one count to the next is the top of a rising pile, and there are four of those."""
    return total(drops(counts)) - PILES_PER_SEQUENCE


@kernel
def cells_needed(pool: Counts, edges: int, limit: int, cells: int) -> int:
    """The fewest cards to set aside so that the descent over `edges` is within the limit. Stops once above `cells`.

    Setting aside a peak that is w ranks wide takes w cards and lowers the descent by one. Each round wears all
    peaks down by one rank, so a peak that has to go is counted once in each of its w rounds.
    """
    needed = 0
    while needed <= cells:
        steps_down = drops(pool) & edges
        over = total(steps_down) - limit
        if over <= 0:
            break
        needed += over
        pool -= steps_down & ALL_RANKS
    return needed


@kernel
def two_rounds(pool: Counts, limit: int) -> int:
    """The first two rounds of `cells_needed`, without a branch, and negative where there is room to spare."""
    steps_down = drops(pool)
    return total(steps_down) - limit + max(0, total(drops(pool - (steps_down & ALL_RANKS))) - limit)


@kernel
def _cells_for(rounds: tuple[int, ...]) -> int:
    """`cells_needed` from the pool's descents. It is exact below ROUNDS, and otherwise may be too low."""
    needed = 0
    for descent in rounds:
        needed += max(0, descent - PILES_PER_SEQUENCE)
    return needed


@implements(pool_fits, TwoWay)
@kernel
def fits(kind: TwoWay, pool: Counts, cells: int) -> bool:
    return _cells_for(descents(pool)) <= cells


@implements(cards_too_many, TwoWay)
@kernel
def over_the_cells(kind: TwoWay, pool: Counts, rank: int, cells: int) -> int:
    """If the pool needs every cell, the card must lean on a peak next to it that the cells can do without."""
    rounds = descents(pool)
    needed = _cells_for(rounds)
    if needed != cells:
        return max(0, needed - cells)
    width = max(_width_beside(pool, rank, -1), _width_beside(pool, rank, 1))
    # With a low descent after so many rounds, more peaks are this narrow than have to go.
    return wide(width <= min(cells, ROUNDS - 1) and rounds[width] >= PILES_PER_SEQUENCE)


@kernel
def _width_beside(pool: Counts, rank: int, step: int) -> int:
    """For how many ranks on one side the counts stay above this rank's. A wall is wider than any peak."""
    walled, other = pool | WALLS, rank + step
    while count_of(walled, other) > count_of(pool, rank):
        if other == 0 or other > KING:
            return KING
        other += step
    return abs(other - rank) - 1


@implements(crowding, TwoWay)
@kernel
def estimate_crowding(kind: TwoWay, pool: Counts) -> int:
    return two_rounds(pool, PILES_PER_SEQUENCE)
