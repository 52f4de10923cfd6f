"""People play a win by hand, so it should be short. Beams look for a shorter line, and then its detours are cut."""

import numpy as np

from kingsley.game.dealing import seeded_position
from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array
from kingsley.kernels.core.moves import NO_MOVE
from kingsley.kernels.core.tree import new_meter, new_tree
from kingsley.kernels.routing.detours import cut_detours
from kingsley.kernels.routing.shortest_beam import fewest_moves
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import encode, new_tables
from kingsley.solving.bridge.routing import Routes, on_counts
from kingsley.solving.shortest_beams import PricedBeam, ShortestBeams

_HASTES = 0, 4, 16  # The router tries for the fewest transfers, and settles for more where that takes too long.
_ROUTING_NODES = 200_000
_QUICK_NODES = 40_000

# Even this one takes longer than most searches.
_QUICK_BEAMS = [PricedBeam(width=1, expansions=10, move_price=100, home_bonus=120)]
_QUICK_BEAMS_WITH_REFILLS = [
    PricedBeam(width=2, expansions=10, move_price=100, home_bonus=100),
    PricedBeam(width=4, expansions=24, move_price=80, home_bonus=100),
    PricedBeam(width=8, expansions=48, move_price=60, home_bonus=80),
]
# A high price finds the shortest wins of easy deals, but none of hard ones.
_WIDENING_BEAMS = [
    PricedBeam(width, 6 * width, move_price, home_bonus)
    for width in (4, 8, 16, 32, 64, 128, 256, 512, 1024)
    for move_price, home_bonus in ((80, 70), (200, 140))
]


def fewest_moves_from(position: Position) -> int:
    """Return a lower bound on the length of any win."""
    cards_out = position.variant.game.cards - sum(map(len, position.foundations))
    return fewest_moves(cards_out, len(position.stock), position.variant.rules.refills_tableau)


def shorten_quickly(beams: ShortestBeams, start: EncodedPosition, routed: Array) -> Array:
    """Return the first shorter win that a narrow beam finds, or else the same one."""
    beams.nodes_left = _QUICK_NODES
    for beam in _QUICK_BEAMS_WITH_REFILLS if beams.variant.rules.refills_tableau else _QUICK_BEAMS:
        if (shorter := beams.shorter_win(start, beam, len(routed))) is not None:
            return shorter
    return routed


def shorten_thoroughly(beams: ShortestBeams, start: EncodedPosition, routed: Array, at_least: int, nodes: int) -> Array:
    """Return the shortest win that ever wider beams find with this many nodes."""
    beams.nodes_left = nodes
    for beam in _WIDENING_BEAMS:
        if len(routed) > at_least and (shorter := beams.shorter_win(start, beam, len(routed))) is not None:
            routed = shorter
    return routed


class DetourCutter:
    """It leaves a win no detours, and as few transfers as it can. Making one compiles what it needs."""

    def __init__(self, variant: Variant) -> None:
        tree = new_tree(new_meter(), _ROUTING_NODES, slots=2 << _ROUTING_NODES.bit_length(), steps=_ROUTING_NODES)
        self._routes = Routes(variant, tree)
        self._tables = new_tables(variant, 2)
        prepare(DetourCutter, lambda: self.cut(encode(seeded_position(variant, 1)), np.zeros(0, np.int64)))

    def cut(self, start: EncodedPosition, routed: Array) -> Array:
        """Cut and route in turn, since a cut may allow a better route, and that may show another detour."""
        routed = self._without_detours(start, routed)
        while True:
            rerouted = self._with_fewest_transfers(start, routed)
            if len(rerouted) >= len(routed):
                return routed
            routed = self._without_detours(start, rerouted)
            if len(routed) == len(rerouted):
                return routed

    def _with_fewest_transfers(self, start: EncodedPosition, routed: Array) -> Array:
        for haste in _HASTES:
            if (rerouted := self._routes.routed(start.foundations, on_counts(routed), haste)) is not None:
                return rerouted
        return routed

    def _without_detours(self, start: EncodedPosition, routed: Array) -> Array:
        moves = routed.copy()
        cut_detours(self._tables, start, moves)
        return moves[moves != NO_MOVE]
