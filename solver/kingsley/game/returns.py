"""Moves that can be undone, and lines that undo themselves."""

from collections.abc import Iterable
from contextlib import suppress

from kingsley.game.errors import IllegalMove
from kingsley.game.moves import TURN, Move
from kingsley.game.position import Position, position_after, position_on, table_of
from kingsley.game.table import PlayedMove


def can_be_taken_back(position: Position, move: Move) -> bool:
    with suppress(IllegalMove):
        return position_after(position, [move, move.reverse]) == position
    return False


def without_returns(position: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    """The line ends where it did. No card in it goes straight back, and no position comes twice."""
    line = tuple(moves)
    while len(shorter := _without_circles(position, _without_round_trips(position, line))) < len(line):
        line = shorter
    return line


def _without_round_trips(position: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    table = table_of(position)
    kept: list[PlayedMove] = []
    for played in map(table.play, moves):
        last = next((n for n in reversed(range(len(kept))) if set(played.move) & set(kept[n].move)), None)
        if last is not None and not played.refill and kept[last] == (played.card, played.move.reverse, None):
            del kept[last]
        else:
            kept.append(played)
    return tuple(played.move for played in kept)


def _without_circles(position: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    table = table_of(position)
    ways_in = {position_on(table): TURN}  # No move leads to the start, and this one is dropped.
    for move in moves:
        table.play(move)
        ways_in.setdefault(now := position_on(table), move)
        while next(reversed(ways_in)) != now:
            ways_in.popitem()
    return tuple(ways_in.values())[1:]
