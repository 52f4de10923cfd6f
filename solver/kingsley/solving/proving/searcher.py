"""Runs passes on one variant, in slices short enough to heed the clock and Ctrl-C."""

from copy import copy
from dataclasses import InitVar, dataclass
from functools import lru_cache

import numpy as np

from kingsley.engine.core.jit import Array
from kingsley.engine.core.moves import ALL_NEEDED, EVERY, PROMISING
from kingsley.engine.core.trail import NO_LINE
from kingsley.engine.search.common import GAVE_UP, RUNNING
from kingsley.engine.search.settings import KEEPS_LOSSES, KEEPS_NOTHING, KEEPS_STACKS, Settings
from kingsley.engine.search.slices import Slice, run_search
from kingsley.engine.search.space import Space, new_space
from kingsley.game.errors import InputError
from kingsley.game.language import figure, tr, translatable
from kingsley.game.rules import Game
from kingsley.game.variant import Variant
from kingsley.solving.bridge.encoding import Start, is_guided_by_deadlines, kind_of, new_board
from kingsley.solving.bridge.routing import Routes
from kingsley.solving.budget import Clock
from kingsley.solving.proving.passes import Beam, DepthFirst, FullSweep, Pass, Pooled, Pruning
from kingsley.solving.weights import weights_for
from kingsley.solving.weights.files import SOLVER

_MAX_LINE = 1 << 16
_SLICE = 20_000  # Nodes: a few hundredths of a second.
_SEAL = object()


@dataclass(frozen=True)
class PassReport:
    """How a pass ended on a position. Only running the pass makes one."""

    start: Start
    search: Pass
    outcome: int
    line: Array | None  # A winning line of search moves, if one was found and kept.
    is_whole: bool  # Whether it dropped no state, and filled no array.
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("only a pass that has run can report")


class Searcher:
    """Owns the memory for one variant. `nodes` counts on from whatever it was last set to."""

    def __init__(self, variant: Variant, memory: int, clock: Clock) -> None:
        self.variant, self.pruning, self._clock = variant, Pruning(), clock
        self.kind, self.board = kind_of(variant), new_board(variant)
        try:
            self.space = new_space(memory, variant.game.reserves, weights_for(variant, SOLVER))
            self.routes = Routes(variant, self.space.tree)
        except MemoryError:
            raise InputError(
                tr("cannot allocate {memory} MB for a search: lower --memory or --jobs", memory=figure(memory))
            ) from None
        self._line = np.zeros(_MAX_LINE, np.int64)
        self.nodes = self.most_nodes = 0
        self._last: PassReport | None = None

    def run_pass(self, search: Pass, start: Start, max_nodes: int, goes_on: bool = False) -> PassReport:
        """With `goes_on`, it takes over what the last pass left, if that was on the same start and is of use."""
        if start.variant != self.variant:
            raise ValueError(f"a searcher for {self.variant.title} was given {start.variant.title}")
        last, self._last = self._last, None
        keeps = _kept(last, search) if goes_on and last and last.start is start else KEEPS_NOTHING
        settings = _settings_for(search, keeps, self.pruning, self.variant.game)
        is_start, outcome, last_node = True, RUNNING, min(self.nodes + search.node_limit, max_nodes)
        while outcome == RUNNING:
            part = Slice(is_start, self.nodes, min(self.nodes + _SLICE, last_node), max_nodes)
            ending = run_search(self.kind, self.board, self.space, settings, start.deal, part, self._line)
            outcome, length, self.nodes, is_whole = ending
            self.note_use(self.nodes)
            is_start = False
            if outcome == RUNNING and self.limit_reached(last_node):
                outcome = GAVE_UP
        line = None if length == NO_LINE else self._line[:length].copy()
        self._last = PassReport(start, search, outcome, line, is_whole, _SEAL)
        return self._last

    def note_use(self, nodes: int) -> None:
        """Of the space, by one search."""
        self.most_nodes = max(self.most_nodes, nodes)

    def lent_to(self, freer: Variant) -> "Searcher":
        """A searcher for the same cards under fewer restrictions, in the same memory and with the same weights."""
        self._last = None  # Neither can go on from a pass of the other.
        other = copy(self)
        other.variant, other.board, other.nodes = freer, new_board(freer), 0
        return other

    def lent_space(self) -> Space:
        """For another search, after which no pass can go on from the last."""
        self._last = None
        return self.space

    def limit_reached(self, max_nodes: int) -> str | None:
        is_late = self._clock.has_run_out(translatable("Searching"))
        return "nodes" if self.nodes >= max_nodes else "time" if is_late else None


def _kept(last: PassReport, search: Pass) -> int:
    """Only an unfinished pass leaves its tables in good order."""
    if last.outcome != GAVE_UP or isinstance(search, FullSweep) or isinstance(last.search, FullSweep):
        return KEEPS_NOTHING
    return KEEPS_STACKS if isinstance(search, Beam) or isinstance(last.search, Beam) else KEEPS_LOSSES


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
            uses_deadlines=pruning.deadlines and is_guided_by_deadlines(game),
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
            defers_take_backs=not game.has_cells,
        )
    return settings._replace(is_pooled=isinstance(search, Pooled))
