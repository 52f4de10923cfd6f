"""The results of games with the stock unseen, less the luck of the cards, as kernels/players/luck.py measures it."""

from typing import NamedTuple

import numpy as np

from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.kernels.core.jit import Array
from kingsley.kernels.expert.limits import SearchLimits
from kingsley.kernels.expert.memory import new_expert_memory
from kingsley.kernels.players.luck import luck_to_come, play_with_luck
from kingsley.solving.bridge.encoding import encode, new_board
from kingsley.solving.bridge.shapes import kind_of
from kingsley.solving.playing.calibration import experts_chance
from kingsley.solving.playing.limits import expert_limits
from kingsley.solving.weights import calibration_for, weights_for
from kingsley.solving.weights.files import EXPERT


class GameWithLuck(NamedTuple):
    won: float  # This is 1 or 0.
    chances: Array  # These are the chances before each stock card, as a hint gives them.
    results: Array  # There, this is `won` less the luck that is still to come.


class Games:
    """They are played within these limits, or else within the expert's."""

    def __init__(self, variant: Variant, limits: SearchLimits | None = None) -> None:
        memory = new_expert_memory(weights_for(variant, EXPERT)[0])
        self._arguments = kind_of(variant), new_board(variant), memory, limits or expert_limits(variant)

    def play(self, position: Position) -> GameWithLuck:
        variant, stock = position.variant, position.stock
        scores, luck = np.zeros(len(stock), np.int64), np.zeros(len(stock))
        won = float(play_with_luck(*self._arguments, encode(position), scores, luck))
        chances = [
            experts_chance(calibration_for(variant), variant, len(stock) - turn, score)
            for turn, score in enumerate(scores.tolist())
            if len(set(stock[turn:])) > 1  # Otherwise no card is in doubt, and a hint is exact.
        ]
        return GameWithLuck(won, np.array(chances), (won - luck_to_come(luck))[: len(chances)])

    def result(self, position: Position) -> tuple[float, float]:
        """Return 1 for a win and 0 for a loss, and the same less the luck."""
        won, _, results = self.play(position)
        return won, results[0] if len(results) else won
