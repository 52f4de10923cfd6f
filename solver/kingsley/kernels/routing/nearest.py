"""This breadth-first search finds the fewest transfers that allow a move. It lists layouts only as far as it must."""

import numpy as np

from kingsley.kernels.core.counts import PILES_PER_SEQUENCE
from kingsley.kernels.core.jit import Record, kernel, routine
from kingsley.kernels.core.layouts import NO_LAYOUT, NO_PILE, Layout, after_transfer, pile_for, with_height_changed

OUT_OF_REACH = -1
_MAX_LAYOUTS = 32
NEARBY = np.dtype(
    [
        ("length", "i8"),
        ("expanded", "i8"),
        ("layouts", "i8", (_MAX_LAYOUTS,)),
        ("transfers", "i8", (_MAX_LAYOUTS,)),  # This many lead to each layout.
    ]
)


@kernel
def begin_nearby(nearby: Record, layout: Layout) -> None:
    nearby.length = 1
    nearby.expanded = 0
    nearby.layouts[0] = layout
    nearby.transfers[0] = 0


@routine
def fewest_transfers(board: Record, nearby: Record, rank: int, change: int) -> tuple[int, Layout]:
    """Return the fewest transfers that allow a PLAY or a TAKE_BACK of the rank, and the layout after that move."""
    index = 0
    while index < nearby.length:
        layout = nearby.layouts[index]
        for sequence in range(board.sequence_count - 1, -1, -1):  # Short piles come first, which keeps long ones free.
            pile = pile_for(board, layout, sequence, rank, change)
            if pile != NO_PILE:
                return nearby.transfers[index], with_height_changed(layout, pile, change)
        index += 1
        while index == nearby.length and nearby.expanded < nearby.length < _MAX_LAYOUTS:
            _expand_next(board, nearby)
    return OUT_OF_REACH, nearby.layouts[0]


@kernel
def _expand_next(board: Record, nearby: Record) -> None:
    layout = nearby.layouts[nearby.expanded]
    transfers = nearby.transfers[nearby.expanded] + 1
    nearby.expanded += 1
    for pile in range(PILES_PER_SEQUENCE * board.sequence_count):
        for sequence in range(board.sequence_count):
            after = after_transfer(board, layout, pile, sequence)
            if after == NO_LAYOUT or nearby.length == _MAX_LAYOUTS:
                continue
            is_new = True
            for index in range(nearby.length):
                is_new &= nearby.layouts[index] != after
            if is_new:
                nearby.layouts[nearby.length] = after
                nearby.transfers[nearby.length] = transfers
                nearby.length += 1
