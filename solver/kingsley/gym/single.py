"""This is the environment for one game at a time."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete

from kingsley.formats.text_format import format_position
from kingsley.game.dealing import parse_seed, seeded_position
from kingsley.game.errors import InputError
from kingsley.game.moves import Move, names_of
from kingsley.game.position import Position, position_after
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.validation import check_position
from kingsley.game.variant import find_variant
from kingsley.gym.games import CompiledGames, checked_actions, checked_options, random_seeds, require_choice
from kingsley.kernels.environment.steps import DEAL, SET_UP

_RENDER_MODES = ["ansi", "rgb_array"]

Info = dict[str, Any]


class KingsleyEnv(gymnasium.Env[np.ndarray, Any]):
    """The reward is 1 for a win, and otherwise 0. A game ends when it is won, or when no action is legal."""

    metadata = {"render_modes": _RENDER_MODES, "render_fps": 4}  # noqa: RUF012
    action_space: Discrete

    def __init__(
        self,
        game: str = DEFAULT_GAME,
        rules: str | None = None,
        transfers: str = "auto",
        stock: str = "hidden",
        render_mode: str | None = None,
    ) -> None:
        require_choice("render_mode", render_mode, [*_RENDER_MODES, None])
        self.render_mode = render_mode
        self._games = CompiledGames(find_variant(game, rules), transfers, stock, count=1)
        self.action_names = tuple(map(str, self._games.actions))
        self.observation_parts = self._games.layout.slices
        self.action_space = Discrete(len(self.action_names))
        self.observation_space = self._games.layout.space

        self.deal: int | None = None  # This is the seed of the game, unless it began at a given position.
        self._has_begun = False
        self._moves: list[Move] = []
        # The kernels know no suits. So the position is worked out from the moves, but only when it is asked for.
        self._known_position: Position | None = None
        self._moves_known = 0

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[np.ndarray, Info]:
        """Begin a random deal, or what the options give: the seed of a "deal", or a "position"."""
        deal, position = self._start_in(checked_options(options, ["deal", "position"]))
        super().reset(seed=seed)
        if position:
            steps = self._games.step(np.array([SET_UP]), position=position)
        else:
            deal = deal or random_seeds(self.np_random, 1)[0]
            steps = self._games.step(np.array([DEAL]), [deal])
        self.deal = deal
        self._has_begun = True
        self._moves = []
        self._known_position = position
        self._moves_known = 0
        return steps.observations[0], self._info()

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool, Info]:
        """An action that is not legal changes nothing."""
        self._require_a_game()
        orders = checked_actions(action, (), len(self.action_names)).reshape(1)
        observations, rewards, terminated = self._games.step(orders)
        self._moves += self._games.last_moves()
        return observations[0], float(rewards[0]), bool(terminated[0]), False, self._info()

    def action_masks(self) -> np.ndarray:
        """Return True for each legal action. sb3-contrib looks for a method of this name."""
        self._require_a_game()
        return self._games.masks[0].astype(bool)

    @property
    def position(self) -> Position:
        """Return the table as it is now. It has the order of the stock, whatever the observations show."""
        self._require_a_game()
        known = self._known_position or seeded_position(self._games.variant, self.deal or 0)
        self._known_position = position_after(known, self._moves[self._moves_known :])
        self._moves_known = len(self._moves)
        return self._known_position

    @property
    def moves(self) -> tuple[str, ...]:
        """Return the real moves so far, such as "r1-f2"."""
        return names_of(self._moves)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        position = self.position if self._games.shows_stock else self.position.hidden()
        if self.render_mode == "ansi":
            return format_position(position)
        from kingsley.present.pictures import picture_of  # Late, so that training does not load the fonts.

        return picture_of(position)

    def _start_in(self, options: Mapping[str, Any]) -> tuple[int | None, Position | None]:
        deal, position = options.get("deal"), options.get("position")
        if position is None:
            return None if deal is None else parse_seed(deal), None
        if deal is not None:
            raise InputError("give either a deal or a position")
        check_position(position)
        if position.variant != self._games.variant:
            raise InputError(f"the position is {position.variant.title}, but this is {self._games.variant.title}")
        if position.has_unseen_cards:
            raise InputError("a game needs every card: position.reshuffled(seed) fills in the unseen ones")
        return None, position

    def _require_a_game(self) -> None:
        if not self._has_begun:
            raise ResetNeeded("no game has begun: call reset() first")

    def _info(self) -> Info:
        return {"action_mask": self._games.masks[0].copy()}  # `action_space.sample` takes it as it is.
