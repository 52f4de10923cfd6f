"""Fit the evaluation by self-play, and write it where the package reads it.

    python benchmarks/fit_weights.py solver acey-and-kingsley written

The network learns to predict how its own games end (TD(lambda), with Adam). It plays shuffles of its own, so no
seeded deal is ever fitted on. A run is deterministic, and the defaults give the shipped weights.
"""

import sys
import time

import click
import numba
import numpy as np

from kingsley.engine.counts import ALL_RANKS, total
from kingsley.engine.evaluation import FEATURE_ROWS, SCORE_PER_LOGIT, WEIGHT_ROWS, list_features, phase_of
from kingsley.engine.jit import Array, Record, routine
from kingsley.engine.kinds.deadlines import row_length
from kingsley.engine.kinds.interface import Kind
from kingsley.engine.moves import turned
from kingsley.engine.network import HIDDEN
from kingsley.engine.search import WON, Deal, first_state
from kingsley.engine.space import Space, new_space
from kingsley.engine.state import PROMISING
from kingsley.engine.sweep import cut_off, expand_layer, start_layer
from kingsley.engine.table import state_of
from kingsley.game.dealing import lay_out
from kingsley.game.rules import GAMES, RULES, Game, Rules
from kingsley.solving.encoding import WEIGHTS_FOLDER, aligned, encode, kind_of, new_board

GAMES_PER_ROUND = 500
BATCH = 256
EXPANSIONS = 30
LAMBDA = 0.8
NEAR_MISS, NEAR_MISS_CARDS = 0.5, 10  # A loss is worth NEAR_MISS * exp(-cards left / NEAR_MISS_CARDS).
MAX_FEATURES = 224  # Of one sample, after its phase and their number. Samples with more are cut short.


@numba.njit(_nrt=False)
def play(
    kind: Kind,
    board: Record,
    space: Space,
    weights: Array,
    deal: Deal,
    samples: Array,
    targets: Array,
    near_miss: float,
    keep: float,
) -> tuple[float, int]:
    """Play one game, always going on from the best state. Records a sample for each stock card; returns the reward."""
    work, state = space.work, first_state(kind, board, space, deal)
    played, outcome = 0, 0
    while True:
        start_layer(kind, board, space, weights, state)
        outcome = expand_layer(kind, board, space, weights, 1 << 62)
        if work.nodes == 0:
            break
        cut_off(space, 1)
        best = space.nodes[work.best_node]
        state = state_of(best)
        if state.dealt == board.stock_size:
            break
        count = min(list_features(kind, board, work, space.stacks, space.deadlines, state), MAX_FEATURES)
        samples[state.dealt, 0], samples[state.dealt, 1] = FEATURE_ROWS + phase_of(board, state), count
        for i in range(count):
            samples[state.dealt, 2 + i] = work.features[i]
        targets[state.dealt] = 1 / (1 + np.exp(-best.score / SCORE_PER_LOGIT))
        played += 1
        if played == 1 and keep > 1.05 - targets[0]:
            return -1.0, 0
        state = turned(kind, board, work, space.stacks, state, board.stock[state.dealt])[0]
    cards_left = total(board.all_cards - (state.foundations & ALL_RANKS))
    reward = future = 1.0 if outcome == WON else near_miss * np.exp(-cards_left / NEAR_MISS_CARDS)
    for dealt in range(played - 1, -1, -1):
        targets[dealt], future = future, LAMBDA * future + (1 - LAMBDA) * targets[dealt]
    return reward, played


@routine
def add_gradient(weights: Array, gradient: Array, hidden: Array, sample: Array, target: float) -> None:
    """The gradient of the cross-entropy of one sample."""
    output, count = sample[0], sample[1]
    for unit in range(HIDDEN):
        hidden[unit] = 0
    for i in range(count):
        row = np.uint64(sample[2 + i])
        for unit in range(len(hidden)):
            hidden[unit] += weights[row, unit]
    logit = 0.0
    for unit in range(HIDDEN):
        logit += max(hidden[unit], 0) * weights[output, unit]
    error = 1 / (1 + np.exp(-logit)) - target
    for unit in range(HIDDEN):
        gradient[output, unit] += error * max(hidden[unit], 0)
        hidden[unit] = error * weights[output, unit] if hidden[unit] > 0 else 0
    for i in range(count):
        row = np.uint64(sample[2 + i])
        for unit in range(len(hidden)):
            gradient[row, unit] += hidden[unit]


@numba.njit(error_model="numpy")
def learn(weights: Array, moments: Array, samples: Array, targets: Array, order: Array, rate: float) -> None:
    gradient, hidden = np.zeros_like(weights), np.zeros(HIDDEN, np.float32)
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


def fit(game: Game, rules: Rules, sees_stock: bool, games: int, rate: float) -> Array:
    random = np.random.default_rng(1)
    weights = np.zeros((WEIGHT_ROWS, HIDDEN), np.float32)
    weights[:FEATURE_ROWS] = random.normal(0, 0.02, (FEATURE_ROWS, HIDDEN))
    weights[FEATURE_ROWS:] = np.resize([0.2, -0.2], HIDDEN)
    weights, moments = aligned(weights), np.stack([np.zeros_like(weights), np.ones_like(weights)])
    kind, board, space = kind_of(game), new_board(game, rules), new_space(64, row_length(game.reserves))
    work = space.work
    work.style, work.width, work.expansions, work.sees_stock = PROMISING, 1, EXPANSIONS, sees_stock
    work.uses_deadlines = sees_stock and game.reserves == 2
    stock_size = len(lay_out(game, rules, range(game.cards)).stock)
    samples = np.zeros((GAMES_PER_ROUND * stock_size, 2 + MAX_FEATURES), np.int16)
    targets = np.zeros(GAMES_PER_ROUND * stock_size)
    was_seen = np.zeros(WEIGHT_ROWS, bool)
    rounds, wins, start = games // GAMES_PER_ROUND, [], time.process_time()
    for number in range(rounds):
        used, near_miss = 0, NEAR_MISS * max(0, 1 - number / 30)
        while len(wins) < (number + 1) * GAMES_PER_ROUND:
            deal = encode(lay_out(game, rules, random.permutation(game.cards).tolist()))
            reward, played = play(
                kind, board, space, weights, deal, samples[used:], targets[used:], near_miss, random.random()
            )
            used += played
            if played:
                wins.append(reward == 1)
        order, share_left = random.permutation(used), 1 - number / rounds
        learn(weights, moments, samples, targets, order, rate * share_left)
        was_seen |= np.abs(moments[0]).max(axis=1) > 1e-15
        if (number + 1) % max(rounds // 10, 1) == 0:
            print(
                f"{(number + 1) * GAMES_PER_ROUND} games, {time.process_time() - start:.0f} s: won {np.mean(wins[-10000:]):.1%}",
                file=sys.stderr,
            )
    return weights * was_seen[:, None]


@click.command(help=__doc__)
@click.argument("player", type=click.Choice(["solver", "expert"]))
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("rules", type=click.Choice(list(RULES)))
@click.option("--games", default=100_000, show_default=True)
@click.option("--rate", default=0.001, show_default=True)
def main(player: str, game: str, rules: str, games: int, rate: float) -> None:
    weights = fit(GAMES[game], RULES[rules], player == "solver", games, rate)
    np.savez_compressed(WEIGHTS_FOLDER / f"{player}.{game}.{rules}.npz", weights=weights.astype(np.float16))


if __name__ == "__main__":
    main()
