"""The expert's next move, for positions that the solver cannot see or cannot decide."""

import random
from collections import Counter
from dataclasses import replace

from kingsley.coaching.commitments import stage_of
from kingsley.coaching.purposes import purpose_of
from kingsley.game.cards import RANKS, UNSEEN
from kingsley.game.position import Position
from kingsley.game.table import TURN, Move, Table, replay
from kingsley.game.variant import variant_of
from kingsley.solving.encoding import encode
from kingsley.solving.strategies import Expert

_NONE_FOUND = "A quick look found no move that brings more cards home, but the game may still be winnable."


def advise(position: Position) -> tuple[Move | None, str]:
    """The move, if any is of use, and the reason."""
    expert, guess = Expert(variant_of(position)), _with_waste_guessed(position)
    plan = _experts_plan(expert, guess)
    if not plan or _goes_in_circles(expert, guess):
        plan = [TURN] if position.stock else []
    if plan:
        return plan[0], purpose_of(guess, plan)
    return None, _NONE_FOUND if Table(position).legal_moves() else "No card can move."


def _experts_plan(expert: Expert, position: Position) -> list[Move]:
    line = expert.plan(encode(position)).line
    for length in range(len(line), 0, -1):  # Real piles may not allow the whole plan: see solving/solver.py.
        if moves := expert.replay(Table(position), line[:length]):
            return moves
    return []


def _goes_in_circles(expert: Expert, position: Position) -> bool:
    """Whether the expert, asked afresh after each move, would come back to a position before it commits itself."""
    seen, now = set(), stage_of(position)
    while position not in seen:
        seen.add(position)
        if not (plan := _experts_plan(expert, position)):
            return False
        position = replay(position, plan[:1]).position
        if stage_of(position) != now:
            return False
    return True


def _with_waste_guessed(position: Position) -> Position:
    """Fill the unseen places with the cards that are not shown, in one fixed order, so that hints agree."""
    game = variant_of(position).game
    piles = (*position.foundations, *position.reserves, *position.tableau, position.waste, position.stock)
    hidden = sorted((Counter(RANKS * game.copies) - Counter(card[0] for pile in piles for card in pile)).elements())
    random.Random(0).shuffle(hidden)
    waste, stock = (tuple(hidden.pop() if card == UNSEEN else card for card in pile) for pile in piles[-2:])
    return replace(position, waste=waste, stock=stock)
