"""Whether a player who could not see the stock lost by luck, or could have known better."""

from collections.abc import Sequence
from typing import NamedTuple

from kingsley.coaching.explanations import plan_in_words
from kingsley.coaching.weighing import PLAIN_MISTAKE, Choice, weighed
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


def foresight(engine: Engine, positions: Sequence[Position], moves: Sequence[Move], stops: Sequence[int]) -> Foresight:
    """`stops` index the moves that could not be taken back, and their positions. The last of them lost the game."""
    position, move = positions[stops[-1]], moves[stops[-1]]
    if not with_certain_cards(with_stock_unseen(position)).has_unseen_cards:
        return Foresight(True, tr("It could have been foreseen: no card was in doubt."))
    last, win = weighed(engine, position, [move]), None
    excuse = tr("Without seeing the stock, the hint would have been the same move.")
    if last.hint and last.hint != (move,):
        after_hint = engine.solve(position_after(position, last.hint))
        win = None if after_hint.moves is None else without_returns(position, (*last.hint, *after_hint.moves))
        fair = tr("Without seeing the stock, the move left a chance of {chance}", chance=chance_phrase(last.own))
        excuse = tr("{fact}, and no other looked much better.", fact=fair)
        if last.cost >= PLAIN_MISTAKE:
            fair = _against_the_hint(fair, position, last)
            if after_hint.verdict != UNWINNABLE:
                return Foresight(True, tr("It could have been foreseen. {fact}.", fact=fair), win)
            excuse = tr("{fact}, but on this deal that loses too.", fact=fair)
    if last.own < 1 - _OWN_SHARE:  # If not, the cards took the rest, whatever came before.
        choices = {count: weighed(engine, positions[count], [moves[count]]) for count in stops[:-1]}
        if blame := _own_fall(positions, choices | {stops[-1]: last}):
            return Foresight(True, blame, win)
    return Foresight(False, tr("It was bad luck. {excuse}", excuse=excuse), win)


def _against_the_hint(fact: str, position: Position, choice: Choice) -> str:
    best, plan = chance_phrase(choice.best), plan_in_words(position, choice.hint)
    return tr("{fact}, against {chance} for the hint, which was {plan}", fact=fact, chance=best, plan=plan)


def _own_fall(positions: Sequence[Position], choices: dict[int, Choice]) -> str | None:
    """The words for it, if the moves account for much of the fall. A move's cost is averaged over all cards to come."""
    peak, last = max(choices, key=lambda count: choices[count].best), max(choices)
    costs = {count: choice.cost for count, choice in choices.items() if count >= peak}
    if sum(costs.values()) < max(_OWN_SHARE * choices[peak].best, PLAIN_MISTAKE):
        return None
    worst = max(costs, key=costs.__getitem__)
    left = chance_phrase(choices[worst].own)
    costliest = tr("Move {number} cost the most: it left {chance}", number=worst + 1, chance=left)
    return tr(
        "The play is to blame, and not just the cards. Without seeing the stock, the chance was {best} before move"
        " {first}, and {left} after move {last}. {fact}.",
        best=chance_phrase(choices[peak].best),
        first=peak + 1,
        left=chance_phrase(choices[last].own),
        last=last + 1,
        fact=_against_the_hint(costliest, positions[worst], choices[worst]),
    )
