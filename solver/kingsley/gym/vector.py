"""This is the environment for many games at once. One compiled call steps them all."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from kingsley.game.dealing import parse_seed
from kingsley.game.errors import InputError, whole_number
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.variant import find_variant
from kingsley.gym.games import CompiledGames, checked_actions, checked_options, random_seeds
from kingsley.kernels.environment.steps import DEAL, STAY, Steps
from kingsley.solving.playing.players import MOVE_LIMIT

_MAX_GAMES = 1_000_000  # Each takes about six kilobytes.

Info = dict[str, Any]


class KingsleyVectorEnv(VectorEnv):
    """A game that has ended ignores its next action, and gets a new deal in that step."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        game: str = DEFAULT_GAME,
        rules: str | None = None,
        transfers: str = "auto",
        stock: str = "hidden",
        max_episode_steps: int = MOVE_LIMIT,
        render_mode: str | None = None,
    ) -> None:
        if render_mode is not None:
            raise InputError('these games keep no moves, so they cannot be drawn: add vectorization_mode="sync"')
        self.num_envs = whole_number("num_envs", num_envs, least=1, most=_MAX_GAMES)
        self._max_steps = whole_number("max_episode_steps", max_episode_steps, least=1)
        self._games = CompiledGames(find_variant(game, rules), transfers, stock, self.num_envs)
        self.action_names = tuple(map(str, self._games.actions))
        self.observation_parts = self._games.layout.slices
        self.single_action_space = Discrete(len(self.action_names))
        self.single_observation_space = self._games.layout.space
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

        self.deals = np.zeros(self.num_envs, object)  # These are the games' seeds, which may outgrow 64 bits.
        self._has_ended = np.zeros(self.num_envs, bool)
        self._has_begun = False

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[np.ndarray, Info]:
        """Begin random deals, or those of the option "deal". With a "reset_mask", only those games begin anew."""
        given = checked_options(options, ["deal", "reset_mask"])
        is_dealt = self._checked_reset_mask(given.get("reset_mask"))
        seeds = None if given.get("deal") is None else self._checked_seeds(given["deal"])[is_dealt].tolist()
        super().reset(seed=seed)
        steps = self._step(np.full(self.num_envs, STAY), is_dealt, seeds)
        self._has_ended[is_dealt] = False
        self._has_begun = True
        return steps.observations, self._info()

    def step(self, actions: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, Info]:
        """An action that is not legal changes nothing."""
        self._require_games()
        orders = checked_actions(actions, (self.num_envs,), len(self.action_names))
        observations, rewards, terminated = self._step(orders, self._has_ended)
        truncated = self._games.step_counts >= self._max_steps
        self._has_ended = terminated | truncated
        return observations, rewards, terminated, truncated, self._info()

    def action_masks(self) -> np.ndarray:
        """Return True for each legal action of each game."""
        self._require_games()
        return self._games.masks.astype(bool)

    def _step(self, orders: np.ndarray, is_dealt: np.ndarray, seeds: list[int] | None = None) -> Steps:
        seeds = seeds or random_seeds(self.np_random, int(np.count_nonzero(is_dealt)))
        self.deals[is_dealt] = seeds
        orders[is_dealt] = DEAL
        return self._games.step(orders, seeds)

    def _checked_seeds(self, deals: Any) -> np.ndarray:
        """One seed is for every game, as the same options would be in Gymnasium's own vector environments."""
        is_several = isinstance(deals, Iterable) and not isinstance(deals, str)
        seeds = list(map(parse_seed, deals)) if is_several else [parse_seed(deals)] * self.num_envs
        if len(seeds) != self.num_envs:
            raise InputError(f"give one deal, or one for each of the {self.num_envs} games, and not {len(seeds)}")
        return np.array(seeds, object)

    def _checked_reset_mask(self, mask: Any) -> np.ndarray:
        if mask is None:
            return np.ones(self.num_envs, bool)
        self._require_games()
        flags = np.asarray(mask)
        if flags.dtype != bool or flags.shape != (self.num_envs,):
            raise InputError(f"reset_mask must be True or False for each of the {self.num_envs} games")
        return flags

    def _require_games(self) -> None:
        if not self._has_begun:
            raise ResetNeeded("no games have begun: call reset() first")

    def _info(self) -> Info:
        # Gymnasium marks with an underscore which games have a key.
        return {"action_mask": self._games.masks.copy(), "_action_mask": np.ones(self.num_envs, bool)}
