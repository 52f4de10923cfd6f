"""The rules of play, on real piles. Everything else in the project is tested against this file."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kingsley.game.cards import RANK_OF, Card, wrapped
from kingsley.game.errors import IllegalMove
from kingsley.game.position import Position
from kingsley.game.typography import plain
from kingsley.game.variant import variant_of

Move = str  # "from-to" over the pile names s, w, r1..., t1... and f1...
TURN: Move = "s-w"
_EVERY_RANK = tuple(set(RANK_OF.values()))


class PlayedMove(NamedTuple):
    """What a move did."""

    card: Card
    source: str
    target: str
    refill: tuple[Card, str] | None  # The stock card that the rules then dealt, and the pile that it went to.


class Table:
    """A game in progress. `piles` maps each pile's name to its cards, top last: the stock's next card too."""

    def __init__(self, position: Position) -> None:
        self.variant = variant_of(position)
        self.piles: dict[str, list[Card]] = {"s": list(reversed(position.stock)), "w": list(position.waste)}
        for letter, group in (("r", position.reserves), ("t", position.tableau), ("f", position.foundations)):
            for number, pile in enumerate(group, 1):
                self.piles[f"{letter}{number}"] = list(pile)
        self._sequences = {f"f{number}": sequence for number, sequence in enumerate(self.variant.game.foundations, 1)}
        self._restrictions = {each.initials: each for each in self.variant.restrictions}

    @property
    def position(self) -> Position:
        def group(letter: str) -> tuple[tuple[Card, ...], ...]:
            return tuple(tuple(pile) for name, pile in self.piles.items() if name[0] == letter)

        waste, stock = tuple(self.piles["w"]), tuple(reversed(self.piles["s"]))
        return Position(*self.variant.names, group("f"), group("r"), group("t"), waste, stock)

    @property
    def is_won(self) -> bool:
        return not any(pile for name, pile in self.piles.items() if name[0] != "f")

    def wanted_ranks(self, target: str) -> Sequence[int]:
        """The ranks that a player may put on this pile."""
        pile = self.piles[target]
        if target[0] == "f":
            return self._sequences[target][len(pile) : len(pile) + 1]
        if target[0] != "t":
            return ()
        if self.variant.game.builds_on_tableau:
            top = RANK_OF.get(pile[-1]) if pile else None
            return () if top is None else (wrapped(top - 1), wrapped(top + 1))
        return () if pile else _EVERY_RANK

    def accepts(self, target: str, card: Card) -> bool:
        return RANK_OF.get(card) in self.wanted_ranks(target)

    def legal_moves(self) -> list[Move]:
        tops = [(source, RANK_OF.get(pile[-1])) for source, pile in self.piles.items() if pile and source != "s"]
        moves = [
            f"{source}-{target}"
            for target in self.piles
            if (wanted := self.wanted_ranks(target))
            for source, rank in tops
            if rank in wanted and source != target and (source[0], target[0]) not in self._restrictions
        ]
        return sorted([*moves, TURN] if self.piles["s"] else moves)

    def play(self, move: Move) -> PlayedMove:
        """Make a move and any refill that follows it, or raise IllegalMove and change nothing."""
        source, _, target = move.partition("-")
        if source not in self.piles or target not in self.piles or source == target:
            raise IllegalMove(f"{move!r} does not name two piles of {self.variant.game.title}")
        refill = self.carry(source, target)
        return PlayedMove(self.piles[target][-1], source, target, refill)

    def carry(self, source: str, target: str) -> tuple[Card, str] | None:
        """`play` for a caller who has the names of two piles, and needs no PlayedMove. Returns the refill."""
        pile = self.piles[source]
        if not pile:
            raise IllegalMove(f"{source}-{target}: {source} is empty")
        if source == "s":
            if target != "w":
                raise IllegalMove(f"{source}-{target}: the stock is only turned to the waste")
        elif rule := self._restrictions.get((source[0], target[0])):
            raise IllegalMove(f"{source}-{target}: {rule.name} forbids a move {rule.forbids}")
        elif not self.accepts(target, pile[-1]):
            raise IllegalMove(f"{source}-{target}: {target} does not accept {pile[-1]}")
        self.piles[target].append(pile.pop())
        return None if pile else self._refill(source)

    def _refill(self, emptied: str) -> tuple[Card, str] | None:
        if not (self.piles["s"] and self.variant.rules.refills(emptied)):
            return None
        card = self.piles["s"].pop()
        self.piles[emptied].append(card)
        return card, emptied


def parse_move(text: str) -> Move:
    return "".join(plain(text).lower().split())


def replay(position: Position, moves: Iterable[Move]) -> Table:
    """The table after these moves. Raises IllegalMove, with its number, at the first that breaks the rules."""
    table = Table(position)
    for number, move in enumerate(moves, 1):
        try:
            table.play(move)
        except IllegalMove as error:
            raise IllegalMove(f"move {number}, {error}") from None
    return table
