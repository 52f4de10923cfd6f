"""A hint gives the next move and the next best. The solver answers if it knows every card, and otherwise the master."""

from collections.abc import Sequence
from dataclasses import replace

from kingsley.coaching.advice import advise, chance_of_move
from kingsley.coaching.chances import shown_chance
from kingsley.coaching.explanations import purpose_of
from kingsley.coaching.gestures import first_gesture
from kingsley.coaching.safe_plans import WinFinder, safe_plan
from kingsley.game.errors import require_flag, whole_number
from kingsley.game.language import tr, translatable
from kingsley.game.moves import FOUNDATION, Move, names_of
from kingsley.game.position import Position, position_after, table_of
from kingsley.game.symmetry import up_to_symmetry
from kingsley.game.unseen import guessed, size_warnings, with_certain_cards
from kingsley.game.validation import check_position
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, Budget
from kingsley.solving.engine import Decision, Engine, borrowed_engine
from kingsley.solving.results import DEFAULT_ALTERNATIVES, UNDECIDED, UNWINNABLE, WINNABLE, Alternative, Hint

_NOT_KNOWN = translatable("It is not known whether the game can still be won.")
_ONLY_MOVE_NODES = 100_000
_CHANCE_BY_VERDICT = {WINNABLE: 1.0, UNDECIDED: None}  # Any other is a proved loss.


def hint(
    position: Position,
    *,
    method: str = "auto",
    max_nodes: int = DEFAULT_MAX_NODES,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
    alternatives: int = DEFAULT_ALTERNATIVES,
    blind: bool = False,
) -> Hint:
    """Give the next move, the reason for it, and up to `alternatives` others. The other options are those of `solve`.

    With every card known the solver answers, and following its hints wins a winnable game. With unseen cards ("?")
    that can lie more than one way, the player `master` answers: the verdict is None, and the chances are estimates.
    With `blind`, the stock counts as unseen.
    """
    check_position(position)
    require_flag("blind", blind)
    with borrowed_engine(position.variant, Budget(method, max_nodes, time_limit, memory)) as engine:
        return hint_by(engine, position, alternatives, blind)


def hint_by(engine: Engine, position: Position, alternatives: int = DEFAULT_ALTERNATIVES, blind: bool = False) -> Hint:
    alternatives = whole_number("alternatives", alternatives, least=0)
    seen = position.hidden() if blind else position
    known = with_certain_cards(seen)
    if known.has_unseen_cards:
        answer = _masters_hint(engine, known, alternatives)
    else:
        answer = _solvers_hint(engine, known, alternatives)
    return replace(answer, position=seen, warnings=size_warnings(position))


def _masters_hint(engine: Engine, position: Position, alternatives: int) -> Hint:
    plan, reason = advise(engine.master, position)
    answer = _hint_of(plan, reason, None)
    if not plan:
        return answer
    other_moves = _other_moves(guessed(position), plan[0]) if alternatives else []
    chance = shown_chance(engine.master, position)
    others = [Alternative(str(move), chance_of_move(engine.master, position, move)) for move in other_moves]
    # No other move is shown as better, since the hint was chosen by a much longer search.
    capped = (other._replace(chance=min(chance, other.chance or 0)) for other in _best(others, alternatives))
    return replace(answer, chance=chance, alternatives=tuple(capped))


def _solvers_hint(engine: Engine, position: Position, alternatives: int) -> Hint:
    if position.is_won:
        return Hint(None, tr("The game is won: every card is on a foundation."), WINNABLE, chance=1.0)

    # An only move is not in doubt, and only the methods with the SAT model promise a verdict.
    legal = table_of(position).legal_moves()
    budget = engine.budget
    is_brief = len(legal) == 1 and budget.method in ("auto", "dfs") and budget.max_nodes > _ONLY_MOVE_NODES
    decision = engine.decide(position, replace(budget, max_nodes=_ONLY_MOVE_NODES) if is_brief else budget)

    if decision.moves is not None:
        return _winning_hint(engine, decision, decision.moves, alternatives)
    if decision.verdict == UNWINNABLE:
        return Hint(None, tr("The game can no longer be won."), decision.verdict, chance=0.0)
    if is_brief:
        return _hint_of(legal, f"{purpose_of(position, legal)} {tr(_NOT_KNOWN)}", UNDECIDED)
    plan, reason = advise(engine.master, position)
    if not plan and legal:
        plan = legal[:1]
        reason = tr("No move looks better than another.")
    return _hint_of(plan, f"{reason} {tr(_NOT_KNOWN)}", UNDECIDED)


def _winning_hint(engine: Engine, decision: Decision, win: Sequence[Move], alternatives: int) -> Hint:
    position = decision.position
    finder = WinFinder(engine, decision.seconds)
    has_choice = len(table_of(position).legal_moves()) > 1
    plan = safe_plan(engine, finder, position, win) if has_choice else win

    others: list[Alternative] = []
    for move in _other_moves(position, plan[0]):
        if sum(other.chance == 1 for other in others) >= alternatives:
            break
        verdict = finder.quick_verdict(position_after(position, [move]))
        others.append(Alternative(str(move), _CHANCE_BY_VERDICT.get(verdict, 0.0)))

    answer = _hint_of(plan, purpose_of(position, plan) + " " + tr("The game can still be won."), WINNABLE)
    return replace(answer, chance=1.0, alternatives=_best(others, alternatives))


def _hint_of(plan: Sequence[Move], reason: str, verdict: str | None) -> Hint:
    return Hint(str(plan[0]) if plan else None, reason, verdict, moves=names_of(first_gesture(plan)))


def _other_moves(position: Position, hinted: Move) -> list[Move]:
    """Return one of each set of moves that come to the same. Moves off a foundation only prepare others, so they go."""
    seen = {up_to_symmetry(position), up_to_symmetry(position_after(position, [hinted]))}
    moves = []
    for move in table_of(position).legal_moves():
        result = up_to_symmetry(position_after(position, [move]))
        if move.source.kind is not FOUNDATION and result not in seen:
            seen.add(result)
            moves.append(move)
    return moves


def _best(others: list[Alternative], how_many: int) -> tuple[Alternative, ...]:
    """Sort by chance. An undecided move comes between those that win and those that lose."""
    return tuple(sorted(others, key=lambda other: -(0.5 if other.chance is None else other.chance))[:how_many])
