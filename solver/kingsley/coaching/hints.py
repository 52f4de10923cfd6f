"""The next move and the next best, for someone with a game in front of them."""

from collections.abc import Sequence
from dataclasses import replace

from kingsley.coaching.advice import advise
from kingsley.coaching.chances import chances
from kingsley.coaching.gestures import first_gesture
from kingsley.coaching.plans import WinFinder, safe_plan
from kingsley.coaching.purposes import purpose_of
from kingsley.game.arguments import whole_number
from kingsley.game.position import Position
from kingsley.game.symmetry import up_to_symmetry
from kingsley.game.table import Move
from kingsley.game.unseen import guessed, size_warnings, with_certain_cards
from kingsley.game.validation import check_position
from kingsley.game.variant import variant_of
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, Budget
from kingsley.solving.results import DEFAULT_ALTERNATIVES, UNDECIDED, UNWINNABLE, WINNABLE, Alternative, Hint
from kingsley.solving.solver import Solver, borrowed_solver
from kingsley.solving.strategies import Expert

_ADVICE = "This is advice, not proof"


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
    with borrowed_solver(Budget(method, max_nodes, time_limit, memory)) as solver:
        return hint_by(solver, position, alternatives)


def hint_by(solver: Solver, position: Position, alternatives: int = DEFAULT_ALTERNATIVES) -> Hint:
    check_position(position)
    solver.budget.require_method_for(variant_of(position))
    count, known = whole_number("alternatives", alternatives, least=0), with_certain_cards(position)
    answer = _advice(known, count) if known.has_unseen_cards else _solvers_hint(solver, known, count)
    return replace(answer, position=position, warnings=size_warnings(position))


def _advice(position: Position, count: int) -> Hint:
    expert = Expert(variant_of(position))
    plan, why = advise(expert, position)
    answer = _hint_of(plan, f"{why} {_ADVICE}: some cards are unseen.", None)
    if not plan:
        return answer
    others = _other_moves(guessed(position), plan[0]) if count else []
    chance, *theirs = chances(expert, position, [plan[0], *others])
    return replace(answer, chance=chance, alternatives=_best(list(map(Alternative, others, theirs)), count))


def _solvers_hint(solver: Solver, position: Position, count: int) -> Hint:
    if position.is_won:
        return Hint(None, "The game is won: every card is on a foundation.", WINNABLE, chance=1.0)
    solution = solver.decide(position)
    if solution.verdict == UNWINNABLE:
        return Hint(None, f"The game can no longer be won. {solution.reason}", solution.verdict, chance=0.0)
    if solution.moves is None:
        plan, why = advise(Expert(variant_of(position)), position)
        if not plan and (legal := position.legal_moves()):
            plan, why = legal[:1], "No move looks better than another."
        return _hint_of(plan, f"{why} {_ADVICE}. {solution.reason}", UNDECIDED)
    finder = WinFinder(solver, variant_of(position), solution.seconds)
    plan = safe_plan(solver, finder, position, solution.moves)
    others: list[Alternative] = []
    for move in _other_moves(position, plan[0]):
        if sum(other.chance == 1 for other in others) < count:
            outlook = finder.decide(position.play(move), finder.looks[0])
            verdict = outlook.verdict if outlook else UNDECIDED
            others.append(Alternative(move, None if verdict == UNDECIDED else float(verdict == WINNABLE)))
    answer = _hint_of(plan, f"{purpose_of(position, plan)} The game can still be won.", WINNABLE)
    return replace(answer, chance=1.0, alternatives=_best(others, count))


def _hint_of(plan: Sequence[Move], reason: str, verdict: str | None) -> Hint:
    return Hint(plan[0] if plan else None, reason, verdict, moves=first_gesture(plan))


def _other_moves(position: Position, hinted: Move) -> list[Move]:
    """One of each set of moves that come to the same. A move off a foundation only ever prepares another."""
    moves = {up_to_symmetry(position.play(hinted)): hinted}
    for move in position.legal_moves():
        if move[0] != "f":
            moves.setdefault(up_to_symmetry(position.play(move)), move)
    return [move for after, move in moves.items() if move != hinted and after != up_to_symmetry(position)]


def _best(others: list[Alternative], count: int) -> tuple[Alternative, ...]:
    """An undecided move comes between those that win and those that lose."""
    return tuple(sorted(others, key=lambda other: -(0.5 if other.chance is None else other.chance))[:count])
