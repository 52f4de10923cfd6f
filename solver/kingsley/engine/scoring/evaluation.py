"""How promising a state is if the next stock card comes now: the log-odds of a win, by a fitted network.

In a restart each card also has a price for lying in the waste or a reserve, which steers the next try elsewhere.
"""

from typing import NamedTuple

import numpy as np

from kingsley.engine.core.board import MAX_RESERVES, MAX_STOCK, RESERVE_SIZE
from kingsley.engine.core.chance import CHANCE, choose_below, seed_chance
from kingsley.engine.core.counts import ALL_RANKS, total
from kingsley.engine.core.jit import Array, Record, kernel, routine, wide
from kingsley.engine.core.memory import new_record
from kingsley.engine.core.state import EMPTY, State, height_of
from kingsley.engine.kinds.interface import Kind, tableau_cards
from kingsley.engine.scoring.features import FEATURE_LIST, FEATURE_ROWS, PHASES, list_features, phase_of
from kingsley.engine.scoring.network import WEIGHT_SCALE, forward

SCORE_PER_LOGIT = 512
MAX_SCORE = 32_000
_ODDS_PER_SCORE = 1.0019550335910028  # exp(1 / SCORE_PER_LOGIT).
WEIGHT_ROWS = FEATURE_ROWS + PHASES
OUTPUT_PER_SCORE = WEIGHT_SCALE**2 // SCORE_PER_LOGIT
_PENALTY, _NOISE = 150, 100  # In units of score: a card's price for being stuck, and the noise's standard deviation.
_PERCENT_KEPT = 90  # Of the penalties from earlier tries.

PRICES = np.dtype(
    [
        ("restart", "i8"),
        ("chance", CHANCE),
        ("penalties", "i8", (MAX_STOCK + 1,)),  # For each stock card, by its place.
        ("in_waste", "i8", (MAX_STOCK + 1,)),  # The same, with noise.
        ("in_reserve", "i8", (MAX_RESERVES, RESERVE_SIZE + 1)),  # The sum at each height.
    ]
)


@kernel
def chance_of(score: int) -> float:
    """By products alone, which every machine rounds alike. Its `exp` need not."""
    odds_against, factor, steps = 1.0, _ODDS_PER_SCORE, abs(score)
    while steps > 0:
        odds_against *= factor if steps & 1 else 1.0
        factor, steps = factor * factor, steps >> 1
    return 1 / (1 + (odds_against if score < 0 else 1 / odds_against))


@kernel
def _noise(chance: Record, size: int) -> int:
    """Roughly normal, with this standard deviation."""
    values = 2 * size + 1
    return choose_below(chance, values) + choose_below(chance, values) + choose_below(chance, values) - 3 * size


@routine
def set_prices(prices: Record, stacks: Array, stuck_waste: int, restart: int) -> None:
    """Penalise the cards that the last try left in the waste, and add fresh noise. Restart 0 wipes the slate."""
    prices.restart, chance = restart, prices.chance
    for dealt in range(MAX_STOCK + 1):
        prices.penalties[dealt] = prices.penalties[dealt] * _PERCENT_KEPT // 100 if restart > 0 else 0
    if restart == 0:
        return
    while stuck_waste != EMPTY:
        prices.penalties[stacks[stuck_waste].dealt_at] += _PENALTY
        stuck_waste = wide(stacks[stuck_waste].below)
    seed_chance(chance, restart)
    for dealt in range(MAX_STOCK + 1):
        prices.in_waste[dealt] = prices.penalties[dealt] + _noise(chance, _NOISE)
    for reserve in range(MAX_RESERVES):
        for below in range(RESERVE_SIZE):
            prices.in_reserve[reserve, below + 1] = prices.in_reserve[reserve, below] + _noise(chance, _NOISE * 3 // 4)


@kernel
def price_of(prices: Record, stacks: Array, state: State) -> int:
    price, card = 0, state.waste
    if prices.restart > 0:
        while card != EMPTY:
            price, card = price + prices.in_waste[stacks[card].dealt_at], wide(stacks[card].below)
        for reserve in range(MAX_RESERVES):
            price += prices.in_reserve[reserve, height_of(state.reserves, reserve)]
    return price


class Scorer(NamedTuple):
    weights: Array
    prices: Record
    feature_list: Record


def new_scorer(weights: Array) -> Scorer:
    return Scorer(weights, new_record(PRICES), new_record(FEATURE_LIST))


@kernel
def progress_of(kind: Kind, stacks: Array, state: State) -> int:
    """The score with no stock left. The search is then short, and this is guide enough."""
    return 2 * total(state.foundations & ALL_RANKS) + total(tableau_cards(kind, stacks, state))


@routine
def evaluate(
    kind: Kind, board: Record, stacks: Array, deadlines: Array, scorer: Scorer, sees_deadlines: bool, state: State
) -> int:
    if state.dealt == board.stock_size:
        return progress_of(kind, stacks, state)
    count = list_features(kind, board, stacks, deadlines, scorer.feature_list, sees_deadlines, state)
    output = forward(scorer.weights, scorer.feature_list.features, count, FEATURE_ROWS + phase_of(board, state))
    score = output // OUTPUT_PER_SCORE - price_of(scorer.prices, stacks, state)
    return min(max(score, -MAX_SCORE), MAX_SCORE)
