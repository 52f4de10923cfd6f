"""Where a played game was lost, and where its chances fell."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from kingsley.checking.explaining import explain_loss
from kingsley.coaching.explanations import mistake_in_words
from kingsley.coaching.foresight import foresight
from kingsley.coaching.turning_points import Course, TurningPoint
from kingsley.game.cards import UNSEEN
from kingsley.game.errors import InputError
from kingsley.game.explanation import Explanation
from kingsley.game.language import tr
from kingsley.game.moves import Move, names_of
from kingsley.game.position import Position, positions_along
from kingsley.game.symmetry import can_be_taken_back
from kingsley.game.unseen import with_certain_cards
from kingsley.game.validation import check_position
from kingsley.game.verification import checked_moves
from kingsley.game.words import moves_phrase
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, Budget
from kingsley.solving.engine import Decision, Engine, borrowed_engine
from kingsley.solving.results import UNDECIDED, UNWINNABLE, WINNABLE


@dataclass(frozen=True)
class Review:
    verdict: str  # Of the start.
    outcome: str  # "won", "still-winnable", "lost-from-start", "lost" or "undecided".
    reason: str
    winnable_until: int | None = None  # The most moves after which a win was found.
    lost_after: int | None = None  # The fewest moves after which the game is proved lost.
    winning_moves: tuple[str, ...] | None = None  # From the position after `winnable_until` moves.
    losing_move: int | None = None  # Counted from 1.
    better: str | None = None  # It keeps the win in place of the losing move.
    foreseeable: bool | None = None  # Whether a player who could not see the stock should have known.
    explanation: Explanation | None = None  # Of the position after `lost_after` moves.
    chances: tuple[float, ...] = ()  # At the start and after each move, for someone who cannot see the stock.
    turning_points: tuple[TurningPoint, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """The record that `review --json` prints."""
        moves, explanation = None if self.winning_moves is None else list(self.winning_moves), self.explanation
        points = [asdict(point) | {"better": list(point.better)} for point in self.turning_points]
        lists = {"winning_moves": moves, "chances": list(self.chances), "turning_points": points}
        return asdict(self) | lists | {"explanation": explanation and explanation.to_json()}


def review(
    position: Position,
    moves: Sequence[str],
    *,
    method: str = "auto",
    max_nodes: int = DEFAULT_MAX_NODES,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
) -> Review:
    """Find the move that lost a game which began at `position`. The options are those of `solve`, for each search.

    A game with unseen cards is reviewed by its chances alone. Raises InputError for an illegal move, or one that turns
    up a card which the position does not give.
    """
    check_position(position)
    with borrowed_engine(position.variant, Budget(method, max_nodes, time_limit, memory)) as engine:
        return review_by(engine, position, checked_moves(with_certain_cards(position), moves))


def review_by(engine: Engine, start: Position, moves: Sequence[Move]) -> Review:
    positions = list(positions_along(with_certain_cards(start), moves))
    _require_face_up_cards(positions)
    stops = [count for count, move in enumerate(moves) if not can_be_taken_back(positions[count], move)]
    course = Course(engine, positions, moves, stops)
    if positions[0].has_unseen_cards:
        found = Review(UNDECIDED, "undecided", tr("Some cards are still unseen, so this review goes by chances alone."))
    else:
        found = _by_search(engine, course, stops)
    return replace(found, chances=course.chances, turning_points=course.turning_points(found.turning_points))


def _require_face_up_cards(positions: list[Position]) -> None:
    for number, position in enumerate(positions):
        if any(pile[-1:] == (UNSEEN,) for pile in (position.waste, *position.tableau)):
            raise InputError(tr("move {number} turns up a card that the position does not give", number=number))


def _by_search(engine: Engine, course: Course, stops: list[int]) -> Review:
    """Its only turning points are the moves that it blames.

    A move that can be taken back changes no verdict, so only the position before each of the others is searched.
    """
    positions, moves = course.positions, course.moves
    if positions[-1].is_won:
        reason = tr("The game was won, in {moves}.", moves=moves_phrase(len(moves)))
        return Review(WINNABLE, "won", reason, len(moves), None, ())
    stops = [*stops, len(moves)]
    found = _search(engine, [positions[count] for count in stops])
    won, lost = _bracket(found, len(stops))
    until, win = (stops[won], found[won].moves) if won >= 0 else (None, None)
    after = None if lost == len(stops) else stops[lost - 1] + 1 if lost else 0
    verdict, names = (WINNABLE, names_of(win)) if win else (found[0].verdict, None)
    why = None if after is None else explain_loss(positions[after])
    if after == 0:
        reason = tr(
            "No move was to blame: the game could not be won from the start. {proof}", proof=found[0].answer.reason
        )
        return Review(verdict, "lost-from-start", reason, lost_after=0, explanation=why)
    if win and until == len(moves):
        reason = tr("No move has lost the game: it can still be won.")
        return Review(verdict, "still-winnable", reason, until, None, names)
    if not win or until is None or after != until + 1:
        reason = _range_of_moves(until, after, len(moves))
        return Review(verdict, "undecided", reason, until, after, names, explanation=why)
    is_foreseeable, luck, hinted_win, costliest = foresight(engine, course, stops[: won + 1])
    win = hinted_win or win
    mistake = mistake_in_words(positions[until], moves[until], win)
    reason = tr("Move {number} lost the game.", number=after) + f" {mistake}\n{luck}"
    blamed = [] if costliest is None else [course.mistake(costliest)]
    blamed.append(course.losing_point(until, win, is_foreseeable))
    found_loss = Review(verdict, "lost", reason, until, after, names_of(win), after, str(win[0]), is_foreseeable, why)
    return replace(found_loss, turning_points=tuple(blamed))


def _search(engine: Engine, positions: list[Position]) -> dict[int, Decision]:
    """Bisection from the end: no win follows a loss. Where a search is undecided, it closes in from both sides."""
    found: dict[int, Decision] = {}
    index: int | None = len(positions) - 1
    while index is not None:
        found[index] = engine.solve(positions[index])
        won, lost = _bracket(found, len(positions))
        marks = [won, *sorted(each for each in found if won < each < lost), lost]
        index = next(((low + high) // 2 for low, high in (marks[:2], marks[-2:]) if high - low > 1), None)
    return found


def _bracket(found: dict[int, Decision], count: int) -> tuple[int, int]:
    """The last position that was won and the first that was proved lost, or one beyond each end."""
    won = max((index for index, solution in found.items() if solution.moves), default=-1)
    return won, min((index for index, solution in found.items() if solution.verdict == UNWINNABLE), default=count)


def _range_of_moves(until: int | None, after: int | None, played: int) -> str:
    if until is None and after is None:
        return tr("The search decided neither the start nor the end of this game, so no move can be blamed.")
    if until is None:
        return tr(
            "The game was lost after move {number}. The search did not decide whether it could be won before that.",
            number=after,
        )
    first = until + 1
    if after is None:
        several = tr("one of moves {first} to {last}", first=first, last=played)
        span = tr("move {number}", number=played) if played == first else several
        return tr(
            "The game could be won before move {number}. The search did not decide whether {span} lost it.",
            number=first,
            span=span,
        )
    return tr("One of moves {first} to {last} lost the game. The search did not decide which.", first=first, last=after)
