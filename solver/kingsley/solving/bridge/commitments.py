"""Commitments on real piles, and the ways to them. The kernel `stage` defines what one is."""

from collections.abc import Iterator, Sequence

import numpy as np

from kingsley.engine.core.jit import Array, Record
from kingsley.engine.core.moves import NO_MOVE
from kingsley.engine.search.commitments import list_commitments, stage
from kingsley.engine.search.space import Space
from kingsley.game.moves import FOUNDATION, Move
from kingsley.game.position import Position, position_on, table_of
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import encode, kind_of
from kingsley.solving.bridge.routing import search_line

_MAX_COMMITMENTS, _MAX_DISTANCE = 1000, 128


def stage_of(position: Position) -> int:
    closed_piles = 0 if position.variant.game.tableau.fills_spaces else position.tableau.count(())
    in_reserves = sum(map(len, position.reserves))
    return stage(len(position.stock), len(position.waste), in_reserves, closed_piles, position.is_won)


def lines_to_commitments(board: Record, space: Space, position: Position, win: Sequence[Move]) -> Iterator[Array]:
    """First the winning line's own way, if it only plays to foundations. Then all such ways, and then the rest."""
    table, now = table_of(position), stage_of(position)
    for length, move in enumerate(win, 1):
        table.play(move)
        if stage_of(position_on(table)) != now:
            yield search_line(position, win[:length])
            break
        if move.target.kind is not FOUNDATION:
            break
    arguments = kind_of(position.variant), board, space, encode(position)
    no_lines = np.zeros((0, 0), np.int64)
    prepare((list_commitments, position.variant.game), lambda: list_commitments(*arguments, True, no_lines))
    for only_plays in (True, False):
        lines = np.zeros((_MAX_COMMITMENTS, _MAX_DISTANCE), np.int64)
        for line in lines[: list_commitments(*arguments, only_plays, lines)]:
            yield line[line != NO_MOVE]
