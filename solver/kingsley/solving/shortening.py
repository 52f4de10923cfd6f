"""Makes a winning line pleasant to follow: no detours, and as few transfers as may be."""

from collections.abc import Iterator

from kingsley.game.errors import IllegalMove
from kingsley.game.position import Position
from kingsley.game.table import TURN, Move, Table, replay
from kingsley.solving.expansion import Expander, abstract

_PROGRESS_WORTHS = (0, 4, 16)  # Try for the shortest route, and settle for less where that takes too long.
_ROUTING_NODES = 200_000
_MOVES_REPLAYED = 500_000  # The most that the hunt for detours may try, which keeps it under a second.


def shorten(expander: Expander | None, position: Position, moves: list[Move]) -> list[Move]:
    """Without the engine's expander, only detours are removed."""
    while True:
        shorter = _without_detours(position, _rerouted(expander, position, moves) if expander else moves)
        if len(shorter) == len(moves):
            return moves
        moves = shorter


def _rerouted(expander: Expander, position: Position, moves: list[Move]) -> list[Move]:
    line = abstract(position, moves)
    routes = (expander.expand(Table(position), line, worth, _ROUTING_NODES) for worth in _PROGRESS_WORTHS)
    return min(moves, next(filter(None, routes), moves), key=len)


def _without_detours(position: Position, moves: list[Move]) -> list[Move]:
    """Wherever a card moves twice and once would do, or not at all, make it so."""
    table, done, rest, effort = Table(position), [], moves, 0
    while rest:
        for shortcut in _shortcuts(rest) if effort < _MOVES_REPLAYED else ():
            effort += len(shortcut)
            if _wins(table.position, shortcut):
                rest = shortcut
                break
        else:
            table.play(rest[0])
            done.append(rest[0])
            rest = rest[1:]
    return done


def _shortcuts(moves: list[Move]) -> Iterator[list[Move]]:
    """Lines in which the card that moves first goes straight to its next pile, either now or then."""
    home, stop = moves[0].split("-")
    if moves[0] == TURN:
        return
    cards_on_top = 0
    for later, move in enumerate(moves[1:], 1):
        source, target = move.split("-")
        if source == stop and cards_on_top == 0:
            between, after = moves[1:later], moves[later + 1 :]
            direct = [] if home == target else [f"{home}-{target}"]
            yield direct + between + after
            yield between + direct + after
            return
        cards_on_top += (target == stop) - (source == stop)


def _wins(position: Position, moves: list[Move]) -> bool:
    try:
        return replay(position, moves).is_won
    except IllegalMove:
        return False
