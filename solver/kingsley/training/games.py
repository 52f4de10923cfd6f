"""A round of self-play, and what each of its states should have scored. No seeded deal is ever among its shuffles."""

import math
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import NamedTuple

import numpy as np

from kingsley.engine.core.board import MAX_STOCK, Deal
from kingsley.engine.core.jit import Array
from kingsley.engine.core.moves import PROMISING
from kingsley.engine.players.self_play import Samples, new_samples, play_for_samples
from kingsley.engine.scoring.network import quantized
from kingsley.engine.search.settings import Settings
from kingsley.engine.search.space import Space, new_space
from kingsley.game.dealing import seeded_position
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import encode, is_guided_by_deadlines, kind_of, new_board
from kingsley.solving.weights import EXPERT
from kingsley.training.recipes import Recipe

# Until the network wins some games, a loss is worth up to _NEAR_MISS, by how few cards are left. That must not last:
# in a hard deal, it pays better to lose narrowly than to try for the win.
_NEAR_MISS, _NEAR_MISS_CARDS, _NEAR_MISS_ROUNDS = 0.5, 10, 30
_MEGABYTES = 64


class Round(NamedTuple):
    samples: Samples  # With the values that they should have had.
    share_won: float


def targets_from(values: Array, reward: float, trace_decay: float) -> Array:
    """For each of a game's values, a blend of the later ones and the reward."""
    targets, future = [], reward
    for value in values[::-1].tolist():
        targets.append(future)
        future = trace_decay * future + (1 - trace_decay) * value
    return np.array(targets[::-1], np.float32)


class SelfPlay:
    """Each game has a shuffle of its own, so a round is the same for any number of jobs."""

    def __init__(self, recipe: Recipe, weights: Array, jobs: int) -> None:
        variant, sees_stock = recipe.variant, recipe.network != EXPERT
        self._recipe, self._jobs, self._kind, self._weights = recipe, jobs, kind_of(variant), quantized(weights)
        is_guided, self._layout = (
            sees_stock and is_guided_by_deadlines(variant.game),
            encode(seeded_position(variant, 1)),
        )
        self._settings = Settings(
            PROMISING, sees_stock, uses_deadlines=is_guided, width=1, expansions=recipe.expansions
        )
        self._spaces: SimpleQueue[tuple[np.record, Space]] = SimpleQueue()
        for _ in range(jobs):
            self._spaces.put((new_board(variant), new_space(_MEGABYTES, variant.game.reserves, self._weights)))
        prepare((SelfPlay, variant.game), lambda: self._game(0, 0))

    def play_round(self, number: int, weights: Array) -> Round:
        self._weights[:], pool = quantized(weights), ThreadPoolExecutor(self._jobs)
        try:
            games = list(pool.map(lambda game: self._game(number, game), range(self._recipe.games_per_round)))
        finally:
            pool.shutdown(cancel_futures=True)
        columns = zip(*(game.samples for game in games), strict=True)
        return Round(Samples(*map(np.concatenate, columns)), sum(game.share_won for game in games) / len(games))

    def _game(self, round_number: int, game: int) -> Round:
        recipe, samples, turns = self._recipe, new_samples(MAX_STOCK), 0
        random, (board, space) = np.random.default_rng([recipe.seed, round_number, game]), self._spaces.get()
        while turns == 0:  # The easier a deal looks, the likelier it is passed over: the hard ones have more to teach.
            deal, too_easy = self._shuffled(random), 1.05 - random.random()
            turns, left = play_for_samples(self._kind, board, space, self._settings, deal, too_easy, samples)
        self._spaces.put((board, space))
        near_miss = 0 if recipe.has_options else _NEAR_MISS * max(0, 1 - round_number / _NEAR_MISS_ROUNDS)
        reward = near_miss * math.exp(-left / _NEAR_MISS_CARDS) if left else 1.0
        targets = targets_from(samples.values[:turns], reward, recipe.trace_decay)
        return Round(Samples(samples.features[:turns], samples.outputs[:turns], targets), left == 0)

    def _shuffled(self, random: np.random.Generator) -> Deal:
        foundations, *piles = self._layout
        ranks, ends = random.permutation(np.concatenate(piles, axis=None)), np.cumsum([each.size for each in piles])
        parts = zip(np.split(ranks, ends[:-1]), piles, strict=True)
        return Deal(foundations, *(part.reshape(pile.shape) for part, pile in parts))
