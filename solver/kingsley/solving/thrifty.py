"""Runs thrifty beams, which pay for real moves, in the memory of a search that has ended."""

import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array
from kingsley.engine.routing.thrift import GOES_ON, Thrift, new_ledger, search_thriftily
from kingsley.game.dealing import seeded_position
from kingsley.game.language import translatable
from kingsley.game.variant import Variant
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import encode, is_guided_by_deadlines
from kingsley.solving.budget import Clock
from kingsley.solving.proving.searcher import Searcher

_MAX_LINE = 1 << 12

Beam = tuple[int, int, int, int]  # Its width and expansions, and its price and bonus.


class ThriftyBeams:
    """They share `nodes_left`. Making one compiles what it needs."""

    def __init__(self, variant: Variant, searcher: Searcher, clock: Clock) -> None:
        self.variant, self._searcher, self._clock = variant, searcher, clock
        self._ledger, self._line, self.nodes_left = new_ledger(), np.zeros(_MAX_LINE, np.int64), 0
        idle = Thrift(1, 1, 0, 0, uses_deadlines=False, to_beat=0, takes_any_end=False)
        prepare((ThriftyBeams, variant.game), lambda: self._slice(encode(seeded_position(variant, 1)), idle, True))

    def shorter_win(self, deal: Deal, beam: Beam, to_beat: int) -> Array | None:
        thrift = Thrift(*beam, is_guided_by_deadlines(self.variant.game), to_beat, takes_any_end=False)
        routed = self._routed_line(deal, thrift, translatable("Shortening the win"))
        return routed if routed is not None and len(routed) < to_beat else None

    def furthest_line(self, deal: Deal, beam: Beam) -> Array | None:
        """Deadlines are off, since they would stop at the first position that is lost."""
        thrift = Thrift(*beam, uses_deadlines=False, to_beat=_MAX_LINE, takes_any_end=True)
        return self._routed_line(deal, thrift, translatable("Looking for the best line"))

    def _routed_line(self, deal: Deal, thrift: Thrift, activity: str) -> Array | None:
        length, starts, allowed = GOES_ON, True, self.nodes_left
        while length == GOES_ON and self.nodes_left > 0 and not self._clock.has_run_out(activity):
            length, starts = self._slice(deal, thrift, starts), False
        self._searcher.note_use(allowed - self.nodes_left)
        return self._searcher.routes.routed(deal.foundations, self._line[:length]) if length >= 0 else None

    def _slice(self, deal: Deal, thrift: Thrift, starts: bool) -> int:
        searcher = self._searcher
        parts = searcher.kind, searcher.board, searcher.lent_space(), self._ledger
        length, nodes = search_thriftily(*parts, thrift, deal, starts, self.nodes_left, self._line)
        self.nodes_left -= nodes
        return length
