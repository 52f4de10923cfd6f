"""Runs the engine's searches on one variant, in slices short enough to heed the clock and Ctrl-C."""

import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array
from kingsley.engine.core.moves import ALL_NEEDED, EVERY, PROMISING
from kingsley.engine.core.trail import NO_LINE
from kingsley.engine.routing.router import new_router
from kingsley.engine.scoring.prices import set_prices
from kingsley.engine.search.common import EXHAUSTED, GAVE_UP, OVERRUN, RUNNING, WON, line_to
from kingsley.engine.search.dfs import dfs
from kingsley.engine.search.settings import Settings
from kingsley.engine.search.space import new_space
from kingsley.engine.search.sweep import sweep
from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.solving.answers import Undecided
from kingsley.solving.clock import Clock
from kingsley.solving.encoding import encode, is_guided_by_deadlines, kind_of, new_board
from kingsley.solving.expansion import Expander
from kingsley.solving.passes import Beam, DepthFirst, FullSweep, Pass, Pruning
from kingsley.solving.proofs import Proof, proof_by_search
from kingsley.solving.schedule import passes
from kingsley.solving.weights import weights_for

_MAX_LINE = 1 << 16
_SLICE = 20_000  # Nodes: a few hundredths of a second.
_PATIENCE = 8  # Give up after this many searches in a row have run out of memory.


class Searcher:
    """Owns the memory for one variant. `nodes` counts from the last `forget_nodes`."""

    def __init__(self, variant: Variant, memory: int, clock: Clock | None = None) -> None:
        self.variant, self.pruning, self._clock = variant, Pruning(), clock or Clock()
        self.kind, self.board = kind_of(variant), new_board(variant)
        self.space = new_space(memory, variant.game.reserves, weights_for(variant, sees_stock=True))
        self.expander = Expander(self.board, new_router(self.space.tree))
        self._line = np.zeros(_MAX_LINE, np.int64)

    @property
    def nodes(self) -> int:
        return int(self.space.meter.nodes_spent)

    def forget_nodes(self) -> None:
        self.space.meter.nodes_spent = 0

    def search(self, position: Position, max_nodes: int, method: str = "auto") -> Array | Proof | Undecided:
        """Run the method's passes until one finds a winning line or a proof, or `nodes` reaches `max_nodes`."""
        deal, overruns, after_beam, beams_can_win = encode(position), 0, False, True
        for search in passes(method, self.variant, position):
            is_beam = isinstance(search, Beam)
            if is_beam and not beams_can_win:
                continue
            outcome, line = self.run_pass(search, deal, max_nodes, keeps_stacks=after_beam and is_beam)
            if line is not None:
                return line
            if proof := proof_by_search(position, search, outcome, self.space):
                return proof
            if undecided := self.limit_reached(max_nodes):
                return undecided
            after_beam = is_beam and outcome == GAVE_UP
            beams_can_win &= outcome != EXHAUSTED  # All beams try the same moves, and this one dropped no state.
            overruns = overruns + 1 if outcome == OVERRUN else 0
            if overruns == _PATIENCE:
                break
        return Undecided("memory")

    def run_pass(
        self, search: Pass, deal: Deal, max_nodes: int, keeps_stacks: bool = False
    ) -> tuple[int, Array | None]:
        """The engine's outcome, and a winning line if one was found and kept."""
        space, settings = self.space, self._settings_for(search, keeps_stacks)
        space.meter.max_nodes = max_nodes
        if not isinstance(search, FullSweep):
            restart = search.restart if isinstance(search, Beam) else 0
            set_prices(space.scorer.prices, space.store.stacks, space.progress.stuck_waste, restart)
        kernel, is_start, spent = dfs if settings.is_depth_first else sweep, True, self.nodes
        last_node = min(spent + search.node_limit, max_nodes)
        while True:
            outcome, won = kernel(
                self.kind, self.board, space, settings, deal, is_start, min(spent + _SLICE, last_node)
            )
            if outcome != RUNNING:
                return outcome, self.line_to(won) if outcome == WON else None
            spent, is_start = self.nodes, False
            if self.limit_reached(last_node):
                return GAVE_UP, None

    def _settings_for(self, search: Pass, keeps_stacks: bool) -> Settings:
        pruning, game = self.pruning, self.variant.game
        if isinstance(search, Beam):
            return Settings(
                PROMISING,
                uses_deadlines=pruning.deadlines and is_guided_by_deadlines(game),
                visits_for_exits=pruning.visits_for_exits,
                keeps_stacks=keeps_stacks,
                width=search.width,
                expansions=search.expansions,
            )
        return Settings(
            ALL_NEEDED if pruning.needless_parking else EVERY,
            uses_deadlines=pruning.deadlines,
            uses_pools=pruning.pools,
            visits_for_exits=pruning.visits_for_exits,
            is_depth_first=isinstance(search, DepthFirst),
            # Built piles can take back card after card, and depth-first search would never return from that.
            defers_take_backs=game.builds_on_tableau,
        )

    def line_to(self, node: int) -> Array | None:
        length = line_to(self.space.tree, node, self._line)
        return None if length == NO_LINE else self._line[:length].copy()

    def limit_reached(self, max_nodes: int) -> Undecided | None:
        is_late = self._clock.has_run_out("Searching")
        return Undecided("nodes") if self.nodes >= max_nodes else Undecided("time") if is_late else None
