"""Choosing among the moves that keep a win, so that hints which are asked for afresh lead to it."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace

from kingsley.coaching.following import follow
from kingsley.game.moves import Move
from kingsley.game.position import Position, position_after
from kingsley.solving.budget import Budget
from kingsley.solving.engine import Decision, Engine

_QUICK_LOOK = 10_000  # Nodes. A move whose win is found this fast leaves a game that is easy to go on with.


class WinFinder:
    """Searches the positions that a hint might lead to, all on one budget. `looks` run from quick to thorough."""

    def __init__(self, engine: Engine, seconds_spent: float) -> None:
        budget = engine.budget
        self._engine, self._nodes_left = engine, budget.max_nodes
        self._deadline = time.monotonic() + (budget.time_limit or math.inf) - seconds_spent
        long_look = replace(budget, max_nodes=max(budget.max_nodes // 10, 1))
        by_engine = replace(long_look, method="auto") if budget.method == "exact" else long_look
        self.looks = [replace(by_engine, max_nodes=_QUICK_LOOK), by_engine] if budget.uses_engine else []
        self.looks += [long_look] if budget.uses_sat(engine.variant) else []

    def afford(self, look: Budget) -> Budget | None:
        """As much of a look as is left. The SAT model spends time only."""
        nodes = look.max_nodes if look.uses_sat(self._engine.variant) else min(look.max_nodes, self._nodes_left)
        seconds = self._deadline - time.monotonic()
        if nodes <= 0 or seconds <= 0:
            return None
        return replace(look, max_nodes=nodes, time_limit=look.time_limit and seconds)

    def decide(self, position: Position, look: Budget) -> Decision | None:
        if not (budget := self.afford(look)):
            return None
        outlook = self._engine.decide(position, budget)
        self._nodes_left -= outlook.nodes
        return outlook

    def find_win(self, position: Position, look: Budget | None = None) -> Sequence[Move] | None:
        outlook = self.decide(position, look or self.looks[-1])
        return outlook.moves if outlook else None


def safe_plan(engine: Engine, finder: WinFinder, position: Position, win: Sequence[Move]) -> Sequence[Move]:
    """Moves up to a commitment after which the solver finds a win afresh.

    A winning line alone would not do: asked again, the solver may begin by undoing its last move. But a plan's
    first move leaves the rest of that plan on offer, and only a better or nearer plan can displace it. So hints
    reach a commitment, and a game has only so many of those.
    """
    # Built piles can be shifted without end. There the nearest commitments tangle them, until the next is out of reach.
    # And without transfers, the way to a commitment does not say how the foundations must lie after it.
    follows = not (engine.variant.game.has_cells and engine.variant.has_transfers)
    line = follow(position, finder.find_win) if follows else None
    if line and (plan := engine.shortest_way(position, line)):
        return plan
    for look in finder.looks:
        for plan in engine.ways_to_commitments(position, win):
            if not finder.afford(look):
                break
            if finder.find_win(position_after(position, plan), look) is not None:
                return plan
    return win
