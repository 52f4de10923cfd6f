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
    if stacks[state.waste].deadline_row == 0:
        _fill_missing_rows(kind, board, work, stacks, deadlines, state.waste)
    return 2 * state.dealt >= deadlines[stacks[state.waste].deadline_row, LEVELS * state.reserves]


@routine
def _fill_missing_rows(kind: Kind, board: Record, work: Record, stacks: Array, deadlines: Array, waste: int) -> None:
    while stacks[waste].deadline_row == 0 and not work.is_full:
        lowest = stacks[waste]
        while lowest.rank != EMPTY and stacks[lowest.below].deadline_row == 0:
            lowest = stacks[lowest.below]
        if work.deadline_rows == len(deadlines):
            work.is_full = True
            return
        lowest.deadline_row = work.deadline_rows
        work.deadline_rows += 1
        for level in range(LEVELS):
            _fill_row(kind, board, lowest, deadlines, wide(stacks[lowest.below].deadline_row), level)


@kernel
def _fill_row(kind: Kind, board: Record, waste: Record, deadlines: Array, row_below: int, level: int) -> None:
    row, top, full = wide(waste.deadline_row), one(wide(waste.rank)), board.full_reserves
    cells = kind.piles - level
    for third in range(height_of(full, 2) + 1):
        for second in range(height_of(full, 1) + 1):
            outside = board.all_cards - waste.cards - board.in_reserve[2, third] - board.in_reserve[1, second]
            deadline = max(2 * wide(waste.born) - 1, 0) if waste.rank != EMPTY else 2 * board.stock_size + wide(second + third == 0)
            for first in range(height_of(full, 0) + 1):
                reserves = first + second * one(1) + third * one(2)
                if second > 0:
                    deadline = max(deadline, wide(deadlines[row, LEVELS * (reserves - one(1)) + level]))
                if third > 0:
                    deadline = max(deadline, wide(deadlines[row, LEVELS * (reserves - one(2)) + level]))
                pool = outside - board.in_reserve[0, first]
                if deadline & 1 and deadline > 2 * wide(waste.born) and not pool_fits(kind, pool - board.in_stock[deadline >> 1], cells):
                    deadline -= 1
                elif waste.rank != EMPTY:
                    pass
                if waste.rank != EMPTY:
                    latest = wide(deadlines[row_below, LEVELS * reserves + level])
                    if level > 0:
                        latest = min(latest, wide(deadlines[row, LEVELS * reserves + level - 1]))
                    dealt = latest - 1 >> 1
                    while 2 * dealt >= deadline:
                        before = pool - board.in_stock[dealt]
                        if pool_fits(kind, before, cells) and pool_fits(kind, before + top, cells):
                            deadline = 2 * dealt + 1
                        dealt -= 1
                deadlines[row, LEVELS * reserves + level] = deadline
