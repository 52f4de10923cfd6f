"""This module says what each action means, and what lies where in an observation."""

from itertools import product
from typing import NamedTuple

import numpy as np
from gymnasium.spaces import Box

from kingsley.game.cards import KING
from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Pile
from kingsley.game.rules import RESERVE_SIZE
from kingsley.game.variant import Variant
from kingsley.kernels.core.moves import ANY_FOUNDATION, CELL
from kingsley.kernels.environment.observations import Parts
from kingsley.solving.bridge.encoding import pile_numbers

_ANY_FOUNDATION, _ANY_CELL = Pile(FOUNDATION), Pile(TABLEAU)


class Action(NamedTuple):
    source: Pile
    target: Pile  # A foundation or a cell without a number is any that will do.

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"


def actions_of(variant: Variant, has_auto_transfers: bool) -> list[Action]:
    """List the actions. Restrictions leave the list as it is, so that one policy can play under any of them."""
    tableau, foundations = variant.piles[TABLEAU], variant.piles[FOUNDATION]
    waste_and_reserves = WASTE, *variant.piles[RESERVE]
    if has_auto_transfers:
        plays = product([*waste_and_reserves, *tableau], [_ANY_FOUNDATION])
        parkings = product(waste_and_reserves, [_ANY_CELL] if variant.game.has_cells else tableau)
        pairs = [*plays, *parkings]
    else:
        pairs = list(product([*waste_and_reserves, *tableau, *foundations], [*tableau, *foundations]))
    return [Action(STOCK, WASTE), *(Action(source, target) for source, target in pairs if source != target)]


def encoded_actions(variant: Variant, actions: list[Action]) -> np.ndarray:
    numbers = pile_numbers(variant) | {_ANY_FOUNDATION: ANY_FOUNDATION, _ANY_CELL: CELL}
    return np.array([[numbers[source], numbers[target]] for source, target in actions], np.uint8)


class ObservationLayout:
    """`slices` gives the place of each part by its name, and `parts` tells the kernels the same."""

    def __init__(self, variant: Variant, shows_stock: bool) -> None:
        game = variant.game
        self.slices: dict[str, slice] = {}
        self._highest: list[int] = []
        self._add("foundations", len(game.foundations), KING)
        self._add("home", KING, game.copies)
        self._add("in_stock", KING, game.copies)

        depths = dict.fromkeys(variant.piles[TABLEAU], 1 if game.has_cells else game.cards)
        depths |= dict.fromkeys(variant.piles[RESERVE], RESERVE_SIZE)
        depths |= dict.fromkeys([WASTE, STOCK] if shows_stock else [WASTE], variant.talon_size)
        for pile, depth in depths.items():
            self._add(str(pile), depth, KING)

        numbers = pile_numbers(variant)
        piles = np.array([[numbers[pile], self.slices[str(pile)].start] for pile in depths], np.uint16)
        self.parts = Parts(self.slices["home"].start, self.slices["in_stock"].start, piles)
        self.space = Box(0, np.array(self._highest, np.uint8), dtype=np.uint8)

    def _add(self, name: str, length: int, highest: int) -> None:
        self.slices[name] = slice(len(self._highest), len(self._highest) + length)
        self._highest += [highest] * length
