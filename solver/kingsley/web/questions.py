"""This module has what the page can ask the solver, and the answers in a player's words."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from datetime import date

from kingsley.coaching.attempts import feedback_by_chances, feedback_by_peeking
from kingsley.coaching.daily import seed_of_the_day
from kingsley.coaching.grades import difficulty, graded_seeds, level_of
from kingsley.coaching.hints import hint_by
from kingsley.coaching.reviews import Review, review_by
from kingsley.coaching.turning_points import TurningPoint, chances_along
from kingsley.game.errors import InputError
from kingsley.game.explanation import Explanation
from kingsley.game.language import tr
from kingsley.game.moves import Move
from kingsley.game.position import Position, position_after, positions_along, replay
from kingsley.game.unseen import with_certain_cards
from kingsley.game.variant import find_variant
from kingsley.game.verification import parse_moves
from kingsley.game.words import chance_phrase
from kingsley.present.losses import explanation_view, marks_on, with_marks
from kingsley.present.reviews import lesson_of, point_figures, point_label, point_sentences
from kingsley.solving.budget import Budget, deciding_budget
from kingsley.solving.engine import Engine, borrowed_engine
from kingsley.solving.results import UNWINNABLE, WINNABLE, Hint
from kingsley.web.games import PlayedGame
from kingsley.web.tasks import Job, Reply
from kingsley.web.trials import Trial
from kingsley.web.views import offer_view, whole_deal_of


def answer_to(job: Job, budget: Budget, stop: threading.Event | None = None) -> Reply:
    with borrowed_engine(find_variant(*job.variant), budget, stop) as engine:
        return _ANSWERS[job.question](engine, *job.arguments)


def _hint(engine: Engine, game: PlayedGame) -> Reply:
    position = game.position if game.is_followed else game.position.hidden()
    return _hint_answer(game, position, hint_by(engine, position))


def _peeking_hint(engine: Engine, game: PlayedGame) -> Reply:
    position = _whole_deal(engine, game.position)
    return _hint_answer(game, position, hint_by(engine, position))


def _hint_answer(game: PlayedGame, position: Position, hint: Hint) -> Reply:
    choices = [(hint.moves, hint.chance)] if hint.move else []
    choices += [((move,), chance) for move, chance in hint.alternatives]
    offers = [offer_view(position, tuple(parse_moves(names)), chance) for names, chance in choices]
    return {
        "text": hint.reason,
        "offers": offers,
        "lost_after": len(game.moves) if hint.verdict == UNWINNABLE else None,
    }


def _peek(engine: Engine, game: PlayedGame) -> Reply:
    position = _whole_deal(engine, game.position)
    solution = engine.decide(position, deciding_budget()).to_solution()
    is_winnable = solution.verdict == WINNABLE
    is_lost = solution.verdict == UNWINNABLE
    words = tr("Even after a look at the stock, it is not known whether it can be won.")
    if is_winnable or is_lost:
        won = tr("Yes: a look at the stock shows that it can still be won.")
        words = won if is_winnable else tr("No: a look at the stock shows that no way of playing wins now.")
    answer = {"text": words, "is_winnable": is_winnable, "lost_after": len(game.moves) if is_lost else None}
    return answer | _explained(position, solution.explanation, (), None)


def _explained(lost: Position, explanation: Explanation | None, since: Sequence[Move], number: int | None) -> Reply:
    """The marks are for the table as it is now, after the moves that were made since move `number`."""
    marks = marks_on(replay(with_marks(lost, explanation), since))
    return {"explanation": explanation_view(explanation, number), "marks": marks}


def _whole_deal(engine: Engine, position: Position) -> Position:
    """Return the position with every card known, and get the engine ready to decide it."""
    position = with_certain_cards(position)
    if position.has_unseen_cards:
        raise InputError(tr("that takes every card, and some of yours are still unseen: a hint gives your chance"))
    _search_until_decided(engine)
    return position


def _search_until_decided(engine: Engine) -> None:
    """The SAT model needs no limit, since the player can cancel. A question may ask about many positions."""
    engine.budget = replace(engine.budget, method="exact")


def _chart(engine: Engine, game: PlayedGame) -> Reply:
    """Give the part of a review that needs no search, so that she has it at once."""
    chances = chances_along(engine, list(positions_along(with_certain_cards(game.start), game.moves)))
    return {"chances": chances, "prospects": list(map(_chance_to_win, chances)), "points": []}


def _review(engine: Engine, game: PlayedGame) -> Reply:
    _search_until_decided(engine)
    start = with_certain_cards(game.start)
    review = review_by(engine, start, game.moves)
    number = review.lost_after or 0
    lost = position_after(start, game.moves[:number])
    return _explained(lost, review.explanation, game.moves[number:], number) | {
        "text": review.reason,
        "lesson": lesson_of(review),
        "summary": tr("Move {number} lost the game.", number=number) if review.losing_move else review.reason,
        "lost_after": review.lost_after,
        "chances": review.chances,
        "prospects": [_prospect(review, count) for count in range(len(review.chances))],
        "points": [_point(start, game.moves, review, point) for point in review.turning_points],
    }


def _is_lost_after(review: Review, moves: int) -> bool:
    return review.lost_after is not None and moves >= review.lost_after


def _prospect(review: Review, moves: int) -> str:
    return tr("already lost") if _is_lost_after(review, moves) else _chance_to_win(review.chances[moves])


def _chance_to_win(chance: float) -> str:
    return tr("{chance} to win", chance=chance_phrase(chance))


def _point(start: Position, moves: Sequence[Move], review: Review, point: TurningPoint) -> Reply:
    position = position_after(start, moves[: point.number - 1])
    better = tuple(parse_moves(point.better))
    text = point_sentences(point)
    best = 1.0 if point.is_losing else point.best
    if _is_lost_after(review, point.number - 1):
        text = " ".join([tr("The game was already lost, but you could not see the stock."), text])
        best = 0.0
    return asdict(point) | {
        "label": point_label(point),
        "figures": point_figures(point),
        "text": text,
        "offer": offer_view(position, better, best) if better else None,
    }


def _attempt(engine: Engine, trial: Trial, peeks: bool) -> Reply:
    if not trial.is_decided:
        raise InputError(tr("those moves can all be taken back, so nothing is decided yet"))
    _search_until_decided(engine)
    if peeks:
        feedback = feedback_by_peeking(engine, _whole_deal(engine, trial.start), trial.tried)
    else:
        feedback = feedback_by_chances(engine, trial.start, trial.tried, trial.played)
    return {"is_good": feedback.is_good, "was_lost": feedback.was_lost, "text": feedback.words}


def _preparation(engine: Engine, game: PlayedGame) -> Reply:
    """Get the hints ready, and then grade the deal. That does not tell whether it can be won."""
    engine.prepare_hints()
    if (deal := whole_deal_of(game)) is None:
        return {}
    percentile, band = difficulty(engine, deal)
    meaning = tr(
        "This deal is harder than {percent}% of deals under these rules. That does not say whether it can be won.",
        percent=percentile,
    )
    return {"grade": tr(level_of(percentile, band)), "meaning": meaning}


def _graded_deal(engine: Engine, grade: str, first_seed: int) -> Reply:
    return {"seed": str(next(graded_seeds(engine, grade, first_seed)))}


def _deal_of_the_day(engine: Engine, day: date) -> Reply:
    return {"seed": str(seed_of_the_day(engine, day))}


_ANSWERS: dict[str, Callable[..., Reply]] = {
    "hint": _hint,
    "peek": _peek,
    "peeking-hint": _peeking_hint,
    "chart": _chart,
    "review": _review,
    "attempt": _attempt,
    "preparation": _preparation,
    "graded deal": _graded_deal,
    "deal of the day": _deal_of_the_day,
}
