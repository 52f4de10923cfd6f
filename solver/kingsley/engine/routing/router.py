"""Turns a line of search moves, which treat the foundations as counts, into moves between real foundations.

This is a best-first search over (moves of the line done, layout). It finds a route whenever one exists.
"""

from typing import NamedTuple

import numpy as np

from kingsley.engine.core.counts import PILES_PER_SEQUENCE, total
from kingsley.engine.core.jit import Array, Record, entry, kernel, routine, wide
from kingsley.engine.core.layouts import NO_PILE, Layout, changed, layout_of, pile_for, top_of
from kingsley.engine.core.memory import new_array
from kingsley.engine.core.moves import (
    AFTER_SHIFTS,
    ANY_FOUNDATION,
    CELL,
    FOUNDATION_OF_SEQUENCE,
    NO_MOVE,
    is_foundation,
    make_move,
    on_sequence,
    parts_of,
)
from kingsley.engine.core.pinning import pinned
from kingsley.engine.core.queue import dequeue, enqueue, queued
from kingsley.engine.core.state import EMPTY
from kingsley.engine.core.trail import NO_LINE, START, step_after, step_of, write_line
from kingsley.engine.core.tree import Tree, clear_tree
from kingsley.engine.core.visited import Key, visit

# The worth of progress: how many eighths of a transfer the search will spend to get one move further along the line.
SHORTEST, QUICKEST = 0, 1024
_TIE_BREAK_BITS = 6


class Router(NamedTuple):
    tree: Tree  # It may be that of a search that has ended.
    transfers: Array  # For each node, how many lie on the way to it.


def new_router(tree: Tree) -> Router:
    return pinned(Router(tree, new_array(len(tree.visited.nodes), np.int16)))


@kernel
def _key_of(layout: Layout, done: int) -> Key:
    return layout, done, 0, 0, 0


@kernel
def _layout_and_done(node: Record) -> tuple[Layout, int]:
    return node.key[0], node.key[1]


@kernel
def _reach(router: Router, layout: Layout, done: int, transfers: int, worth: int, step: int, move: int) -> None:
    index, is_new = visit(router.tree.visited, _key_of(layout, done), step, move)
    if is_new:
        router.transfers[index] = transfers
        # Of equal routes, prefer the one with more cards on short foundations: it leaves the long ones free.
        on_short_piles = total(layout >> 8 * PILES_PER_SEQUENCE)
        enqueue(router.tree.queue, (worth * done - 8 * transfers << _TIE_BREAK_BITS) + on_short_piles, index)


@routine
def find_route(board: Record, router: Router, heights: Array, line: Array, worth: int, limit: int, moves: Array) -> int:
    """Write the real moves for a line, and return their number. NO_LINE does not prove that there are none."""
    visited, queue = router.tree.visited, router.tree.queue
    clear_tree(router.tree)
    _reach(router, layout_of(heights), 0, 0, worth, START, NO_MOVE)
    while queued(queue) > 0:
        index = dequeue(queue)[1]
        done = _layout_and_done(visited.nodes[index])[1]
        if done == len(line):
            return write_line(router.tree.trail, visited.nodes[index], moves)
        if visited.meter.is_overrun or visited.used.nodes > limit:
            break
        _expand(board, router, index, wide(line[done]), worth)
    return NO_LINE


@kernel
def _expand(board: Record, router: Router, index: int, move: int, worth: int) -> None:
    node, transfers = router.tree.visited.nodes[index], wide(router.transfers[index])
    (layout, done), step = _layout_and_done(node), step_of(router.tree.trail, node)
    (rank, source, target), plain = parts_of(move), move & ~AFTER_SHIFTS
    change, place = (1, target) if is_foundation(target) else (-1, source)
    if not is_foundation(place):
        _reach(router, layout, done + 1, transfers, worth, step, plain)
    for sequence in range(board.sequence_count):
        if place == ANY_FOUNDATION or place == FOUNDATION_OF_SEQUENCE + sequence:
            pile = pile_for(board, layout, sequence, rank, change)
            if pile != NO_PILE:
                real = on_sequence(plain, sequence)
                _reach(router, changed(layout, pile, change), done + 1, transfers, worth, step, real)
    if move != plain if board.no_transfer else is_foundation(place):
        _transfer(board, router, layout, done, transfers, worth, step)


@kernel
def _transfer(board: Record, router: Router, layout: Layout, done: int, transfers: int, worth: int, step: int) -> None:
    for pile in range(PILES_PER_SEQUENCE * board.sequence_count):
        rank, own = top_of(board, layout, pile), pile // PILES_PER_SEQUENCE
        for sequence in range(board.sequence_count if rank != EMPTY else 0):
            taker = pile_for(board, layout, sequence, rank, 1) if sequence != own else NO_PILE
            if taker != NO_PILE:
                after = changed(changed(layout, pile_for(board, layout, own, rank, -1), -1), taker, 1)
                source, last_step = FOUNDATION_OF_SEQUENCE + own, step
                if board.no_transfer:
                    source, last_step = CELL, step_after(router.tree.trail, step, make_move(rank, source, CELL))
                real = make_move(rank, source, FOUNDATION_OF_SEQUENCE + sequence)
                _reach(router, after, done, transfers + 1, worth, last_step, real)


route = entry(find_route)  # For Python's use.
