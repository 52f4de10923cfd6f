"""A state's score is the log-odds of a win if the next stock card comes now, as the solver's network estimates them."""

from typing import NamedTuple

from kingsley.kernels.core.allocation import new_record
from kingsley.kernels.core.counts import total
from kingsley.kernels.core.jit import Array, Record, kernel, routine
from kingsley.kernels.core.state import State, cards_home
from kingsley.kernels.kinds.interface import Kind, tableau_cards
from kingsley.kernels.scoring.features import FEATURE_LIST, FEATURE_ROWS, PHASES, list_features, phase_of
from kingsley.kernels.scoring.network import WEIGHT_SCALE, forward
from kingsley.kernels.scoring.prices import PRICES, price_of

SCORE_PER_LOGIT = 512
MAX_SCORE = 32_000
WEIGHT_ROWS = FEATURE_ROWS + PHASES
OUTPUT_PER_SCORE = WEIGHT_SCALE**2 // SCORE_PER_LOGIT
_ODDS_PER_SCORE = 1.0019550335910028  # This is exp(1 / SCORE_PER_LOGIT).


class Scorer(NamedTuple):
    weights: Array
    prices: Record
    feature_list: Record


def new_scorer(weights: Array) -> Scorer:
    return Scorer(weights, new_record(PRICES), new_record(FEATURE_LIST))


@kernel
def chance_of(score: int) -> float:
    """Turn a score into a chance. This uses products alone, which every machine rounds alike, unlike its `exp`."""
    odds = 1.0
    factor = _ODDS_PER_SCORE
    exponent = abs(score)
    while exponent > 0:
        if exponent & 1:
            odds *= factor
        factor *= factor
        exponent >>= 1
    odds_against = odds if score < 0 else 1 / odds
    return 1 / (1 + odds_against)


@kernel
def score_without_stock(kind: Kind, stacks: Array, state: State) -> int:
    """With no stock left the search is short, and the cards that have got home or to the tableau are guide enough."""
    return 2 * total(cards_home(state)) + total(tableau_cards(kind, stacks, state))


@routine
def evaluate(
    kind: Kind, board: Record, stacks: Array, deadlines: Array, scorer: Scorer, sees_deadlines: bool, state: State
) -> int:
    if state.dealt == board.stock_size:
        return score_without_stock(kind, stacks, state)
    count = list_features(kind, board, stacks, deadlines, scorer.feature_list, sees_deadlines, state)
    output = forward(scorer.weights, scorer.feature_list.features, count, FEATURE_ROWS + phase_of(board, state))
    score = output // OUTPUT_PER_SCORE - price_of(scorer.prices, stacks, state)
    return min(max(score, -MAX_SCORE), MAX_SCORE)
