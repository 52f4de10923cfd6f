"""The expert's result in a game, less the luck of the cards.

A card's luck is the expert's chance once that card is seen, less the mean over all that could have come. It is zero on
average, however good or bad the network is. So taking it away leaves a win rate as it is, but with less noise.
"""

import numba

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Record
from kingsley.engine.core.state import state_of
from kingsley.engine.expert.plans import Thought, after_card, begin, chance_after, chance_at, mean_chance, plan_turn
from kingsley.engine.expert.turns import Mind, new_mind
from kingsley.engine.kinds.interface import Kind
from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.solving.bridge.encoding import encode, kind_of, new_board
from kingsley.solving.playing.strategies import thought_in_games
from kingsley.solving.weights import weights_for
from kingsley.solving.weights.files import EXPERT

_SURE = 0.01  # Closer than this to 0 or 1, a card brings too little luck to be worth working out.


class Games:
    def __init__(self, variant: Variant) -> None:
        self._thought = thought_in_games(variant)
        self._parts = kind_of(variant), new_board(variant), new_mind(weights_for(variant, EXPERT)[0])

    def result(self, position: Position, thought: Thought | None = None) -> tuple[float, float]:
        """1 for a win and 0 for a loss, and the same less the luck."""
        return _result(*self._parts, thought or self._thought, encode(position))


@numba.njit(nogil=True, _nrt=False, error_model="numpy")
def _result(kind: Kind, board: Record, mind: Mind, thought: Thought, deal: Deal) -> tuple[float, float]:
    state, luck = begin(kind, board, mind, deal), 0.0
    for rank in deal.stock:
        plan = plan_turn(kind, board, mind, thought, state)
        state, spent = state_of(plan), mind.meter.nodes_spent
        if _SURE < chance_at(board, plan) < 1 - _SURE:
            luck += chance_after(kind, board, mind, thought, state, rank) - mean_chance(
                kind, board, mind, thought, state
            )
        mind.meter.nodes_spent = spent  # The expert's pace must not feel this.
        state = after_card(kind, board, mind, state, rank)[0]
    won = chance_at(board, plan_turn(kind, board, mind, thought, state))
    return won, won - luck
