"""The expert's advice, for positions that the solver cannot see or cannot decide.

A move's chance of winning is for a player who cannot see the stock and goes on as the expert would.
The expert's network scores the best plan after the move, for each rank that the move could turn up. A curve, which
benchmarks/chances.py fits, turns that into a chance. Under rule options, which have no curve, playouts correct it.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kingsley.coaching.explanations import purpose_of
from kingsley.game.cards import UNSEEN
from kingsley.game.moves import TURN, Move
from kingsley.game.position import Position, position_after, table_of
from kingsley.game.unseen import guessed
from kingsley.game.variant import VARIANTS
from kingsley.solving.bridge.commitments import stage_of
from kingsley.solving.playing.strategies import Expert
from kingsley.solving.weights import curve_for

_NONE_FOUND = "A quick look found no move that brings more cards home, but the game may still be winnable."
_LEAST = 0.001  # An estimate never claims to be certain.
_WASTE_GUESSES, _PLAYOUTS = 4, 12


def advise(expert: Expert, position: Position) -> tuple[Sequence[Move], str]:
    """Its moves up to the next unseen card, if any are of use, and the reason for the first."""
    guess = guessed(position)
    plan = expert.plan(guess)
    if not plan or _goes_in_circles(expert, guess):
        plan = [TURN] if position.stock else []
    if plan:
        return plan, purpose_of(guess, plan)
    return [], _NONE_FOUND if table_of(position).legal_moves() else "No card can move."


def _goes_in_circles(expert: Expert, position: Position) -> bool:
    """Whether the expert, asked afresh after each move, would come back to a position before it commits itself."""
    seen, now = set(), stage_of(position)
    while position not in seen:
        seen.add(position)
        if not (plan := expert.plan(position)):
            return False
        position = position_after(position, plan[:1])
        if stage_of(position) != now:
            return False
    return True


def chances(expert: Expert, position: Position, moves: Sequence[Move]) -> list[float]:
    """The first move is the hint. No other gets more than it, since the expert looked further to choose it."""
    curve = curve_for(position.variant)
    log_odds = [
        sum(weight * term for weight, term in zip(curve, curve_terms(expert, position, move), strict=True))
        for move in moves
    ]
    shift = 0.0
    if position.variant not in VARIANTS:
        wins = sum(expert.wins(position_after(guessed(position, number), moves[:1])) for number in range(_PLAYOUTS))
        shift = _log_odds((wins + _chance(log_odds[0])) / (_PLAYOUTS + 1)) - log_odds[0]
    return [min(max(round(_chance(min(each, log_odds[0]) + shift), 3), _LEAST), 1 - _LEAST) for each in log_odds]


def curve_terms(expert: Expert, position: Position, move: Move) -> tuple[float, ...]:
    outcomes = list(_outcomes(position, move))
    total = sum(weight * expert.outlook(after) for after, weight in outcomes)
    score = _log_odds(total / sum(weight for _, weight in outcomes))
    in_stock = len(position.stock) / position.variant.talon_size
    return 1, score, in_stock, score * in_stock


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


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _LEAST), 1 - _LEAST)
    return math.log(chance / (1 - chance))
