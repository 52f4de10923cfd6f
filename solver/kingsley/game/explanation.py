"""This module has sentences about a position, with the places of the cards that they name."""

from dataclasses import asdict, dataclass, field
from typing import Any

from kingsley.game.cards import Card, Cards
from kingsley.game.position import Position


@dataclass(frozen=True)
class NamedCard:
    card: Card
    pile: str  # As in a move: "w" or "s".
    index: int  # In the position's list for that pile: the waste from its bottom, the stock from its next card.


@dataclass(frozen=True)
class Step:
    """This is a part of an explanation, with a table that shows it. That table may be one that is only supposed."""

    text: str
    table: Position
    marks: tuple[NamedCard, ...]  # Their places are those on this table.
    without_place: Cards = ()  # These cards have been played, and there is no room for them on the table.


@dataclass(frozen=True)
class Explanation:
    text: str
    cards: tuple[NamedCard, ...]
    steps: tuple[Step, ...] = field(default=(), repr=False, compare=False)  # The text is theirs together.

    def to_json(self) -> dict[str, Any]:
        """Return the explanation as a JSON object."""
        return {"text": self.text, "cards": list(map(asdict, self.cards))}
