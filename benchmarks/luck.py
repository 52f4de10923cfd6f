"""The expert's result in a game, less the luck of the cards.

A card's luck is the expert's chance once that card is seen, less the mean over all that could have come. It is zero on
average, however good or bad the network is. So taking it away leaves a win rate as it is, but with less noise.
"""

from typing import NamedTuple

import numba
import numpy as np

from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array, Record
from kingsley.kernels.core.state import state_of
from kingsley.kernels.expert.plans import (
    SearchLimits,
    after_next_card,
    begin_game,
    chance_after_card,
    chance_at,
    mean_chance,
    plan_turn,
)
from kingsley.kernels.expert.turns import ExpertMemory, new_expert_memory
from kingsley.kernels.kinds.interface import Kind
from kingsley.solving.bridge.encoding import encode, new_board
from kingsley.solving.bridge.shapes import kind_of
from kingsley.solving.playing.strategies import ONE_TURN_LIMITS, batch_limits
from kingsley.solving.weights import weights_for
from kingsley.solving.weights.files import EXPERT

_SURE = 0.01  # Closer than this to 0 or 1, a card brings too little luck to be worth working out.


class GameWithLuck(NamedTuple):
    won: float  # 1 or 0.
    chances: Array  # Before each stock card, as a hint gives them.
    results: Array  # There, `won` less the luck that is still to come.


class Games:
    def __init__(self, variant: Variant) -> None:
        self._limits = batch_limits(variant)
        self._parts = kind_of(variant), new_board(variant), new_expert_memory(weights_for(variant, EXPERT)[0])

    def play(self, position: Position, limits: SearchLimits | None = None) -> GameWithLuck:
        chances, luck = np.zeros((2, len(position.stock)))
        won = _play(*self._parts, limits or self._limits, encode(position), chances, luck)
        return GameWithLuck(won, chances, won - luck[::-1].cumsum()[::-1])

    def result(self, position: Position, limits: SearchLimits | None = None) -> tuple[float, float]:
        """1 for a win and 0 for a loss, and the same less the luck."""
        won, _, results = self.play(position, limits)
        return won, results[0] if len(results) else won


@numba.njit(nogil=True, _nrt=False, error_model="numpy")
def _play(
    kind: Kind,
    board: Record,
    memory: ExpertMemory,
    limits: SearchLimits,
    deal: EncodedPosition,
    chances: Array,
    luck: Array,
) -> float:
    state = begin_game(kind, board, memory, deal)
    for turn, rank in enumerate(deal.stock):
        end = state_of(plan_turn(kind, board, memory, limits, state))
        spent = memory.meter.nodes_spent
        chances[turn] = chance_at(board, plan_turn(kind, board, memory, ONE_TURN_LIMITS, state))
        if _SURE < chances[turn] < 1 - _SURE:
            expected = mean_chance(kind, board, memory, limits, end)
            luck[turn] = chance_after_card(kind, board, memory, limits, end, rank) - expected
        memory.meter.nodes_spent = spent  # The expert's pace must not feel this.
        state = after_next_card(kind, board, memory, end, rank)[0]
    return chance_at(board, plan_turn(kind, board, memory, limits, state))
