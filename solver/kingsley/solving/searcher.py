"""Runs the engine's searches on one variant, in slices short enough to heed the clock and Ctrl-C."""

from functools import cached_property, lru_cache

import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array
from kingsley.engine.core.moves import ALL_NEEDED, EVERY, PROMISING
from kingsley.engine.core.trail import NO_LINE
from kingsley.engine.routing.router import new_router
from kingsley.engine.scoring.evaluation import Scorer, new_scorer
from kingsley.engine.search.common import EXHAUSTED, GAVE_UP, OVERRUN, RUNNING
from kingsley.engine.search.running import Slice, run_search
from kingsley.engine.search.settings import KEEPS_LOSSES, KEEPS_NOTHING, KEEPS_STACKS, Settings
from kingsley.engine.search.space import new_space
from kingsley.game.errors import InputError
from kingsley.game.rules import Game
from kingsley.game.variant import Variant
from kingsley.solving.answers import Undecided
from kingsley.solving.clock import Clock
from kingsley.solving.encoding import Start, is_guided_by_deadlines, kind_of, new_board
from kingsley.solving.expansion import Expander
from kingsley.solving.passes import Beam, DepthFirst, FullSweep, Pass, Pruning
from kingsley.solving.proofs import Proof, proof_by_search
from kingsley.solving.schedule import passes
from kingsley.solving.weights import QUICK, SOLVER, weights_for

_MAX_LINE = 1 << 16
_SLICE = 20_000  # Nodes: a few hundredths of a second.
_PATIENCE = 8  # Give up after this many searches in a row have run out of memory.

Finding = Array | Proof | Undecided  # The array is a winning line of search moves.


class Searcher:
    """Owns the memory for one variant. `nodes` counts on from whatever it was last set to."""

    def __init__(self, variant: Variant, memory: int, clock: Clock | None = None) -> None:
        self.variant, self.pruning, self._clock = variant, Pruning(), clock or Clock()
        self.kind, self.board = kind_of(variant), new_board(variant)
        try:
            self.space = new_space(memory, variant.game.reserves, weights_for(variant, SOLVER))
            self.expander = Expander(self.board, new_router(self.space.tree))
        except MemoryError:
            raise InputError(f"cannot allocate {memory:,} MB for a search: lower --memory or --jobs") from None
        self._line = np.zeros(_MAX_LINE, np.int64)
        self.nodes = self.most_nodes = 0

    @cached_property
    def _quick_scorer(self) -> Scorer:
        return new_scorer(weights_for(self.variant, QUICK))

    def search(self, start: Start, max_nodes: int, method: str = "auto") -> Finding:
        """Run the method's passes until one finds a winning line or a proof, or `nodes` reaches `max_nodes`."""
        overruns, beams_can_win = 0, True
        unfinished: Pass | None = None  # The last pass, if it left its tables in good order.
        for search in passes(method, start):
            if isinstance(search, Beam) and not beams_can_win:
                continue
            outcome, line = self.run_pass(search, start.deal, max_nodes, _kept(unfinished, search))
            if line is not None:
                return line
            if proof := proof_by_search(start, search, outcome, self.space):
                return proof
            if undecided := self.limit_reached(max_nodes):
                return undecided
            unfinished = search if outcome == GAVE_UP else None
            beams_can_win &= outcome != EXHAUSTED  # All beams try the same moves, and this one dropped no state.
            overruns = overruns + 1 if outcome == OVERRUN else 0
            if overruns == _PATIENCE:
                break
        return Undecided("memory")

    def run_pass(
        self, search: Pass, deal: Deal, max_nodes: int, keeps: int = KEEPS_NOTHING
    ) -> tuple[int, Array | None]:
        """The engine's outcome, and a winning line if one was found and kept."""
        space, settings = self.space, _settings_for(search, keeps, self.pruning, self.variant.game)
        if isinstance(search, Beam) and search.is_quick:
            space = space._replace(scorer=self._quick_scorer)
        is_start, last_node = True, min(self.nodes + search.node_limit, max_nodes)
        while True:
            part = Slice(is_start, self.nodes, min(self.nodes + _SLICE, last_node), max_nodes)
            outcome, length, self.nodes = run_search(self.kind, self.board, space, settings, deal, part, self._line)
            self.most_nodes, is_start = max(self.most_nodes, self.nodes), False
            if outcome != RUNNING:
                return outcome, None if length == NO_LINE else self._line[:length].copy()
            if self.limit_reached(last_node):
                return GAVE_UP, None

    def limit_reached(self, max_nodes: int) -> Undecided | None:
        is_late = self._clock.has_run_out("Searching")
        return Undecided("nodes") if self.nodes >= max_nodes else Undecided("time") if is_late else None


def _kept(last: Pass | None, search: Pass) -> int:
    """A stack's bounds are at their sharpest for the kind of search that made it."""
    if type(last) is not type(search) or isinstance(search, FullSweep):
        return KEEPS_NOTHING
    return KEEPS_LOSSES if isinstance(search, DepthFirst) else KEEPS_STACKS


@lru_cache(maxsize=1024)
def _settings_for(search: Pass, keeps: int, pruning: Pruning, game: Game) -> Settings:
    settings = Settings(
        ALL_NEEDED if pruning.needless_parking else EVERY,
        keeps=keeps,
        uses_deadlines=pruning.deadlines,
        visits_for_exits=pruning.visits_for_exits,
    )
    if isinstance(search, Beam):
        return settings._replace(
            selection=PROMISING,
            safe_score=search.safe_score,
            restart=search.restart,
            expansions=search.expansions,
            uses_deadlines=pruning.deadlines and is_guided_by_deadlines(game) and not search.is_quick,
            width=search.width,
        )
    if isinstance(search, DepthFirst):
        return settings._replace(
            safe_score=search.safe_score,
            restart=search.restart,
            expansions=search.glances,
            uses_pools=pruning.pools and search.uses_pools,
            is_depth_first=True,
            # Built piles can take back card after card, and depth-first search would never return from that.
            defers_take_backs=game.builds_on_tableau,
        )
    return settings
