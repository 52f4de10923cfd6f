"""The sweep: a search that goes through the stock once, with one layer of states for each stock position.

A beam expands a layer best first, and takes its best `width` states on to the next. An UNSCORED sweep takes them
all. Either way only one layer is in memory, and a sweep that dropped no state has proved a loss.
"""

from kingsley.engine.jit import Array, Record, entry, kernel, routine, wide
from kingsley.engine.kinds.interface import Kind
from kingsley.engine.moves import child_at, generate, is_won, needs_refill, turned
from kingsley.engine.queue import dequeue, enqueue, ticket
from kingsley.engine.search import (
    EXHAUSTED,
    GAVE_UP,
    OUT_OF_MEMORY,
    RUNNING,
    UNSCORED,
    WON,
    Deal,
    admit,
    admit_first,
    first_state,
)
from kingsley.engine.space import Space
from kingsley.engine.state import PILE, RESERVE, WASTE, State, parts_of
from kingsley.engine.table import NOT_ADDED, empty_table, state_of, step_of

_LAST_LAYER_EFFORT = 4  # The last layer has the whole waste to clear, so it gets more expansions:
_LAST_LAYER_BONUS = 200  # so many times the usual number, plus this.


@kernel
def _offer(kind: Kind, board: Record, space: Space, index: int, least_priority: int) -> None:
    """Queue a new node for a beam to expand."""
    if index == NOT_ADDED or space.work.width == UNSCORED:
        return
    node = space.nodes[index]
    if True:
        enqueue(space.work, space.queue, max(wide(node.score), least_priority), index)


@routine
def expand_layer(kind: Kind, board: Record, space: Space, weights: Array, node_limit: int) -> int:
    """Expand the table's nodes. Returns EXHAUSTED when the layer is finished, whether or not it dropped states."""
    work = space.work
    while work.nodes_spent < node_limit and not work.is_full:
        if work.width == UNSCORED:
            if work.expanded == work.nodes:
                return EXHAUSTED
            index = work.expanded
        else:
            is_last = space.nodes[0].dealt == board.stock_size
            allowed = _LAST_LAYER_EFFORT * work.expansions + _LAST_LAYER_BONUS if is_last else work.expansions
            if work.queued == 0 or work.expanded >= allowed:
                work.dropped_states += work.queued
                return EXHAUSTED
            index = dequeue(work, space.queue)[1]
        work.expanded += 1
        state = state_of(space.nodes[index])
        if is_won(board, state):
            work.best_node = index
            return WON
        moves = generate(kind, board, work, space.stacks, state)
        step = step_of(space, space.nodes[index]) if moves > 0 else 0
        for row in range(moves):
            after, source = child_at(work, row), parts_of(work.moves[row])[1]
            child = admit(kind, board, space, weights, after, step, work.moves[row])
            if (
                work.postpones
                and source != WASTE
                and state.dealt < board.stock_size
                and needs_refill(kind, board, work, after) == needs_refill(kind, board, work, state)
            ):
                if child != NOT_ADDED:
                    space.nodes[child].leader = index
                elif (
                    RESERVE <= source < PILE
                    and work.known_node != NOT_ADDED
                    and space.nodes[work.known_node].leader == work.known_node
                ):
                    space.nodes[work.known_node].leader = index
            _offer(kind, board, space, child, -(1 << 16))
    return OUT_OF_MEMORY if work.is_full else RUNNING


@routine
def rank_layer(space: Space) -> None:
    """Queue the layer's leaders, each with the best score among its followers."""
    work, nodes = space.work, space.nodes
    work.queued = 0
    for index in range(work.nodes):
        leader = index
        while nodes[leader].leader != leader:
            leader = wide(nodes[leader].leader)
        nodes[leader].score = max(nodes[leader].score, nodes[index].score)
    for index in range(work.nodes):
        if nodes[index].leader == index:
            enqueue(work, space.queue, wide(nodes[index].score), index)


@routine
def cut_off(space: Space, keep: int) -> int:
    """The ticket of the worst of the layer's `keep` best leaders. The others stay in the queue."""
    work, lowest = space.work, 0
    rank_layer(space)
    for place in range(min(keep, work.queued)):
        score, index = dequeue(work, space.queue)
        lowest = ticket(score, index)
        if place == 0:
            work.best_node, work.stuck_waste = index, space.nodes[index].waste
    return lowest


@routine
def _turn_layer(kind: Kind, board: Record, space: Space, weights: Array) -> None:
    """Deal the next card in every state that is kept. The new layer overwrites the old one as that is read."""
    work, size = space.work, space.work.nodes
    keeps_all = work.width == UNSCORED
    lowest = 0 if keeps_all else cut_off(space, work.width)
    work.dropped_states += 0 if keeps_all else work.queued
    empty_table(work)
    work.expanded = 0
    for index in range(size):
        node = space.nodes[index]
        score, state = wide(node.score), state_of(node)
        if node.leader == index and (keeps_all or ticket(score, index) >= lowest):
            state, move = turned(kind, board, work, space.stacks, state, board.stock[state.dealt])
            # A state's score assumes that the next card follows at once. Its parent's allows for the moves it has.
            promise = score if state.dealt < board.stock_size else -(1 << 16)
            _offer(kind, board, space, admit(kind, board, space, weights, state, step_of(space, node), move), promise)


@kernel
def start_layer(kind: Kind, board: Record, space: Space, weights: Array, state: State) -> None:
    empty_table(space.work)
    space.work.expanded = 0
    _offer(kind, board, space, admit_first(kind, board, space, weights, state), -(1 << 16))


@entry
def sweep(kind: Kind, board: Record, space: Space, weights: Array, deal: Deal, is_new: bool, node_limit: int) -> int:
    """Start a sweep or go on with it, until it ends or `work.nodes_spent` reaches the limit."""
    work = space.work
    if is_new:
        start_layer(kind, board, space, weights, first_state(kind, board, space, deal))
    while True:
        outcome = expand_layer(kind, board, space, weights, node_limit)
        if outcome != EXHAUSTED:
            return outcome
        if work.nodes == 0 or space.nodes[0].dealt == board.stock_size:
            if work.dropped_states == 0:
                return EXHAUSTED
            cut_off(space, 1)
            return GAVE_UP
        _turn_layer(kind, board, space, weights)
