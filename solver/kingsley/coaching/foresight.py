"""Whether a player who could not see the stock lost by luck, or could have known better."""

from collections.abc import Sequence
from typing import NamedTuple

from kingsley.coaching.explanations import plan_in_words
from kingsley.coaching.turning_points import Course
from kingsley.coaching.weighing import PLAIN_MISTAKE, Choice
from kingsley.game.language import tr
from kingsley.game.moves import Move
from kingsley.game.position import Position, position_after
from kingsley.game.symmetry import without_returns
from kingsley.game.unseen import with_certain_cards, with_stock_unseen
from kingsley.game.words import chance_phrase
from kingsley.solving.engine import Engine
from kingsley.solving.results import UNWINNABLE

_OWN_SHARE = 0.25  # Of the fall from the best chance. With this much, the cards are not all to blame.


class Foresight(NamedTuple):
    is_foreseeable: bool
    words: str
    win: tuple[Move, ...] | None = None  # One that follows the hint.
    costliest: int | None = None  # The index of the move that the words blame most, if they blame the play.


def foresight(engine: Engine, course: Course, stops: Sequence[int]) -> Foresight:
    """`stops` index the moves that could not be taken back, and their positions. The last of them lost the game."""
    position, move = course.positions[stops[-1]], course.moves[stops[-1]]
    if not with_certain_cards(with_stock_unseen(position)).has_unseen_cards:
        return Foresight(True, tr("It could have been foreseen: no card was in doubt."))
    last, win = course.choice_at(stops[-1]), None
    excuse = tr("Without seeing the stock, the hint would have been the same move.")
    if last.hint and last.hint != (move,):
        after_hint = engine.solve(position_after(position, last.hint))
        win = None if after_hint.moves is None else without_returns(position, (*last.hint, *after_hint.moves))
        fair = tr("Without seeing the stock, the move left a chance of {chance}", chance=_left_by(course, stops[-1]))
        excuse = tr("{fact}, and no other looked much better.", fact=fair)
        if last.cost >= PLAIN_MISTAKE:
            fair = _against_the_hint(fair, position, last)
            if after_hint.verdict != UNWINNABLE:
                return Foresight(True, tr("It could have been foreseen. {fact}.", fact=fair), win)
            excuse = tr("{fact}, but on this deal that loses too.", fact=fair)
    is_much_lost = last.own < 1 - _OWN_SHARE  # If not, the cards took the rest, whatever came before.
    if is_much_lost and (blame := _blame_on_the_play(course, stops)):
        return blame._replace(win=win)
    return Foresight(False, tr("It was bad luck. {excuse}", excuse=excuse), win)


def _against_the_hint(fact: str, position: Position, choice: Choice) -> str:
    best, plan = chance_phrase(choice.best), plan_in_words(position, choice.hint)
    return tr("{fact}, against {chance} for the hint, which was {plan}", fact=fact, chance=best, plan=plan)


def _left_by(course: Course, count: int) -> str:
    """The chance that a move itself left. The chart shows it after the card that came, which may be another."""
    own = chance_phrase(course.choice_at(count).own)
    if own == chance_phrase(course.chances[count + 1]):
        return own
    return tr("{chance} on average over the cards that could come", chance=own)


def _blame_on_the_play(course: Course, stops: Sequence[int]) -> Foresight | None:
    """If the moves account for much of the fall. A move's cost is averaged over all cards to come."""
    choices = {count: course.choice_at(count) for count in stops}
    peak, last = max(choices, key=lambda count: choices[count].best), max(choices)
    costs = {count: choice.cost for count, choice in choices.items() if count >= peak}
    if sum(costs.values()) < max(_OWN_SHARE * choices[peak].best, PLAIN_MISTAKE):
        return None
    worst = max(costs, key=costs.__getitem__)
    costliest = tr("Move {number} cost the most: it left {chance}", number=worst + 1, chance=_left_by(course, worst))
    words = tr(
        "The play is to blame, and not just the cards. Without seeing the stock, the chance was {best} before move"
        " {first}, and {left} after move {last}. {fact}.",
        best=chance_phrase(course.chances[peak]),
        first=peak + 1,
        left=chance_phrase(course.chances[last + 1]),
        last=last + 1,
        fact=_against_the_hint(costliest, course.positions[worst], choices[worst]),
    )
    return Foresight(True, words, costliest=worst)
