"""The expert's result in a game, less the luck of the cards.

A card's luck is the expert's chance once that card is seen, less the mean over all that could have come. It is zero on
average, however good or bad the network is. So taking it away leaves a win rate as it is, but with less noise.
"""

from typing import NamedTuple

import numba
import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array, Record
from kingsley.engine.core.state import state_of
from kingsley.engine.expert.plans import Thought, after_card, begin, chance_after, chance_at, mean_chance, plan_turn
from kingsley.engine.expert.turns import Mind, new_mind
from kingsley.engine.kinds.interface import Kind
from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.solving.bridge.encoding import encode, kind_of, new_board
from kingsley.solving.playing.strategies import AT_A_GLANCE, thought_in_games
from kingsley.solving.weights import weights_for
from kingsley.solving.weights.files import EXPERT

_SURE = 0.01  # Closer than this to 0 or 1, a card brings too little luck to be worth working out.


class Game(NamedTuple):
    won: float  # 1 or 0.
    chances: Array  # Before each stock card, as a hint gives them.
    results: Array  # There, `won` less the luck that is still to come.


class Games:
    def __init__(self, variant: Variant) -> None:
        self._thought = thought_in_games(variant)
        self._parts = kind_of(variant), new_board(variant), new_mind(weights_for(variant, EXPERT)[0])

    def play(self, position: Position, thought: Thought | None = None) -> Game:
        chances, luck = np.zeros((2, len(position.stock)))
        won = _play(*self._parts, thought or self._thought, encode(position), chances, luck)
        return Game(won, chances, won - luck[::-1].cumsum()[::-1])

    def result(self, position: Position, thought: Thought | None = None) -> tuple[float, float]:
        """1 for a win and 0 for a loss, and the same less the luck."""
        won, _, results = self.play(position, thought)
        return won, results[0] if len(results) else won


@numba.njit(nogil=True, _nrt=False, error_model="numpy")
def _play(kind: Kind, board: Record, mind: Mind, thought: Thought, deal: Deal, chances: Array, luck: Array) -> float:
    state = begin(kind, board, mind, deal)
    for turn, rank in enumerate(deal.stock):
        end = state_of(plan_turn(kind, board, mind, thought, state))
        spent = mind.meter.nodes_spent
        chances[turn] = chance_at(board, plan_turn(kind, board, mind, AT_A_GLANCE, state))
        if _SURE < chances[turn] < 1 - _SURE:
            expected = mean_chance(kind, board, mind, thought, end)
            luck[turn] = chance_after(kind, board, mind, thought, end, rank) - expected
        mind.meter.nodes_spent = spent  # The expert's pace must not feel this.
        state = after_card(kind, board, mind, end, rank)[0]
    return chance_at(board, plan_turn(kind, board, mind, thought, state))
