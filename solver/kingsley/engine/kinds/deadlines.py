"""The deadline bound: the latest stock position at which a waste can still be cleared.

When a waste card leaves, foundations and cells hold all the cards that are not in the stock, the reserves or the
waste. That pool has to fit before the move and after it. Each waste gets a row that gives, for all reserve heights,
the first number of cards dealt that is too late. docs/proofs.md has the argument.
"""

from kingsley.engine.counts import one
from kingsley.engine.jit import Array, Record, kernel, routine, wide
from kingsley.engine.kinds.interface import Kind, pool_fits
from kingsley.engine.state import EMPTY, RESERVE_SIZE, State, height_of

LEVELS = 3


def row_length(reserve_count: int) -> int:
    return LEVELS * (RESERVE_SIZE + 1) << 4 * (reserve_count - 1)


@kernel
def is_overdue(kind: Kind, board: Record, work: Record, stacks: Array, deadlines: Array, state: State) -> bool:
    if state.waste == EMPTY:
        return False
    if stacks[state.waste].deadline_row == 0:
        _fill_missing_rows(kind, board, work, stacks, deadlines, state.waste)
    return state.dealt >= deadlines[stacks[state.waste].deadline_row, LEVELS * state.reserves]


@routine
def _fill_missing_rows(kind: Kind, board: Record, work: Record, stacks: Array, deadlines: Array, waste: int) -> None:
    if work.deadline_rows == 1:
        for reserves in range(deadlines.shape[1]):
            deadlines[0, reserves] = board.stock_size + 1  # The empty waste is never overdue.
    while stacks[waste].deadline_row == 0 and work.deadline_rows < len(deadlines):
        lowest = stacks[waste]
        while lowest.below != EMPTY and stacks[lowest.below].deadline_row == 0:
            lowest = stacks[lowest.below]
        lowest.deadline_row = work.deadline_rows
        work.deadline_rows += 1
        for level in range(LEVELS):
            _fill_row(kind, board, lowest, deadlines, wide(stacks[lowest.below].deadline_row), level)
    if stacks[waste].deadline_row == 0:
        # With no room left, the deadline of the cards further down still holds.
        known = stacks[waste]
        while known.deadline_row == 0 and known.below != EMPTY:
            known = stacks[known.below]
        stacks[waste].deadline_row = known.deadline_row


@kernel
def _fill_row(kind: Kind, board: Record, waste: Record, deadlines: Array, row_below: int, level: int) -> None:
    row, top, full = wide(waste.deadline_row), one(wide(waste.rank)), board.full_reserves
    for third in range(height_of(full, 2) + 1):
        for second in range(height_of(full, 1) + 1):
            outside = board.all_cards - waste.cards - board.in_reserve[2, third] - board.in_reserve[1, second]
            # Times before `born` are not examined, and so are assumed to be early enough. That keeps the row true
            # for a later search that builds the same waste sooner.
            too_late = wide(waste.born)
            for first in range(height_of(full, 0) + 1):
                reserves = first + second * one(1) + third * one(2)
                # Reserve cards can be played first, so the deadline for lower reserves holds here too.
                if second > 0:
                    too_late = max(too_late, wide(deadlines[row, LEVELS * (reserves - one(1)) + level]))
                if third > 0:
                    too_late = max(too_late, wide(deadlines[row, LEVELS * (reserves - one(2)) + level]))
                dealt = wide(deadlines[row_below, LEVELS * reserves + level]) - 1
                if level > 0:
                    dealt = min(dealt, wide(deadlines[row, LEVELS * reserves + level - 1]) - 1)
                while dealt >= too_late:
                    pool = outside - board.in_reserve[0, first] - board.in_stock[dealt]
                    if pool_fits(kind, pool, kind.piles - level) and pool_fits(kind, pool + top, kind.piles - level):
                        too_late = dealt + 1
                    dealt -= 1
                deadlines[row, LEVELS * reserves + level] = too_late
