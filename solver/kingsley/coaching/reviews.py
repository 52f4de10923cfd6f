"""Where a played game was lost."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from kingsley.checking.explaining import explain_loss
from kingsley.coaching.explanations import mistake_in_words
from kingsley.coaching.foresight import foresight
from kingsley.game.errors import InputError
from kingsley.game.explanation import Explanation
from kingsley.game.moves import Move, names_of
from kingsley.game.position import Position, positions_along
from kingsley.game.symmetry import can_be_taken_back
from kingsley.game.unseen import with_certain_cards
from kingsley.game.validation import check_position
from kingsley.game.verification import checked_moves
from kingsley.game.words import counted
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, Budget
from kingsley.solving.engine import Decision, Engine, borrowed_engine
from kingsley.solving.results import UNWINNABLE, WINNABLE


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

    def to_json(self) -> dict[str, Any]:
        """The record that `review --json` prints."""
        moves, explanation = None if self.winning_moves is None else list(self.winning_moves), self.explanation
        return asdict(self) | {"winning_moves": moves, "explanation": explanation and explanation.to_json()}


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

    Raises InputError for an illegal move, or if the game has cards that were never seen.
    """
    check_position(position)
    with borrowed_engine(position.variant, Budget(method, max_nodes, time_limit, memory)) as engine:
        return review_by(engine, position, checked_moves(with_certain_cards(position), moves))


def review_by(engine: Engine, start: Position, moves: Sequence[Move]) -> Review:
    start = with_certain_cards(start)
    if start.has_unseen_cards:
        raise InputError("a review needs every card, and some are still unseen: play on, or ask for a hint")
    positions = list(positions_along(start, moves))
    if positions[-1].is_won:
        return Review(WINNABLE, "won", f"The game was won, in {counted(len(moves), 'move')}.", len(moves), None, ())
    # A move that can be taken back changes no verdict, so only the last position before each other move is searched.
    stops = [count for count, move in enumerate(moves) if not can_be_taken_back(positions[count], move)]
    stops.append(len(moves))
    found = _search(engine, [positions[count] for count in stops])
    won, lost = _bracket(found, len(stops))
    until, win = (stops[won], found[won].moves) if won >= 0 else (None, None)
    after = None if lost == len(stops) else stops[lost - 1] + 1 if lost else 0
    verdict, names = (WINNABLE, names_of(win)) if win else (found[0].verdict, None)
    why = None if after is None else explain_loss(positions[after])
    if after == 0:
        reason = f"No move was to blame: the game could not be won from the start. {found[0].answer.reason}"
        return Review(verdict, "lost-from-start", reason, lost_after=0, explanation=why)
    if win and until == len(moves):
        return Review(verdict, "still-winnable", "No move has lost the game: it can still be won.", until, None, names)
    if not win or until is None or after != until + 1:
        reason = _range_of_moves(until, after, len(moves))
        return Review(verdict, "undecided", reason, until, after, names, explanation=why)
    is_foreseeable, luck, hinted_win = foresight(engine, positions, moves, stops[: won + 1])
    win = hinted_win or win
    reason = f"Move {after} lost the game. {mistake_in_words(positions[until], moves[until], win)}\n{luck}"
    return Review(verdict, "lost", reason, until, after, names_of(win), after, str(win[0]), is_foreseeable, why)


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
        return "The search decided neither the start nor the end of this game, so no move can be blamed."
    if until is None:
        return f"The game was lost after move {after}. The search did not decide whether it could be won before that."
    if after is None:
        span = f"move {played}" if played == until + 1 else f"one of moves {until + 1} to {played}"
        return f"The game could be won before move {until + 1}. The search did not decide whether {span} lost it."
    return f"One of moves {until + 1} to {after} lost the game. The search did not decide which."
