"""While the stock refills the cells, they are full, and change only when a stock card replaces a played one."""

from itertools import permutations

from kingsley.game.variant import Variant
from kingsley.sat.formula import FALSE, TRUE, Formula, Literal, Number, at_least, constant, plus_one
from kingsley.sat.order import TALON, Order
from kingsley.sat.placements import ALL_RANKS, Counts


class Refills:
    """For each card, `is_free` says that no refill can come any more when it enters, and `is_refill` that it is dealt
    to a cell in place of another rank. One that replaces its own rank counts as played, since suits do not matter.
    """

    def __init__(self, formula: Formula, order: Order, variant: Variant, first_cells: Counts) -> None:
        self._formula = formula
        self._order = order
        self._variant = variant
        self.is_free = [TRUE for _ in order.cards]
        self.is_refill = [FALSE for _ in order.cards]
        self.cells_at: dict[int, list[Number]] = {}  # By the number of talon cards that have been dealt.
        if order.stock and variant.rules.refills_tableau:
            self.is_free = [formula.new_flag() for _ in order.cards]
            self._require_freedom_to_last()
            self.cells_at[order.stock.start] = list(map(constant, first_cells))
            for card in order.stock:
                self.is_refill[card] = self._new_refill(card)
                self.cells_at[card + 1] = self._cells_after_dealing(card)

    def constrain(self, card: int, cells: list[Number], filled: Number) -> None:
        """Until they are free, the cells after a card are those after the last card that the stock has given.

        Both are full, so it is enough that no rank has more. That halves the largest part of the formula.
        """
        if not self.cells_at:
            return
        formula = self._formula
        is_free = self.is_free[card]
        dealt = self._dealt_by(card)
        formula.require(is_free, at_least(filled, self._variant.tableau_piles))
        for moment, held in self.cells_at.items():
            if at_least(dealt, moment + 1) != TRUE:
                is_now = formula.all_of([-is_free, at_least(dealt, moment), -at_least(dealt, moment + 1)])
                for rank in ALL_RANKS:
                    formula.require_at_most(cells[rank], held[rank], unless=-is_now)

    def _require_freedom_to_last(self) -> None:
        """The cells are free once the stock is gone, so then every later talon card has been dealt and has left."""
        order, is_free = self._order, self.is_free
        for card, other in permutations(order.cards, 2):
            self._formula.require(-is_free[card], -order.precedes[card][other], is_free[other])
            if card < other and other in order.talon:
                self._formula.require(-is_free[card], order.precedes[other][card])

    def _new_refill(self, card: int) -> Literal:
        formula = self._formula
        precedes = self._order.precedes[card]
        is_refill = self._formula.new_flag()
        formula.require(-is_refill, -self.is_free[card])
        if card + 1 in self._order.talon:
            formula.require(-is_refill, precedes[card + 1])
        if self._variant.rules.refills_waste:  # An empty waste would have taken the card first.
            formula.require(-is_refill, *precedes[:card])
        return is_refill

    def _cells_after_dealing(self, card: int) -> list[Number]:
        formula = self._formula
        size = self._variant.tableau_piles
        is_refill = self.is_refill[card]
        cells = []
        for rank, before in enumerate(self.cells_at[card]):
            is_dealt = rank == self._order.rank[card]
            after = formula.new_number(min(size, len(before) + is_dealt))
            cells.append(after)
            formula.require_equal(before, after, unless=is_refill)
            if is_dealt:
                formula.require_equal(plus_one(before), after, unless=-is_refill)
            fewer, more = (before, after) if is_dealt else (after, before)
            formula.require_at_most(fewer, more)
            formula.require_at_most(more, plus_one(fewer))
        formula.require(at_least(formula.total(cells, size), size))
        return cells

    def _dealt_by(self, card: int) -> Number:
        """Return how many talon cards must have been dealt for this card and those before it to enter."""
        formula, order = self._formula, self._order
        if order.pile[card] == TALON:
            return [TRUE if other <= card else order.precedes[other][card] for other in order.talon]
        dealt = formula.new_number(len(order.talon), least=order.stock.start)
        for other in order.stock:
            formula.require(-order.precedes[other][card], dealt[other])
            formula.require(-dealt[other], order.precedes[other][card], at_least(dealt, other + 2))
        return dealt
