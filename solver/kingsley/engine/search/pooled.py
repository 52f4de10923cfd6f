"""The pooled search: it solves the pooled game, and only then looks for real cells along the winning line.

That goes on from the furthest state, and moves cards between the cells and the foundations only when it must.
"""

from kingsley.engine.bounds.interface import ask_pool_bound
from kingsley.engine.bounds.pooled import NO, UNSETTLED, PooledGame, first_node
from kingsley.engine.core.board import keeps_spaces
from kingsley.engine.core.counts import ALL_RANKS, Counts, lowest_rank, one, one_of_each, total
from kingsley.engine.core.jit import Array, Record, kernel, routine, wide
from kingsley.engine.core.moves import ANY_FOUNDATION, CELL, NO_MOVE, STOCK, is_barred, make_move, parts_of
from kingsley.engine.core.queue import dequeue, enqueue, queued
from kingsley.engine.core.state import LOOSE, State
from kingsley.engine.core.trail import START, step_after, step_of
from kingsley.engine.core.tree import Tree, clear_tree
from kingsley.engine.core.visited import NO_NODE, visit
from kingsley.engine.kinds.interface import Kind, excess
from kingsley.engine.search.common import EXHAUSTED, ONLY_POOLED, OVERRUN, RUNNING, WON
from kingsley.engine.search.settings import Settings
from kingsley.engine.search.space import Space

_MAX_STATES = 3000  # A line that needs more hardly ever has real cells.
_RANKS_PER_MOVE = 1 << 12  # Of priority. Each shift costs two or more, and having tried the line's next move, one.


@kernel
def start_pooled(space: Space, state: State) -> None:
    start = space.progress.start
    start[0], start[1], start[2] = state.foundations, state.tableau, state.waste


@kernel
def search_pooled(
    kind: Kind, board: Record, space: Space, settings: Settings, node_limit: int, line: Array
) -> tuple[int, int]:
    """Go on from `start_pooled`. Returns an outcome, and the won node or NO_NODE."""
    start, visits = space.progress.start, settings.visits_for_exits
    state = State(start[0], start[1], 0, start[2], board.full_reserves, 0, LOOSE)
    answer = ask_pool_bound(kind, board, space.store, space.bounds, space.tree.visited, state, visits, node_limit)
    if answer == UNSETTLED:
        return OVERRUN if space.meter.is_overrun else RUNNING, NO_NODE
    if answer == NO:
        return EXHAUSTED, NO_NODE
    won = NO_NODE if board.no_transfer else _find_cells(kind, board, space.bounds.pooled, space.tree, state, line)
    return ONLY_POOLED if won == NO_NODE else WON, won


@routine
def _find_cells(kind: Kind, board: Record, pooled: PooledGame, tree: Tree, state: State, line: Array) -> int:
    """The won node, or NO_NODE, which proves nothing. The tree's pooled states are lost, and `line` is overwritten."""
    visited, length, index = tree.visited, 0, first_node(pooled)
    while index != NO_NODE and length < len(line):
        line[length], length, index = visited.nodes[index].move, length + 1, wide(visited.nodes[index].step)
    clear_tree(tree)
    if index == NO_NODE:
        _reach(tree, (state.foundations, state.tableau, 0, 0, 0), START, NO_MOVE, 0)
    while queued(tree.queue) > 0 and visited.used.nodes < _MAX_STATES and not visited.meter.is_overrun:
        priority, index = dequeue(tree.queue)
        node = visited.nodes[index]
        if node.key[0] == board.all_cards:
            return index
        if priority & 1:
            _shift_cards(kind, board, tree, node, priority - 1)
        else:
            enqueue(tree.queue, priority - 1, index)
            if node.key[2] < length:
                _follow(kind, board, tree, node, line[:length])
    return NO_NODE


@routine
def _reach(tree: Tree, key: tuple[Counts, Counts, int, int, int], step: int, move: int, priority: int) -> None:
    """A key is the foundations, the cells, the moves of the line that are done, and the cards dealt."""
    index, is_new = visit(tree.visited, key, step, move)
    if is_new:
        enqueue(tree.queue, priority, index)


@kernel
def _follow(kind: Kind, board: Record, tree: Tree, node: Record, line: Array) -> None:
    """Make the line's turns, and its next other move. Turns that free the cells are a move of their own."""
    played, cells, done, dealt, step = node.key[0], node.key[1], node.key[2], node.key[3], step_of(tree.trail, node)
    were_free, move = keeps_spaces(board, dealt), line[done]
    while parts_of(move)[1] == STOCK:
        done, dealt = done + 1, dealt + 1
        if were_free != keeps_spaces(board, dealt):
            _reach(tree, (played, cells, done, dealt, 0), step, move, done * _RANKS_PER_MOVE)
            return
        step, move = step_after(tree.trail, step, move), line[done]
    (rank, source, _), done = parts_of(move), done + 1
    can_play, priority = excess(kind, played + one(rank)) <= 0, done * _RANKS_PER_MOVE
    if source == CELL and can_play and one_of_each(cells) & one(rank):
        cells += (0 if were_free else one(board.stock[dealt])) - one(rank)
        _reach(tree, (played + one(rank), cells, done, dealt + (not were_free), 0), step, move, priority)
    if source != CELL and can_play:
        _reach(tree, (played + one(rank), cells, done, dealt, 0), step, move, priority)
    can_park = source != CELL and total(cells) < kind.piles and not is_barred(board, source)
    if can_park and (not can_play or is_barred(board, ANY_FOUNDATION)):
        _reach(tree, (played, cells + one(rank), done, dealt, 0), step, make_move(rank, source, CELL), priority - 2)


@kernel
def _shift_cards(kind: Kind, board: Record, tree: Tree, node: Record, priority: int) -> None:
    """Play from the cells or take back. The newest of equal states comes first, so plays are listed last."""
    played, cells, done, dealt, step = node.key[0], node.key[1], node.key[2], node.key[3], step_of(tree.trail, node)
    can_take_back = total(cells) < kind.piles and not is_barred(board, ANY_FOUNDATION)
    for gain in range(-1 if can_take_back else 1, 2 if keeps_spaces(board, dealt) else -1, 2):
        cards = one_of_each(cells if gain > 0 else played & ALL_RANKS)
        source, target = (CELL, ANY_FOUNDATION) if gain > 0 else (ANY_FOUNDATION, CELL)
        while cards != 0:
            card, cards = cards & -cards, cards & cards - 1
            if excess(kind, played + gain * card) <= 0:
                key = played + gain * card, cells - gain * card, done, dealt, 0
                _reach(tree, key, step, make_move(lowest_rank(card), source, target), priority + 2 * min(gain, 0))
