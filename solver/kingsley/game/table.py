"""The rules of play, on real piles. Everything else in the project is tested against this file."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kingsley.game.cards import RANK_OF, UNSEEN, Card
from kingsley.game.errors import IllegalMove
from kingsley.game.language import tr
from kingsley.game.moves import FOUNDATION, STOCK, TABLEAU, TURN, WASTE, Move, Pile, PileKind
from kingsley.game.variant import Variant
from kingsley.game.words import card_phrase


class PlayedMove(NamedTuple):
    """It says what a move did."""

    card: Card
    move: Move
    refill: Card | None  # The stock card that the rules then dealt to the move's source.


class Table:
    """This is a game in progress. Each pile has its top card last: the stock its next card."""

    def __init__(self, variant: Variant, piles: Mapping[Pile, Iterable[Card]]) -> None:
        self.variant = variant
        self.piles = {pile: list(cards) for pile, cards in piles.items()}

    def group(self, kind: PileKind) -> list[list[Card]]:
        return [cards for pile, cards in self.piles.items() if pile.kind is kind]

    @property
    def cards_left(self) -> int:
        return sum(len(cards) for pile, cards in self.piles.items() if pile.kind is not FOUNDATION)

    @property
    def is_won(self) -> bool:
        return self.cards_left == 0

    def wanted_ranks(self, target: Pile) -> Sequence[int]:
        """Return the ranks that a player may put on this pile."""
        cards = self.piles[target]
        game = self.variant.game
        if target.kind is FOUNDATION:
            sequence = game.foundations[target.number - 1]
            return sequence[len(cards) : len(cards) + 1]
        if target.kind is not TABLEAU or (cards and cards[-1] == UNSEEN):
            return ()
        return game.tableau.ranks_on(RANK_OF[cards[-1]] if cards else None)

    def legal_moves(self) -> list[Move]:
        tops = [(source, RANK_OF.get(cards[-1])) for source, cards in self.piles.items() if cards and source != STOCK]
        moves = [
            Move(source, target)
            for target in self.piles
            if (wanted := self.wanted_ranks(target))
            for source, rank in tops
            if rank in wanted and self.variant.allows(source.kind, target.kind)
        ]
        return sorted([*moves, TURN] if self.piles[STOCK] else moves)

    def play(self, move: Move) -> PlayedMove:
        refill = self.make(move)
        return PlayedMove(self.piles[move.target][-1], move, refill)

    def make(self, move: Move) -> Card | None:
        """Make a move and return any refill that follows it, or raise IllegalMove and change nothing."""
        source, target = move
        cards = self.piles.get(source)
        stock = self.piles[STOCK]
        if cards is None or target not in self.piles or source == target:
            raise IllegalMove(tr("'{move}' does not name two piles of {game}", move=move, game=self.variant.game.title))
        if not cards:
            raise IllegalMove(tr("{move}: {source} is empty", move=move, source=source))
        if source == STOCK:
            if target != WASTE:
                raise IllegalMove(tr("{move}: the stock is only turned to the waste", move=move))
        elif self.variant.restrictions and (rule := self.variant.forbidden.get((source.kind, target.kind))):
            raise IllegalMove(
                tr("{move}: {rule} forbids a move {which}", move=move, rule=rule.name, which=tr(rule.forbids))
            )
        elif RANK_OF.get(cards[-1]) not in self.wanted_ranks(target):
            raise IllegalMove(
                tr("{move}: {target} does not accept {card}", move=move, target=target, card=card_phrase(cards[-1]))
            )
        self.piles[target].append(cards.pop())
        if not cards and stock and self.variant.refills(source):
            cards.append(stock.pop())
            return cards[-1]
        return None
