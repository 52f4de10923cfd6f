"""The next move, for someone with a game in front of them."""

import math
import time
from collections.abc import Sequence

import numpy as np

from kingsley.coaching.advice import advise
from kingsley.coaching.commitments import lines_to_commitments
from kingsley.coaching.following import follow
from kingsley.coaching.purposes import purpose_of
from kingsley.engine.routing.router import SHORTEST
from kingsley.game.position import Position
from kingsley.game.table import Move, Table
from kingsley.game.validation import check_position
from kingsley.game.variant import variant_of
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, Budget
from kingsley.solving.results import UNDECIDED, UNWINNABLE, WINNABLE, Hint
from kingsley.solving.solver import Solver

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
    solver = Solver(Budget(method, max_nodes, time_limit, memory))
    check_position(position)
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
    finder = _WinFinder(solver, max_nodes, (time_limit or math.inf) - solution.seconds)
    plan = _safe_plan(solver, finder, position, solution.moves)
    return Hint(plan[0], f"{purpose_of(position, plan)} The game can still be won.", WINNABLE)


class _WinFinder:
    """Searches the positions that a hint might lead to, all on one budget."""

    def __init__(self, solver: Solver, max_nodes: int, seconds: float) -> None:
        self.long_look = max(max_nodes // 10, 1)
        self._solver, self._nodes_left, self._deadline = solver, max_nodes, time.monotonic() + seconds

    @property
    def is_spent(self) -> bool:
        return self._nodes_left <= 0 or time.monotonic() > self._deadline

    def find_win(self, position: Position, nodes: int | None = None) -> Sequence[Move] | None:
        if self.is_spent:
            return None
        outlook = self._solver.decide(position, min(nodes or self.long_look, self._nodes_left))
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
    line = follow(position, finder.find_win) if searcher.variant.game.builds_on_tableau else None
    if line and (plan := searcher.expander.expand(Table(position), np.array(line), SHORTEST)):
        return plan
    for nodes in (_QUICK_LOOK, finder.long_look):
        for way in lines_to_commitments(searcher, position, win):
            if finder.is_spent:
                return win
            table = Table(position)
            plan = searcher.expander.expand(table, way, SHORTEST)
            if plan and finder.find_win(table.position, nodes) is not None:
                return plan
    return win
