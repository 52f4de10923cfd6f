"""A player's move beside the hint, as both looked without seeing the stock."""

from collections.abc import Sequence
from typing import NamedTuple

from kingsley.coaching.advice import advise, chances
from kingsley.game.language import translatable
from kingsley.game.moves import TURN, Move
from kingsley.game.position import Position, position_after
from kingsley.game.symmetry import up_to_a_decision
from kingsley.game.unseen import with_stock_unseen
from kingsley.solving.engine import Engine

PLAIN_MISTAKE = 0.05  # Of the chance of winning.


class Choice(NamedTuple):
    hint: tuple[Move, ...]  # Up to a move that cannot be taken back. Empty if no move looks of use.
    best: float
    own: float

    @property
    def cost(self) -> float:
        return self.best - self.own


def weighed(engine: Engine, position: Position, line: Sequence[Move]) -> Choice:
    """Only the line's last move is one that cannot be taken back."""
    engine.check_in(translatable("Weighing the moves"))
    plan = advise(engine.expert, with_stock_unseen(position))[0]
    hint = up_to_a_decision(position, [*plan, TURN] if position.stock else plan)
    own = chance_after(engine, position, line)
    best = chance_after(engine, position, hint) if hint else own
    return Choice(hint, max(best, own), own)


def chance_after(engine: Engine, position: Position, line: Sequence[Move]) -> float:
    """On average over the cards that the last move could turn up."""
    return chances(engine.expert, with_stock_unseen(position_after(position, line[:-1])), line[-1:])[0]
