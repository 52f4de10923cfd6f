"""Turns a line of search moves, which treat the foundations as counts, into moves between real foundations.

This is a best-first search over (moves of the line done, layout). It finds a route whenever one exists.
It borrows the table of states: `foundations` holds the layout, and `tableau` the number of moves done.
"""

from kingsley.engine.counts import PILES_PER_KIND, total
from kingsley.engine.jit import Array, Record, entry, kernel, routine, wide
from kingsley.engine.layouts import NO_PILE, Layout, changed, layout_of, pile_for, top_of
from kingsley.engine.queue import dequeue, enqueue
from kingsley.engine.space import Space
from kingsley.engine.state import ANY_FOUNDATION, EMPTY, FOUNDATION_OF_KIND, NO_MOVE, State, make_move, parts_of
from kingsley.engine.table import NOT_ADDED, START, add, reset_table, step_of, write_line

NO_ROUTE, GAVE_UP = -1, -2
# How many eighths of a move between foundations the search will spend to get one move further along the line.
SHORTEST, HASTY = 0, 1024
_TIE_BREAK_BITS = 6


@kernel
def _reach(space: Space, layout: Layout, done: int, shuffles: int, haste: int, step: int, move: int) -> None:
    index = add(space, State(layout, done, 0, 0, 0, 0), step, move)
    if index != NOT_ADDED:
        space.nodes[index].score = shuffles
        # Of equal routes, prefer the one with more cards on short foundations: it leaves the long ones free.
        on_short_piles = total(layout >> 8 * PILES_PER_KIND)
        enqueue(space.work, space.queue, (haste * done - 8 * shuffles << _TIE_BREAK_BITS) + on_short_piles, index)


@routine
def find_route(board: Record, space: Space, layout: Layout, line: Array, length: int, haste: int, limit: int) -> int:
    """The node at the end of a route for the first `length` moves, or NO_ROUTE, or GAVE_UP at `limit` nodes."""
    work = space.work
    reset_table(work)
    _reach(space, layout, 0, 0, haste, START, NO_MOVE)
    found = NO_ROUTE
    while work.queued > 0 and found == NO_ROUTE:
        index = dequeue(work, space.queue)[1]
        node = space.nodes[index]
        if node.tableau == length:
            found = index
        elif work.is_full or work.nodes > limit:
            found = GAVE_UP
        else:
            _expand(board, space, node, wide(line[node.tableau]), haste)
    return GAVE_UP if found == NO_ROUTE and work.is_full else found


@kernel
def _expand(board: Record, space: Space, node: Record, move: int, haste: int) -> None:
    layout, done, shuffles, step = node.foundations, node.tableau, wide(node.score), step_of(space, node)
    rank, source, target = parts_of(move)
    if source != ANY_FOUNDATION and target != ANY_FOUNDATION:
        _reach(space, layout, done + 1, shuffles, haste, step, move)
        return
    change = 1 if target == ANY_FOUNDATION else -1
    for kind in range(board.foundation_kinds):
        pile, place = pile_for(board, layout, kind, rank, change), FOUNDATION_OF_KIND + kind
        if pile != NO_PILE:
            real = make_move(rank, source, place) if change > 0 else make_move(rank, place, target)
            _reach(space, changed(layout, pile, change), done + 1, shuffles, haste, step, real)
    for pile in range(PILES_PER_KIND * board.foundation_kinds):
        rank, own_kind = top_of(board, layout, pile), pile // PILES_PER_KIND
        for kind in range(board.foundation_kinds if rank != EMPTY else 0):
            taker = pile_for(board, layout, kind, rank, 1) if kind != own_kind else NO_PILE
            if taker != NO_PILE:
                after = changed(changed(layout, pile_for(board, layout, own_kind, rank, -1), -1), taker, 1)
                real = make_move(rank, FOUNDATION_OF_KIND + own_kind, FOUNDATION_OF_KIND + kind)
                _reach(space, after, done, shuffles + 1, haste, step, real)


@entry
def route(board: Record, space: Space, heights: Array, line: Array, haste: int, limit: int, moves: Array) -> int:
    """Write the real moves for a line, and return their number, or NO_ROUTE or GAVE_UP."""
    end = find_route(board, space, layout_of(heights), line, len(line), haste, limit)
    if end < 0:
        return end
    length = write_line(space, space.nodes[end], moves)
    return GAVE_UP if length < 0 else length
