"""The depth-first search has a transposition table, and always goes on from the best state of the deepest layer.

A layer is all the states with one number of cards dealt. Each state has two tasks: to be expanded, which adds states
to its own layer, and to have the next stock card dealt, which adds one to the next. A state goes through three phases:

1. Preview. On entering a layer, the search expands a few of its states, so that it has some to choose from.
2. Work. The best state deals its card. If no win follows, it is expanded too.
3. Done. No move leads back to an earlier layer. So once a layer has no work left, its states are marked as lost.

A restart skips the marked states, and takes up all others afresh.
"""

from typing import NamedTuple

from kingsley.kernels.bounds.frames import LOST, NOT_LOST
from kingsley.kernels.bounds.interface import ask_pooled_game
from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array, Record, entry, int64, kernel
from kingsley.kernels.core.moves import NO_MOVE, is_foundation, source_of, without_complete_piles
from kingsley.kernels.core.queue import Queue, dequeue, enqueue, first_in_queue, queue_length
from kingsley.kernels.core.state import State, state_of
from kingsley.kernels.core.trail import START, step_of
from kingsley.kernels.core.visited import NO_NODE
from kingsley.kernels.kinds.interface import Kind
from kingsley.kernels.scoring.prices import set_prices
from kingsley.kernels.search.memory import SearchMemory
from kingsley.kernels.search.slices import (
    EXHAUSTED,
    KEEPS_LOSSES,
    OVERRUN,
    RUNNING,
    WON,
    Slice,
    SliceResult,
    admit,
    begin_search,
    begin_slice,
    end_slice,
    score_node,
)
from kingsley.kernels.search.successors import after_move, after_stock_card, generate_moves, is_won

# The queue serves as the stack. Its priority is a node's layer, then its phase, its score, and the tasks it has left.
_DONE, _WORK, _PREVIEW = range(3)
_NO_TASK, _EXPAND, _DEAL = 0, 1, 2
_PHASE_BITS, _SCORE_BITS, _TASK_BITS = 2, 16, 2
_DEFERRED = -1  # As a layer, this comes after all others.


class DepthFirstSettings(NamedTuple):
    selection: int  # See core/moves.py.
    previews: int  # It expands up to this many states of a layer before it chooses one.
    safe_score: int  # It chooses at once if a state scores this much.
    restart: int  # See scoring/prices.py.
    defers_take_backs: bool  # It leaves them until it has nothing else.
    uses_deadlines: bool
    asks_pooled_game: bool
    visits_for_exits: int


@entry
def search_depth_first(
    kind: Kind,
    board: Record,
    memory: SearchMemory,
    settings: DepthFirstSettings,
    position: EncodedPosition,
    part: Slice,
    line: Array,
) -> SliceResult:
    begin_slice(memory.meter, part)
    if part.is_first:
        progress = memory.depth_first.progress
        progress.run = progress.run + 1 if part.keeps == KEEPS_LOSSES else 0
        progress.previewed = progress.has_safe_state = progress.deepest_layer = 0
        set_prices(memory.scorer.prices, memory.store.stacks, settings.restart)
        root = begin_search(kind, board, memory, position, part.keeps)
        _add_state(kind, board, memory, settings, root, START, NO_MOVE)
    outcome, won_node = _search(kind, board, memory, settings, part.pause_at)
    return end_slice(memory, outcome, won_node, 0, line)


@kernel
def _search(
    kind: Kind, board: Record, memory: SearchMemory, settings: DepthFirstSettings, pause_at: int
) -> tuple[int, int]:
    """Return an outcome, and the won node or NO_NODE."""
    meter, nodes, queue = memory.meter, memory.tree.visited.nodes, memory.tree.queue
    while True:
        if meter.is_overrun:
            return OVERRUN, NO_NODE
        if queue_length(queue) == 0:
            return EXHAUSTED, NO_NODE
        if meter.nodes_spent >= pause_at:
            return RUNNING, NO_NODE

        index = first_in_queue(queue)
        state = state_of(nodes[index])
        if is_won(board, state):
            return WON, index
        answer = NOT_LOST
        if settings.asks_pooled_game:
            answer = ask_pooled_game(
                kind, board, memory.store, memory.bounds, state, settings.visits_for_exits, pause_at
            )
        if answer == LOST:
            dequeue(queue)
            memory.depth_first.marks[index].is_lost = True
        elif answer == NOT_LOST:
            task = _take_task(memory, settings)
            _do_task(kind, board, memory, settings, nodes[index], task)


