"""The deadline bound: the latest stock position at which a waste can still be cleared.

While a waste card is on top, foundations and cells hold all the cards that are not in the stock, the reserves or
the waste, and that pool has to have a place for it. Each waste gets a row with a deadline for each set of reserve
heights, filled as far as states need it. A state is too late when 2 * dealt >= deadline:

    2t + 1   at t cards dealt, cards that each can enter lead from these very heights to the next waste card's leaving
    2t       at t cards dealt, that holds only for lower heights, so these must be left behind before t

Level 0 is the bound. The other levels allow fewer cells, and only inform the evaluation. docs/proofs.md has the
argument.
"""

from typing import NamedTuple

import numpy as np

from kingsley.engine.core.board import MAX_RESERVES, RESERVE_SIZE, reserve_cards
from kingsley.engine.core.counts import Counts, contains, one, surplus
from kingsley.engine.core.jit import Array, Record, kernel, routine, wide
from kingsley.engine.core.memory import new_array, new_record
from kingsley.engine.core.stacks import LEVELS, StackStore, forget_deadlines
from kingsley.engine.core.state import EMPTY, State, height_of
from kingsley.engine.kinds.interface import Kind, can_enter, cards_too_many

_ONE_EACH = 0x111  # Turns the heights of the reserves into how many heights, from 0 up, they span.
_USE = np.dtype([("rows", "i8")])


class Deadlines(NamedTuple):
    used: Record
    rows: Array


def heights_span(reserve_count: int) -> int:
    """The reserves' heights, as one number, are less than this."""
    return RESERVE_SIZE + 1 << 4 * (reserve_count - 1)


def new_deadlines(rows: int, reserve_count: int) -> Deadlines:
    return Deadlines(new_record(_USE), new_array((rows, LEVELS, heights_span(reserve_count)), np.uint8))


@kernel
def pool_of(board: Record, waste: Record, reserves: int, dealt: int) -> Counts:
    return board.all_cards - waste.cards - reserve_cards(board, reserves) - board.in_stock[dealt]


@kernel
def _at(values: Array, index: int) -> int:
    return wide(values[np.uint64(index)])  # Numba then leaves out its test for an index that counts from the end.


@kernel
def deadline_of(rows: Array, waste: Record, reserves: int, level: int) -> int:
    return _at(rows[waste.notes.deadline_row, level], reserves)


@kernel
def is_overdue(kind: Kind, board: Record, store: StackStore, deadlines: Deadlines, state: State, levels: int) -> bool:
    waste = store.stacks[state.waste]
    fill_rows(kind, board, store, deadlines, waste, state.reserves, levels)
    # An overrun ends the search without a verdict. Until then, no state may go on to read a missing row.
    return store.meter.is_overrun != 0 or 2 * state.dealt >= deadline_of(deadlines.rows, waste, state.reserves, 0)


@kernel
def fill_rows(
    kind: Kind, board: Record, store: StackStore, deadlines: Deadlines, waste: Record, reserves: int, levels: int
) -> None:
    """Make sure of so many levels, up to these heights, for a waste and its lower parts, or else overrun the meter.

    A waste that has no row yet may cost all other wastes theirs.
    """
    if not _is_filled(waste, reserves, levels - 1):
        _fill_missing_rows(kind, board, store, deadlines, waste, reserves, levels)


@kernel
def _is_filled(waste: Record, reserves: int, level: int) -> bool:
    return contains(wide(waste.notes.filled[level]), reserves + _ONE_EACH)


@routine
def _fill_missing_rows(
    kind: Kind, board: Record, store: StackStore, deadlines: Deadlines, waste: Record, reserves: int, levels: int
) -> None:
    stacks, (used, rows) = store.stacks, deadlines
    if wide(waste.length) + 1 >= len(rows):
        store.meter.is_overrun = True
        return
    while not _is_filled(waste, reserves, levels - 1):
        lowest = waste
        while lowest.rank != EMPTY and not _is_filled(stacks[lowest.below], reserves, levels - 1):
            lowest = stacks[lowest.below]
        if lowest.notes.filled[0] == 0:
            if used.rows == len(rows):  # Rows can be worked out again, so make room by forgetting them.
                used.rows = 0
                for stack in range(store.used.stacks):
                    forget_deadlines(stacks[stack])
                continue
            lowest.notes.deadline_row = used.rows
            used.rows += 1
        for level in range(levels):
            _extend_row(kind, board, rows, lowest, stacks[lowest.below], reserves, level)


@kernel
def _extend_row(kind: Kind, board: Record, rows: Array, waste: Record, below: Record, heights: int, level: int) -> None:
    """A deadline depends only on those of lower reserves, so the part of a row that is filled can grow."""
    row, cells, rank = rows[waste.notes.deadline_row, level], kind.piles - level, wide(waste.rank)
    # The card must leave in time for the rest of the waste, and no later than it could with one more cell.
    row_below, looser_row = rows[below.notes.deadline_row, level], rows[waste.notes.deadline_row, max(level - 1, 0)]
    old = wide(waste.notes.filled[level])
    new = waste.notes.filled[level] = old + surplus(heights + _ONE_EACH, old)
    # Times before `born` are not examined but assumed to be early enough. That keeps the row true for a search that
    # later builds the same waste sooner.
    unexamined = max(2 * wide(waste.born) - 1, 0)
    for third in range(height_of(new, 2)):
        for second in range(height_of(new, 1)):
            outside = board.all_cards - waste.cards - board.in_reserve[2, third] - board.in_reserve[1, second]
            others = second * one(1) + third * one(2)
            start = height_of(old, 0) if second < height_of(old, 1) and third < height_of(old, 2) else 0
            for first in range(start, height_of(new, 0)):
                reserves, pool = first + others, outside - board.in_reserve[0, first]
                after_first = _at(row, reserves - one(0)) if first > 0 else 0
                after_second = _at(row, reserves - one(1)) if second > 0 else 0
                after_third = _at(row, reserves - one(2)) if third > 0 else 0
                after_reserve_card = max(after_first, after_second, after_third)
                least = unexamined if rank != EMPTY else 2 * board.stock_size + wide(reserves == 0)
                deadline = max(least, after_reserve_card & ~1)
                # Either the top of the waste is played next,
                latest = _at(row_below, reserves) if rank != EMPTY else 0
                dealt = (min(latest, _at(looser_row, reserves)) if level > 0 else latest) - 1 >> 1
                while 2 * dealt >= deadline:
                    too_many = cards_too_many(kind, pool - _at(board.in_stock, dealt), rank, cells)
                    if too_many == 0:
                        deadline = 2 * dealt + 1
                    dealt -= too_many
                # or a reserve card is.
                for reserve in range(MAX_RESERVES if after_reserve_card > deadline else 0):
                    height = height_of(reserves, reserve)
                    if height > 0 and _at(row, reserves - one(reserve)) > deadline:
                        card = wide(board.reserve[reserve, height])
                        deadline += wide(can_enter(kind, pool - _at(board.in_stock, deadline >> 1), card, cells))
                row[np.uint64(reserves)] = deadline
