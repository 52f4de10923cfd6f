"""Needs: cards that have to be in the cells for some line to work. A list of needs offers a choice among them."""

import numpy as np

from kingsley.engine.core.counts import (
    ALL_RANKS,
    HIGH_BITS,
    ONE_OF_EACH,
    PILES_PER_SEQUENCE,
    Counts,
    contains,
    drops,
    one_of_each,
    rises,
    surplus,
    total,
)
from kingsley.engine.core.jit import Array, Record, kernel, routine, wide
from kingsley.engine.kinds.interface import TwoWay, excess, pool_fits

NOTHING: Counts = 0
MAX_NEEDS = 31
NEED_LIST = np.dtype([("length", "i8"), ("needs", "i8", (MAX_NEEDS,))])
ROOM_FOR_WAITING = 256  # Words, for sets of cells that are being built up. Each cell adds at most one for each rank.


@kernel
def has_cards(large: Counts, small: Counts) -> bool:
    """A quicker `contains` for counts below 8, where the top bit of a nibble is free to catch a borrow."""
    return (large | HIGH_BITS) - small & HIGH_BITS == HIGH_BITS


@kernel
def is_met(choices: Record, among_first: int, cells: Counts) -> bool:
    place = 0
    while place < among_first and not has_cards(cells, choices.needs[place]):
        place += 1
    return place < among_first


@kernel
def offer_only(choices: Record, need: Counts) -> None:
    choices.length, choices.needs[0] = 1, need


@routine
def add_need(choices: Record, need: Counts, room: int) -> None:
    """The list keeps only minimal needs. Without room, two give way to the cards that they share, which allows more."""
    if is_met(choices, choices.length, need):
        return
    needs, kept = choices.needs, 0
    for place in range(choices.length):
        needs[kept] = needs[place]
        kept += wide(not has_cards(needs[place], need))
    if kept < room:
        needs[kept], choices.length = need, kept + 1
    else:
        needs[kept - 1] = need - surplus(need, needs[kept - 1])


@kernel
def locked_cards(kind: TwoWay, pool: Counts, cells: Counts) -> Counts:
    """Those of these cards that stay in free cells, whatever is played from there or taken back."""
    locked, playable = cells, cells
    while playable != NOTHING:
        beside_a_higher_count = drops(pool - locked) << 4 & ALL_RANKS | rises(pool - locked) >> 4
        playable = one_of_each(locked) & one_of_each(beside_a_higher_count)
        locked -= playable
    return NOTHING if locked == NOTHING or _can_lower_descent(pool - locked, kind.piles - total(locked)) else locked


@kernel
def _can_lower_descent(played: Counts, free_cells: int) -> bool:
    """Whether a spare pair is there, or can be had by taking back a peak. Each round wears all peaks down by a rank."""
    for _ in range(free_cells):
        played -= drops(played) & ALL_RANKS
    return total(drops(played)) < PILES_PER_SEQUENCE


@routine
def add_locks(
    kind: TwoWay, choices: Record, room: int, waiting: Array, pool: Counts, locked: Counts, card: Counts, parks: bool
) -> None:
    """Add what may be locked in the cells once the card has entered the pool, by a cell or else by a foundation.

    Peaks are set aside from left to right: first until the pool is legal, and afresh until it takes the card.
    """
    waiting[0], waiting[1], waiting[2], size = locked, NOTHING, ONE_OF_EACH, 3
    cells, played_card = kind.piles - wide(parks), NOTHING if parks else card
    while size > 0:
        size -= 3
        need, added_before, ranks = waiting[size], waiting[size + 1], waiting[size + 2]
        free, played = cells - total(need), pool - need
        added = played_card if excess(kind, played) <= 0 else NOTHING
        played += added
        if excess(kind, played) <= 0 and free >= 0:
            add_need(choices, locked_cards(kind, pool + card, need + card - played_card), room)
        if not 0 < excess(kind, played) <= free:
            continue
        # The descent falls only if the whole top of some peak is set aside, so try each.
        up, down = one_of_each(rises(played)), one_of_each(drops(played))
        ranks = ranks if added == added_before else ONE_OF_EACH
        while up != NOTHING:
            first, up = up & -up, up & up - 1
            last = down & -first & -(down & -first)
            peak = (2 * last - first) & ONE_OF_EACH
            is_next = last & ranks != NOTHING and peak & up == NOTHING and total(peak) <= free
            if is_next and contains(pool, need + peak) and pool_fits(kind, played - peak, free - total(peak)):
                waiting[size], waiting[size + 1], waiting[size + 2] = need + peak, added, ONE_OF_EACH & -first
                size += 3


@routine
def list_full_cells(cells: int, choices: Record, waiting: Array, pool: Counts, card: Counts, found: Array) -> int:
    """Write each way to fill so many cells that meets a need, and lets the rest of the pool take the card.

    A set is built up in the order of rank. Each card that it takes lowers the descent by at most one.
    """
    count = 0
    for place in range(choices.length):
        waiting[0], waiting[1] = choices.needs[place], ONE_OF_EACH
        size = 2 if contains(pool, waiting[0]) and total(waiting[0]) <= cells else 0
        while size > 0:
            size -= 2
            held, ranks = waiting[size], waiting[size + 1]
            free, played = cells - total(held), pool - held
            spare = PILES_PER_SEQUENCE + free - total(drops(played))
            if free == 0 and spare >= 0 and total(drops(played + card)) <= PILES_PER_SEQUENCE:
                found[count] = held
                count += wide(not is_met(choices, place, held))
            if free == 0 or spare < 0:
                continue
            up, down = one_of_each(rises(played)), one_of_each(drops(played))
            useful = ranks & (up & down if spare == 0 else up | down if spare == 1 else one_of_each(played))
            while useful != NOTHING:
                taken, useful = useful & -useful, useful & useful - 1
                waiting[size], waiting[size + 1] = held + taken, ranks & -taken
                size += 2
    return count
