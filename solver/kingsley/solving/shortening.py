"""Short wins, for people to play by hand: thrifty beams look for a better line, which then loses its detours."""

from collections.abc import Iterator

import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array
from kingsley.engine.core.moves import NO_MOVE
from kingsley.engine.core.tree import new_meter, new_tree
from kingsley.engine.routing.detours import cut_detours
from kingsley.engine.routing.thrift import GOES_ON, MAX_WIDTH, Thrift, fewest_moves, new_ledger, search_thriftily
from kingsley.game.dealing import seeded_position
from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import encode, is_guided_by_deadlines, new_tables
from kingsley.solving.bridge.routing import Routes, on_counts
from kingsley.solving.budget import Clock
from kingsley.solving.proving.searcher import Searcher

_PROGRESS_WORTHS = (0, 4, 16)  # Try for the shortest route, and settle for less where that takes too long.
_ROUTING_NODES, _MAX_LINE = 200_000, 1 << 12
_QUICK_NODES = 40_000

Beam = tuple[int, int, int, int]  # Its width and expansions, and its price and bonus.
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


class Shortener:
    """Runs thrifty beams in the memory of a search that has ended. Making one compiles what it needs."""

    def __init__(self, variant: Variant, searcher: Searcher, clock: Clock) -> None:
        self._variant, self._searcher, self._clock = variant, searcher, clock
        self._ledger, self._line, self._nodes_left = new_ledger(), np.zeros(_MAX_LINE, np.int64), 0
        prepare((Shortener, variant.game), lambda: self._slice(encode(seeded_position(variant, 1)), _FIRST, 0, True))

    def quickly(self, deal: Deal, routed: Array) -> Array:
        """The first shorter win that a narrow beam finds, or else the same."""
        self._nodes_left = _QUICK_NODES
        beams = _FIRST_WITH_REFILLS if self._variant.rules.refills_tableau else [_FIRST]
        wins = (self._beam(deal, beam, len(routed)) for beam in beams)
        return next((win for win in wins if win is not None), routed)

    def thoroughly(self, deal: Deal, routed: Array, fewest: int, nodes: int) -> Array:
        """The shortest win that ever wider beams find with so many nodes."""
        self._nodes_left = nodes
        for beam in _widening_beams():
            if len(routed) > fewest and (win := self._beam(deal, beam, len(routed))) is not None:
                routed = win
        self._searcher.most_nodes = max(self._searcher.most_nodes, nodes - self._nodes_left)
        return routed

    def _slice(self, deal: Deal, beam: Beam, to_beat: int, starts: bool) -> int:
        searcher, thrift = (
            self._searcher,
            Thrift(*beam, is_guided_by_deadlines(self._variant.game), to_beat, self._nodes_left),
        )
        parts = searcher.kind, searcher.board, searcher.lent_space(), self._ledger
        length, nodes = search_thriftily(*parts, thrift, deal, starts, self._line)
        self._nodes_left -= nodes
        return length

    def _beam(self, deal: Deal, beam: Beam, to_beat: int) -> Array | None:
        length, starts = GOES_ON, True
        while length == GOES_ON and self._nodes_left > 0 and not self._clock.has_run_out("Shortening the win"):
            length, starts = self._slice(deal, beam, to_beat, starts), False
        routed = self._searcher.routes.routed(deal.foundations, self._line[:length]) if length >= 0 else None
        return routed if routed is not None and len(routed) < to_beat else None


def _widening_beams() -> Iterator[Beam]:
    """A high price finds the shortest wins of easy deals, but none of hard ones."""
    for doublings in range(1, MAX_WIDTH.bit_length() - 1):
        width = 2 << doublings
        yield from ((width, 6 * width, price, bonus) for price, bonus in ((80, 70), (200, 140)))
