"""What a player is told of the moves that she tries, in a review, in place of the one that she made."""

from collections.abc import Sequence
from typing import NamedTuple

from kingsley.coaching.weighing import chance_after, weighed
from kingsley.game.language import tr
from kingsley.game.moves import Move
from kingsley.game.position import Position, position_after
from kingsley.game.symmetry import can_be_taken_back
from kingsley.game.words import chance_phrase
from kingsley.solving.engine import Engine
from kingsley.solving.results import UNWINNABLE, WINNABLE

_AS_GOOD = 0.02  # Of the chance of winning. It is less than any mistake costs.


class Outcome(NamedTuple):
    is_good: bool
    words: str
    was_lost: bool = False  # Before she tried.


def by_chances(engine: Engine, position: Position, tried: Sequence[Move], played: Move) -> Outcome:
    choice = weighed(engine, position, tried)
    if not position.has_unseen_cards and engine.decide(position).verdict == UNWINNABLE:
        return _in_a_lost_game(looks_best=choice.cost < _AS_GOOD)
    names = {"own": chance_phrase(choice.own), "best": chance_phrase(choice.best)}
    if choice.cost < _AS_GOOD:
        return Outcome(True, tr("Well done: that leaves {own}, and no move looks much better.", **names))
    is_decisive = not can_be_taken_back(position, played)
    if is_decisive and choice.own - chance_after(engine, position, [played]) >= _AS_GOOD:
        return Outcome(False, tr("That is better than your move: it leaves {own}. The best leaves {best}.", **names))
    return Outcome(False, tr("That leaves {own}, and there is a move that leaves {best}.", **names))


def _in_a_lost_game(looks_best: bool) -> Outcome:
    """A chance would be untrue, so it gives none."""
    looks = tr("Without seeing the stock, another move would have looked better.")
    if looks_best:
        looks = tr("Without seeing the stock, no move would have looked much better than that.")
    return Outcome(False, " ".join([tr("The game was already lost here, so no move wins it."), looks]), was_lost=True)


def by_peeking(engine: Engine, position: Position, tried: Sequence[Move]) -> Outcome:
    verdict = engine.decide(position_after(position, tried)).verdict
    if verdict == WINNABLE:
        return Outcome(True, tr("Well done: the game can still be won after that."))
    if verdict == UNWINNABLE:
        return Outcome(False, tr("That loses the game too."))
    return Outcome(False, tr("The search did not decide whether that keeps the win."))
