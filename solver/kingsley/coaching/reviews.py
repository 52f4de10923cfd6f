"""A review finds the move that lost a played game, and the moves at which its chances fell."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from kingsley.checking.explaining import explain_loss
from kingsley.coaching.blame import assign_blame
from kingsley.coaching.explanations import mistake_in_words
from kingsley.coaching.turning_points import GameChances, TurningPoint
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
    verdict: str  # This is the verdict on the first position.
    outcome: str  # It is "won", "still-winnable", "lost-from-start", "lost" or "undecided".
    reason: str
    winnable_until: int | None = None  # A win was found after this many moves, and none after more.
    lost_after: int | None = None  # The game was proved lost after this many moves, and not after fewer.
    winning_moves: tuple[str, ...] | None = None  # They win from the position after `winnable_until` moves.
    losing_move: int | None = None  # It is counted from 1.
    better: str | None = None  # This move keeps the win, in place of the losing one.
    foreseeable: bool | None = None  # A player who could not see the stock should have known better.
    explanation: Explanation | None = None  # It says why the position after `lost_after` moves is lost.
    chances: tuple[float, ...] = ()  # These are for someone who cannot see the stock: at the start and after each move.
    turning_points: tuple[TurningPoint, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """Return the record that `review --json` prints."""
        return asdict(self) | {
            "winning_moves": None if self.winning_moves is None else list(self.winning_moves),
            "chances": list(self.chances),
            "turning_points": [asdict(point) | {"better": list(point.better)} for point in self.turning_points],
            "explanation": self.explanation and self.explanation.to_json(),
        }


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
    irreversible = [index for index, move in enumerate(moves) if not can_be_taken_back(positions[index], move)]
    game = GameChances(engine, positions, moves, irreversible)
    if positions[0].has_unseen_cards:
        found = Review(
            UNDECIDED, "undecided", tr("Some cards are still unseen, so this review can only weigh the chances.")
        )
    elif positions[-1].is_won:
        reason = tr("The game was won, in {moves}.", moves=moves_phrase(len(moves)))
        found = Review(WINNABLE, "won", reason, winnable_until=len(moves), winning_moves=())
    else:
        found = _review_by_search(engine, game, irreversible)
    return replace(found, chances=game.chances, turning_points=game.turning_points(found.turning_points))


def _require_face_up_cards(positions: list[Position]) -> None:
    for number, position in enumerate(positions):
        if any(pile[-1:] == (UNSEEN,) for pile in (position.waste, *position.tableau)):
            raise InputError(tr("move {number} turns up a card that the position does not give", number=number))


def _review_by_search(engine: Engine, game: GameChances, irreversible: list[int]) -> Review:
    """Review a game that was not won. The only turning points of the result are the moves that it blames."""
    # A move that can be taken back changes no verdict. So we search only before the others, and at the end.
    checkpoints = [*irreversible, len(game.moves)]
    decisions = _bisect(engine, [game.positions[moves] for moves in checkpoints])
    last_won, first_lost = _known_ends(decisions, len(checkpoints))

    if first_lost == 0:
        reason = tr("No move was to blame: the game could not be won from the start.")
        explanation = explain_loss(game.positions[0])
        return Review(decisions[0].verdict, "lost-from-start", reason, lost_after=0, explanation=explanation)

    win = decisions[last_won].moves if last_won >= 0 else None
    until = checkpoints[last_won] if win else None
    after = checkpoints[first_lost - 1] + 1 if first_lost < len(checkpoints) else None
    known = Review(
        verdict=WINNABLE if win else UNDECIDED,
        outcome="undecided",
        reason=_range_in_words(until, after, len(game.moves)),
        winnable_until=until,
        lost_after=after,
        winning_moves=names_of(win) if win else None,
        explanation=None if after is None else explain_loss(game.positions[after]),
    )
    if until == len(game.moves):
        return replace(known, outcome="still-winnable", reason=tr("No move has lost the game: it can still be won."))
    if win and first_lost == last_won + 1:
        return _with_losing_move(engine, game, known, checkpoints[:first_lost], win)
    return known


def _with_losing_move(
    engine: Engine, game: GameChances, known: Review, irreversible: list[int], win: Sequence[Move]
) -> Review:
    """Add what is to be said of the last of these irreversible moves, before which `win` was still possible."""
    losing = irreversible[-1]
    blame = assign_blame(engine, game, irreversible)
    win = blame.win or win
    mistake = mistake_in_words(game.positions[losing], game.moves[losing], win)
    blamed = [] if blame.costliest is None else [game.mistake(blame.costliest)]
    blamed.append(game.losing_point(losing, win, blame.is_foreseeable))
    return replace(
        known,
        outcome="lost",
        reason=tr("Move {number} lost the game.", number=losing + 1) + f" {mistake}\n{blame.words}",
        winning_moves=names_of(win),
        losing_move=losing + 1,
        better=str(win[0]),
        foreseeable=blame.is_foreseeable,
        turning_points=tuple(blamed),
    )


def _bisect(engine: Engine, positions: list[Position]) -> dict[int, Decision]:
    """Find where the wins end and the losses begin, since no win follows a loss. Returns the decisions by index.

    It begins with the last position. If some searches are undecided, it closes in on those from both sides.
    """
    decisions: dict[int, Decision] = {}
    index = len(positions) - 1
    while True:
        decisions[index] = engine.solve(positions[index])
        last_won, first_lost = _known_ends(decisions, len(positions))
        undecided = [each for each in decisions if last_won < each < first_lost]
        end_of_first_gap = min(undecided, default=first_lost)
        start_of_last_gap = max(undecided, default=last_won)
        if end_of_first_gap - last_won > 1:
            index = (last_won + end_of_first_gap) // 2
        elif first_lost - start_of_last_gap > 1:
            index = (start_of_last_gap + first_lost) // 2
        else:
            return decisions


def _known_ends(decisions: dict[int, Decision], positions: int) -> tuple[int, int]:
    """Return the index of the last win and that of the first proved loss. One that is lacking lies beyond its end."""
    wins = [index for index, decision in decisions.items() if decision.moves]
    losses = [index for index, decision in decisions.items() if decision.verdict == UNWINNABLE]
    return max(wins, default=-1), min(losses, default=positions)


def _range_in_words(until: int | None, after: int | None, played: int) -> str:
    """Say between which moves the game may have been lost, where the search could not tell."""
    if until is None and after is None:
        return tr("It is not known whether this game could be won, so no move can be blamed.")
    if until is None:
        return tr(
            "The game was lost after move {number}. It is not known whether it could be won before that.",
            number=after,
        )
    first = until + 1
    if after is None:
        several = tr("one of moves {first} to {last}", first=first, last=played)
        span = tr("move {number}", number=played) if played == first else several
        return tr(
            "The game could be won before move {number}. It is not known whether {span} lost it.",
            number=first,
            span=span,
        )
    return tr("One of moves {first} to {last} lost the game. It is not known which.", first=first, last=after)
