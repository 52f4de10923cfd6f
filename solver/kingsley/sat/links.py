"""A link says what holds between two cards in a row, where cards can be taken back.

Each is added once it has been broken.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.sat.formula import Literal, at_least
from kingsley.sat.model import CardEntry, Model
from kingsley.sat.placements import (
    ALL_RANKS,
    DIRECTIONS,
    NO_CARDS,
    Counts,
    Placement,
    barrier_between,
    changed,
    contains,
    leaves_foundations,
    placement_of,
    routes_from,
)
from kingsley.sat.unknowns import UnknownPlacement, ends_at, new_placement, wants


class Link(NamedTuple):
    """If `second` enters next after `first`, and the cells gain or lose `cards` meanwhile, some move does that.

    With no cards, which is for rules without transfers: if either end has no move, the two ends are the same.
    """

    first: int | None  # None stands for the start.
    second: int
    cards: Counts


def cells_for_routes(variant: Variant) -> int:
    """Return how many cells take-backs may fill on the way.

    Without transfers, one is kept free to stand in for them.
    """
    return variant.tableau_piles - (not variant.has_transfers) if variant.has_take_backs else 0


def admits(entry: CardEntry, cells: Counts) -> bool:
    """A solution may keep idle cards in the cells. Fewer will do as well, and spare the player some moves."""
    return contains(entry.before.cells, cells) and (entry.goes_to_a_cell or leaves_foundations(entry.after.pool, cells))


def broken_links(position: Position, entries: list[CardEntry]) -> Iterator[Link]:
    """Yield a link for each two cards in a row between which no moves lead from the one's placement to the other's."""
    variant = position.variant
    previous = None
    now = placement_of(position)
    for entry in entries if variant.has_take_backs else ():
        if entry.is_free and (cards := _obstacle(variant, now, entry)) is not None:
            yield Link(previous, entry.card, cards)
        previous, now = entry.card, entry.after


def _obstacle(variant: Variant, now: Placement, entry: CardEntry) -> Counts | None:
    pool = now.pool
    size = cells_for_routes(variant)
    if variant.has_transfers:
        is_reached = any(admits(entry, route[-1]) for route in routes_from(now.cells, pool, size))
        return None if is_reached else barrier_between(now.cells, entry.before.cells, pool, size)
    if now == entry.before:
        return None
    one, other = (each.with_a_free_cell(variant.tableau_piles) for each in (now, entry.before))
    if not (one and other):
        return NO_CARDS
    is_reached = any(contains(other.cells, route[-1]) for route in routes_from(one.cells, pool, size))
    return None if is_reached else barrier_between(one.cells, other.cells, pool, size)


class _End(NamedTuple):
    """This is one end of the stretch between two cards."""

    placement: UnknownPlacement
    is_wanted: list[Literal]  # For each rank, by a foundation. Only without transfers.


class Links:
    """It adds links to a model. They share what they can, since a hard deal needs hundreds."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._formula = model.formula
        self._after, self._before = cache(self._new_end_after), cache(self._new_end_before)
        self._applies, self._can_play_one_of = cache(self._new_stretch), cache(self._new_plays)

    def add(self, link: Link) -> None:
        assert self._model.variant.has_take_backs, "the argument for a link takes moves back"
        formula = self._formula
        first, second, cards = link
        applies = self._applies(first, second)
        ends = (self._after(first), self._before(second))
        if cards == NO_CARDS:
            is_still = formula.all_of([applies, -formula.all_of([self._has_a_move(end) for end in ends])])
            for one, other in zip(*(end.placement.on_piles() for end in ends), strict=True):
                formula.require_equal(one, other, given=is_still)
        else:
            held_first, held_then = (self._keeps(end, cards) for end in ends)
            formula.require(-applies, -held_first, held_then, *self._can_play_one_of(cards, first))
            formula.require(-applies, held_first, -held_then, *self._can_play_one_of(cards, first))

    def _new_stretch(self, first: int | None, second: int) -> Literal:
        model = self._model
        return self._formula.all_of([model.order.follows_at_once(first, second), model.refills.is_free[second]])

    def _new_end_after(self, card: int | None) -> _End:
        return self._new_end(self._model.after[card])

    def _new_end_before(self, card: int) -> _End:
        return self._new_end(self._model.new_placement_before(card))

    def _new_end(self, placement: UnknownPlacement) -> _End:
        ranks = () if self._model.variant.has_transfers else ALL_RANKS
        return _End(placement, [wants(self._formula, placement, rank) for rank in ranks])

    def _has_a_move(self, end: _End) -> Literal:
        formula = self._formula
        placement, is_wanted = end
        plays = (formula.all_of([at_least(placement.cells[rank], 1), is_wanted[rank]]) for rank in ALL_RANKS)
        return -formula.all_of(
            [at_least(placement.filled, self._model.variant.tableau_piles), *(-play for play in plays)]
        )

    def _keeps(self, end: _End, cards: Counts) -> Literal:
        """That the cells hold the cards and, without transfers, that one play would not change that."""
        formula, cells = self._formula, end.placement.cells
        needed = ((rank, is_wanted) for rank, is_wanted in enumerate(end.is_wanted) if cards[rank])
        breaks = (formula.all_of([is_wanted, -at_least(cells[rank], cards[rank] + 1)]) for rank, is_wanted in needed)
        return formula.all_of([*_holding(end.placement, cards), *(-flag for flag in breaks)])

    def _new_plays(self, cards: Counts, first: int | None) -> list[Literal]:
        """Return a flag for each rank among these cards.

        It can be true only if the pool has a placement just after that rank was played from cells that held all the
        cards, and now do not.
        """
        formula = self._formula
        variant = self._model.variant
        flags = []
        placement = new_placement(formula, self._model.pool_after[first], variant.tableau_piles)
        for rank in (rank for rank in ALL_RANKS if cards[rank]):
            flags.append(flag := formula.new_flag())
            formula.require(-flag, formula.all_of(_holding(placement, changed(cards, rank, -1))))
            formula.require(-flag, -at_least(placement.cells[rank], cards[rank]))
            formula.require(-flag, -at_least(placement.filled, cells_for_routes(variant)))
            formula.require(-flag, *(ends_at(formula, placement, rank, direction) for direction in DIRECTIONS))
        return flags


def _holding(placement: UnknownPlacement, cards: Counts) -> list[Literal]:
    return [at_least(placement.cells[rank], cards[rank]) for rank in ALL_RANKS]
