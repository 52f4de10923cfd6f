"""Depth-first search with a transposition table: the most promising move first, and every state at most once."""

from kingsley.engine.bounds.interface import ask_pool_bound
from kingsley.engine.bounds.pooled import NO, UNSETTLED
from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Record, entry, kernel, wide
from kingsley.engine.core.moves import ANY_FOUNDATION, NO_MOVE, child_at, parts_of
from kingsley.engine.core.queue import Queue, dequeue, enqueue, next_in, queued
from kingsley.engine.core.trail import START, step_of
from kingsley.engine.core.visited import NO_NODE, state_of
from kingsley.engine.kinds.interface import Kind
from kingsley.engine.search.common import EXHAUSTED, OVERRUN, RUNNING, WON, admit, first_state
from kingsley.engine.search.settings import Settings
from kingsley.engine.search.space import Space
from kingsley.engine.search.successors import generate, is_won, turned

# The queue serves as the stack: a node's priority is its depth, then its score.
_SCORE_BITS = 16
_MAX_DEPTH = 1 << 18  # Deeper nodes are still searched, in order of score alone.


@entry
def dfs(
    kind: Kind, board: Record, space: Space, settings: Settings, deal: Deal, is_start: bool, node_limit: int
) -> tuple[int, int]:
    """Start a search or go on with it, until it ends or the nodes spent reach the limit."""
    meter, visited, queue = space.meter, space.tree.visited, space.tree.queue
    if is_start:
        state = first_state(kind, board, space, deal, False)
        index, is_new = admit(kind, board, space, settings, state, START, NO_MOVE)
        if is_new:
            _push(queue, index, 0, 0)
    while not meter.is_overrun:
        if queued(queue) == 0:
            return EXHAUSTED, NO_NODE
        if meter.nodes_spent >= node_limit:
            return RUNNING, NO_NODE
        state = state_of(visited.nodes[next_in(queue)])
        if settings.uses_pools:
            answer = ask_pool_bound(kind, board, space.store, space.bounds, visited, state, node_limit)
            if answer == NO:
                dequeue(queue)
            if answer in (NO, UNSETTLED):
                continue
        priority, index = dequeue(queue)
        space.progress.expanded += 1
        if is_won(board, state):
            return WON, index
        _expand(kind, board, space, settings, visited.nodes[index], (priority >> _SCORE_BITS) + 1)
    return OVERRUN, NO_NODE


@kernel
def _expand(kind: Kind, board: Record, space: Space, settings: Settings, node: Record, depth: int) -> None:
    tree, move_list = space.tree, space.move_list
    state, step = state_of(node), step_of(tree.trail, node)
    for row in range(generate(kind, board, space.store, move_list, settings.selection, state)):
        child, is_new = admit(kind, board, space, settings, child_at(move_list, row), step, move_list.moves[row])
        if is_new:
            is_deferred = settings.defers_take_backs and parts_of(move_list.moves[row])[1] == ANY_FOUNDATION
            _push(tree.queue, child, 0 if is_deferred else depth, wide(tree.visited.nodes[child].score))
    if state.dealt < board.stock_size:
        state, move = turned(kind, board, space.store, state, board.stock[state.dealt], True)
        child, is_new = admit(kind, board, space, settings, state, step, move)
        if is_new:  # A state's own score is the worth of turning the next card in it.
            _push(tree.queue, child, depth, wide(node.score))


@kernel
def _push(queue: Queue, index: int, depth: int, score: int) -> None:
    unsigned_score = score + (1 << _SCORE_BITS - 1)
    enqueue(queue, min(depth, _MAX_DEPTH) << _SCORE_BITS | unsigned_score, index)
