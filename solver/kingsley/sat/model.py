"""The model is a formula that every won game satisfies."""

from collections.abc import Container
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

from kingsley.game.language import tr
from kingsley.game.moves import TABLEAU, Pile
from kingsley.game.position import Position
from kingsley.game.rules import GAMES
from kingsley.game.variant import Variant
from kingsley.sat.formula import FALSE, TRUE, Formula, Literal, Number, at_least
from kingsley.sat.growth import Directions, require_no_rank_to_shrink, require_plays_to_add
from kingsley.sat.order import Order
from kingsley.sat.placements import DIRECTIONS, FALLING, RISING, Placement, placement_of
from kingsley.sat.refills import Refills
from kingsley.sat.unknowns import UnknownPlacement, ends_at, known_placement, new_placement


def covers(variant: Variant) -> bool:
    return variant.game.is_two_way_cell_game


def is_available(variant: Variant) -> bool:
    """Tell whether the SAT model can decide this game on this machine."""
    return covers(variant) and _has_solver()


def why_unavailable(variant: Variant) -> str | None:
    if not covers(variant):
        covered = tr(", and ").join(game.title for game in GAMES.values() if game.is_two_way_cell_game)
        return tr("the SAT model does not cover {game}: it covers {covered}", game=variant.game.title, covered=covered)
    if not _has_solver():
        return tr("the SAT model needs the package python-sat, which is not installed. Windows on Arm lacks it")
    return None


@cache
def _has_solver() -> bool:
    return find_spec("pysat") is not None


class CardEntry(NamedTuple):
    """It says how one card enters the pool, in a solution of the formula."""

    card: int
    rank: int
    source: Pile
    is_free: bool
    goes_to_a_cell: bool
    direction: int  # Of its foundation, if it does not.
    after: Placement

    @property
    def before(self) -> Placement:
        """Return the placement just before the card entered. This does not hold for a refill."""
        if self.goes_to_a_cell:
            return self.after.with_cell(self.rank, -1)
        return self.after.with_pile(self.rank, self.direction, -1)


class Model:
    def __init__(self, formula: Formula, position: Position) -> None:
        variant = position.variant
        start = placement_of(position)
        assert covers(variant), "the clauses would not hold for these rules"
        self.formula = formula
        self.variant = variant
        self.order = order = Order(formula, position)
        self.refills = Refills(formula, order, variant, start.cells)
        self.goes_to_a_cell, self.rises = ([formula.new_flag() for _ in order.cards] for _ in range(2))
        self.pool_after = {card: order.pool_after(card) for card in (None, *order.cards)}
        self.after: dict[int | None, UnknownPlacement] = {None: known_placement(start)}
        self.after |= {card: self._enter(card) for card in order.cards}
        self.directions = None if variant.has_transfers else self._keep_directions(start)
        if not variant.has_take_backs:
            require_plays_to_add(formula, order, self.after, self.goes_to_a_cell)
        if variant.has_transfers and not variant.has_take_backs:
            require_no_rank_to_shrink(formula, order, self.after, self.refills.is_free)

    def entries(self, true: Container[Literal]) -> list[CardEntry]:
        """Read a solution, in the order of play."""
        order = self.order

        def entry(card: int) -> CardEntry:
            flags = self.refills.is_free[card] in true, self.goes_to_a_cell[card] in true
            direction = RISING if self.rises[card] in true else FALLING
            return CardEntry(card, order.rank[card], order.source(card), *flags, direction, self.after[card].read(true))

        return list(map(entry, sorted(order.cards, key=lambda card: sum(row[card] in true for row in order.precedes))))

    def new_placement_before(self, card: int) -> UnknownPlacement:
        """Return the placement just before a card enters. This holds only if the card finds the cells free."""
        formula = self.formula
        rank = self.order.rank[card]
        to_cell = self.goes_to_a_cell[card]
        after = self.after[card]

        def without_the_card(counts: list[Number], is_there: Literal) -> list[Number]:
            return [*counts[:rank], formula.less_one_if(is_there, counts[rank]), *counts[rank + 1 :]]

        is_played = [formula.all_of([-to_cell, self._goes(card, direction)]) for direction in DIRECTIONS]
        piles = list(map(without_the_card, after.piles, is_played))
        cells = without_the_card(after.cells, to_cell)
        home = without_the_card(after.home, -to_cell)
        return UnknownPlacement(cells, piles, home, formula.less_one_if(to_cell, after.filled))

    def _goes(self, card: int, direction: int) -> Literal:
        """Return a literal which says that the card goes this way, unless it goes to a cell."""
        return self.rises[card] if direction == RISING else -self.rises[card]

    def _enter(self, card: int) -> UnknownPlacement:
        """The card goes to a cell, or else it is the top of a foundation afterwards."""
        formula = self.formula
        refills = self.refills
        rank = self.order.rank[card]
        to_cell = self.goes_to_a_cell[card]
        placement = new_placement(formula, self.pool_after[card], self.variant.tableau_piles)
        refills.constrain(card, placement.cells, placement.filled)
        formula.require(-to_cell, at_least(placement.cells[rank], 1))
        may_park = self.variant.allows(self.order.source(card).kind, TABLEAU)
        formula.require(-to_cell, refills.is_free[card] if may_park else FALSE, refills.is_refill[card])
        formula.require(to_cell, -refills.is_refill[card])
        for direction in DIRECTIONS:
            formula.require(to_cell, -self._goes(card, direction), ends_at(formula, placement, rank, direction))
        return placement

    def _keep_directions(self, start: Placement) -> Directions | None:
        """Without transfers, only a take-back into a free cell can move a card that is on a foundation."""
        may_move = [is_free if self.variant.has_take_backs else FALSE for is_free in self.refills.is_free]
        if all(flag == TRUE for flag in may_move):
            return None
        directions = Directions(self.formula, start)
        for card in self.order.cards:
            directions.constrain(self.after[card], unless=may_move[card])
        return directions
