"""The piles other than the foundations. Each is a row: its size, then its ranks from the bottom up."""

from kingsley.engine.core.board import MAX_STOCK, Deal
from kingsley.engine.core.jit import Array, kernel, routine, wide
from kingsley.engine.core.moves import FOUNDATION_OF_SEQUENCE, PILE, RESERVE, STOCK, WASTE
from kingsley.engine.core.state import EMPTY

PLACES = FOUNDATION_OF_SEQUENCE
PILES = "u1", (PLACES, 1 + MAX_STOCK)  # As the field of a record.
_SIZE = 0


@kernel
def top(piles: Array, place: int) -> int:
    return wide(piles[place, piles[place, _SIZE]])  # For an empty pile this is its size, which is EMPTY.


@kernel
def put(piles: Array, place: int, rank: int) -> None:
    if rank != EMPTY:
        piles[place, _SIZE] += 1
        piles[place, piles[place, _SIZE]] = rank


@kernel
def take(piles: Array, place: int, refills_waste: int, refills_tableau: int) -> int:
    """Lift the top card off a pile, and deal a stock card in its place if the rules say so."""
    rank = top(piles, place)
    piles[place, _SIZE] -= 1
    is_refilled = (place == WASTE and refills_waste != 0) or (place >= PILE and refills_tableau != 0)
    if is_refilled and top(piles, place) == EMPTY and top(piles, STOCK) != EMPTY:
        put(piles, place, top(piles, STOCK))
        piles[STOCK, _SIZE] -= 1
    return rank


@routine
def lay_out(piles: Array, deal: Deal) -> None:
    for place in range(PLACES):
        piles[place, _SIZE] = 0
    for card in range(len(deal.stock)):
        put(piles, STOCK, deal.stock[len(deal.stock) - 1 - card])
    for rank in deal.waste:
        put(piles, WASTE, rank)
    for first, rows in ((RESERVE, deal.reserves), (PILE, deal.tableau)):
        for pile in range(len(rows)):
            for card in range(rows.shape[1]):
                put(piles, first + pile, rows[pile, card])
