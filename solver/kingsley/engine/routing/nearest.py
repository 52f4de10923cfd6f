"""The layouts that a few transfers reach, nearest first. A search that counts real moves finds each play among them."""

import numpy as np

from kingsley.engine.core.counts import PILES_PER_SEQUENCE
from kingsley.engine.core.jit import Record, kernel, routine
from kingsley.engine.core.layouts import NO_PILE, Layout, changed, pile_for, top_of
from kingsley.engine.core.state import EMPTY

OUT_OF_REACH = -1
_MAX_LAYOUTS = 32
NEARBY = np.dtype(
    [("length", "i8"), ("expanded", "i8"), ("layouts", "i8", (_MAX_LAYOUTS,)), ("transfers", "i8", (_MAX_LAYOUTS,))]
)


@kernel
def start_from(nearby: Record, layout: Layout) -> None:
    nearby.length, nearby.expanded, nearby.layouts[0], nearby.transfers[0] = 1, 0, layout, 0


@routine
def nearest_after(board: Record, nearby: Record, rank: int, change: int) -> tuple[int, Layout]:
    """The fewest transfers with which the rank can be played (+1) or taken (-1), and the layout after that."""
    place = 0
    while place < nearby.length:
        for sequence in range(board.sequence_count - 1, -1, -1):  # Short piles first, which leaves long ones free.
            pile = pile_for(board, nearby.layouts[place], sequence, rank, change)
            if pile != NO_PILE:
                return nearby.transfers[place], changed(nearby.layouts[place], pile, change)
        place += 1
        while place == nearby.length and nearby.expanded < nearby.length < _MAX_LAYOUTS:
            _expand(board, nearby)
    return OUT_OF_REACH, nearby.layouts[0]


@kernel
def _expand(board: Record, nearby: Record) -> None:
    layout, transfers = nearby.layouts[nearby.expanded], nearby.transfers[nearby.expanded] + 1
    nearby.expanded += 1
    for pile in range(PILES_PER_SEQUENCE * board.sequence_count):
        rank, own = top_of(board, layout, pile), pile // PILES_PER_SEQUENCE
        for sequence in range(board.sequence_count if rank != EMPTY else 0):
            taker = pile_for(board, layout, sequence, rank, 1) if sequence != own else NO_PILE
            if taker == NO_PILE:
                continue
            after = changed(changed(layout, pile_for(board, layout, own, rank, -1), -1), taker, 1)
            is_new = nearby.length < _MAX_LAYOUTS
            for place in range(nearby.length):
                is_new &= nearby.layouts[place] != after
            if is_new:
                nearby.layouts[nearby.length], nearby.transfers[nearby.length] = after, transfers
                nearby.length += 1
