"""The next move and the next best, for someone with a game in front of them."""

import math
import time
from collections.abc import Hashable, Sequence
from dataclasses import replace

from kingsley.coaching.advice import advise, chances
from kingsley.coaching.explanations import purpose_of
from kingsley.coaching.following import follow
from kingsley.coaching.gestures import first_gesture
from kingsley.game.errors import whole_number
from kingsley.game.language import tr, translatable
from kingsley.game.moves import FOUNDATION, Move, names_of
from kingsley.game.position import Position, position_after, table_of
from kingsley.game.symmetry import up_to_symmetry
from kingsley.game.unseen import guessed, size_warnings, with_certain_cards
from kingsley.game.validation import check_position
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, Budget
from kingsley.solving.engine import Decision, Engine, borrowed_engine
from kingsley.solving.results import DEFAULT_ALTERNATIVES, UNDECIDED, UNWINNABLE, WINNABLE, Alternative, Hint

_NOT_SEARCHED = translatable(
    "With only one move to make, the search was brief, and did not decide whether the game can be won."
)
_BRIEF_SEARCH = 100_000  # Nodes, where there is only one move.
_QUICK_LOOK = 10_000  # Nodes. A move whose win is found this fast leaves a game that is easy to go on with.


def hint(
    position: Position,
    *,
    method: str = "auto",
    max_nodes: int = DEFAULT_MAX_NODES,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
    alternatives: int = DEFAULT_ALTERNATIVES,
) -> Hint:
    """The next move, the reason for it, and up to `alternatives` others. The other options are those of `solve`.

    With every card known the solver answers, and following its hints wins a winnable game. With unseen cards ("?")
    that can lie more than one way, the expert player answers: the verdict is None, and the chances are estimates.
    """
    check_position(position)
    with borrowed_engine(position.variant, Budget(method, max_nodes, time_limit, memory)) as engine:
        return hint_by(engine, position, alternatives)


def hint_by(engine: Engine, position: Position, alternatives: int = DEFAULT_ALTERNATIVES) -> Hint:
    count, known = whole_number("alternatives", alternatives, least=0), with_certain_cards(position)
    answer = (_advice if known.has_unseen_cards else _solvers_hint)(engine, known, count)
    return replace(answer, position=position, warnings=size_warnings(position))


def _advice(engine: Engine, position: Position, count: int) -> Hint:
    plan, why = advise(engine.expert, position)
    answer = _hint_of(plan, why + " " + tr("This is advice, not proof: some cards are unseen."), None)
    if not plan:
        return answer
    others = _other_moves(guessed(position), plan[0]) if count else []
    chance, *theirs = chances(engine.expert, position, [plan[0], *others])
    return replace(answer, chance=chance, alternatives=_best(list(map(Alternative, names_of(others), theirs)), count))


def _solvers_hint(engine: Engine, position: Position, count: int) -> Hint:
    if position.is_won:
        return Hint(None, tr("The game is won: every card is on a foundation."), WINNABLE, chance=1.0)
    legal, budget = table_of(position).legal_moves(), engine.budget
    # The move is not in doubt, and only the methods with the SAT model promise a verdict.
    is_brief = len(legal) == 1 and budget.method in ("auto", "dfs") and budget.max_nodes > _BRIEF_SEARCH
    solution = engine.decide(position, replace(budget, max_nodes=_BRIEF_SEARCH) if is_brief else budget)
    if solution.verdict == UNWINNABLE:
        reason = tr("The game can no longer be won. {proof}", proof=solution.answer.reason)
        return Hint(None, reason, solution.verdict, chance=0.0)
    if solution.moves is None and is_brief:
        return _hint_of(legal, f"{purpose_of(position, legal)} {tr(_NOT_SEARCHED)}", UNDECIDED)
    if solution.moves is None:
        plan, why = advise(engine.expert, position)
        if not plan and legal:
            plan, why = legal[:1], tr("No move looks better than another.")
        return _hint_of(plan, " ".join([why, tr("This is advice, not proof."), solution.answer.reason]), UNDECIDED)
    finder = _WinFinder(engine, solution.seconds)
    plan = solution.moves if len(legal) == 1 else _safe_plan(engine, finder, position, solution.moves)
    others: list[Alternative] = []
    for move in _other_moves(position, plan[0]):
        if sum(other.chance == 1 for other in others) < count:
            outlook = finder.decide(position_after(position, [move]), finder.looks[0])
            verdict = outlook.verdict if outlook else UNDECIDED
            others.append(Alternative(str(move), None if verdict == UNDECIDED else float(verdict == WINNABLE)))
    answer = _hint_of(plan, purpose_of(position, plan) + " " + tr("The game can still be won."), WINNABLE)
    return replace(answer, chance=1.0, alternatives=_best(others, count))


def _hint_of(plan: Sequence[Move], reason: str, verdict: str | None) -> Hint:
    return Hint(str(plan[0]) if plan else None, reason, verdict, moves=names_of(first_gesture(plan)))


def _other_moves(position: Position, hinted: Move) -> list[Move]:
    """One of each set of moves that come to the same. A move off a foundation only ever prepares another."""
    moves: dict[Hashable, Move] = {}
    for move in (hinted, *(move for move in table_of(position).legal_moves() if move.source.kind is not FOUNDATION)):
        moves.setdefault(up_to_symmetry(position_after(position, [move])), move)
    return [move for after, move in moves.items() if move != hinted and after != up_to_symmetry(position)]


def _best(others: list[Alternative], count: int) -> tuple[Alternative, ...]:
    """An undecided move comes between those that win and those that lose."""
    return tuple(sorted(others, key=lambda other: -(0.5 if other.chance is None else other.chance))[:count])


class _WinFinder:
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


def _safe_plan(engine: Engine, finder: _WinFinder, position: Position, win: Sequence[Move]) -> Sequence[Move]:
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
