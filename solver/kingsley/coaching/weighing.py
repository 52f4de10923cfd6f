"""This module compares a player's move with the hint, as both looked to someone who could not see the stock."""

from collections.abc import Sequence
from typing import NamedTuple

from kingsley.coaching.advice import advise, chances_of_moves
from kingsley.game.language import translatable
from kingsley.game.moves import TURN, Move
from kingsley.game.position import Position, position_after
from kingsley.game.symmetry import up_to_irreversible
from kingsley.solving.engine import Engine

CLEAR_MISTAKE = 0.05  # Such a move gives up this much of the chance of winning.


class Choice(NamedTuple):
    hint: tuple[Move, ...]  # It ends with a move that cannot be taken back. It is empty if no move looks of use.
    best_chance: float
    own_chance: float

    @property
    def cost(self) -> float:
        return self.best_chance - self.own_chance


def weigh_against_hint(engine: Engine, position: Position, line: Sequence[Move]) -> Choice:
    """Weigh a line whose last move, and no other, cannot be taken back."""
    engine.check_in(translatable("Weighing the moves"))
    plan, _ = advise(engine.expert, position.hidden())
    hint = up_to_irreversible(position, [*plan, TURN] if position.stock else plan)
    own_chance = chance_after(engine, position, line)
    hints_chance = chance_after(engine, position, hint) if hint else own_chance
    return Choice(hint, max(hints_chance, own_chance), own_chance)


def chance_after(engine: Engine, position: Position, line: Sequence[Move]) -> float:
    """Return the chance after a line, on average over the cards that its last move could turn up."""
    before_last = position_after(position, line[:-1]).hidden()
    return chances_of_moves(engine.expert, before_last, line[-1:])[0]
