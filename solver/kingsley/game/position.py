"""A position: every pile of a game at one moment."""

from dataclasses import dataclass
from typing import Any

from kingsley.game.cards import UNSEEN, Card
from kingsley.game.errors import IllegalMove, InputError
from kingsley.game.words import quoted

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

    def legal_moves(self) -> tuple[str, ...]:
        """Every legal move, such as "r2-f5". An unseen card cannot move, except from the stock to the waste."""
        from kingsley.game.table import Table  # Late, since a table is made from a position.

        return tuple(Table(self).legal_moves())

    def play(self, move: str) -> "Position":
        """The position after a move and any refill. Raises InputError if the move is illegal."""
        from kingsley.game.table import Table, parse_move

        if not isinstance(move, str):
            raise InputError(f'a move is a string such as "r1-f2", not {quoted(move)}')
        table = Table(self)
        try:
            table.play(parse_move(move))
        except IllegalMove as error:
            raise InputError(f"illegal move {error}") from None
        return table.position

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
