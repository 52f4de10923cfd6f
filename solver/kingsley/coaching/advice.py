"""The expert's advice, for positions that the solver cannot see or cannot decide.

A move's chance of winning is for a player who cannot see the stock and goes on as the expert would. It is what the
expert's network makes of the position after the move, on average over the ranks that the move could turn up.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from kingsley.coaching.explanations import purpose_of
from kingsley.game.cards import UNSEEN
from kingsley.game.language import tr, translatable
from kingsley.game.moves import TURN, Move
from kingsley.game.position import Position, position_after, table_of
from kingsley.game.unseen import guessed
from kingsley.solving.bridge.commitments import stage_of
from kingsley.solving.playing.strategies import Expert

_NONE_FOUND = translatable(
    "A quick look found no move that brings more cards home, but the game may still be winnable."
)
_LEAST = 0.001  # An estimate never claims to be certain.
_WASTE_GUESSES = 4


def advise(expert: Expert, position: Position) -> tuple[Sequence[Move], str]:
    """Its moves up to the next unseen card, if any are of use, and the reason for the first."""
    guess = guessed(position)
    plan = expert.plan(guess)
    if not plan or _goes_in_circles(expert, guess, plan):
        plan = [TURN] if position.stock else []
    if plan:
        return plan, purpose_of(guess, plan)
    return [], tr(_NONE_FOUND) if table_of(position).legal_moves() else tr("No card can move.")


def _goes_in_circles(expert: Expert, position: Position, plan: Sequence[Move]) -> bool:
    """Whether the expert, asked afresh after each move, would come back to a position before it commits itself."""
    seen, now = {position}, stage_of(position)
    while plan and stage_of(position := position_after(position, plan[:1])) == now:
        if position in seen:
            return True
        seen.add(position)
        plan = expert.plan(position)
    return False


def chances(expert: Expert, position: Position, moves: Sequence[Move]) -> list[float]:
    """The first move is the hint. No other gets more than it, since the expert looked further to choose it."""
    means = [_mean_outlook(expert, position, move) for move in moves]
    return [min(max(round(min(mean, means[0]), 3), _LEAST), 1 - _LEAST) for mean in means]


def _mean_outlook(expert: Expert, position: Position, move: Move) -> float:
    outcomes, weights = zip(*_outcomes(position, move), strict=True)
    return fmean(map(expert.outlook, outcomes), weights)


def _outcomes(position: Position, move: Move) -> Iterator[tuple[Position, int]]:
    """What the table could be after the move, each with its weight."""
    for number in range(_WASTE_GUESSES if UNSEEN in position.waste else 1):
        guess = guessed(position, number)
        after = position_after(guess, [move])
        if len(after.stock) == len(position.stock) or position.stock[0] != UNSEEN:
            yield after, 1
            continue
        hidden = Counter(card for card, shown in zip(guess.stock, position.stock, strict=True) if shown == UNSEEN)
        for rank, count in hidden.items():
            rest = list(guess.stock)
            rest.remove(rank)
            yield position_after(replace(guess, stock=(rank, *rest)), [move]), count
