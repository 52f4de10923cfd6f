"""This module chooses the solver's hint so that following hint after hint wins the game.

The first move of a winning line would not do, because the solver, asked again, may begin by undoing it. So a hint
heads for an irreversible move after which the solver finds a win afresh. After its first move the rest of that plan
is still on offer, and only a better or nearer plan can displace it. So hints do reach an irreversible move, and a game
has only this many of those.
"""

import math
import time
from collections.abc import Sequence
from dataclasses import replace

from kingsley.coaching.following import follow_wins
from kingsley.game.moves import Move
from kingsley.game.position import Position, position_after
from kingsley.solving.budget import Budget
from kingsley.solving.engine import Decision, Engine
from kingsley.solving.results import UNDECIDED

_QUICK_NODES = 10_000  # A move whose win is found this fast leaves a game that is easy to go on with.


class WinFinder:
    """It searches the positions that a hint might lead to, all on one budget. `efforts` run from quick to thorough."""

    def __init__(self, engine: Engine, seconds_spent: float) -> None:
        budget = engine.budget
        self._engine = engine
        self._nodes_left = budget.max_nodes
        self._deadline = time.monotonic() + (budget.time_limit or math.inf) - seconds_spent

        thorough = replace(budget, max_nodes=max(budget.max_nodes // 10, 1))
        self.efforts: list[Budget] = []
        if budget.uses_search:
            search_alone = replace(thorough, method="auto") if budget.method == "exact" else thorough
            self.efforts += [replace(search_alone, max_nodes=_QUICK_NODES), search_alone]
        if budget.uses_sat(engine.variant):
            self.efforts.append(thorough)

    def what_is_left_of(self, effort: Budget) -> Budget | None:
        """Cut an effort down to what is left of the budget. The SAT model spends only time."""
        uses_sat = effort.uses_sat(self._engine.variant)
        nodes = effort.max_nodes if uses_sat else min(effort.max_nodes, self._nodes_left)
        seconds = self._deadline - time.monotonic()
        if nodes <= 0 or seconds <= 0:
            return None
        return replace(effort, max_nodes=nodes, time_limit=seconds if effort.time_limit else None)

    def quick_verdict(self, position: Position) -> str:
        decision = self._decide(position, self.efforts[0])
        return decision.verdict if decision else UNDECIDED

    def find_win(self, position: Position, effort: Budget | None = None) -> Sequence[Move] | None:
        decision = self._decide(position, effort or self.efforts[-1])
        return decision.moves if decision else None

    def _decide(self, position: Position, effort: Budget) -> Decision | None:
        budget = self.what_is_left_of(effort)
        if budget is None:
            return None
        decision = self._engine.decide(position, budget)
        self._nodes_left -= decision.nodes
        return decision


def safe_plan(engine: Engine, finder: WinFinder, position: Position, win: Sequence[Move]) -> Sequence[Move]:
    """Return moves up to an irreversible one after which the solver wins afresh, or `win` if the budget finds none."""
    # Built piles can be shifted without end, and the nearest irreversible moves tangle them until the next is out of
    # reach. Without transfers, the way to such a move does not say how the foundations must lie after it.
    if not (engine.variant.game.has_cells and engine.variant.has_transfers):
        line = follow_wins(position, finder.find_win)
        if line and (plan := engine.shortest_way(position, line)):
            return plan

    for effort in finder.efforts:
        for plan in engine.ways_to_irreversible_moves(position, win):
            if not finder.what_is_left_of(effort):
                break
            if finder.find_win(position_after(position, plan), effort) is not None:
                return plan
    return win