@kernel
def _add_state(
    kind: Kind, board: Record, memory: SearchMemory, settings: DepthFirstSettings, state: State, step: int, move: int
) -> None:
    """Queue a state, unless it is known to be lost, or this run has met it already."""
    progress = memory.depth_first.progress
    index, is_new = admit(kind, board, memory, settings.uses_deadlines, state, step, move)
    if index == NO_NODE:
        return
    mark = memory.depth_first.marks[index]
    if not is_new and (mark.is_lost or mark.last_run == progress.run):
        return
    mark.is_lost = False
    mark.last_run = progress.run

    node = memory.tree.visited.nodes[index]
    node.step = step  # The way that an earlier run found went with its trail.
    node.move = move
    score = score_node(kind, board, memory, settings.uses_deadlines, node)
    progress.has_safe_state |= score >= settings.safe_score

    is_deferred = settings.defers_take_backs and is_foundation(source_of(move))
    tasks = _EXPAND | _DEAL if state.dealt < board.stock_size else _EXPAND
    _push(memory.tree.queue, index, _DEFERRED if is_deferred else state.dealt, _PREVIEW, score, tasks)


@kernel
def _take_task(memory: SearchMemory, settings: DepthFirstSettings) -> int:
    """Return the next task of the first node in the queue. The node goes back into the queue until it is done."""
    progress, queue = memory.depth_first.progress, memory.tree.queue
    priority, index = dequeue(queue)
    tasks = priority & ((1 << _TASK_BITS) - 1)
    phase = (priority >> (_TASK_BITS + _SCORE_BITS)) & ((1 << _PHASE_BITS) - 1)
    if phase == _DONE:
        memory.depth_first.marks[index].is_lost = True
        return _NO_TASK

    if phase == _PREVIEW:
        has_seen_enough = progress.has_safe_state or progress.previewed >= settings.previews
        task = _NO_TASK if has_seen_enough else _EXPAND
        progress.previewed += 1
    else:
        task = _DEAL if tasks & _DEAL else _EXPAND
        progress.previewed = progress.has_safe_state = 0

    node = memory.tree.visited.nodes[index]
    layer = state_of(node).dealt
    if tasks != task:
        _push(queue, index, layer, _WORK, int64(node.score), tasks - task)
    elif not settings.defers_take_backs:  # With deferred states, a layer is left before it is known to be lost.
        _push(queue, index, layer, _DONE, 0, _NO_TASK)
    return task


@kernel
def _do_task(
    kind: Kind, board: Record, memory: SearchMemory, settings: DepthFirstSettings, node: Record, task: int
) -> None:
    state = state_of(node)
    store, progress = memory.store, memory.depth_first.progress
    children = 0
    if task == _EXPAND:
        children = generate_moves(kind, board, store.stacks, memory.move_list, settings.selection, state)
    elif task == _DEAL:
        children = 1
        if state.dealt >= progress.deepest_layer:
            progress.deepest_layer = state.dealt
            memory.scorer.prices.stuck_waste = state.waste

    # One loop serves both tasks, so that `_add_state`, which is large, is inlined only once.
    for move in memory.move_list.moves[:children]:
        if task == _DEAL:
            after, move = after_stock_card(kind, board, store, state, board.stock[state.dealt], True)
        else:
            after = after_move(kind, board, store, state, move)
        _add_state(kind, board, memory, settings, after, step_of(memory.tree.trail, node), without_complete_piles(move))


@kernel
def _push(queue: Queue, index: int, layer: int, phase: int, score: int, tasks: int) -> None:
    unsigned_score = score + (1 << (_SCORE_BITS - 1))
    priority = (layer << _PHASE_BITS) | phase
    priority = (priority << _SCORE_BITS) | unsigned_score
    priority = (priority << _TASK_BITS) | tasks
    enqueue(queue, priority, index)
