"""In a review, a player can try other moves in place of her own. This module tells her how good they are."""

from collections.abc import Sequence
from typing import NamedTuple

from kingsley.coaching.chances import shown_chance
from kingsley.coaching.weighing import chance_after, weigh_against_hint
from kingsley.game.language import tr
from kingsley.game.moves import Move
from kingsley.game.position import Position, position_after
from kingsley.game.symmetry import can_be_taken_back
from kingsley.game.words import chance_phrase
from kingsley.solving.engine import Engine
from kingsley.solving.results import UNWINNABLE, WINNABLE

_AS_GOOD = 0.02  # Chances that differ by less count as equal. Any mistake costs more.


class Feedback(NamedTuple):
    is_good: bool
    words: str
    was_lost: bool = False  # The game was lost before she tried.


def feedback_by_chances(engine: Engine, position: Position, tried: Sequence[Move], played: Move) -> Feedback:
    choice = weigh_against_hint(engine, position, tried, shown_chance(engine.master, position.hidden()))
    if not position.has_unseen_cards and engine.decide(position).verdict == UNWINNABLE:
        return _in_a_lost_game(looks_best=choice.cost < _AS_GOOD)
    names = {"own": chance_phrase(choice.own_chance), "best": chance_phrase(choice.best_chance)}
    if choice.cost < _AS_GOOD:
        return Feedback(True, tr("Well done: that leaves {own}, and no move looks much better.", **names))
    is_irreversible = not can_be_taken_back(position, played)
    if is_irreversible and choice.own_chance - chance_after(engine, position, [played]) >= _AS_GOOD:
        return Feedback(False, tr("That is better than your move: it leaves {own}. The best leaves {best}.", **names))
    return Feedback(False, tr("That leaves {own}, and there is a move that leaves {best}.", **names))


def _in_a_lost_game(looks_best: bool) -> Feedback:
    """Any chance above zero would be untrue here, so the words give none."""
    if looks_best:
        looks = tr("Without seeing the stock, no move would have looked much better than that.")
    else:
        looks = tr("Without seeing the stock, another move would have looked better.")
    return Feedback(False, " ".join([tr("The game was already lost here, so no move wins it."), looks]), was_lost=True)


def feedback_by_peeking(engine: Engine, position: Position, tried: Sequence[Move]) -> Feedback:
    verdict = engine.decide(position_after(position, tried)).verdict
    if verdict == WINNABLE:
        return Feedback(True, tr("Well done: the game can still be won after that."))
    if verdict == UNWINNABLE:
        return Feedback(False, tr("That loses the game too."))
    return Feedback(False, tr("It is not known whether that keeps the win."))
