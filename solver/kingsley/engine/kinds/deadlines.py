"""The deadline bound: the latest stock position at which a waste can still be cleared.

While a waste card is on top, foundations and cells hold all the cards that are not in the stock, the reserves or
the waste, and that pool has to fit. Each waste gets a row with a deadline for all reserve heights. A state is too
late when 2 * dealt >= deadline:

    2t + 1   at t cards dealt, moves that each fit lead from these very heights to the next waste card's leaving
    2t       at t cards dealt, that holds only for lower heights, so these must be left behind before t

Level 0 is the bound. The other levels allow fewer cells, and only inform the evaluation. docs/proofs.md has the
argument.
"""

from kingsley.engine.counts import one
from kingsley.engine.jit import Array, Record, kernel, routine, wide
from kingsley.engine.kinds.interface import Kind, pool_fits
from kingsley.engine.space import Space
from kingsley.engine.state import EMPTY, RESERVE_SIZE, UNSCORED, State, height_of

LEVELS = 3
LEAVING = LEVELS  # One more plane in each row, for pooled.py.
PLANES = LEVELS + 1


def row_length(reserve_count: int) -> int:
    return PLANES * (RESERVE_SIZE + 1) << 4 * (reserve_count - 1)


@kernel
def deadline_of(deadlines: Array, waste: Record, reserves: int, level: int) -> int:
    return wide(deadlines[waste.deadline_row, PLANES * reserves + level])


@kernel
def is_overdue(kind: Kind, board: Record, space: Space, state: State) -> bool:
    waste, levels = space.stacks[state.waste], 1 if space.work.width == UNSCORED else LEVELS
    fill_rows(kind, board, space.work, space.stacks, space.deadlines, waste, levels)
    # A full array ends the search without a verdict. Until then, no state may go on to read a missing row.
    return space.work.is_full != 0 or 2 * state.dealt >= deadline_of(space.deadlines, waste, state.reserves, 0)


@kernel
def fill_rows(
    kind: Kind, board: Record, work: Record, stacks: Array, deadlines: Array, waste: Record, levels: int
) -> None:
    """Make sure of so many levels for a waste and all its lower parts. With no room, set `is_full` instead."""
    if waste.levels < levels:
        _fill_missing_rows(kind, board, work, stacks, deadlines, waste, levels)


@routine
def _fill_missing_rows(
    kind: Kind, board: Record, work: Record, stacks: Array, deadlines: Array, waste: Record, levels: int
) -> None:
    if wide(waste.length) + 1 >= len(deadlines):
        work.is_full = True
        return
    while waste.levels < levels:
        if work.deadline_rows == len(deadlines):  # Rows can be worked out again, so make room by forgetting them.
            work.deadline_rows = 0
            for stack in range(work.stacks):
                stacks[stack].levels = 0
        lowest = waste
        while lowest.rank != EMPTY and stacks[lowest.below].levels < levels:
            lowest = stacks[lowest.below]
        if lowest.levels == 0:
            lowest.deadline_row = work.deadline_rows
            work.deadline_rows += 1
        for level in range(lowest.levels, levels):
            _fill_row(kind, board, deadlines, lowest, stacks[lowest.below], level)
        lowest.levels = levels


@kernel
def _fill_row(kind: Kind, board: Record, deadlines: Array, waste: Record, below: Record, level: int) -> None:
    row, full, cells = wide(waste.deadline_row), board.full_reserves, kind.piles - level
    top, born = one(wide(waste.rank)), wide(waste.born)
    # Times before `born` are not examined but assumed to be early enough. That keeps the row true for a search that
    # later builds the same waste sooner.
    unexamined = max(2 * born - 1, 0)
    for third in range(height_of(full, 2) + 1):
        for second in range(height_of(full, 1) + 1):
            outside = board.all_cards - waste.cards - board.in_reserve[2, third] - board.in_reserve[1, second]
            deadline = unexamined if waste.rank != EMPTY else 2 * board.stock_size + wide(second + third == 0)
            for first in range(height_of(full, 0) + 1):
                reserves, pool = first + second * one(1) + third * one(2), outside - board.in_reserve[0, first]
                # Either a reserve card is played next,
                if second > 0:
                    deadline = max(deadline, deadline_of(deadlines, waste, reserves - one(1), level))
                if third > 0:
                    deadline = max(deadline, deadline_of(deadlines, waste, reserves - one(2), level))
                if deadline & 1 and deadline > unexamined:
                    deadline -= wide(not pool_fits(kind, pool - board.in_stock[deadline >> 1], cells))
                # or the top of the waste is.
                latest = deadline_of(deadlines, below, reserves, level) if waste.rank != EMPTY else 0
                if level > 0:
                    latest = min(latest, deadline_of(deadlines, waste, reserves, level - 1))
                dealt = latest - 1 >> 1
                while 2 * dealt >= deadline:
                    before = pool - board.in_stock[dealt]
                    if pool_fits(kind, before, cells) and pool_fits(kind, before + top, cells):
                        deadline = 2 * dealt + 1
                    dealt -= 1
                deadlines[row, PLANES * reserves + level] = deadline
                if level == 0:
                    deadlines[row, PLANES * reserves + LEAVING] = deadline + (deadline & 1)
