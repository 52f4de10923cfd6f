"""The master gives advice in positions that the solver cannot see, or cannot decide.

A move's chance of winning is for a player who cannot see the stock, and goes on as the expert would. It is the expert's
chance in the position after the move, on average over the ranks that the move could turn up.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from kingsley.coaching.chances import WASTE_GUESSES, as_shown
from kingsley.coaching.explanations import purpose_of
from kingsley.game.cards import UNSEEN
from kingsley.game.language import tr, translatable
from kingsley.game.moves import TURN, Move
from kingsley.game.position import Position, position_after, table_of
from kingsley.game.unseen import guessed
from kingsley.solving.bridge.irreversible import stage_of
from kingsley.solving.playing.strategies import Master

_NONE_FOUND = translatable("No move seems to bring more cards home, but there may still be a way.")


def advise(master: Master, position: Position) -> tuple[Sequence[Move], str]:
    """Return the master's moves up to the next unseen card, if any are of use, and the reason for the first."""
    guess = guessed(position)
    plan = master.plan(guess)
    if not plan or _goes_in_circles(master, guess, plan):
        plan = [TURN] if position.stock else []
    if plan:
        return plan, purpose_of(guess, plan)
    return [], tr(_NONE_FOUND) if table_of(position).legal_moves() else tr("No card can move.")


def _goes_in_circles(master: Master, position: Position, plan: Sequence[Move]) -> bool:
    """Tell whether the master, asked afresh after each move, would repeat a position before any irreversible move."""
    stage = stage_of(position)
    seen = {position}
    while plan:
        position = position_after(position, plan[:1])
        if stage_of(position) != stage:
            return False
        if position in seen:
            return True
        seen.add(position)
        plan = master.plan(position)
    return False


def chance_of_move(master: Master, position: Position, move: Move) -> float:
    outcomes, weights = zip(*_outcomes(position, move), strict=True)
    return as_shown(fmean(map(master.chance, outcomes), weights))


def _outcomes(position: Position, move: Move) -> Iterator[tuple[Position, int]]:
    """Yield what the table could be after the move, each with its weight."""
    for number in range(WASTE_GUESSES if UNSEEN in position.waste else 1):
        guess = guessed(position, number)
        after = position_after(guess, [move])
        deals_a_card = len(after.stock) < len(position.stock)
        if not deals_a_card or position.stock[0] != UNSEEN:
            yield after, 1
            continue
        unseen = Counter(card for card, shown in zip(guess.stock, position.stock, strict=True) if shown == UNSEEN)
        for rank, copies in unseen.items():
            rest = list(guess.stock)
            rest.remove(rank)
            yield position_after(replace(guess, stock=(rank, *rest)), [move]), copies
