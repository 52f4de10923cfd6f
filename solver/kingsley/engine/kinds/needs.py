"""Needs: cards that have to be in the cells for some line to work. A list of needs offers a choice among them."""

from kingsley.engine.counts import ACE, HIGH_BITS, KING, WALLS, Counts, count_of, one, surplus, total
from kingsley.engine.jit import Array, Record, kernel, wide
from kingsley.engine.kinds.interface import TwoWay, excess, pool_fits

NOTHING: Counts = 0

# What a full list does with one more choice.
MERGE = 0  # Two give way to the cards that they share. That allows more, so it is safe where the list lets states live.
FORGET = 1  # The new one is left out. That allows less, so it is safe where the list discards exits.


@kernel
def _contains(large: Counts, small: Counts) -> bool:
    """Only for counts below 8, where the top bit of a nibble is free to catch a borrow."""
    return (large | HIGH_BITS) - small & HIGH_BITS == HIGH_BITS


@kernel
def is_met(needs: Array, count: int, cells: Counts) -> bool:
    met = False
    for i in range(count):
        met |= _contains(cells, needs[i])
    return met


@kernel
def with_need(needs: Array, count: int, need: Counts, limit: int, overflow: int) -> int:
    """Add a choice to the list, which keeps only minimal ones, and return its length."""
    if is_met(needs, count, need):
        return count
    kept = 0
    for i in range(count):
        needs[kept] = needs[i]
        kept += wide(not _contains(needs[i], need))
    if kept == limit:
        if overflow == FORGET:
            return kept
        kept -= 1
        need -= surplus(need, needs[kept])
    needs[kept] = need
    return kept + 1


@kernel
def with_needs_to_play(kind: TwoWay, work: Record, count: int, pool: Counts, card: Counts, least: Counts) -> int:
    """Add to `work.needs` each least set of cells, from `least` up, with which the rest of the pool takes the card."""
    waiting, size = work.partial_needs, 1
    waiting[0] = least
    while size > 0:
        size -= 1
        need = waiting[size]
        free, played = kind.piles - total(need), pool - need
        if surplus(need, pool) != 0 or is_met(work.needs, count, need):
            continue
        if not (pool_fits(kind, played, free) and pool_fits(kind, played + card, free)):
            continue
        if excess(kind, played) <= 0:
            played += card
        if excess(kind, played) <= 0:
            count = with_need(work.needs, count, need, work.max_needs, MERGE)
            continue
        # The descent falls only if the whole top of some peak is set aside, so try each.
        played, peak = played | WALLS, NOTHING
        for rank in range(ACE, KING + 1):
            here, before = count_of(played, rank), count_of(played, rank - 1)
            peak = one(rank) if here > before else peak + one(rank) if here == before and peak != NOTHING else NOTHING
            if peak != NOTHING and here > count_of(played, rank + 1) and total(peak) <= free:
                waiting[size] = need + peak
                size += 1
    return count
