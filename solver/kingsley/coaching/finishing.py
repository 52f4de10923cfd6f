"""This module finishes a game in which nothing is left but to play cards home.

It needs no kernel, so it never waits.
"""

from collections.abc import Hashable

from kingsley.game.moves import FOUNDATION, Move
from kingsley.game.position import Position, table_of
from kingsley.game.symmetry import sorted_heights

_MAX_POSITIONS = 500  # Quick enough for every move.


def finishing_moves(position: Position) -> tuple[Move, ...]:
    """Return a win with no turn, transfer or parking, or nothing if none is found."""
    if position.stock or position.has_unseen_cards:
        return ()
    table = table_of(position)
    seen: set[Hashable] = set()
    line: list[Move] = []
    foundations = table.group(FOUNDATION)
    others = [cards for pile, cards in table.piles.items() if pile.kind is not FOUNDATION]

    def can_finish() -> bool:
        key = sorted_heights(map(len, foundations)), *map(len, others)
        if key in seen or len(seen) >= _MAX_POSITIONS:
            return False
        seen.add(key)
        for move in (move for move in table.legal_moves() if move.brings_home):
            table.make(move)
            line.append(move)
            if can_finish():
                return True
            line.pop()
            table.piles[move.source].append(table.piles[move.target].pop())  # This undoes the move.
        return table.is_won

    return tuple(line) if can_finish() else ()
