"""The rules of game/table.py, compiled, for batches: there a replay in Python would take as long as the search."""

import numpy as np

from kingsley.engine.core.board import MAX_STOCK, Deal
from kingsley.engine.core.jit import Array, Record, brief_entry, kernel, routine, wide
from kingsley.engine.core.moves import CELL, FOUNDATION_OF_SEQUENCE, PILE, RESERVE, STOCK, WASTE, is_barred, parts_of
from kingsley.engine.core.state import EMPTY

_MAX_FOUNDATIONS, _RANKS, _NO_PILE = 16, 13, -1
_SIZE = 0

TABLE = np.dtype(
    [
        ("refilled", "i8"),  # A bit for each place.
        ("barred_from_tableau", "i8"),  # Likewise.
        ("no_transfer", "i8"),
        ("accepted", "i8", (_RANKS + 1,)),  # A bit for each rank that a tableau pile takes, by its top rank or EMPTY.
        ("places", "i8", (_MAX_FOUNDATIONS,)),  # What moves call each foundation.
        ("sequences", "u1", (_MAX_FOUNDATIONS, _RANKS + 2)),  # The rank at each of its heights, between EMPTYs.
        ("heights", "i8", (_MAX_FOUNDATIONS,)),
        ("piles", "u1", (FOUNDATION_OF_SEQUENCE, 1 + MAX_STOCK)),  # The others: a size, then ranks from the bottom up.
    ]
)


@brief_entry
def wins(table: Record, deal: Deal, moves: Array) -> bool:
    """Whether these routed moves are all legal, and leave every card on a foundation."""
    set_up(table, deal)
    made = 0
    while made < len(moves) and make(table, deal, moves[made]):
        made += 1
    return made == len(moves) and cards_left(table) == 0


@routine
def set_up(table: Record, deal: Deal) -> None:
    for place in range(FOUNDATION_OF_SEQUENCE):
        table.piles[place, _SIZE] = 0
    for foundation in range(len(deal.foundations)):
        table.heights[foundation] = deal.foundations[foundation]
    for card in range(len(deal.stock)):
        _put(table, STOCK, deal.stock[len(deal.stock) - 1 - card])
    for rank in deal.waste:
        _put(table, WASTE, rank)
    for first, rows in ((RESERVE, deal.reserves), (PILE, deal.tableau)):
        for pile in range(len(rows)):
            for card in range(rows.shape[1]):
                _put(table, first + pile, rows[pile, card])


@kernel
def cards_left(table: Record) -> int:
    cards = 0
    for place in range(FOUNDATION_OF_SEQUENCE):
        cards += wide(table.piles[place, _SIZE])
    return cards


@kernel
def top(table: Record, place: int) -> int:
    return wide(table.piles[place, table.piles[place, _SIZE]])  # For an empty pile this is its size, which is EMPTY.


@kernel
def wanted(table: Record, foundation: int) -> int:
    return wide(table.sequences[foundation, table.heights[foundation] + 1])


@kernel
def can_park(table: Record, rank: int, source: int, pile: int) -> bool:
    """Whether this card of the source may go to this tableau pile."""
    return table.accepted[top(table, pile)] >> rank & 1 != 0 and not is_barred(table, source)


@kernel
def make(table: Record, deal: Deal, move: int) -> bool:
    """Make a routed move, and any refill that follows it, if the rules allow it."""
    rank, source, target = parts_of(move)
    if source != STOCK:
        return rank != EMPTY and _carry(table, deal, rank, source, target)
    if target != WASTE or top(table, STOCK) == EMPTY:
        return False
    _deal_to(table, WASTE)
    return True


@kernel
def _carry(table: Record, deal: Deal, rank: int, source: int, target: int) -> bool:
    """Both piles are chosen before either changes."""
    if source >= FOUNDATION_OF_SEQUENCE:
        giver = _foundation_with(table, deal, source, 0, rank)
    else:
        giver = _cell_with(table, deal, rank) if source == CELL else source if top(table, source) == rank else _NO_PILE
    if target >= FOUNDATION_OF_SEQUENCE:
        is_forbidden = table.no_transfer != 0 and source >= FOUNDATION_OF_SEQUENCE
        taker = _NO_PILE if is_forbidden else _foundation_with(table, deal, target, 1, rank)
    else:
        taker = _cell_with(table, deal, EMPTY) if target == CELL else target
        if not (PILE <= taker < PILE + len(deal.tableau) and can_park(table, rank, source, taker)):
            taker = _NO_PILE
    if giver == _NO_PILE or taker == _NO_PILE:
        return False
    if source >= FOUNDATION_OF_SEQUENCE:
        table.heights[giver] -= 1
    else:
        table.piles[giver, _SIZE] -= 1
        if table.refilled >> giver & 1 and top(table, giver) == EMPTY and top(table, STOCK) != EMPTY:
            _deal_to(table, giver)
    if target >= FOUNDATION_OF_SEQUENCE:
        table.heights[taker] += 1
    else:
        _put(table, taker, rank)
    return True


@kernel
def _put(table: Record, place: int, rank: int) -> None:
    if rank != EMPTY:
        table.piles[place, _SIZE] += 1
        table.piles[place, table.piles[place, _SIZE]] = rank


@kernel
def _deal_to(table: Record, place: int) -> None:
    _put(table, place, top(table, STOCK))
    table.piles[STOCK, _SIZE] -= 1


@kernel
def _foundation_with(table: Record, deal: Deal, place: int, above_top: int, rank: int) -> int:
    for pile in range(len(deal.foundations)):
        if table.places[pile] == place and table.sequences[pile, table.heights[pile] + above_top] == rank:
            return pile
    return _NO_PILE


@kernel
def _cell_with(table: Record, deal: Deal, rank: int) -> int:
    """Only piles whose spaces take cards are cells."""
    for place in range(PILE, PILE + len(deal.tableau)):
        if top(table, place) == rank and table.accepted[EMPTY] != 0:
            return place
    return _NO_PILE
