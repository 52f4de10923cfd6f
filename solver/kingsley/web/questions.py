"""What the page can ask the solver, and the answers in a player's words."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from kingsley.coaching.gestures import Gesture, first_gesture
from kingsley.coaching.grades import graded_seeds
from kingsley.coaching.hints import hint_by
from kingsley.coaching.reviews import review_by
from kingsley.game.errors import InputError
from kingsley.game.explanation import Explanation
from kingsley.game.moves import TURN, Move
from kingsley.game.position import Position, position_after, replay
from kingsley.game.unseen import with_certain_cards, with_stock_unseen
from kingsley.game.verification import parse_moves
from kingsley.present.losses import explanation_view, marks_on, with_marks
from kingsley.present.narration import gesture_sentence, prospect_phrase
from kingsley.solving.engine import Engine
from kingsley.solving.results import UNWINNABLE, WINNABLE, Hint
from kingsley.web.games import Game
from kingsley.web.views import gesture_view

Reply = dict[str, Any]

_PEEKING = "Peeking at the stock"
_SEEDS = range(100_000, 1_000_000_000)  # Short enough to note down.


def _hint(engine: Engine, game: Game) -> Reply:
    position = game.position if game.is_followed else with_stock_unseen(game.position)
    return _hint_answer(position, hint_by(engine, position))


def _peeking_hint(engine: Engine, game: Game) -> Reply:
    position = _whole_deal(engine, game)
    answer = _hint_answer(position, hint_by(engine, position))
    return answer | {"text": f"{_PEEKING}. {answer['text']}"}


def _hint_answer(position: Position, hint: Hint) -> Reply:
    choices = [(hint.moves, hint.chance)] if hint.move else []
    choices += [((move,), chance) for move, chance in hint.alternatives]
    offers = [_offer(position, tuple(parse_moves(names)), chance) for names, chance in choices]
    return {"text": hint.reason, "offers": offers, "is_lost": hint.verdict == UNWINNABLE}


def _offer(position: Position, gesture: Gesture, chance: float | None) -> Reply:
    text = gesture_sentence(position, gesture)
    card = None if gesture[-1] == TURN else replay(position, gesture).piles[gesture[-1].target][-1]
    return gesture_view(gesture) | {"card": card, "text": text, "prospect": prospect_phrase(chance)}


def _peek(engine: Engine, game: Game) -> Reply:
    solution = engine.decide(position := _whole_deal(engine, game)).to_solution()
    is_winnable, is_lost = solution.verdict == WINNABLE, solution.verdict == UNWINNABLE
    words = "the search found neither a win nor a proof that there is none"
    words = "yes, it can still be won" if is_winnable else "no, it is proved lost" if is_lost else words
    answer = {"text": f"{_PEEKING}: {words}.", "is_winnable": is_winnable, "is_lost": is_lost}
    return answer | _explained(position, solution.explanation, (), None)


def _explained(lost: Position, explanation: Explanation | None, since: Sequence[Move], number: int | None) -> Reply:
    """The marks are for the table as it is now, after the moves that were made since move `number`."""
    marks = marks_on(replay(with_marks(lost, explanation), since))
    return {"explanation": explanation_view(explanation, number), "marks": marks}


def _whole_deal(engine: Engine, game: Game) -> Position:
    """Also has the solver go on until it decides, since the player can cancel."""
    position = with_certain_cards(game.position)
    if position.has_unseen_cards:
        raise InputError("that takes every card, and some of yours are still unseen: a hint gives your chance")
    engine.budget = replace(engine.budget, method="exact")
    return position


def _review(engine: Engine, game: Game) -> Reply:
    _whole_deal(engine, game)
    review = review_by(engine, game.start, game.moves)
    number = review.lost_after or 0
    lost = position_after(with_certain_cards(game.start), game.moves[:number])
    answer = {"text": review.reason} | _explained(lost, review.explanation, game.moves[number:], number)
    if review.winning_moves and (until := review.winnable_until) is not None and until < len(game.moves):
        position = position_after(game.start, game.moves[:until])
        gesture = first_gesture(list(parse_moves(review.winning_moves)))
        answer["retry"] = {"moves": until, "offer": _offer(position, gesture, 1.0)}
    return answer


def winnable_seed(engine: Engine, grade: str) -> Reply:
    return {"seed": str(next(graded_seeds(engine, grade, random.choice(_SEEDS))))}


QUESTIONS: dict[str, Callable[[Engine, Game], Reply]] = {
    "hint": _hint,
    "peek": _peek,
    "peeking-hint": _peeking_hint,
    "review": _review,
}
