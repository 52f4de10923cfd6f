"""Needs: cards that have to be in the cells for some line to work. A list of needs offers a choice among them."""

import numpy as np

from kingsley.engine.core.counts import ACE, HIGH_BITS, KING, WALLS, Counts, contains, count_of, one, surplus, total
from kingsley.engine.core.jit import Record, kernel, wide
from kingsley.engine.kinds.interface import TwoWay, excess, pool_fits

NOTHING: Counts = 0
MAX_NEEDS = 64
_MAX_UNFINISHED = 64  # Each cell adds at most seven, one for each peak.

NEED_LIST = np.dtype(
    [
        ("room", "i8"),
        # Without room, two needs may give way to the cards that they share. That allows more, so it is safe only in a
        # list that lets states live. A list that does not merge forgets the new need, which allows less.
        ("merges", "i8"),
        ("length", "i8"),
        ("needs", "i8", (MAX_NEEDS,)),
        ("unfinished", "i8", (_MAX_UNFINISHED,)),
    ]
)


@kernel
def _has_cards(large: Counts, small: Counts) -> bool:
    """A quicker `contains` for counts below 8, where the top bit of a nibble is free to catch a borrow."""
    return (large | HIGH_BITS) - small & HIGH_BITS == HIGH_BITS


@kernel
def is_met(choices: Record, cells: Counts) -> bool:
    met = False
    for i in range(choices.length):
        met |= _has_cards(cells, choices.needs[i])
    return met


@kernel
def add_need(choices: Record, need: Counts) -> None:
    """The list keeps only minimal needs."""
    if is_met(choices, need):
        return
    needs, kept = choices.needs, 0
    for i in range(choices.length):
        needs[kept] = needs[i]
        kept += wide(not _has_cards(needs[i], need))
    if kept < choices.room:
        needs[kept], choices.length = need, kept + 1
    elif choices.merges:
        needs[kept - 1] = need - surplus(need, needs[kept - 1])


@kernel
def add_needs_to_play(kind: TwoWay, choices: Record, pool: Counts, card: Counts, least: Counts) -> None:
    """Add each least set of cells, from `least` up, with which the rest of the pool takes the card."""
    waiting, size = choices.unfinished, 1
    waiting[0] = least
    while size > 0:
        size -= 1
        need = waiting[size]
        free, played = kind.piles - total(need), pool - need
        if not contains(pool, need) or is_met(choices, need):
            continue
        if not (pool_fits(kind, played, free) and pool_fits(kind, played + card, free)):
            continue
        if excess(kind, played) <= 0:
            played += card
        if excess(kind, played) <= 0:
            add_need(choices, need)
            continue
        # The descent falls only if the whole top of some peak is set aside, so try each.
        played, peak = played | WALLS, NOTHING
        for rank in range(ACE, KING + 1):
            here, before = count_of(played, rank), count_of(played, rank - 1)
            peak = one(rank) if here > before else peak + one(rank) if here == before and peak != NOTHING else NOTHING
            if peak != NOTHING and here > count_of(played, rank + 1) and total(peak) <= free:
                waiting[size] = need + peak
                size += 1
