"""This module compares a player's move with the hint, as both looked to someone who could not see the stock."""

from collections.abc import Sequence
from typing import NamedTuple

from kingsley.coaching.advice import advise, chance_of_move
from kingsley.game.language import translatable
from kingsley.game.moves import TURN, Move
from kingsley.game.position import Position, position_after
from kingsley.game.symmetry import up_to_irreversible
from kingsley.solving.engine import Engine

CLEAR_MISTAKE = 0.05  # Such a move gives up this much of the chance of winning.


class Choice(NamedTuple):
    hint: tuple[Move, ...]  # It ends with a move that cannot be taken back. It is empty if no move looks of use.
    best_chance: float  # This is the position's chance, which a hint shows.
    own_chance: float
    cost: float  # The line gives up this much, both against that and against the chance after the hint.


def weigh_against_hint(engine: Engine, position: Position, line: Sequence[Move], best_chance: float) -> Choice:
    """Weigh a line whose last move, and no other, cannot be taken back. `best_chance` is the one that a hint shows."""
    engine.check_in(translatable("Weighing the moves"))
    plan, _ = advise(engine.master, position.hidden())
    hint = up_to_irreversible(position, [*plan, TURN] if position.stock else plan)
    own_chance = chance_after(engine, position, line)
    hints_chance = chance_after(engine, position, hint) if hint else own_chance
    return Choice(hint, best_chance, own_chance, cost=max(0, min(best_chance, hints_chance) - own_chance))


def chance_after(engine: Engine, position: Position, line: Sequence[Move]) -> float:
    """Return the chance after a line, on average over the cards that its last move could turn up."""
    before_last = position_after(position, line[:-1]).hidden()
    return chance_of_move(engine.master, before_last, line[-1])
