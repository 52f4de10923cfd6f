"""A position: every pile of a game at one moment."""

from dataclasses import dataclass
from typing import Any

from kingsley.game.cards import UNSEEN, Card

Pile = tuple[Card, ...]


@dataclass(frozen=True)
class Position:
    """Piles run from bottom to top, and the stock in dealing order. `game` and `rules` are names."""

    game: str
    rules: str
    foundations: tuple[Pile, ...]
    reserves: tuple[Pile, ...]
    tableau: tuple[Pile, ...]
    waste: Pile
    stock: Pile

    @property
    def is_won(self) -> bool:
        return not (self.stock or self.waste or any(self.reserves) or any(self.tableau))

    @property
    def has_unseen_cards(self) -> bool:
        return UNSEEN in self.stock or UNSEEN in self.waste

    def to_json(self) -> dict[str, Any]:
        """The position as a JSON object."""
        return {
            "game": self.game,
            "rules": self.rules,
            "foundations": [list(pile) for pile in self.foundations],
            "reserves": [list(pile) for pile in self.reserves],
            "tableau": [list(pile) for pile in self.tableau],
            "waste": list(self.waste),
            "stock": list(self.stock),
        }
