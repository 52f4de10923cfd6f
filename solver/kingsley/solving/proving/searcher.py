"""A Searcher runs passes on one variant, in slices that are short enough to heed the clock and Ctrl-C."""

from collections.abc import Callable
from copy import copy
from dataclasses import InitVar, dataclass
from functools import lru_cache

import numpy as np

from kingsley.game.errors import InputError
from kingsley.game.language import figure, tr, translatable
from kingsley.game.rules import Game
from kingsley.game.variant import Variant
from kingsley.kernels.core.jit import Array
from kingsley.kernels.core.moves import ALL_NEEDED, EVERY, PROMISING
from kingsley.kernels.core.trail import NO_LINE
from kingsley.kernels.search.depth_first import DepthFirstSettings, search_depth_first
from kingsley.kernels.search.memory import SearchMemory, new_search_memory
from kingsley.kernels.search.pooled import PooledSettings, search_pooled
from kingsley.kernels.search.slices import (
    GAVE_UP,
    KEEPS_LOSSES,
    KEEPS_NOTHING,
    KEEPS_STACKS,
    ONLY_POOLED,
    RUNNING,
    Slice,
    SliceResult,
)
from kingsley.kernels.search.sweep import BeamSettings, search_beam
from kingsley.solving.bridge.compiling import prepare_kernel
from kingsley.solving.bridge.encoding import Start, new_board
from kingsley.solving.bridge.routing import Routes
from kingsley.solving.bridge.shapes import is_guided_by_deadlines, kind_of
from kingsley.solving.budget import Clock
from kingsley.solving.proving.passes import Beam, DepthFirst, Pass, Pruning
from kingsley.solving.weights import weights_for
from kingsley.solving.weights.files import SOLVER

SLICE_NODES = 20_000  # This many take a few hundredths of a second.
_MAX_LINE = 1 << 16
_PREVIEWS = 24
_SEAL = object()


@dataclass(frozen=True)
class PassReport:
    """It says how a pass ended on a position. Only running the pass makes one."""

    start: Start
    search: Pass
    outcome: int
    line: Array | None  # This is a winning search line, if one was found and kept.
    is_whole: bool  # The pass dropped no state, and filled no array.
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("only a pass that has run can report")


