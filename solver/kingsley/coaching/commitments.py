"""Commitments on real piles, and the ways to them. The engine's `stage` defines what one is."""

from collections.abc import Iterator, Sequence

import numpy as np

from kingsley.engine.core.jit import Array
from kingsley.engine.core.moves import NO_MOVE
from kingsley.engine.search.commitments import list_commitments, stage
from kingsley.game.position import Position
from kingsley.game.table import Move, Table
from kingsley.game.variant import variant_of
from kingsley.solving.compiling import prepare
from kingsley.solving.encoding import encode
from kingsley.solving.expansion import abstract
from kingsley.solving.searcher import Searcher

_MAX_COMMITMENTS, _MAX_DISTANCE = 1000, 128


def stage_of(position: Position) -> int:
    closed_piles = position.tableau.count(()) if variant_of(position).game.builds_on_tableau else 0
    in_reserves = sum(map(len, position.reserves))
    return stage(len(position.stock), len(position.waste), in_reserves, closed_piles, position.is_won)


def lines_to_commitments(searcher: Searcher, position: Position, win: Sequence[Move]) -> Iterator[Array]:
    """First the winning line's own way, if it only plays to foundations. Then all such ways, and then the rest."""
    table, now = Table(position), stage_of(position)
    for length, move in enumerate(win, 1):
        target = table.play(move).target
        if stage_of(table.position) != now:
            yield abstract(position, win[:length])
            break
        if target[0] != "f":
            break
    arguments = searcher.kind, searcher.board, searcher.space, encode(position)
    no_lines = np.zeros((0, 0), np.int64)
    prepare((list_commitments, searcher.variant.game), lambda: list_commitments(*arguments, True, no_lines))
    for only_plays in (True, False):
        lines = np.zeros((_MAX_COMMITMENTS, _MAX_DISTANCE), np.int64)
        for line in lines[: list_commitments(*arguments, only_plays, lines)]:
            yield line[line != NO_MOVE]
