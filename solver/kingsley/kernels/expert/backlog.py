"""The backlog is the fewest cards that must leave the waste and the reserves before the stock runs out.

The cards that stay must be cleared with no help from the stock. While they are, the pool is the whole pack less what
is left of them, whatever happened before. So some bottom parts of the piles can stay if the pool without them is not
too crowded, and if they can still stay after one of their top cards has gone.

Crowding is only an estimate, so the backlog is worked out at three levels: for fewer cells than the game has, for as
many, and for more. Only the expert's network uses it.
"""

import numpy as np

from kingsley.kernels.core.board import MAX_STOCK, RESERVE_SIZE
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.state import State, height_of
from kingsley.kernels.kinds.interface import Kind, crowding

LEVELS = 3
_CELLS_PER_LEVEL = 2
_HEIGHTS = RESERVE_SIZE + 1

BACKLOG_TABLE = np.dtype(
    [
        ("crowdings", "i8", (_HEIGHTS,)),
        # This has the most cards that can stay, by the level, the waste's length and the heights of two reserves.
        ("can_stay", "u1", (MAX_STOCK + 1, LEVELS, _HEIGHTS, _HEIGHTS)),
    ]
)


@kernel
def has_backlog(board: Record) -> bool:
    """With a third reserve, the table would take longer to fill than a turn takes to search."""
    return board.reserve_count <= 2


@kernel
def backlog_of(table: Record, stacks: Array, state: State, level: int) -> int:
    """The table must have been filled for the state's waste."""
    length = int64(stacks[state.waste].length)
    first, second = height_of(state.reserves, 0), height_of(state.reserves, 1)
    return length + first + second - int64(table.can_stay[length, level, first, second])


@routine
def fill_backlog_table(kind: Kind, board: Record, table: Record, waste: Record, reserves: int) -> None:
    """Fill the part for this waste, up to these heights. That for the waste without its top card must be filled."""
    length = int64(waste.length)
    for first in range(height_of(reserves, 0) + 1):
        others = board.all_cards - waste.cards - board.in_reserve[0, first]
        for second in range(_HEIGHTS):
            table.crowdings[second] = crowding(kind, others - board.in_reserve[1, second])

        for level in range(LEVELS):
            cells = kind.piles + _CELLS_PER_LEVEL * (level - LEVELS // 2)
            most = 0
            for second in range(height_of(reserves, 1) + 1):
                # This makes `most` the best of the three ways to take one card off.
                if length > 0:
                    most = max(most, int64(table.can_stay[length - 1, level, first, second]))
                if first > 0:
                    most = max(most, int64(table.can_stay[length, level, first - 1, second]))
                rest_can_stay = most == length + first + second - 1
                most += int64(rest_can_stay and table.crowdings[second] <= cells)
                table.can_stay[length, level, first, second] = most
