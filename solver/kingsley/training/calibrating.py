"""This module fits the correction of solving/playing/calibration.py, by logistic regression on the expert's games."""

import threading
from functools import cache
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from kingsley.analysis.threads import in_order
from kingsley.game.variant import Variant
from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array
from kingsley.kernels.expert.limits import GLANCE
from kingsley.kernels.expert.memory import new_expert_memory
from kingsley.kernels.expert.plans import play_expertly
from kingsley.kernels.players.luck import luck_to_come, play_with_luck
from kingsley.kernels.scoring.evaluation import SCORE_PER_LOGIT, chance_of
from kingsley.kernels.scoring.network import quantized
from kingsley.solving.bridge.encoding import new_board
from kingsley.solving.bridge.shapes import kind_of
from kingsley.solving.playing.calibration import correction_terms
from kingsley.solving.playing.limits import expert_limits
from kingsley.training.games import shuffled
from kingsley.training.mixtures import drawn, relatives_of
from kingsley.training.recipes import Recipe, Stage

# Each option needs enough games for its own terms, and the rules that most people play need the truest chances.
_FIRST_HALF, _SECOND_HALF = Stage(0, named_share=0.25, single_share=0.3), Stage(0)
_LEAST_SHARE_PLAYED = 0.1  # This share is played even of the deals whose result looks certain.
_RIDGE = 30  # This holds the weights of a rule with few games near zero.
_NEWTON_STEPS = 10
_MAX_LINE = 1 << 10


class Game(NamedTuple):
    variant: Variant
    scores: Array  # Each stock card has the network's score before it.
    results: Array  # There, this is 1 for a win and 0 for a loss, less the luck that was still to come.


class Turns(NamedTuple):
    """Each row is the moment before a stock card."""

    terms: Array
    logits: Array
    results: Array


def calibrate(recipe: Recipe, weights: Array, jobs: int) -> Array:
    """Return the weights of the correction for this network."""
    games = _Games(recipe, weights)
    played = in_order(games.play, range(recipe.calibration_games), jobs, while_waiting=lambda: None)
    columns = zip(*map(_turns_of, tqdm(played, "its chances", recipe.calibration_games, unit=" games")), strict=True)
    return fitted_correction(Turns(*map(np.concatenate, columns)))


def _turns_of(game: Game) -> Turns:
    variant, scores, results = game
    terms = [correction_terms(variant, len(scores) - turn, score) for turn, score in enumerate(scores.tolist())]
    return Turns(np.array(terms), scores / SCORE_PER_LOGIT, results)


def fitted_correction(turns: Turns) -> Array:
    terms, logits, results = turns

    def loss(weights: Array) -> float:
        corrected = logits + terms @ weights
        return float((np.logaddexp(0, corrected) - results * corrected).sum() + _RIDGE * weights @ weights / 2)

    weights = np.zeros(terms.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-logits - terms @ weights))
        gradient = terms.T @ (chances - results) + _RIDGE * weights
        curvature = (terms.T * (chances * (1 - chances))) @ terms + _RIDGE * np.eye(len(weights))
        step = np.linalg.solve(curvature, gradient)
        while loss(weights - step) > loss(weights):  # Where most chances are near 0 or 1, a whole step overshoots.
            step /= 2
        weights -= step
    return weights


class _Games:
    """Each game has a shuffle of its own, so the games are the same for any number of jobs."""

    def __init__(self, recipe: Recipe, weights: Array) -> None:
        self._recipe = recipe
        self._relatives = relatives_of(recipe.variant)
        network = quantized(weights)[0]
        self._memory_of = cache(lambda thread: new_expert_memory(network))

    def play(self, number: int, stop: threading.Event) -> Game:
        random = np.random.default_rng([self._recipe.seed, number])
        mixture = _FIRST_HALF if 2 * number < self._recipe.calibration_games else _SECOND_HALF
        variant = drawn(random, self._recipe.variant, self._relatives, mixture)
        arguments = kind_of(variant), new_board(variant), self._memory_of(threading.get_ident())

        def chance_to_be_played(deal: EncodedPosition) -> float:
            _, score, _ = play_expertly(*arguments, GLANCE, deal, deal.stock[:0], np.zeros(_MAX_LINE, np.int64))
            return _LEAST_SHARE_PLAYED + 4 * chance_of(score) * (1 - chance_of(score))

        deal = shuffled(variant, random)
        while chance_to_be_played(deal) < random.random():
            deal = shuffled(variant, random)

        scores, luck = np.zeros(len(deal.stock), np.int64), np.zeros(len(deal.stock))
        is_won = play_with_luck(*arguments, expert_limits(variant), deal, scores, luck)
        return Game(variant, scores, is_won - luck_to_come(luck))
