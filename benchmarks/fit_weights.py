"""Fit the evaluation by self-play, and write it where the package reads it.

    python benchmarks/fit_weights.py                 all the shipped weights
    python benchmarks/fit_weights.py expert.racing   those whose names contain this

The network learns to predict how its own games end (TD(lambda), with Adam). It plays shuffles of its own, so no
seeded deal is ever fitted on. Under rule options it starts from the weights of the rule set. A run is deterministic.
"""

import sys
import time
from typing import NamedTuple

import numba
import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.counts import ALL_RANKS, total
from kingsley.engine.core.jit import Array, Record
from kingsley.engine.core.moves import PROMISING
from kingsley.engine.core.queue import next_in
from kingsley.engine.core.state import state_of
from kingsley.engine.core.tree import NO_LIMIT
from kingsley.engine.kinds.interface import Kind
from kingsley.engine.scoring.evaluation import SCORE_PER_LOGIT, WEIGHT_ROWS
from kingsley.engine.scoring.features import FEATURE_ROWS, Sight, list_features, phase_of
from kingsley.engine.scoring.network import BLOCK, quantized
from kingsley.engine.search.common import WON, first_state
from kingsley.engine.search.settings import KEEPS_NOTHING, Settings
from kingsley.engine.search.space import Space, new_space
from kingsley.engine.search.successors import turned
from kingsley.engine.search.sweep import expand_layer, rank_layer, start_layer
from kingsley.game.dealing import lay_out
from kingsley.game.variant import VARIANTS, find_variant
from kingsley.solving.bridge.encoding import encode, is_guided_by_deadlines, kind_of, new_board
from kingsley.solving.weights import EXPERT, FOLDER, SOLVER, nearest_file, stored_weights


class Schooling(NamedTuple):
    games: int
    units: int = BLOCK
    expansions: int = 30


NETWORKS = {
    "quick.acey-and-kingsley.written": Schooling(250_000, expansions=24),
    "solver.acey-and-kingsley.written": Schooling(200_000),
    "solver.acey-and-kingsley.pysol": Schooling(250_000),
    "solver.racing-aces.pysol": Schooling(40_000),
    "solver.deuces-and-queens.pysol": Schooling(40_000),
    "expert.acey-and-kingsley.written": Schooling(600_000, units=2 * BLOCK),
    "expert.acey-and-kingsley.pysol": Schooling(900_000, units=2 * BLOCK),
    "expert.aces-and-kings.written": Schooling(250_000),
    "expert.aces-and-kings.pysol": Schooling(300_000),
    "expert.racing-aces.pysol": Schooling(40_000),
    "expert.deuces-and-queens.pysol": Schooling(40_000),
    "solver.acey-and-kingsley.written+no-take-back+no-transfer": Schooling(120_000),
    "expert.acey-and-kingsley.written+no-take-back+no-transfer": Schooling(300_000),
    "expert.acey-and-kingsley.written+no-transfer": Schooling(50_000),
    "expert.acey-and-kingsley.written+no-reserve-parking": Schooling(50_000),
    "expert.acey-and-kingsley.written+cells=2": Schooling(50_000),
    "expert.acey-and-kingsley.written+cells=3": Schooling(50_000),
    "solver.acey-and-kingsley.wikipedia": Schooling(600_000),
    "expert.acey-and-kingsley.wikipedia": Schooling(200_000),
    "solver.racing-aces.wikipedia": Schooling(60_000),
    "solver.deuces-and-queens.wikipedia": Schooling(40_000),
}
GAMES_PER_ROUND, BATCH, LEARNING_RATE, LAMBDA = 500, 256, 0.002, 0.8
# Until the network wins some games, a loss is worth up to NEAR_MISS, by how few cards are left. That must not last:
# in a hard deal, it pays better to lose narrowly than to try for the win.
NEAR_MISS, NEAR_MISS_CARDS, NEAR_MISS_ROUNDS = 0.5, 10, 30
OUTPUT_ROW, FEATURE_COUNT, FIRST_FEATURE, SAMPLE_LENGTH = 0, 1, 2, 256  # The columns of a sample.


@numba.njit(_nrt=False)
def play(
    kind: Kind,
    board: Record,
    space: Space,
    settings: Settings,
    deal: Deal,
    samples: Array,
    values: Array,
    too_easy: float,
) -> tuple[int, int]:
    """Play a game, always going on from the best state, and record that state for each stock card.

    Returns the number of samples and of cards left. A deal whose first value is above `too_easy` gives no samples.
    """
    visited, feature_list = space.tree.visited, space.scorer.feature_list
    sight = Sight(settings.sees_stock, settings.uses_deadlines)
    state, turns = first_state(kind, board, space, deal, KEEPS_NOTHING), 0
    while True:
        start_layer(kind, board, space, settings, state)
        if expand_layer(kind, board, space, settings, NO_LIMIT)[0] == WON:
            return turns, 0
        if visited.used.nodes == 0:
            break
        rank_layer(space.tree, space.leaders)
        best = visited.nodes[next_in(space.tree.queue)]
        state = state_of(best)
        if state.dealt == board.stock_size:
            break
        count = list_features(kind, board, space.store.stacks, space.bounds.deadlines.rows, feature_list, sight, state)
        count = min(count, SAMPLE_LENGTH - FIRST_FEATURE)
        samples[turns, OUTPUT_ROW], samples[turns, FEATURE_COUNT] = FEATURE_ROWS + phase_of(board, state), count
        for i in range(count):
            samples[turns, FIRST_FEATURE + i] = feature_list.features[i]
        values[turns] = 1 / (1 + np.exp(-best.score / SCORE_PER_LOGIT))
        if values[0] > too_easy:
            return 0, 0
        state, turns = turned(kind, board, space.store, state, board.stock[state.dealt], False)[0], turns + 1
    return turns, total(board.all_cards - (state.foundations & ALL_RANKS))


