"""Both environments keep their games here. This is the one module that calls their kernels."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from kingsley.game.errors import InputError
from kingsley.game.moves import Move
from kingsley.game.position import Position
from kingsley.game.variant import Variant, find_variant
from kingsley.game.words import listed, quoted
from kingsley.gym.spaces import ObservationLayout, actions_of, encoded_actions
from kingsley.kernels.core.allocation import new_record, new_records
from kingsley.kernels.core.tree import new_meter, new_tree
from kingsley.kernels.environment.actions import GAME, LAST_ACTION, MAX_MOVES, SUMMARY, Actions
from kingsley.kernels.environment.steps import STAY, Games, Steps, step_games
from kingsley.kernels.routing.router import new_router
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import SeededDeals, encode, new_board, new_tables, pile_numbers
from kingsley.solving.bridge.shapes import kind_of

# Random deals come from these seeds. So the lower ones, on which people measure, are never met in training.
_FIRST_RANDOM_SEED, _END_OF_RANDOM_SEEDS = 10**12, 10**18
_ROUTING_NODES = 1 << 17


def require_choice(name: str, value: object, choices: Collection[str | None]) -> None:
    if not isinstance(value, str | None) or value not in choices:
        raise InputError(f"{name} must be {listed(map(repr, choices), 'or')}, not {quoted(value)}")


def checked_options(options: object, names: Collection[str]) -> Mapping[str, Any]:
    """Check the options of a `reset`."""
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise InputError(f"options must be a dictionary such as {{'deal': 617}}, not {quoted(options)}")
    for name in options:
        require_choice("an option", name, names)
    return options


def checked_actions(actions: object, shape: tuple[int, ...], count: int) -> np.ndarray:
    """Return a copy of the actions, each of which must be below `count`."""
    with suppress(ValueError):  # A ragged list makes no array.
        numbers = np.asarray(actions)
        if numbers.dtype.kind in "iu" and numbers.shape == shape and numbers.min() >= 0 and numbers.max() < count:
            return numbers.astype(np.int64)
    expected = f"{shape[0]} whole numbers" if shape else "a whole number"
    raise InputError(f"a step takes {expected} from 0 to {count - 1}, not {quoted(actions)}")


def random_seeds(generator: np.random.Generator, count: int) -> list[int]:
    return generator.integers(_FIRST_RANDOM_SEED, _END_OF_RANDOM_SEEDS, count).tolist()


class CompiledGames:
    """It can be copied and pickled with its games, so that a player can try a line in a copy of its environment."""

    def __init__(self, variant: Variant, transfers: str, stock: str, count: int) -> None:
        require_choice("transfers", transfers, ["auto", "manual"])
        require_choice("stock", stock, ["hidden", "seen"])
        self._arguments = variant.names, transfers, stock, count
        self.variant = variant
        self.shows_stock = stock == "seen"
        self.actions = actions_of(variant, has_auto_transfers=transfers == "auto")
        self.layout = ObservationLayout(variant, self.shows_stock)

        self._kind = kind_of(variant)
        self._board = new_board(variant)
        self._router = new_router(new_tree(new_meter(), _ROUTING_NODES, slots=2 * _ROUTING_NODES, steps=_ROUTING_NODES))
        self._actions = Actions(
            piles=encoded_actions(variant, self.actions),
            summary=new_record(SUMMARY),
            routed=np.zeros(MAX_MOVES, np.int64),
            last=new_record(LAST_ACTION),
        )
        self._deals = SeededDeals(variant)
        self._no_shuffles = self._deals.shuffles([])
        self._piles = {number: pile for pile, number in pile_numbers(variant).items()}
        masks = np.zeros((count, len(self.actions)), np.int8)
        self._games = Games(new_tables(variant, count), new_records(GAME, count), masks)
        prepare((step_games, variant.game), lambda: self.step(np.full(1, STAY)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (*self._arguments, self._games)

    @property
    def masks(self) -> np.ndarray:
        """Return 1 for each legal action of each game, and 0 for the others. The next step overwrites this."""
        return self._games.masks

    @property
    def step_counts(self) -> np.ndarray:
        return self._games.games["steps"]

    def step(self, orders: np.ndarray, seeds: Sequence[int] = (), position: Position | None = None) -> Steps:
        """Give each game its order. Those that are to DEAL take the seeds in turn, and SET_UP takes the position."""
        count = len(orders)
        observations = np.zeros((count, *self.layout.space.shape), np.uint8)
        steps = Steps(observations, rewards=np.zeros(count), terminated=np.zeros(count, bool))
        shuffles = self._deals.shuffles(seeds) if seeds else self._no_shuffles
        encoded = encode(position) if position else self._deals.encoded
        rules = self._kind, self._board, self._router, self._actions, self.layout.parts
        step_games(*rules, self._games, orders, shuffles, encoded, steps)
        return steps

    def last_moves(self) -> list[Move]:
        """Return the real moves that the last game made in the last step."""
        last = self._actions.last
        return [Move(self._piles[source], self._piles[target]) for source, target in last.moves[: last.length].tolist()]


def _restored(names: tuple[str, str], transfers: str, stock: str, count: int, games: Games) -> CompiledGames:
    restored = CompiledGames(find_variant(*names), transfers, stock, count)
    for own, given in zip(restored._games, games, strict=True):
        own[:] = given
    return restored
