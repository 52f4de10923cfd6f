"""For a game that is not won, this module looks for the line that brings most cards home."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from kingsley.game.moves import Move
from kingsley.game.position import Position, table_of
from kingsley.game.symmetry import without_returns
from kingsley.solving.bridge.encoding import encode
from kingsley.solving.bridge.routing import on_real_piles
from kingsley.solving.playing.strategies import Expert
from kingsley.solving.shortest_beams import PricedBeam, ShortestBeams

_WIDTHS = 4, 16, 64, 256, 1024
_MOVE_PRICE = 10
_HOME_BONUSES = 150, 500, 50, 2000  # The network knows only how to win, so no one bonus suits every loss.


class _Prefix(NamedTuple):
    """This is the beginning of a line. The best sorts first."""

    cards_left: int
    length: int
    moves: list[Move]


def furthest_line(beams: ShortestBeams, expert: Expert, position: Position, nodes: int) -> tuple[Sequence[Move], int]:
    """Return the best line of ever wider beams and of the expert's game, with the number of cards that it leaves."""
    beams.nodes_left = nodes
    encoded = encode(position)
    lines = []
    for width, bonus in product(_WIDTHS, _HOME_BONUSES):
        routed = beams.furthest_line(encoded, PricedBeam(width, 12 * width, _MOVE_PRICE, bonus))
        if routed is not None:
            lines.append(on_real_piles(position, routed))
    lines.append(expert.game_from(position, 0) or [])
    best = min(_best_prefix(position, line) for line in lines)
    return without_returns(position, best.moves), best.cards_left


def _best_prefix(position: Position, line: list[Move]) -> _Prefix:
    table = table_of(position)
    fewest_left = table.cards_left
    best_length = 0
    for length, move in enumerate(line, 1):
        table.make(move)
        if table.cards_left < fewest_left:
            fewest_left = table.cards_left
            best_length = length
    return _Prefix(fewest_left, best_length, line[:best_length])
