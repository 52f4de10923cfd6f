"""The router turns a search's line into a routed line, which names a sequence for each move and has the transfers.

It is a best-first search whose states are a layout and the number of the line's moves that are done. Given enough
room, it finds a route whenever there is one.
"""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.allocation import new_array
from kingsley.kernels.core.counts import PILES_PER_SEQUENCE, total
from kingsley.kernels.core.jit import Array, Record, entry, int64, kernel, routine
from kingsley.kernels.core.layouts import (
    NO_LAYOUT,
    NO_PILE,
    PLAY,
    TAKE_BACK,
    Layout,
    after_transfer,
    layout_of,
    pile_for,
    top_of,
    with_height_changed,
)
from kingsley.kernels.core.moves import (
    ANY_FOUNDATION,
    CELL,
    FOUNDATION_OF_SEQUENCE,
    MAY_TRANSFER_BY_CELL,
    NO_MOVE,
    decode_move,
    encode_move,
    is_foundation,
    on_sequence,
)
from kingsley.kernels.core.pinning import pinned
from kingsley.kernels.core.queue import dequeue, enqueue, queue_length
from kingsley.kernels.core.trail import NO_LINE, START, add_step, step_of, write_line
from kingsley.kernels.core.tree import Tree, clear_tree
from kingsley.kernels.core.visited import key_in, visit

# The router's haste is how many eighths of a transfer it will spend to get one move further along the line.
SHORTEST, QUICKEST = 0, 1024
_EIGHTHS = 8
_TIE_BREAK_BITS = 6


class Router(NamedTuple):
    tree: Tree  # This may be the tree of a search that has ended.
    transfers: Array  # This many lie on the way to each node.


class _Progress(NamedTuple):
    layout: Layout
    moves_done: int
    transfers: int


def new_router(tree: Tree) -> Router:
    return pinned(Router(tree, new_array(len(tree.visited.nodes), np.int16)))


@routine
def find_route(
    board: Record, router: Router, heights: Array, line: Array, haste: int, max_nodes: int, routed: Array
) -> int:
    """Write a routed line for foundations of these heights, and return its length. NO_LINE proves nothing."""
    visited, queue, trail = router.tree.visited, router.tree.queue, router.tree.trail
    clear_tree(router.tree)
    _add_state(router, _Progress(layout_of(heights), 0, 0), haste, START, NO_MOVE)
    while queue_length(queue) > 0:
        _, index = dequeue(queue)
        node = visited.nodes[index]
        layout, moves_done, _, _, _ = key_in(node)
        if moves_done == len(line):
            return write_line(trail, node, routed)
        if visited.meter.is_overrun or visited.used.nodes > max_nodes:
            break
        progress = _Progress(layout, moves_done, int64(router.transfers[index]))
        _expand(board, router, progress, haste, step_of(trail, node), int64(line[moves_done]))
    return NO_LINE


route = entry(find_route)  # Python calls this one.


@kernel
def _add_state(router: Router, progress: _Progress, haste: int, step: int, move: int) -> None:
    index, is_new = visit(router.tree.visited, (progress.layout, progress.moves_done, 0, 0, 0), step, move)
    if is_new:
        router.transfers[index] = progress.transfers
        worth = haste * progress.moves_done - _EIGHTHS * progress.transfers
        # Of equal routes, the one with more cards on short foundations is better, since it keeps the long ones free.
        on_short_piles = total(progress.layout >> (8 * PILES_PER_SEQUENCE))
        enqueue(router.tree.queue, (worth << _TIE_BREAK_BITS) + on_short_piles, index)


@kernel
def _expand(board: Record, router: Router, progress: _Progress, haste: int, step: int, next_move: int) -> None:
    """Make the line's next move on each pile that allows it, and try the transfers that may come before it."""
    layout, moves_done, transfers = progress
    move = next_move & ~MAY_TRANSFER_BY_CELL
    rank, source, target = decode_move(move)
    change = PLAY if is_foundation(target) else TAKE_BACK
    foundation = target if change == PLAY else source

    if not is_foundation(foundation):
        _add_state(router, _Progress(layout, moves_done + 1, transfers), haste, step, move)
    for sequence in range(board.sequence_count):
        if foundation == ANY_FOUNDATION or foundation == FOUNDATION_OF_SEQUENCE + sequence:
            pile = pile_for(board, layout, sequence, rank, change)
            if pile != NO_PILE:
                after = _Progress(with_height_changed(layout, pile, change), moves_done + 1, transfers)
                _add_state(router, after, haste, step, on_sequence(move, sequence))

    may_transfer = (next_move & MAY_TRANSFER_BY_CELL) != 0 if board.no_transfer else is_foundation(foundation)
    if may_transfer:
        _try_transfers(board, router, progress, haste, step)


@kernel
def _try_transfers(board: Record, router: Router, progress: _Progress, haste: int, step: int) -> None:
    """Under no-transfer, the card goes by way of a cell."""
    for pile in range(PILES_PER_SEQUENCE * board.sequence_count):
        for sequence in range(board.sequence_count):
            layout = after_transfer(board, progress.layout, pile, sequence)
            if layout == NO_LAYOUT:
                continue
            rank = top_of(board, progress.layout, pile)
            source = FOUNDATION_OF_SEQUENCE + pile // PILES_PER_SEQUENCE
            last_step = step
            if board.no_transfer:
                last_step = add_step(router.tree.trail, step, encode_move(rank, source, CELL))
                source = CELL
            after = _Progress(layout, progress.moves_done, progress.transfers + 1)
            _add_state(router, after, haste, last_step, encode_move(rank, source, FOUNDATION_OF_SEQUENCE + sequence))
