"""This module has sentences about a position, with the places of the cards that they name."""

from dataclasses import asdict, dataclass
from typing import Any

from kingsley.game.cards import Card


@dataclass(frozen=True)
class NamedCard:
    card: Card
    pile: str  # As in a move: "w" or "s".
    index: int  # In the position's list for that pile: the waste from its bottom, the stock from its next card.


@dataclass(frozen=True)
class Explanation:
    text: str
    cards: tuple[NamedCard, ...]

    def to_json(self) -> dict[str, Any]:
        """Return the explanation as a JSON object."""
        return {"text": self.text, "cards": list(map(asdict, self.cards))}
