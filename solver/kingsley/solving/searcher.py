"""Runs the engine's searches on one game, in slices short enough to heed the clock and Ctrl-C."""

import math
import threading
import time
from typing import NamedTuple

import numpy as np

from kingsley.engine.blame import set_prices
from kingsley.engine.dfs import dfs
from kingsley.engine.jit import Array
from kingsley.engine.kinds.deadlines import row_length
from kingsley.engine.search import EXHAUSTED, GAVE_UP, OUT_OF_MEMORY, RUNNING, WON, Deal, best_line
from kingsley.engine.space import new_space
from kingsley.engine.state import UNSCORED
from kingsley.engine.sweep import sweep
from kingsley.game.position import Position
from kingsley.game.rules import Game, Rules
from kingsley.solving.budget import Budget, Stopped
from kingsley.solving.encoding import encode, is_guided_by_deadlines, kind_of, new_board
from kingsley.solving.schedule import Pass, passes
from kingsley.solving.weights import weights_for

_MAX_LINE = 1 << 16
_SLICE = 20_000  # Nodes: a few hundredths of a second.
_VISITS_FOR_EXITS = 1000  # With fewer, exits cost more time than they save.
_PATIENCE = 8  # Give up after this many searches in a row have run out of memory.


class Finding(NamedTuple):
    """How a search ended: with a winning line of search moves, with a proof, or with neither."""

    line: Array | None = None
    is_lost: bool = False
    limit: str | None = None  # "nodes", "time" or "memory".


class Searcher:
    """Owns the tables for one game and rule set. `nodes` and the time limit count from the last `start_clock`."""

    def __init__(self, game: Game, rules: Rules, budget: Budget, stop: threading.Event | None = None) -> None:
        self.game, self.rules, self.budget, self._stop = game, rules, budget, stop
        self.kind, self.board = kind_of(game), new_board(game, rules)
        self.space = new_space(budget.memory, row_length(game.reserves))
        self.weights = weights_for(game, rules, sees_stock=True)
        # Tests turn the bounds off, or up.
        self.uses_deadlines = self.uses_pools = True
        self.visits_for_exits = _VISITS_FOR_EXITS
        self._line = np.zeros(_MAX_LINE, np.int64)
        self._is_guided = is_guided_by_deadlines(game)
        self.space.work.sees_stock = True
        # Built piles can take back card after card, and depth-first search would never return from that.
        self.space.work.defers_take_backs = game.builds_on_tableau
        self.start_clock()

    @property
    def nodes(self) -> int:
        return int(self.space.work.nodes_spent)

    def start_clock(self) -> None:
        self.space.work.nodes_spent = 0
        self._deadline = time.monotonic() + (self.budget.time_limit or math.inf)

    def search(self, position: Position, max_nodes: int) -> Finding:
        """Run the method's passes until one settles the position, or `nodes` reaches `max_nodes`."""
        deal, times_full, after_beam, beams_can_win = encode(position), 0, False, True
        for each in passes(self.budget.method, self.game, self.rules, position):
            if each.is_beam and not beams_can_win:
                continue
            outcome = self.run(each, deal, max_nodes, keeps_stacks=after_beam and each.is_beam)
            after_beam = each.is_beam and outcome == GAVE_UP
            if outcome == EXHAUSTED and each.can_prove:
                return Finding(is_lost=True)
            if outcome == EXHAUSTED:  # Every beam tries the same moves, and this one dropped no state.
                beams_can_win = False
            if outcome == WON and (line := self.winning_line()) is not None:
                return Finding(line=line)
            if limit := self.limit_reached(max_nodes):
                return Finding(limit=limit)
            times_full = times_full + 1 if outcome == OUT_OF_MEMORY else 0
            if times_full == _PATIENCE:
                break
        return Finding(limit="memory")

    def run(self, each: Pass, deal: Deal, max_nodes: int, keeps_stacks: bool = False) -> int:
        """One pass. Returns an outcome of engine/search.py. With `keeps_stacks` it reuses the last one's bounds."""
        space, work = self.space, self.space.work
        work.style, work.width, work.expansions = each.style, each.width, each.expansions
        work.uses_deadlines = self.uses_deadlines and (self._is_guided or each.width == UNSCORED or each.is_depth_first)
        work.visits_for_exits, work.keeps_stacks, work.max_nodes = self.visits_for_exits, keeps_stacks, max_nodes
        work.is_depth_first, work.uses_pools = each.is_depth_first, self.uses_pools
        if each.width != UNSCORED:
            set_prices(work, space.stacks, each.restart)
        kernel, is_new = dfs if each.is_depth_first else sweep, True
        spent = self.nodes
        last_node = min(spent + each.node_limit, max_nodes)
        while True:
            outcome = kernel(self.kind, self.board, space, self.weights, deal, is_new, min(spent + _SLICE, last_node))
            if outcome != RUNNING:
                return outcome
            spent, is_new = self.nodes, False
            if self.limit_reached(last_node):
                return GAVE_UP

    def winning_line(self) -> Array | None:
        length = best_line(self.space, self._line)
        return None if length < 0 else self._line[:length].copy()

    def limit_reached(self, max_nodes: int) -> str | None:
        if self._stop and self._stop.is_set():
            raise Stopped
        if self.nodes >= max_nodes:
            return "nodes"
        return "time" if time.monotonic() > self._deadline else None
