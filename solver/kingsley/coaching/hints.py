"""The next move, for someone with a game in front of them."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kingsley.coaching.advice import advise
from kingsley.coaching.commitments import lines_to_commitments
from kingsley.coaching.following import follow
from kingsley.coaching.purposes import purpose_of
from kingsley.engine.routing.router import SHORTEST
from kingsley.game.options import NO_TRANSFER
from kingsley.game.position import Position
from kingsley.game.table import Move, Table
from kingsley.game.validation import check_position
from kingsley.game.variant import Variant, variant_of
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, Budget
from kingsley.solving.results import UNDECIDED, UNWINNABLE, WINNABLE, Hint
from kingsley.solving.solver import Solver, borrowed_solver

_QUICK_LOOK = 10_000  # Nodes. A move whose win is found this fast leaves a game that is easy to go on with.
_ADVICE = "This is advice, not proof"


def hint(
    position: Position,
    *,
    method: str = "auto",
    max_nodes: int = DEFAULT_MAX_NODES,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
) -> Hint:
    """The next move and the reason for it. The options are those of `solve`.

    With every card known the solver answers, and following its hints wins a winnable game. With unseen cards ("?")
    the expert player answers, and the verdict is None.
    """
    with borrowed_solver(Budget(method, max_nodes, time_limit, memory)) as solver:
        return hint_by(solver, position)


def hint_by(solver: Solver, position: Position) -> Hint:
    return replace(_next_move(solver, position), position=position)


def _next_move(solver: Solver, position: Position) -> Hint:
    check_position(position)
    solver.budget.require_method_for(variant_of(position))
    if position.has_unseen_cards:
        move, why = advise(position)
        return Hint(move, f"{why} {_ADVICE}: some cards are unseen.", None)
    if position.is_won:
        return Hint(None, "The game is won: every card is on a foundation.", WINNABLE)
    solution = solver.decide(position)
    if solution.verdict == UNWINNABLE:
        return Hint(None, f"The game can no longer be won. {solution.reason}", solution.verdict)
    if solution.moves is None:
        move, why = advise(position)
        if move is None and (legal := Table(position).legal_moves()):
            move, why = legal[0], "No move looks better than another."
        return Hint(move, f"{why} {_ADVICE}. {solution.reason}", UNDECIDED)
    finder = _WinFinder(solver, variant_of(position), solution.seconds)
    plan = _safe_plan(solver, finder, position, solution.moves)
    return Hint(plan[0], f"{purpose_of(position, plan)} The game can still be won.", WINNABLE)


class _WinFinder:
    """Searches the positions that a hint might lead to, all on one budget. `looks` run from quick to thorough."""

    def __init__(self, solver: Solver, variant: Variant, seconds_spent: float) -> None:
        budget = solver.budget
        self._solver, self._variant, self._nodes_left = solver, variant, budget.max_nodes
        self._deadline = time.monotonic() + (budget.time_limit or math.inf) - seconds_spent
        long_look = replace(budget, max_nodes=max(budget.max_nodes // 10, 1))
        by_engine = replace(long_look, method="auto") if budget.method == "exact" else long_look
        self.looks = [replace(by_engine, max_nodes=_QUICK_LOOK), by_engine] if budget.uses_engine else []
        self.looks += [long_look] if budget.uses_sat(variant) else []

    def afford(self, look: Budget) -> Budget | None:
        """As much of a look as is left. The SAT model spends time only."""
        nodes = look.max_nodes if look.uses_sat(self._variant) else min(look.max_nodes, self._nodes_left)
        seconds = self._deadline - time.monotonic()
        if nodes <= 0 or seconds <= 0:
            return None
        return replace(look, max_nodes=nodes, time_limit=look.time_limit and seconds)

    def find_win(self, position: Position, look: Budget | None = None) -> Sequence[Move] | None:
        if not (budget := self.afford(look or self.looks[-1])):
            return None
        outlook = self._solver.decide(position, budget)
        self._nodes_left -= outlook.nodes
        return outlook.moves


def _safe_plan(solver: Solver, finder: _WinFinder, position: Position, win: Sequence[Move]) -> Sequence[Move]:
    """Moves up to a commitment after which the solver finds a win afresh.

    A winning line alone would not do: asked again, the solver may begin by undoing its last move. But a plan's
    first move leaves the rest of that plan on offer, and only a better or nearer plan can displace it. So hints
    reach a commitment, and a game has only so many of those.
    """
    searcher = solver.searcher_for(variant_of(position))
    # Built piles can be shifted without end. There the nearest commitments tangle them, until the next is out of reach.
    # And without transfers, the way to a commitment does not say how the foundations must lie after it.
    follows = searcher.variant.game.builds_on_tableau or NO_TRANSFER in searcher.variant.restrictions
    line = follow(position, finder.find_win) if follows else None
    if line and (plan := searcher.expander.expand(Table(position), np.array(line), SHORTEST)):
        return plan
    for look in finder.looks:
        for way in lines_to_commitments(searcher, position, win):
            if not finder.afford(look):
                break
            table = Table(position)
            plan = searcher.expander.expand(table, way, SHORTEST)
            if plan and finder.find_win(table.position, look) is not None:
                return plan
    return win
