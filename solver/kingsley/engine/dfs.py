"""Depth-first search with a transposition table: the most promising move first, and every state at most once."""

from kingsley.engine.jit import Array, Record, entry, kernel, wide
from kingsley.engine.kinds.interface import MAYBE, NO, UNSETTLED, Kind, prospect
from kingsley.engine.moves import child_at, generate, is_won, turned
from kingsley.engine.queue import dequeue, enqueue, next_in
from kingsley.engine.search import EXHAUSTED, OUT_OF_MEMORY, RUNNING, WON, Deal, admit, first_state
from kingsley.engine.space import Space
from kingsley.engine.state import ANY_FOUNDATION, NO_MOVE, parts_of
from kingsley.engine.table import NOT_ADDED, START, state_of, step_of

# The queue serves as the stack: a node's priority is its depth, then its score.
_SCORE_BITS = 16
_MAX_DEPTH = 1 << 18  # Deeper nodes are still searched, in order of score alone.


@kernel
def _push(space: Space, index: int, depth: int, score: int) -> None:
    if index != NOT_ADDED:
        unsigned_score = score + (1 << _SCORE_BITS - 1)
        enqueue(space.work, space.queue, min(depth, _MAX_DEPTH) << _SCORE_BITS | unsigned_score, index)


@entry
def dfs(kind: Kind, board: Record, space: Space, weights: Array, deal: Deal, is_new: bool, node_limit: int) -> int:
    """Start a search or go on with it, until it ends or `work.nodes_spent` reaches the limit."""
    work, nodes = space.work, space.nodes
    if is_new:
        _push(space, admit(kind, board, space, weights, first_state(kind, board, space, deal), START, NO_MOVE), 0, 0)
    while not work.is_full:
        if work.queued == 0:
            return EXHAUSTED
        if work.nodes_spent >= node_limit:
            return RUNNING
        state = state_of(nodes[next_in(space.queue)])
        outlook = prospect(kind, board, space, state, node_limit) if work.uses_pools else MAYBE
        if outlook == UNSETTLED:
            continue
        priority, index = dequeue(work, space.queue)
        if outlook == NO:
            continue
        depth, work.expanded = (priority >> _SCORE_BITS) + 1, work.expanded + 1
        if is_won(board, state):
            work.best_node = index
            return WON
        step = step_of(space, nodes[index])
        for row in range(generate(kind, board, work, space.stacks, state)):
            child = admit(kind, board, space, weights, child_at(work, row), step, work.moves[row])
            is_deferred = work.defers_take_backs and parts_of(work.moves[row])[1] == ANY_FOUNDATION
            _push(space, child, 0 if is_deferred else depth, wide(nodes[child].score))
        if state.dealt < board.stock_size:
            state, move = turned(kind, board, work, space.stacks, state, board.stock[state.dealt])
            # A state's own score is the worth of turning the next card in it.
            _push(space, admit(kind, board, space, weights, state, step, move), depth, wide(nodes[index].score))
    return OUT_OF_MEMORY
