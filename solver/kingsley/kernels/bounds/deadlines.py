"""A waste's deadline is the latest stock position at which it can still be cleared. A state that is past it is lost.

When a waste card leaves, the waste is exactly that card and those under it. So the pool at that moment follows from
the number of cards dealt and the heights of the reserves, and the card must be able to enter it. The cards leave from
the top down, so a waste's deadline follows from that of the waste under its top card.

Each waste has a row with a deadline for each set of reserve heights. A deadline counts half steps:

    2t + 1   With t cards dealt and these heights, the waste can still be cleared.
    2t       With t cards dealt, that holds only for lower heights, and no reserve card can enter to get there. So a
             state with these heights must have fewer than t cards dealt.

A row has several levels. Level 0 is the bound. Each further level allows one cell fewer, and only informs the network.
"""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.allocation import new_array, new_record
from kingsley.kernels.core.board import MAX_RESERVES, RESERVE_SIZE, pool_of
from kingsley.kernels.core.counts import Counts, contains, surplus
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.stacks import DEADLINE_LEVELS, StackStore, forget_deadlines
from kingsley.kernels.core.state import EMPTY, height_of, one_in_reserve
from kingsley.kernels.kinds.interface import Kind, can_enter, cards_too_many

MAX_STOCK_WITH_DEADLINES = 126  # A deadline is one byte.
_ONE_IN_EACH_RESERVE = 0x111  # Adding this to the heights gives the number of heights from 0 up to each.
_USED = np.dtype([("rows", "i8")])


class Deadlines(NamedTuple):
    used: Record
    rows: Array  # Its axes are the row, the level and the packed heights of the reserves.


def heights_limit(reserve_count: int) -> int:
    """The packed heights of this many reserves are always less than this."""
    return (RESERVE_SIZE + 1) << (4 * (reserve_count - 1))


def new_deadlines(rows: int, reserve_count: int) -> Deadlines:
    return Deadlines(new_record(_USED), new_array((rows, DEADLINE_LEVELS, heights_limit(reserve_count)), np.uint8))


@kernel
def _item(values: Array, index: int) -> int:
    return int64(values[np.uint64(index)])  # For an unsigned index, Numba leaves out its test for a negative one.


@kernel
def deadline_of(rows: Array, waste: Record, reserves: int, level: int) -> int:
    """Read a deadline, which `fill_rows` must have worked out."""
    return _item(rows[waste.notes.deadline_row, level], reserves)


@kernel
def first_too_late(deadline: int) -> int:
    """Return the fewest cards dealt that miss this deadline."""
    return (deadline + 1) >> 1


@kernel
def is_past_deadline(rows: Array, waste: Record, reserves: int, dealt: int) -> bool:
    return 2 * dealt >= deadline_of(rows, waste, reserves, 0)


@kernel
def misses_deadline(kind: Kind, board: Record, store: StackStore, deadlines: Deadlines, state: Record) -> bool:
    """Tell whether a state is past its deadline, or the meter is overrun."""
    waste = store.stacks[state.waste]

    # Most cards that are turned can leave at once. If the cards below are then in time, the waste needs no row. If they
    # are not, the state may still be in time, since it can play from a reserve before the top card leaves.
    if waste.rank != EMPTY and not _is_filled(waste, state.reserves, 1):
        pool = pool_of(board, waste, state.reserves, state.dealt)
        can_leave = can_enter(kind, pool, int64(waste.rank), kind.piles)
        if can_leave and not _misses_own_deadline(kind, board, store, deadlines, store.stacks[waste.below], state):
            return False
    return _misses_own_deadline(kind, board, store, deadlines, waste, state)


@kernel
def _misses_own_deadline(
    kind: Kind, board: Record, store: StackStore, deadlines: Deadlines, waste: Record, state: Record
) -> bool:
    fill_rows(kind, board, store, deadlines, waste, state.reserves, 1)
    return store.meter.is_overrun != 0 or is_past_deadline(deadlines.rows, waste, state.reserves, state.dealt)


@kernel
def fill_rows(
    kind: Kind, board: Record, store: StackStore, deadlines: Deadlines, waste: Record, reserves: int, levels: int
) -> None:
    """Work out any missing deadlines of a waste and its lower parts, for this many levels and up to these heights.

    To make room, this may forget the deadlines of all other wastes. If that is not enough, the meter is overrun.
    """
    if not _is_filled(waste, reserves, levels):
        _fill_missing_rows(kind, board, store, deadlines, waste, reserves, levels)


@kernel
def _is_filled(waste: Record, reserves: int, levels: int) -> bool:
    return contains(int64(waste.notes.heights_filled[levels - 1]), reserves + _ONE_IN_EACH_RESERVE)


