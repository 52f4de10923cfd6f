"""A round of self-play, and what each of its states should have scored. No seeded deal is ever among its shuffles."""

import math
import threading
from functools import cache
from queue import SimpleQueue
from typing import Any, NamedTuple

import numpy as np

from kingsley.analysis.threads import in_order
from kingsley.game.dealing import seeded_position
from kingsley.game.variant import Variant
from kingsley.kernels.core.board import MAX_STOCK, EncodedPosition
from kingsley.kernels.core.jit import Array
from kingsley.kernels.core.moves import PROMISING
from kingsley.kernels.expert.limits import SearchLimits
from kingsley.kernels.expert.memory import new_expert_memory
from kingsley.kernels.players.self_play import (
    UNFINISHED,
    Samples,
    Sampling,
    new_samples,
    play_as_expert,
    play_as_solver,
)
from kingsley.kernels.scoring.network import quantized
from kingsley.kernels.search.memory import new_search_memory
from kingsley.kernels.search.sweep import BeamSettings
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import encode, new_board
from kingsley.solving.bridge.shapes import is_guided_by_deadlines, kind_of
from kingsley.solving.weights.files import EXPERT
from kingsley.training.mixtures import drawn, relatives_of
from kingsley.training.recipes import Recipe, Stage

# Until the network wins some games, a loss is worth up to _NEAR_MISS, by how few cards are left. That must not last:
# in a hard deal, it pays better to lose narrowly than to try for the win.
_NEAR_MISS, _NEAR_MISS_CARDS, _NEAR_MISS_ROUNDS = 0.5, 10, 30
_CARELESS_SHARE, _MEAN_SURE_TURNS = 0.15, 10
_MEGABYTES = 64


class Round(NamedTuple):
    samples: Samples  # With the values that they should have had.
    share_won: float


def targets_from(values: Array, is_rival: Array, reward: float, trace_decay: float) -> Array:
    """Return a target for each of a game's samples: a blend of the later values and the reward.

    A rival's target is that of the plan which was followed, plus what the rival had gained on it after the next card.
    """
    targets = []
    future = next_value = reward
    for value, rival in zip(values[::-1].tolist(), is_rival[::-1].tolist(), strict=True):
        if rival:
            targets.append(future + value - next_value)
        else:
            targets.append(future)
            future = trace_decay * future + (1 - trace_decay) * value
            next_value = value
    return np.array(targets[::-1], np.float32)


class SelfPlay:
    """Each game has a shuffle of its own, so a round is the same for any number of jobs."""

    def __init__(self, recipe: Recipe, weights: Array, jobs: int) -> None:
        self._recipe = recipe
        self._jobs = jobs
        self._weights = quantized(weights)
        self._players: SimpleQueue[_Player] = SimpleQueue()
        for _ in range(jobs):
            self._players.put((_ExpertsPlayer if recipe.network == EXPERT else _Player)(recipe, self._weights))
        prepare((SelfPlay, recipe.network, recipe.variant.game), lambda: self._game(recipe.stages[0], 0, 0))

    def play_round(self, stage: Stage, number: int, weights: Array) -> Round:
        self._weights[:] = quantized(weights)

        def play(game: int, stop: threading.Event) -> Round:
            return self._game(stage, number, game)

        games = list(in_order(play, range(stage.games_per_round), self._jobs, while_waiting=lambda: None))
        columns = zip(*(game.samples for game in games), strict=True)
        return Round(Samples(*map(np.concatenate, columns)), sum(game.share_won for game in games) / len(games))

    def _game(self, stage: Stage, round_number: int, game: int) -> Round:
        player = self._players.get()
        random = np.random.default_rng([self._recipe.seed, round_number, game])
        samples, left = player.play(stage, random)
        self._players.put(player)
        if left == UNFINISHED:
            reward = float(samples.values[-1])
            samples = Samples(*(column[:-1] for column in samples))
        else:
            near_miss = 0 if self._recipe.has_options else _NEAR_MISS * max(0, 1 - round_number / _NEAR_MISS_ROUNDS)
            reward = near_miss * math.exp(-left / _NEAR_MISS_CARDS) if left else 1.0
        targets = targets_from(samples.values, samples.is_rival, reward, stage.trace_decay)
        return Round(samples._replace(values=targets), reward > _NEAR_MISS)


class _Player:
    """It owns the memory for one game at a time."""

    def __init__(self, recipe: Recipe, weights: Array) -> None:
        self._variant = recipe.variant
        self._samples = new_samples(2 * MAX_STOCK)
        self._board_for = cache(new_board)
        self._memory = self._new_memory(weights)

    def _new_memory(self, weights: Array) -> Any:
        return new_search_memory(_MEGABYTES, self._variant.game.reserves, weights)

    def play(self, stage: Stage, random: np.random.Generator) -> tuple[Samples, int]:
        """Return the samples of one game, and the cards that it leaves."""
        is_guided = is_guided_by_deadlines(self._variant.game)
        settings = BeamSettings(PROMISING, width=1, expansions=stage.expansions, uses_deadlines=is_guided)
        return self._play(play_as_solver, self._variant, settings, Sampling(1.0, 0.0, 0, 0), random)

    def _play(
        self, kernel: Any, variant: Variant, effort: object, sampling: Sampling, random: np.random.Generator
    ) -> tuple[Samples, int]:
        rules = (kind_of(variant), self._board_for(variant))
        turns = 0
        while turns == 0:  # The easier a deal looks, the likelier it is passed over: the hard ones have more to teach.
            deal = shuffled(variant, random)
            sampling = sampling._replace(too_easy=1.05 - random.random())
            too_hard = sampling.too_hard and sampling.too_hard * (random.random() - 0.03)
            turns, left = kernel(
                *rules, self._memory, effort, deal, sampling._replace(too_hard=too_hard), self._samples
            )
        return Samples(*(column[:turns].copy() for column in self._samples)), left


class _ExpertsPlayer(_Player):
    def __init__(self, recipe: Recipe, weights: Array) -> None:
        super().__init__(recipe, weights)
        self._relatives = relatives_of(recipe.variant)

    def _new_memory(self, weights: Array) -> Any:
        return new_expert_memory(weights[0])

    def play(self, stage: Stage, random: np.random.Generator) -> tuple[Samples, int]:
        variant = drawn(random, self._variant, self._relatives, stage)
        careless_turns = int(random.integers(variant.talon_size - 1)) if random.random() < _CARELESS_SHARE else 0
        max_sure_turns = int(random.geometric(1 / _MEAN_SURE_TURNS))
        sampling = Sampling(1.0, 0.0 if careless_turns else stage.too_hard, careless_turns, max_sure_turns)
        limits = SearchLimits(stage.expansions, later_expansions=stage.expansions)
        return self._play(play_as_expert, variant, limits, sampling, random)


@cache
def _pack_of(variant: Variant) -> tuple[EncodedPosition, Array, list[slice]]:
    """Return a deal, all its cards but the foundations', and the part of those in each group of piles."""
    deal = encode(seeded_position(variant, 1))
    ends = np.cumsum([piles.size for piles in deal[1:]]).tolist()
    return deal, np.concatenate(deal[1:], axis=None), list(map(slice, [0, *ends], ends))


def shuffled(variant: Variant, random: np.random.Generator) -> EncodedPosition:
    (foundations, *groups), cards, parts = _pack_of(variant)
    ranks = random.permutation(cards)
    return EncodedPosition(
        foundations, *(ranks[part].reshape(piles.shape) for part, piles in zip(parts, groups, strict=True))
    )
