"""This kernel plays a game as the expert or the master does, and measures the luck of each card.

A card's luck is the network's chance once that card is seen, less the mean over all that could have come. It is zero on
average, however good or bad the network is. So taking it from a result leaves a win rate as it is, with less noise.
"""

from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array, Record, entry
from kingsley.kernels.core.state import state_of
from kingsley.kernels.expert.later_turns import after_next_card, chance_at, mean_chance, plan_after_card
from kingsley.kernels.expert.limits import GLANCE, SearchLimits
from kingsley.kernels.expert.memory import ExpertMemory
from kingsley.kernels.expert.plans import begin_game, plan_turn
from kingsley.kernels.kinds.interface import Kind

_SURE = 0.01  # Closer than this to 0 or 1, a card brings too little luck to be worth working out.


@entry
def play_with_luck(
    kind: Kind,
    board: Record,
    memory: ExpertMemory,
    limits: SearchLimits,
    position: EncodedPosition,
    scores: Array,
    luck: Array,
) -> bool:
    """Write the score at a glance before each stock card, and that card's luck. Returns whether the game is won."""
    state = begin_game(kind, board, memory, position)
    for turn, rank in enumerate(position.stock):
        glance = plan_turn(kind, board, memory, GLANCE, state)
        scores[turn] = glance.score
        is_open = _SURE < chance_at(board, glance) < 1 - _SURE
        end = state_of(plan_turn(kind, board, memory, limits, state))
        luck[turn] = 0.0
        if is_open:
            luck[turn] = chance_at(board, plan_after_card(kind, board, memory, limits, end, rank))
            luck[turn] -= mean_chance(kind, board, memory, limits, end)
        state, _ = after_next_card(kind, board, memory, end, rank)
    return chance_at(board, plan_turn(kind, board, memory, limits, state)) == 1


def luck_to_come(luck: Array) -> Array:
    """Return for each stock card its own luck, plus that of all later cards."""
    return luck[::-1].cumsum()[::-1]
