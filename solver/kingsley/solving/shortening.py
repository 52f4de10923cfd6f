"""Short wins, for people to play by hand: thrifty beams look for a better line, which then loses its detours."""

from collections.abc import Iterator

import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array
from kingsley.engine.core.moves import NO_MOVE
from kingsley.engine.core.tree import new_meter, new_tree
from kingsley.engine.routing.detours import cut_detours
from kingsley.engine.routing.thrift import MAX_WIDTH, fewest_moves
from kingsley.game.dealing import seeded_position
from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import encode, new_tables
from kingsley.solving.bridge.routing import Routes, on_counts
from kingsley.solving.thrifty import Beam, ThriftyBeams

_PROGRESS_WORTHS = (0, 4, 16)  # Try for the shortest route, and settle for less where that takes too long.
_ROUTING_NODES = 200_000
_QUICK_NODES = 40_000

_FIRST: Beam = 1, 10, 100, 120  # Without refills, this alone takes longer than the search did.
_FIRST_WITH_REFILLS: list[Beam] = [(2, 10, 100, 100), (4, 24, 80, 100)]


def fewest_moves_from(position: Position) -> int:
    """No win has fewer."""
    cards_out = position.variant.game.cards - sum(map(len, position.foundations))
    return fewest_moves(cards_out, len(position.stock), position.variant.rules.refills_tableau)


class Tidier:
    """Leaves a win no detours, and as few transfers as may be. Making one compiles what it needs."""

    def __init__(self, variant: Variant) -> None:
        tree = new_tree(new_meter(), _ROUTING_NODES, slots=2 << _ROUTING_NODES.bit_length(), steps=_ROUTING_NODES)
        self._routes, self._tables = Routes(variant, tree), new_tables(variant, 2)
        prepare(Tidier, lambda: self.tidy(encode(seeded_position(variant, 1)), np.zeros(0, np.int64)))

    def tidy(self, deal: Deal, routed: Array) -> Array:
        """A cut may allow a better route, and that may show another detour."""
        routed = self._without_detours(deal, routed)
        while True:
            routes = (self._routes.routed(deal.foundations, on_counts(routed), worth) for worth in _PROGRESS_WORTHS)
            route = next((route for route in routes if route is not None), routed)
            if len(route) >= len(routed):
                return routed
            if len(routed := self._without_detours(deal, route)) == len(route):
                return routed

    def _without_detours(self, deal: Deal, routed: Array) -> Array:
        cut_detours(self._tables, deal, moves := routed.copy())
        return moves[moves != NO_MOVE]


def shortened_quickly(beams: ThriftyBeams, deal: Deal, routed: Array) -> Array:
    """The first shorter win that a narrow beam finds, or else the same."""
    beams.nodes_left = _QUICK_NODES
    narrow = _FIRST_WITH_REFILLS if beams.variant.rules.refills_tableau else [_FIRST]
    wins = (beams.shorter_win(deal, beam, len(routed)) for beam in narrow)
    return next((win for win in wins if win is not None), routed)


def shortened_thoroughly(beams: ThriftyBeams, deal: Deal, routed: Array, fewest: int, nodes: int) -> Array:
    """The shortest win that ever wider beams find with so many nodes."""
    beams.nodes_left = nodes
    for beam in _widening_beams():
        if len(routed) > fewest and (win := beams.shorter_win(deal, beam, len(routed))) is not None:
            routed = win
    return routed


def _widening_beams() -> Iterator[Beam]:
    """A high price finds the shortest wins of easy deals, but none of hard ones."""
    for doublings in range(1, MAX_WIDTH.bit_length() - 1):
        width = 2 << doublings
        yield from ((width, 6 * width, price, bonus) for price, bonus in ((80, 70), (200, 140)))
