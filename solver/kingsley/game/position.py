"""A position is every pile of a game at one moment."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

from kingsley.game.cards import RANKS, UNSEEN, Cards
from kingsley.game.drawn import DrawnInNotebooks
from kingsley.game.errors import IllegalMove, InputError, whole_number
from kingsley.game.language import tr
from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Move, Pile, names_of, numbered, parse_move
from kingsley.game.table import Table
from kingsley.game.variant import Variant, find_variant
from kingsley.game.words import quoted

MAX_SEED = 10**20 - 1


@dataclass(frozen=True)
class Position(DrawnInNotebooks):
    """Piles run from bottom to top, and the stock in dealing order. `game` and `rules` are names."""

    game: str
    rules: str
    foundations: tuple[Cards, ...]
    reserves: tuple[Cards, ...]
    tableau: tuple[Cards, ...]
    waste: Cards
    stock: Cards

    @property
    def variant(self) -> Variant:
        """Return what those names stand for. It is no field, so that a position stores and compares as plain data."""
        return find_variant(self.game, str(self.rules))

    @property
    def is_won(self) -> bool:
        return not (self.stock or self.waste or any(self.reserves) or any(self.tableau))

    @property
    def has_unseen_cards(self) -> bool:
        return UNSEEN in self.stock or UNSEEN in self.waste

    def legal_moves(self) -> tuple[str, ...]:
        """Return every legal move, such as "r2-f5". An unseen card cannot move, except from the stock to the waste."""
        return tuple(sorted(names_of(table_of(self).legal_moves())))

    def play(self, move: str) -> "Position":
        """Return the position after a move and any refill. Raises InputError if the move is illegal."""
        if not isinstance(move, str):
            raise InputError(f'a move is a string such as "r1-f2", not {quoted(move)}')
        table = table_of(self)
        try:
            table.play(parse_move(move))
        except IllegalMove as error:
            raise InputError(f"illegal move {error}") from None
        return position_on(table)

    def hidden(self) -> "Position":
        """Return the same table with its stock unseen."""
        return replace(self, stock=(UNSEEN,) * len(self.stock))

    def reshuffled(self, seed: int) -> "Position":
        """Return the same table with its stock and any unseen cards in a random order.

        The order depends on the seed and on the cards that are face up, and never on the order that the stock had.
        """
        fraction = random.Random(whole_number("seed", seed, least=0, most=MAX_SEED)).random
        cards = sorted([*(card for card in self.stock if card != UNSEEN), *unseen_ranks(self).elements()])
        cards.sort(key=lambda _: fraction())  # Python promises the series of `random()`, but not that of `shuffle`.

        table = table_of(self.hidden())
        if len(cards) != sum(pile.count(UNSEEN) for pile in table.piles.values()):
            raise InputError(f"this position does not have the {self.variant.game.cards} cards of its game")
        for pile in table.piles.values():
            pile[:] = [cards.pop() if card == UNSEEN else card for card in pile]
        return position_on(table)

    def to_json(self) -> dict[str, Any]:
        """Return the position as a JSON object."""
        groups = {name: list(map(list, getattr(self, name))) for name in ("foundations", "reserves", "tableau")}
        return {"game": self.game, "rules": self.rules, **groups, "waste": list(self.waste), "stock": list(self.stock)}


def piles_of(position: Position) -> dict[Pile, Cards]:
    """Return every pile by its name, with the cards in the order of the position's fields."""
    piles = {STOCK: position.stock, WASTE: position.waste}
    for kind, group in ((RESERVE, position.reserves), (TABLEAU, position.tableau), (FOUNDATION, position.foundations)):
        piles.update(zip(numbered(kind, len(group)), group, strict=True))
    return piles


def unseen_ranks(position: Position) -> Counter[str]:
    shown = Counter(card[0] for cards in piles_of(position).values() for card in cards)
    return Counter(RANKS * position.variant.game.copies) - shown


def table_of(position: Position) -> Table:
    return Table(position.variant, piles_of(position) | {STOCK: position.stock[::-1]})


def position_on(table: Table) -> Position:
    foundations, reserves, tableau = (tuple(map(tuple, table.group(kind))) for kind in (FOUNDATION, RESERVE, TABLEAU))
    waste = tuple(table.piles[WASTE])
    stock = tuple(table.piles[STOCK][::-1])
    return Position(*table.variant.names, foundations, reserves, tableau, waste, stock)


def replay(position: Position, moves: Iterable[Move]) -> Table:
    """Return the table after these moves. Raises IllegalMove, with its number, at the first that breaks the rules."""
    table = table_of(position)
    made = 0
    try:
        for move in moves:
            table.make(move)
            made += 1
    except IllegalMove as error:
        raise IllegalMove(tr("move {number}, {error}", number=made + 1, error=error)) from None
    return table


def position_after(position: Position, moves: Iterable[Move]) -> Position:
    return position_on(replay(position, moves))


def positions_along(position: Position, moves: Iterable[Move]) -> Iterator[Position]:
    """Yield this position, and the one after each move."""
    return accumulate(moves, lambda before, move: position_after(before, [move]), initial=position)