@numba.njit
def turn_into_targets(values: Array, reward: float) -> None:
    """Replace each of a game's values by a blend of the later ones and the reward."""
    future = reward
    for turn in range(len(values) - 1, -1, -1):
        values[turn], future = future, LAMBDA * future + (1 - LAMBDA) * values[turn]


@numba.njit(_nrt=False)
def add_gradient(weights: Array, gradient: Array, hidden: Array, sample: Array, target: float) -> None:
    """The gradient of the cross-entropy of one sample."""
    output, features = sample[OUTPUT_ROW], sample[FIRST_FEATURE : FIRST_FEATURE + sample[FEATURE_COUNT]]
    hidden[:] = 0
    for row in features:
        for unit in range(len(hidden)):
            hidden[unit] += weights[row, unit]
    logit = 0.0
    for unit in range(len(hidden)):
        logit += max(hidden[unit], 0) * weights[output, unit]
    error = 1 / (1 + np.exp(-logit)) - target
    for unit in range(len(hidden)):
        gradient[output, unit] += error * max(hidden[unit], 0)
        hidden[unit] = error * weights[output, unit] if hidden[unit] > 0 else 0
    for row in features:
        for unit in range(len(hidden)):
            gradient[row, unit] += hidden[unit]


@numba.njit(error_model="numpy")
def learn(weights: Array, moments: Array, samples: Array, targets: Array, order: Array, rate: float) -> None:
    gradient, hidden = np.zeros_like(weights), np.zeros(weights.shape[1], np.float32)
    flat, slope, mean, square = weights.ravel(), gradient.ravel(), moments[0].ravel(), moments[1].ravel()
    step, tiny = np.float32(rate), np.float32(1e-4)
    for start in range(0, len(order), BATCH):
        for sample in order[start : start + BATCH]:
            add_gradient(weights, gradient, hidden, samples[sample], targets[sample])
        for i in range(len(flat)):
            mean[i] += np.float32(0.1) * (slope[i] + np.float32(1e-20) - mean[i])  # Never a slow, subnormal number.
            square[i] += np.float32(0.001) * (slope[i] * slope[i] + tiny - square[i])
            flat[i] -= step * mean[i] / np.sqrt(square[i])
            slope[i] = 0


def random_weights(units: int, random: np.random.Generator) -> Array:
    weights = np.zeros((WEIGHT_ROWS, units), np.float32)
    weights[:FEATURE_ROWS] = random.normal(0, 0.02, (FEATURE_ROWS, units))
    weights[FEATURE_ROWS:] = np.resize([0.2, -0.2], units)
    return weights


def fit(name: str, schooling: Schooling) -> Array:
    (network, *names), (games, units, expansions) = name.split("."), schooling
    variant, random = find_variant(*names), np.random.default_rng(1)
    game, has_options = variant.game, variant not in VARIANTS
    parent = nearest_file(find_variant(game.name, variant.rules.name), network) if has_options else None
    weights = stored_weights(parent) if parent else random_weights(units, random)
    moments, was_seen = (
        np.stack([np.zeros_like(weights), np.ones_like(weights)]),
        np.full(WEIGHT_ROWS, has_options),
    )
    kind, board, space = kind_of(variant), new_board(variant), new_space(64, game.reserves, quantized(weights))
    is_guided = network == SOLVER and is_guided_by_deadlines(game)
    settings = Settings(PROMISING, network != EXPERT, uses_deadlines=is_guided, width=1, expansions=expansions)
    samples = np.zeros((GAMES_PER_ROUND * game.cards, SAMPLE_LENGTH), np.uint16)
    targets, rounds = np.zeros(len(samples)), games // GAMES_PER_ROUND
    for number in range(rounds):
        used = played = 0
        near_miss = 0 if has_options else NEAR_MISS * max(0, 1 - number / NEAR_MISS_ROUNDS)
        while played < GAMES_PER_ROUND:
            deal = encode(lay_out(variant, random.permutation(game.cards).tolist()))
            # The easier a deal looks, the likelier it is passed over: the hard ones have more to teach.
            turns, left = play(
                kind, board, space, settings, deal, samples[used:], targets[used:], 1.05 - random.random()
            )
            turn_into_targets(
                targets[used : used + turns], near_miss * np.exp(-left / NEAR_MISS_CARDS) if left else 1.0
            )
            used, played = used + turns, played + (turns > 0)
        learn(weights, moments, samples, targets, random.permutation(used), LEARNING_RATE * (1 - number / rounds))
        space.scorer.weights[:] = quantized(weights)
        was_seen |= np.abs(moments[0]).max(axis=1) > 1e-15
    return weights * was_seen[:, None]


def main(pattern: str = "") -> None:
    for name, schooling in NETWORKS.items():
        if pattern in name:
            start = time.process_time()
            weights = fit(name, schooling)
            np.savez_compressed(FOLDER / f"{name}.npz", weights=weights.astype(np.float16))
            print(f"{name}: {schooling.games:,} games in {time.process_time() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
