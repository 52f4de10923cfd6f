"""Moves that can be undone, and lines that undo themselves."""

from collections.abc import Iterable
from contextlib import suppress

from kingsley.game.errors import IllegalMove
from kingsley.game.position import Position
from kingsley.game.table import Move, PlayedMove, Table, replay


def can_be_taken_back(position: Position, move: Move) -> bool:
    with suppress(IllegalMove):
        return replay(position, [move, "-".join(reversed(move.split("-")))]).position == position
    return False


def without_returns(position: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    """The line ends where it did. No card in it goes straight back, and no position comes twice."""
    line = tuple(moves)
    while len(shorter := _without_circles(position, _without_round_trips(position, line))) < len(line):
        line = shorter
    return line


def _without_round_trips(position: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    table = Table(position)
    kept: list[PlayedMove] = []
    for played in map(table.play, moves):
        piles = {played.source, played.target}
        last = next((n for n in reversed(range(len(kept))) if piles & {kept[n].source, kept[n].target}), None)
        if last is not None and not played.refill and kept[last] == (played.card, played.target, played.source, None):
            del kept[last]
        else:
            kept.append(played)
    return tuple(f"{played.source}-{played.target}" for played in kept)


def _without_circles(position: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    table = Table(position)
    ways_in = {table.position: ""}
    for move in moves:
        table.play(move)
        ways_in.setdefault(now := table.position, move)
        while next(reversed(ways_in)) != now:
            ways_in.popitem()
    return tuple(ways_in.values())[1:]
