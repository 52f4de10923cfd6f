"""The line that brings most cards home, for a game that is not won."""

from collections.abc import Iterator, Sequence

from kingsley.engine.routing.thrift import MAX_WIDTH
from kingsley.game.moves import Move
from kingsley.game.position import Position, table_of
from kingsley.game.symmetry import without_returns
from kingsley.solving.bridge.encoding import encode
from kingsley.solving.bridge.routing import on_real_piles
from kingsley.solving.playing.strategies import Expert
from kingsley.solving.thrifty import Beam, ThriftyBeams

_PRICE = 10
_BONUSES = 150, 500, 50, 2000  # The networks know only how to win, so no one weight on cards at home suits every loss.


def furthest_line(beams: ThriftyBeams, expert: Expert, position: Position, nodes: int) -> tuple[Sequence[Move], int]:
    """The best of the expert's game and of ever wider beams, with the number of cards that it leaves."""
    beams.nodes_left, deal = nodes, encode(position)
    routes = (beams.furthest_line(deal, beam) for beam in _widening_beams())
    lines = [on_real_piles(position, each) for each in routes if each is not None]
    lines.append(expert.game_from(position, 0) or [])
    left, _, line = min(_up_to_its_best(position, line) for line in lines)
    return without_returns(position, line), left


def _widening_beams() -> Iterator[Beam]:
    widths = (MAX_WIDTH // 4**shrinks for shrinks in (4, 3, 2, 1, 0))
    return ((width, 12 * width, _PRICE, bonus) for width in widths for bonus in _BONUSES)


def _up_to_its_best(position: Position, line: list[Move]) -> tuple[int, int, list[Move]]:
    table = table_of(position)
    best = table.cards_left, 0
    for length, move in enumerate(line, 1):
        table.make(move)
        best = min(best, (table.cards_left, length))
    return *best, line[: best[1]]
