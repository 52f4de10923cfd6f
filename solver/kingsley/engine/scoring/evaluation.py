"""How promising a state is if the next stock card comes now: the log-odds of a win, by a fitted network."""

from typing import NamedTuple

from kingsley.engine.core.counts import ALL_RANKS, total
from kingsley.engine.core.jit import Array, Record, new_record, routine
from kingsley.engine.core.state import State
from kingsley.engine.kinds.interface import Kind, tableau_cards
from kingsley.engine.scoring.features import FEATURE_LIST, FEATURE_ROWS, PHASES, Sight, list_features, phase_of
from kingsley.engine.scoring.network import WEIGHT_SCALE, forward
from kingsley.engine.scoring.prices import PRICES, price_of

SCORE_PER_LOGIT = 512
MAX_SCORE = 32_000
WEIGHT_ROWS = FEATURE_ROWS + PHASES
_OUTPUT_PER_SCORE = WEIGHT_SCALE**2 // SCORE_PER_LOGIT


class Scorer(NamedTuple):
    weights: Array
    prices: Record
    feature_list: Record


def new_scorer(weights: Array) -> Scorer:
    return Scorer(weights, new_record(PRICES), new_record(FEATURE_LIST))


@routine
def evaluate(
    kind: Kind, board: Record, stacks: Array, deadlines: Array, scorer: Scorer, sight: Sight, state: State
) -> int:
    if state.dealt == board.stock_size:
        # With no stock left the search is short, and progress is guide enough.
        return 2 * total(state.foundations & ALL_RANKS) + total(tableau_cards(kind, stacks, state))
    count = list_features(kind, board, stacks, deadlines, scorer.feature_list, sight, state)
    output = forward(scorer.weights, scorer.feature_list.features, count, FEATURE_ROWS + phase_of(board, state))
    score = output // _OUTPUT_PER_SCORE - price_of(scorer.prices, stacks, state)
    return min(max(score, -MAX_SCORE), MAX_SCORE)