@routine
def _fill_missing_rows(
    kind: Kind, board: Record, store: StackStore, deadlines: Deadlines, waste: Record, reserves: int, levels: int
) -> None:
    """Each row depends on that of the waste below, so fill them from the bottom up."""
    stacks = store.stacks
    used, rows = deadlines
    if int64(waste.length) + 1 >= len(rows):
        store.meter.is_overrun = True
        return

    while not _is_filled(waste, reserves, levels):
        lowest = waste
        while lowest.rank != EMPTY and not _is_filled(stacks[lowest.below], reserves, levels):
            lowest = stacks[lowest.below]

        has_row = lowest.notes.heights_filled[0] != 0
        if not has_row and used.rows == len(rows):
            used.rows = 0
            for stack in range(store.used.stacks):
                forget_deadlines(stacks[stack])
            continue
        if not has_row:
            lowest.notes.deadline_row = used.rows
            used.rows += 1
        for level in range(levels):
            _extend_row(kind, board, rows, lowest, stacks[lowest.below], reserves, level)


@kernel
def _extend_row(kind: Kind, board: Record, rows: Array, waste: Record, below: Record, heights: int, level: int) -> None:
    """Fill a row up to these heights. A deadline depends only on those for lower heights, so the filled part stays."""
    row = rows[waste.notes.deadline_row, level]
    row_below = rows[below.notes.deadline_row, level]
    row_with_another_cell = rows[waste.notes.deadline_row, max(level - 1, 0)]
    cells = kind.piles - level
    rank = int64(waste.rank)

    filled = int64(waste.notes.heights_filled[level])
    wanted = filled + surplus(heights + _ONE_IN_EACH_RESERVE, filled)
    waste.notes.heights_filled[level] = wanted

    # Times before the waste was first built are not examined, but taken to be early enough. So the row stays true for
    # a later search that builds the same waste sooner.
    unexamined = max(2 * int64(waste.first_dealt) - 1, 0)

    for third in range(height_of(wanted, 2)):
        for second in range(height_of(wanted, 1)):
            other_heights = second * one_in_reserve(1) + third * one_in_reserve(2)
            other_cards = waste.cards + board.in_reserve[1, second] + board.in_reserve[2, third]
            is_begun = second < height_of(filled, 1) and third < height_of(filled, 2)
            for first in range(height_of(filled, 0) if is_begun else 0, height_of(wanted, 0)):
                reserves = other_heights + first
                pool_and_stock = board.all_cards - other_cards - board.in_reserve[0, first]

                # 1. A reserve card may be played before the next card is dealt, or at any earlier time.
                after_first = _item(row, reserves - one_in_reserve(0)) if first > 0 else 0
                after_second = _item(row, reserves - one_in_reserve(1)) if second > 0 else 0
                after_third = _item(row, reserves - one_in_reserve(2)) if third > 0 else 0
                after_reserve_card = max(after_first, after_second, after_third)
                deadline = after_reserve_card & ~1

                # 2. The top of the waste may be played, in time for the cards under it.
                if rank == EMPTY:
                    deadline = max(deadline, 2 * board.stock_size + int64(reserves == 0))
                else:
                    limit = _item(row_below, reserves)
                    if level > 0:
                        limit = min(limit, _item(row_with_another_cell, reserves))
                    deadline = max(deadline, unexamined)
                    deadline = _latest_entry(kind, board, pool_and_stock, rank, cells, deadline, limit)

                # 3. Half a step is gained if a reserve card can enter at the very last moment.
                if after_reserve_card > deadline:
                    pool = pool_and_stock - _item(board.in_stock, deadline >> 1)
                    deadline += int64(_reserve_card_helps(kind, board, row, reserves, pool, cells, deadline))
                row[np.uint64(reserves)] = deadline


@kernel
def _latest_entry(
    kind: Kind, board: Record, pool_and_stock: Counts, rank: int, cells: int, deadline: int, limit: int
) -> int:
    """Put the deadline off to the latest time before `limit` at which the rank can enter the pool, if that is later."""
    dealt = first_too_late(limit) - 1
    while 2 * dealt >= deadline:
        too_many = cards_too_many(kind, pool_and_stock - _item(board.in_stock, dealt), rank, cells)
        if too_many == 0:
            return 2 * dealt + 1
        dealt -= too_many  # Each step back takes one card out of the pool.
    return deadline


@kernel
def _reserve_card_helps(
    kind: Kind, board: Record, row: Array, reserves: int, pool: Counts, cells: int, deadline: int
) -> bool:
    """Tell whether the top of some reserve can enter the pool, and leaves heights that have a later deadline."""
    for reserve in range(MAX_RESERVES):
        height = height_of(reserves, reserve)
        has_later_deadline = height > 0 and _item(row, reserves - one_in_reserve(reserve)) > deadline
        if has_later_deadline and can_enter(kind, pool, int64(board.reserve[reserve, height]), cells):
            return True
    return False
