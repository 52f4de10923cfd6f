"""Makes a winning line pleasant to follow: no detours, and as few transfers as may be."""

import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array
from kingsley.engine.core.meter import new_meter
from kingsley.engine.core.moves import NO_MOVE
from kingsley.engine.core.tree import new_tree
from kingsley.engine.routing.detours import cut_detours
from kingsley.engine.routing.router import new_router
from kingsley.game.dealing import seeded_position
from kingsley.game.position import Position
from kingsley.game.table import Move, Table
from kingsley.game.variant import Variant
from kingsley.solving.compiling import prepare
from kingsley.solving.encoding import encode, new_board
from kingsley.solving.expansion import Expander, as_routed, confirm_win, name_piles, on_counts
from kingsley.solving.referee import new_tables

_PROGRESS_WORTHS = (0, 4, 16)  # Try for the shortest route, and settle for less where that takes too long.
_ROUTING_NODES = 200_000


class Shortener:
    """Owns the memory for one variant. Making one compiles what it needs."""

    def __init__(self, variant: Variant) -> None:
        self.variant, self._tables = variant, new_tables(variant, 2)
        tree = new_tree(new_meter(), _ROUTING_NODES, slots=2 << _ROUTING_NODES.bit_length(), steps=_ROUTING_NODES)
        self._expander = Expander(new_board(variant), new_router(tree))
        prepare(Shortener, lambda: self._improved(encode(seeded_position(variant, 1)), np.zeros(0, np.int64)))

    def shorten(self, position: Position, moves: list[Move]) -> list[Move]:
        deal, routed, table = encode(position), as_routed(position, moves), Table(position)
        while len(shorter := self._improved(deal, routed)) < len(routed):
            routed = shorter
        moves = name_piles(table, routed.tolist())
        confirm_win(table)
        return moves

    def _improved(self, deal: Deal, routed: Array) -> Array:
        line = on_counts(routed)
        routes = (self._expander.route(deal.foundations, line, worth) for worth in _PROGRESS_WORTHS)
        moves = min(routed, next((route for route in routes if route is not None), routed), key=len).copy()
        cut_detours(self._tables, deal, moves)
        return moves[moves != NO_MOVE]
