"""This module arranges a position in rows, for the drawings that have no script to fit it to a screen."""

from typing import NamedTuple

from kingsley.game.cards import UNSEEN, Card, Cards
from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE
from kingsley.game.position import Position, piles_of
from kingsley.game.rules import is_rising

_PILES_IN_A_ROW = 8
_SUITS = dict(zip("CSHD", "♣♠♥♦", strict=True))


class ShownPile(NamedTuple):
    label: str
    cards: Cards  # These are the cards that show, with the top one last. UNSEEN is drawn face down.


def rows_of(position: Position) -> list[list[ShownPile]]:
    """A row is either squared piles, or one pile that is fanned out."""
    variant = position.variant
    piles = piles_of(position)
    foundations = [
        ShownPile(f"{pile} {'↑' if is_rising(sequence) else '↓'}", piles[pile][-1:])
        for pile, sequence in zip(variant.piles[FOUNDATION], variant.game.foundations, strict=True)
    ]
    stock = ShownPile(f"{STOCK.heading} ({len(position.stock)})", (UNSEEN,) if position.stock else ())
    waste = ShownPile(f"{WASTE.heading} ({len(position.waste)})", position.waste)
    reserves = [ShownPile(pile.heading, piles[pile]) for pile in variant.piles[RESERVE]]
    tableau = [ShownPile(pile.heading, piles[pile]) for pile in variant.piles[TABLEAU]]

    rows = [foundations[first : first + _PILES_IN_A_ROW] for first in range(0, len(foundations), _PILES_IN_A_ROW)]
    rows += [[reserve] for reserve in reserves]
    rows += [tableau] if variant.game.has_cells else [[pile] for pile in tableau]
    return [*rows, [stock, waste]]


def rank_face(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


def suit_face(card: Card) -> str:
    return _SUITS.get(card[1:], "")


def is_red(card: Card) -> bool:
    return card[1:] in ("H", "D")