class Searcher:
    """It owns the memory for one variant. `nodes` counts on from whatever it was last set to."""

    def __init__(self, variant: Variant, megabytes: int, clock: Clock) -> None:
        self.variant = variant
        self.kind = kind_of(variant)
        self.board = new_board(variant)
        self.pruning = Pruning()
        try:
            self.memory = new_search_memory(megabytes, variant.game.reserves, weights_for(variant, SOLVER))
            self.routes = Routes(variant, self.memory.tree)
        except MemoryError:
            raise InputError(
                tr("cannot allocate {memory} MB for a search: lower --memory or --jobs", memory=figure(megabytes))
            ) from None
        self.nodes = 0
        self.largest_search = 0  # In nodes. It tells how much of the memory has been touched.
        self._clock = clock
        self._line = np.zeros(_MAX_LINE, np.int64)
        self._last_report: PassReport | None = None
        self._prepared: set[type] = set()

    def run_pass(self, search: Pass, start: Start, max_nodes: int, goes_on: bool = False) -> PassReport:
        """Run a pass until it ends, reaches its own limit, or brings `nodes` to `max_nodes`.

        If it `goes_on` from a pass with the same start, it takes over whatever that has left that is of use.
        """
        if start.variant != self.variant:
            raise ValueError(f"a searcher for {self.variant.title} was given {start.variant.title}")
        if type(search) not in self._prepared:
            self.prepare_for(search, start)
        last = self._last_report
        self._last_report = None  # If this pass is interrupted, no other may go on from it.
        keeps = _what_to_keep(last, search) if goes_on and last and last.start is start else KEEPS_NOTHING

        kernel, settings = _kernel_for(search, self.pruning, self.variant.game)
        last_node = min(self.nodes + search.node_limit, max_nodes)
        is_first = True
        outcome = RUNNING
        while outcome == RUNNING:
            part = Slice(is_first, keeps, self.nodes, min(self.nodes + SLICE_NODES, last_node), max_nodes)
            result = kernel(self.kind, self.board, self.memory, settings, start.encoded, part, self._line)
            outcome, length, self.nodes, is_whole = result
            self.largest_search = max(self.largest_search, self.nodes)
            is_first = False
            if outcome == RUNNING and self.limit_reached(last_node):
                outcome = GAVE_UP

        line = None if length == NO_LINE else self._line[:length].copy()
        self._last_report = PassReport(start, search, outcome, line, is_whole, _SEAL)
        return self._last_report

    def prepare_for(self, search: Pass, start: Start) -> None:
        """Compile the kernel for this kind of pass. The clock does not count that time."""
        began = self._clock.seconds
        kernel, settings = _kernel_for(search, self.pruning, self.variant.game)
        any_slice = Slice(True, KEEPS_NOTHING, 0, 0, 0)
        arguments = self.kind, self.board, self.memory, settings, start.encoded, any_slice, self._line
        prepare_kernel(kernel, self.variant.game, *arguments)
        self._prepared.add(type(search))
        self._clock.leave_out(self._clock.seconds - began)

    def with_rules_of(self, variant: Variant) -> "Searcher":
        """Return a searcher for the same game under other restrictions, with this one's memory and weights."""
        self._last_report = None  # Neither can go on from a pass of the other.
        other = copy(self)
        other.variant = variant
        other.board = new_board(variant)
        other.nodes = 0
        return other

    def lend_memory(self) -> SearchMemory:
        """Return the memory for some other search, after which no pass can go on from the last."""
        self._last_report = None
        return self.memory

    def limit_reached(self, max_nodes: int) -> str | None:
        """Return "nodes" or "time" if the search has to end for lack of that."""
        is_late = self._clock.has_run_out(translatable("Searching"))
        if self.nodes >= max_nodes:
            return "nodes"
        return "time" if is_late else None


def _what_to_keep(last: PassReport, search: Pass) -> int:
    if last.outcome == ONLY_POOLED:  # The search for real cells has used the table.
        return KEEPS_STACKS
    if last.outcome != GAVE_UP:  # Otherwise only an unfinished pass leaves its tables in good order.
        return KEEPS_NOTHING
    if isinstance(search, Beam):  # A beam's table holds one layer, and no losses.
        return KEEPS_STACKS
    if isinstance(last.search, Beam):  # Its deadlines say nothing about the earlier times at which others may arrive.
        return KEEPS_NOTHING
    return KEEPS_LOSSES


@lru_cache(maxsize=1024)
def _kernel_for(search: Pass, pruning: Pruning, game: Game) -> tuple[Callable[..., SliceResult], object]:
    """Return the entry that runs a pass, and the settings that it takes."""
    if isinstance(search, Beam):
        return search_beam, BeamSettings(
            selection=PROMISING,
            width=search.width,
            expansions=search.expansions,
            uses_deadlines=pruning.deadlines and is_guided_by_deadlines(game),
            safe_score=search.safe_score,
            restart=search.restart,
        )
    if isinstance(search, DepthFirst):
        return search_depth_first, DepthFirstSettings(
            selection=ALL_NEEDED if pruning.needless_parking else EVERY,
            previews=_PREVIEWS,
            safe_score=search.safe_score,
            restart=search.restart,
            # Built piles can take back card after card, and the search would never return from that.
            defers_take_backs=not game.has_cells,
            uses_deadlines=pruning.deadlines,
            asks_pooled_game=pruning.pooled_game and search.asks_pooled_game,
            visits_for_exits=pruning.visits_for_exits,
        )
    return search_pooled, PooledSettings(pruning.visits_for_exits, search.restart)
