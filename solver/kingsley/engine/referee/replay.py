"""The rules of game/table.py, compiled, for batches: there a replay in Python would take as long as the search."""

import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array, Record, entry, kernel
from kingsley.engine.core.moves import CELL, FOUNDATION_OF_SEQUENCE, PILE, RESERVE, STOCK, WASTE, parts_of
from kingsley.engine.core.state import EMPTY
from kingsley.engine.referee.piles import PILES, PLACES, lay_out, put, take, top

_MAX_FOUNDATIONS, _RANKS, _NO_PILE = 16, 13, -1

TABLE = np.dtype(
    [
        ("refills_waste", "i8"),
        ("refills_tableau", "i8"),
        ("builds_on_tableau", "i8"),
        ("no_take_back", "i8"),
        ("no_transfer", "i8"),
        ("no_reserve_parking", "i8"),
        ("places", "i8", (_MAX_FOUNDATIONS,)),  # What moves call each foundation.
        ("sequences", "u1", (_MAX_FOUNDATIONS, _RANKS + 2)),  # The rank at each of its heights, between EMPTYs.
        ("heights", "i8", (_MAX_FOUNDATIONS,)),
        ("piles", *PILES),
    ]
)


@entry
def wins(table: Record, deal: Deal, moves: Array) -> bool:
    """Whether these routed moves are all legal, and leave every card on a foundation."""
    set_up(table, deal)
    made = 0
    while made < len(moves) and make(table, deal, moves[made]):
        made += 1
    return made == len(moves) and is_cleared(table)


@kernel
def set_up(table: Record, deal: Deal) -> None:
    lay_out(table.piles, deal)
    for foundation in range(len(deal.foundations)):
        table.heights[foundation] = deal.foundations[foundation]


@kernel
def is_cleared(table: Record) -> bool:
    cards_are_left = False
    for place in range(PLACES):
        cards_are_left |= top(table.piles, place) != EMPTY
    return not cards_are_left


@kernel
def make(table: Record, deal: Deal, move: int) -> bool:
    """Make a routed move, and any refill that follows it, if the rules allow it."""
    rank, source, target = parts_of(move)
    if source != STOCK:
        return rank != EMPTY and not _is_forbidden(table, source, target) and _carry(table, deal, rank, source, target)
    if target != WASTE or top(table.piles, STOCK) == EMPTY:
        return False
    put(table.piles, WASTE, take(table.piles, STOCK, 0, 0))
    return True


@kernel
def _is_forbidden(table: Record, source: int, target: int) -> bool:
    if source >= FOUNDATION_OF_SEQUENCE:
        return (table.no_transfer if target >= FOUNDATION_OF_SEQUENCE else table.no_take_back) != 0
    return table.no_reserve_parking != 0 and RESERVE <= source < PILE and target < FOUNDATION_OF_SEQUENCE


@kernel
def _carry(table: Record, deal: Deal, rank: int, source: int, target: int) -> bool:
    """Both piles are chosen before either changes."""
    piles = table.piles
    if source >= FOUNDATION_OF_SEQUENCE:
        giver = _foundation_with(table, deal, source, 0, rank)
    else:
        giver = _cell_with(table, deal, rank) if source == CELL else source if top(piles, source) == rank else _NO_PILE
    if target >= FOUNDATION_OF_SEQUENCE:
        taker = _foundation_with(table, deal, target, 1, rank)
    else:
        taker = _cell_with(table, deal, EMPTY) if target == CELL else target
        if not (PILE <= taker < PILE + len(deal.tableau) and _accepts(table, top(piles, taker), rank)):
            taker = _NO_PILE
    if giver == _NO_PILE or taker == _NO_PILE:
        return False
    if source >= FOUNDATION_OF_SEQUENCE:
        table.heights[giver] -= 1
    else:
        take(piles, giver, table.refills_waste, table.refills_tableau)
    if target >= FOUNDATION_OF_SEQUENCE:
        table.heights[taker] += 1
    else:
        put(piles, taker, rank)
    return True


@kernel
def _foundation_with(table: Record, deal: Deal, place: int, above_top: int, rank: int) -> int:
    for pile in range(len(deal.foundations)):
        if table.places[pile] == place and table.sequences[pile, table.heights[pile] + above_top] == rank:
            return pile
    return _NO_PILE


@kernel
def _cell_with(table: Record, deal: Deal, rank: int) -> int:
    for place in range(PILE, PILE + len(deal.tableau)):
        if top(table.piles, place) == rank and not table.builds_on_tableau:
            return place
    return _NO_PILE


@kernel
def _accepts(table: Record, under: int, rank: int) -> bool:
    if table.builds_on_tableau:
        return under != EMPTY and (under % _RANKS + 1 == rank or rank % _RANKS + 1 == under)
    return under == EMPTY
