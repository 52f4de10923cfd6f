"""An irreversible move is one that cannot be undone, or that wins. This module finds the ways to the next one."""

from collections.abc import Iterator, Sequence

import numpy as np

from kingsley.game.moves import FOUNDATION, Move
from kingsley.game.position import Position, position_on, table_of
from kingsley.kernels.core.jit import Array, Record
from kingsley.kernels.core.moves import NO_MOVE
from kingsley.kernels.search.irreversible import game_stage, list_irreversible_lines
from kingsley.kernels.search.memory import SearchMemory
from kingsley.solving.bridge.compiling import prepare_kernel
from kingsley.solving.bridge.encoding import encode
from kingsley.solving.bridge.routing import search_line
from kingsley.solving.bridge.shapes import kind_of

_MAX_LINES = 1000
_MAX_LENGTH = 128


def stage_of(position: Position) -> int:
    """Return a number that every irreversible move raises, and that no other move changes."""
    closed_piles = 0 if position.variant.game.tableau.fills_spaces else position.tableau.count(())
    in_reserves = sum(map(len, position.reserves))
    return game_stage(len(position.stock), len(position.waste), in_reserves, closed_piles, position.is_won)


def lines_to_irreversible_moves(
    board: Record, memory: SearchMemory, position: Position, win: Sequence[Move]
) -> Iterator[Array]:
    """Yield the lines that only bring cards home on the way, that of the given win first. Then yield all the others."""
    table = table_of(position)
    stage = stage_of(position)
    for length, move in enumerate(win, 1):
        table.play(move)
        if stage_of(position_on(table)) != stage:
            yield search_line(position, win[:length])
            break
        if move.target.kind is not FOUNDATION:
            break

    for only_plays in (True, False):
        lines = np.full((_MAX_LINES, _MAX_LENGTH), NO_MOVE, np.int64)
        arguments = kind_of(position.variant), board, memory, encode(position), only_plays, lines
        prepare_kernel(list_irreversible_lines, position.variant.game, *arguments)
        for line in lines[: list_irreversible_lines(*arguments)]:
            yield line[line != NO_MOVE]
