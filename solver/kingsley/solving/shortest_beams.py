"""This module runs beams that pay for real moves. They borrow the memory of a search that has ended."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from kingsley.game.dealing import seeded_position
from kingsley.game.language import translatable
from kingsley.game.variant import Variant
from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array
from kingsley.kernels.core.moves import PROMISING_AND_PARKING
from kingsley.kernels.core.trail import NO_LINE
from kingsley.kernels.routing.shortest_beam import MoveCosts, new_move_costs, search_shortest
from kingsley.kernels.search.slices import KEEPS_NOTHING, RUNNING, Slice, SliceResult
from kingsley.kernels.search.sweep import BeamSettings
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import encode
from kingsley.solving.bridge.shapes import is_guided_by_deadlines
from kingsley.solving.budget import Clock
from kingsley.solving.proving.searcher import SLICE_NODES, Searcher

_MAX_LINE = 1 << 12

_SliceRunner = Callable[[Slice, Array], SliceResult]


class PricedBeam(NamedTuple):
    width: int
    expansions: int
    move_price: int  # See MoveCosts.
    home_bonus: int


class ShortestBeams:
    """The beams that it runs share `nodes_left`. Making one compiles what it needs."""

    def __init__(self, variant: Variant, searcher: Searcher, clock: Clock) -> None:
        self.variant = variant
        self.nodes_left = 0
        self._searcher = searcher
        self._clock = clock
        self._costs = new_move_costs()
        self._line = np.zeros(_MAX_LINE, np.int64)

        def compile_kernel() -> None:
            run_slice = self._search(encode(seeded_position(variant, 1)), PricedBeam(1, 1, 0, 0), 0, False)
            run_slice(Slice(True, KEEPS_NOTHING, 0, 0, 0), self._line)

        prepare((ShortestBeams, variant.game), compile_kernel)

    def shorter_win(self, start: EncodedPosition, beam: PricedBeam, moves_to_beat: int) -> Array | None:
        """Return a routed win of fewer moves, if the beam finds one."""
        run_slice = self._search(start, beam, moves_to_beat, takes_furthest=False)
        routed = self._run(start, run_slice, translatable("Shortening the win"))
        return routed if routed is not None and len(routed) < moves_to_beat else None

    def furthest_line(self, start: EncodedPosition, beam: PricedBeam) -> Array | None:
        """Return the routed line on which the beam brings most cards home."""
        run_slice = self._search(start, beam, _MAX_LINE, takes_furthest=True)
        return self._run(start, run_slice, translatable("Looking for the best line"))

    def _search(
        self, start: EncodedPosition, beam: PricedBeam, moves_to_beat: int, takes_furthest: bool
    ) -> _SliceRunner:
        """Return the kernel with the arguments that are the same for all its slices."""
        costs = MoveCosts(self._costs.ways, self._costs.progress, beam.move_price, beam.home_bonus, moves_to_beat)
        settings = BeamSettings(
            selection=PROMISING_AND_PARKING,
            width=beam.width,
            expansions=beam.expansions,
            # Deadlines would end the furthest line at its first position that is lost.
            uses_deadlines=is_guided_by_deadlines(self.variant.game) and not takes_furthest,
            counts_dead_ends=False,
            deals_best_first=True,
        )
        kind = self._searcher.kind
        board = self._searcher.board
        memory = self._searcher.lend_memory()
        return partial(search_shortest, kind, board, memory, costs, settings, takes_furthest, start)

    def _run(self, start: EncodedPosition, run_slice: _SliceRunner, activity: str) -> Array | None:
        outcome, length = RUNNING, NO_LINE
        nodes_spent = 0
        is_first = True
        while outcome == RUNNING and self.nodes_left > 0 and not self._clock.has_run_out(activity):
            part = Slice(is_first, KEEPS_NOTHING, nodes_spent, nodes_spent + SLICE_NODES, self.nodes_left)
            outcome, length, nodes_spent, _ = run_slice(part, self._line)
            is_first = False
        self.nodes_left -= nodes_spent
        self._searcher.largest_search = max(self._searcher.largest_search, nodes_spent)
        return None if length == NO_LINE else self._searcher.routes.routed(start.foundations, self._line[:length])
