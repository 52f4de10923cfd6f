"""What the text and JSON readers share: which game is meant, and what an unseen stock stands for."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from kingsley.formats.spelling import parse_game_name, parse_rules_name
from kingsley.game.cards import UNSEEN
from kingsley.game.errors import InputError
from kingsley.game.position import Position, piles_of
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.unseen import UncountedStock
from kingsley.game.variant import Variant, find_variant


class Names(NamedTuple):
    """The game and the rules, as far as anyone has named them."""

    game: str | None = None
    rules: str | None = None
    suggested: Variant | None = None  # It stands in for the defaults, as far as it fits.

    def adding(self, key: str, text: object) -> "Names":
        """These names and one more, the "game" or the "rules", which must not contradict them."""
        name = parse_game_name(text) if key == "game" else parse_rules_name(text)
        asked, names = getattr(self, key), self._replace(game=name) if key == "game" else self._replace(rules=name)
        if asked not in (None, name) and (key == "game" or names.with_defaults() != self.with_defaults()):
            raise InputError(f"the position says '{key}: {name}', which contradicts the {key} asked for, {asked}")
        return names

    def with_defaults(self) -> Variant:
        game = self.game or (self.suggested.game.name if self.suggested else DEFAULT_GAME)
        if self.suggested and not self.rules:
            with suppress(InputError):
                return find_variant(game, self.suggested.rules_name)
        return find_variant(game, self.rules)


def with_unseen_stock(position: Position) -> Position:
    """The position with one "?" for each card not shown, if a single "?" ends its stock."""
    stock = position.stock
    if stock[-1:] != (UNSEEN,) or stock.count(UNSEEN) > 1:
        return position
    return replace(position, stock=UncountedStock(stock[:-1] + (UNSEEN,) * (cards_not_shown(position) + 1)))


def cards_not_shown(position: Position) -> int:
    return position.variant.game.cards - sum(map(len, piles_of(position).values()))
