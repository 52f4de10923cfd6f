"""The next move and the next best, for someone with a game in front of them."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from kingsley.coaching.advice import advise, chances
from kingsley.coaching.explanations import purpose_of
from kingsley.coaching.gestures import first_gesture
from kingsley.coaching.plans import WinFinder, safe_plan
from kingsley.game.errors import whole_number
from kingsley.game.moves import FOUNDATION, Move, names_of
from kingsley.game.position import Position, position_after, table_of
from kingsley.game.symmetry import up_to_symmetry
from kingsley.game.unseen import guessed, size_warnings, with_certain_cards
from kingsley.game.validation import check_position
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, Budget
from kingsley.solving.engine import Engine, borrowed_engine
from kingsley.solving.results import DEFAULT_ALTERNATIVES, UNDECIDED, UNWINNABLE, WINNABLE, Alternative, Hint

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
    check_position(position)
    with borrowed_engine(position.variant, Budget(method, max_nodes, time_limit, memory)) as engine:
        return hint_by(engine, position, alternatives)


def hint_by(engine: Engine, position: Position, alternatives: int = DEFAULT_ALTERNATIVES) -> Hint:
    count, known = whole_number("alternatives", alternatives, least=0), with_certain_cards(position)
    answer = (_advice if known.has_unseen_cards else _solvers_hint)(engine, known, count)
    return replace(answer, position=position, warnings=size_warnings(position))


def _advice(engine: Engine, position: Position, count: int) -> Hint:
    plan, why = advise(engine.expert, position)
    answer = _hint_of(plan, f"{why} {_ADVICE}: some cards are unseen.", None)
    if not plan:
        return answer
    others = _other_moves(guessed(position), plan[0]) if count else []
    chance, *theirs = chances(engine.expert, position, [plan[0], *others])
    return replace(answer, chance=chance, alternatives=_best(list(map(Alternative, names_of(others), theirs)), count))


def _solvers_hint(engine: Engine, position: Position, count: int) -> Hint:
    if position.is_won:
        return Hint(None, "The game is won: every card is on a foundation.", WINNABLE, chance=1.0)
    solution = engine.decide(position)
    if solution.verdict == UNWINNABLE:
        return Hint(None, f"The game can no longer be won. {solution.answer.reason}", solution.verdict, chance=0.0)
    if solution.moves is None:
        plan, why = advise(engine.expert, position)
        if not plan and (legal := table_of(position).legal_moves()):
            plan, why = legal[:1], "No move looks better than another."
        return _hint_of(plan, f"{why} {_ADVICE}. {solution.answer.reason}", UNDECIDED)
    finder = WinFinder(engine, solution.seconds)
    plan = safe_plan(engine, finder, position, solution.moves)
    others: list[Alternative] = []
    for move in _other_moves(position, plan[0]):
        if sum(other.chance == 1 for other in others) < count:
            outlook = finder.decide(position_after(position, [move]), finder.looks[0])
            verdict = outlook.verdict if outlook else UNDECIDED
            others.append(Alternative(str(move), None if verdict == UNDECIDED else float(verdict == WINNABLE)))
    answer = _hint_of(plan, f"{purpose_of(position, plan)} The game can still be won.", WINNABLE)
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
