"""Depth-first search with a transposition table: always on from the best state of the deepest layer.

A state has two tasks: to be expanded, and to have the next stock card turned. On entering a layer the search glances
round it, by expanding a few states, so that it has some to choose from. It leaves a layer only when every task there is
done, and the layer's states are then known to be lost. A restart skips those, and takes the others up afresh.
"""

from kingsley.engine.bounds.interface import ask_pool_bound
from kingsley.engine.bounds.pooled import MAYBE, NO, UNSETTLED
from kingsley.engine.core.jit import Record, kernel, wide
from kingsley.engine.core.moves import for_line, is_foundation, parts_of
from kingsley.engine.core.queue import Queue, dequeue, enqueue, next_in, queued
from kingsley.engine.core.state import State, state_of
from kingsley.engine.core.trail import step_of
from kingsley.engine.core.visited import NO_NODE
from kingsley.engine.kinds.interface import Kind
from kingsley.engine.search.common import EXHAUSTED, OVERRUN, RUNNING, WON, admit, appraise
from kingsley.engine.search.settings import Settings
from kingsley.engine.search.space import Space
from kingsley.engine.search.successors import generate, is_won, made, turned

# The queue serves as the stack. A priority is a node's layer, then its phase, its score, and the tasks it has left.
_DEFERRED = -1  # As a layer.
_FINISH, _CHOOSE, _GLANCE = range(3)
_EXPAND, _TURN = 1, 2
_PHASE_BITS, _SCORE_BITS, _TASK_BITS = 2, 16, 2
_LOST = -1  # In place of the run that last met a node.


@kernel
def dfs(kind: Kind, board: Record, space: Space, settings: Settings, node_limit: int) -> tuple[int, int]:
    """Go on from `reach`. Returns an outcome, and the won node or NO_NODE."""
    meter, visited, queue = space.meter, space.tree.visited, space.tree.queue
    while True:
        if meter.is_overrun:
            return OVERRUN, NO_NODE
        if queued(queue) == 0:
            return EXHAUSTED, NO_NODE
        if meter.nodes_spent >= node_limit:
            return RUNNING, NO_NODE
        index, answer = next_in(queue), MAYBE
        state = state_of(visited.nodes[index])
        if is_won(board, state):
            return WON, index
        if settings.uses_pools:
            visits = settings.visits_for_exits
            answer = ask_pool_bound(kind, board, space.store, space.bounds, visited, state, visits, node_limit)
        if answer == NO:
            space.runs[dequeue(queue)[1]] = _LOST
        elif answer != UNSETTLED:
            _do_task(kind, board, space, settings, visited.nodes[index], _take_task(space, settings))


@kernel
def reach(kind: Kind, board: Record, space: Space, settings: Settings, state: State, step: int, move: int) -> None:
    """Queue a state, unless it is lost or this run has met it."""
    index, is_new = admit(kind, board, space, settings, state, step, move)
    if index == NO_NODE or (not is_new and (space.runs[index] == _LOST or space.runs[index] == space.progress.run)):
        return
    node, space.runs[index] = space.tree.visited.nodes[index], space.progress.run
    node.step, node.move = step, move
    appraise(kind, board, space, settings, node)
    is_deferred = settings.defers_take_backs and is_foundation(parts_of(move)[1])
    tasks = _EXPAND | _TURN if state.dealt < board.stock_size else _EXPAND
    _push(space.tree.queue, index, _DEFERRED if is_deferred else state.dealt, _GLANCE, wide(node.score), tasks)


@kernel
def _take_task(space: Space, settings: Settings) -> int:
    """The next task of the first node in the queue, or 0. The node stays there until it is finished."""
    progress, (priority, index) = space.progress, dequeue(space.tree.queue)
    node, tasks = space.tree.visited.nodes[index], priority & (1 << _TASK_BITS) - 1
    state, phase = state_of(node), priority >> _TASK_BITS + _SCORE_BITS & (1 << _PHASE_BITS) - 1
    if phase == _FINISH:
        space.runs[index] = _LOST
        return 0
    if phase == _GLANCE:
        task = 0 if progress.is_safe or progress.glances >= settings.expansions else _EXPAND
        progress.glances += 1
    else:
        task = _TURN if tasks & _TURN else _EXPAND
        progress.glances = progress.is_safe = 0
    if tasks != task:
        _push(space.tree.queue, index, state.dealt, _CHOOSE, wide(node.score), tasks - task)
    elif not settings.defers_take_backs:  # A layer with deferred states is left before it is known to be lost.
        _push(space.tree.queue, index, state.dealt, _FINISH, 0, 0)
    return task


@kernel
def _do_task(kind: Kind, board: Record, space: Space, settings: Settings, node: Record, task: int) -> None:
    state, store, progress, children = state_of(node), space.store, space.progress, wide(task == _TURN)
    if task == _EXPAND:
        children = generate(kind, board, store.stacks, space.move_list, settings.selection, state)
    elif task == _TURN and state.dealt >= progress.deepest_layer:
        progress.deepest_layer, progress.stuck_waste = state.dealt, state.waste
    for move in space.move_list.moves[:children]:  # One loop for both tasks, so that `reach` is compiled in once.
        if task == _TURN:
            after, move = turned(kind, board, store, state, board.stock[state.dealt], True)
        else:
            after = made(kind, board, store, state, move)
        reach(kind, board, space, settings, after, step_of(space.tree.trail, node), for_line(move))


@kernel
def _push(queue: Queue, index: int, layer: int, phase: int, score: int, tasks: int) -> None:
    unsigned_score = score + (1 << _SCORE_BITS - 1)
    enqueue(queue, ((layer << _PHASE_BITS | phase) << _SCORE_BITS | unsigned_score) << _TASK_BITS | tasks, index)
