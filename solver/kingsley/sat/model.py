"""A formula that every won game satisfies. docs/sat.md has the argument."""

from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from kingsley.game.moves import FOUNDATION, TABLEAU, Pile
from kingsley.game.position import Position
from kingsley.game.rules import GAMES, PILES_PER_SEQUENCE, TWO_WAYS
from kingsley.game.variant import Variant
from kingsley.game.words import listed
from kingsley.sat.formula import Formula, Literal, Number, at_least, constant, plus_one
from kingsley.sat.order import Order
from kingsley.sat.refills import Refills
from kingsley.sat.sharing import ALL_RANKS, Counts, changed, counts_of


def covers(variant: Variant) -> bool:
    return why_not_covered(variant) is None


def why_not_covered(variant: Variant) -> str | None:
    games = [game for game in GAMES.values() if game.has_cells and game.sequences == TWO_WAYS]
    if variant.game not in games:
        covered = ", and ".join(game.title for game in games)
        return f"the SAT model does not cover {variant.game.title}: it covers {covered}"
    if names := [each.name for (source, _), each in variant.forbidden.items() if source is FOUNDATION]:
        return f"the SAT model does not cover {listed(names, 'or')}: it lets cards leave the foundations freely"
    return None


class Entry(NamedTuple):
    """How one card enters the pool, in a solution of the formula."""

    card: int
    rank: int
    source: Pile
    is_free: bool
    goes_to_a_cell: bool
    cells: Counts  # Afterwards.

    @property
    def cells_before(self) -> Counts:
        """Only for a card that finds the cells free."""
        return changed(self.cells, self.rank, -self.goes_to_a_cell)


class Link(NamedTuple):
    """If `second` enters next after `first`, and the cells gain or lose `cards` meanwhile, some move does that."""

    first: int | None  # None stands for the start.
    second: int
    cards: Counts


class _Layout(NamedTuple):
    """Where the cards of a pool lie, by rank."""

    cells: list[Number]
    rising: list[Number]
    falling: list[Number]
    filled: Number  # The cells that hold a card.


class Model:
    def __init__(self, formula: Formula, position: Position) -> None:
        variant, first_cells = position.variant, counts_of(position.tableau)
        assert covers(variant), "the clauses would not hold for these rules"
        self._formula, self._cell_count = formula, variant.tableau_piles
        self.order = Order(formula, position)
        self.refills = Refills(formula, self.order, variant, first_cells)
        self.goes_to_a_cell = [formula.new_flag() for _ in self.order.cards]
        self._pool_after = {card: self.order.pool_after(card) for card in (None, *self.order.cards)}
        self.cells_after: dict[int | None, list[Number]] = {None: list(map(constant, first_cells))}
        for card in self.order.cards:
            self.cells_after[card] = self._enter(card)
            if not variant.allows(self.order.source(card).kind, TABLEAU):
                formula.require(-self.goes_to_a_cell[card], self.refills.is_refill[card])

    def entries(self, true: Container[Literal]) -> list[Entry]:
        """Read a solution, in the order of play."""
        order = self.order

        def entry(card: int) -> Entry:
            cells = tuple(sum(literal in true for literal in number) for number in self.cells_after[card])
            flags = self.refills.is_free[card] in true, self.goes_to_a_cell[card] in true
            return Entry(card, order.rank[card], order.source(card), *flags, cells)

        return list(map(entry, sorted(order.cards, key=lambda card: sum(row[card] in true for row in order.precedes))))

    def add_link(self, link: Link) -> None:
        formula, (first, second, cards) = self._formula, link
        held_first = self._hold(self.cells_after[first], cards)
        held_then = self._hold(self._cells_before(second), cards)
        applies = formula.all_of([self.order.follows_at_once(first, second), self.refills.is_free[second]])
        can_change = self._can_play_one_of(cards, self._pool_after[first])
        formula.require(-applies, -held_first, held_then, *can_change)
        formula.require(-applies, held_first, -held_then, *can_change)

    def _enter(self, card: int) -> list[Number]:
        """The card goes to a cell, or else it is the top of a foundation afterwards. Returns the cells then."""
        formula, refills, rank, to_cell = self._formula, self.refills, self.order.rank[card], self.goes_to_a_cell[card]
        layout = self._lay_out(self._pool_after[card])
        refills.constrain(card, layout.cells, layout.filled)
        formula.require(-to_cell, at_least(layout.cells[rank], 1))
        formula.require(-to_cell, refills.is_free[card], refills.is_refill[card])
        formula.require(to_cell, -refills.is_refill[card])
        formula.require(to_cell, *self._tops(layout, rank))
        return layout.cells

    def _lay_out(self, pool: list[Number]) -> _Layout:
        formula, size = self._formula, self._cell_count
        cells = [formula.new_number(min(size, len(count))) for count in pool]
        rising, falling = ([formula.new_number(PILES_PER_SEQUENCE) for _ in pool] for _ in range(2))
        for rank, count in enumerate(pool):
            on_foundations = formula.new_number(len(count))
            formula.require_sum(on_foundations, cells[rank], count)
            formula.require_sum(rising[rank], falling[rank], on_foundations)
        for lower, higher in pairwise(ALL_RANKS):
            formula.require_at_most(rising[higher], rising[lower])
            formula.require_at_most(falling[lower], falling[higher])
        return _Layout(cells, rising, falling, formula.total(cells, size))

    def _tops(self, layout: _Layout, rank: int) -> Iterator[Literal]:
        """A flag for each direction. It can be true only if a pile of that direction ends at the rank."""
        for piles, next_rank in (layout.rising, rank + 1), (layout.falling, rank - 1):
            flag, covered = self._formula.new_flag(), piles[next_rank] if next_rank in ALL_RANKS else constant(0)
            self._formula.require_at_most(plus_one(covered), piles[rank], unless=-flag)
            yield flag

    def _cells_before(self, card: int) -> list[Number]:
        """Only for a card that finds the cells free."""
        cells, rank, to_cell = list(self.cells_after[card]), self.order.rank[card], self.goes_to_a_cell[card]
        before = self._formula.new_number(len(cells[rank]))
        self._formula.require_sum(before, [to_cell], cells[rank])
        cells[rank] = before
        return cells

    def _hold(self, cells: list[Number], cards: Counts) -> Literal:
        return self._formula.all_of([at_least(cells[rank], cards[rank]) for rank in ALL_RANKS])

    def _can_play_one_of(self, cards: Counts, pool: list[Number]) -> list[Literal]:
        """A flag for each rank among these cards. It can be true only if the pool has a layout just after that rank
        was played from cells that held all the cards, and now do not.
        """
        formula, layout, flags = self._formula, self._lay_out(pool), []
        for rank in (rank for rank in ALL_RANKS if cards[rank]):
            flags.append(flag := formula.new_flag())
            formula.require(-flag, self._hold(layout.cells, changed(cards, rank, -1)))
            formula.require(-flag, -at_least(layout.cells[rank], cards[rank]))
            formula.require(-flag, -at_least(layout.filled, self._cell_count))
            formula.require(-flag, *self._tops(layout, rank))
        return flags
