"""Makes a winning line pleasant to follow: no detours, and as few transfers as may be."""

from collections.abc import Sequence

import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array
from kingsley.engine.core.moves import NO_MOVE
from kingsley.engine.core.tree import new_meter, new_tree
from kingsley.engine.routing.detours import cut_detours
from kingsley.game.dealing import seeded_position
from kingsley.game.moves import Move
from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import encode, new_tables
from kingsley.solving.bridge.routing import Routes, as_routed, on_counts, on_real_piles

_PROGRESS_WORTHS = (0, 4, 16)  # Try for the shortest route, and settle for less where that takes too long.
_ROUTING_NODES = 200_000


class Shortener:
    """Owns the memory for one variant. Making one compiles what it needs."""

    def __init__(self, variant: Variant) -> None:
        tree = new_tree(new_meter(), _ROUTING_NODES, slots=2 << _ROUTING_NODES.bit_length(), steps=_ROUTING_NODES)
        self._routes, self._tables = Routes(variant, tree), new_tables(variant, 2)
        prepare(Shortener, lambda: self._improved(encode(seeded_position(variant, 1)), np.zeros(0, np.int64)))

    def shorten(self, position: Position, moves: Sequence[Move]) -> list[Move]:
        deal, routed = encode(position), as_routed(position, moves)
        while len(shorter := self._improved(deal, routed)) < len(routed):
            routed = shorter
        return on_real_piles(position, routed)

    def _improved(self, deal: Deal, routed: Array) -> Array:
        line = on_counts(routed)
        routes = (self._routes.routed(deal.foundations, line, worth) for worth in _PROGRESS_WORTHS)
        moves = min(routed, next((route for route in routes if route is not None), routed), key=len).copy()
        cut_detours(self._tables, deal, moves)
        return moves[moves != NO_MOVE]
