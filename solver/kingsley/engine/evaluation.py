"""How promising a state is if the next stock card comes now: the log-odds of a win, by a fitted network."""

from kingsley.engine.counts import ALL_RANKS, total
from kingsley.engine.features import FEATURE_ROWS, PHASES, list_features, phase_of
from kingsley.engine.jit import Array, Record, kernel, wide
from kingsley.engine.kinds.interface import Kind, tableau_cards
from kingsley.engine.network import forward
from kingsley.engine.state import MAX_RESERVES, State, height_of

SCORE_PER_LOGIT = 512
MAX_SCORE = 32_000
WEIGHT_ROWS = FEATURE_ROWS + PHASES


@kernel
def evaluate(
    kind: Kind, board: Record, work: Record, stacks: Array, deadlines: Array, weights: Array, state: State
) -> int:
    if state.dealt == board.stock_size:
        # With no stock left the search is short, and progress is guide enough.
        return 2 * total(state.foundations & ALL_RANKS) + total(tableau_cards(kind, stacks, state))
    count = list_features(kind, board, work, stacks, deadlines, state)
    score = wide(SCORE_PER_LOGIT * forward(weights, work.features, count, FEATURE_ROWS + phase_of(board, state)))
    score -= wide(stacks[state.waste].blame)
    for reserve in range(MAX_RESERVES):
        score -= work.reserve_blame[reserve, height_of(state.reserves, reserve)]
    return min(max(score, -MAX_SCORE), MAX_SCORE)
