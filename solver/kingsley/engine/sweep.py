"""The sweep: a search that goes through the stock once, with one layer of states for each stock position.

A beam expands a layer best first, and takes its best `width` states on to the next. An UNSCORED sweep takes them
all. Either way only one layer is in memory, and a sweep that dropped no state has proved a loss.

With `work.postpones`, a state follows the one that it came from if its move could as well be made after the next
card. Only leaders go on, each with the best score among its followers: who waits, decides with one more card seen.
"""

from kingsley.engine.jit import Array, Record, entry, kernel, routine, wide
from kingsley.engine.kinds.interface import Kind, list_moves
from kingsley.engine.moves import child_at, is_won, needs_refill, turned
from kingsley.engine.queue import dequeue, enqueue, ticket
from kingsley.engine.search import EXHAUSTED, GAVE_UP, OUT_OF_MEMORY, RUNNING, WON, Deal, admit, first_state
from kingsley.engine.space import Space
from kingsley.engine.state import ANY_FOUNDATION, NO_MOVE, PILE, RESERVE, UNSCORED, WASTE, State, parts_of
from kingsley.engine.table import NOT_ADDED, START, empty_table, state_of, step_of

_LAST_LAYER_EFFORT = 4  # The last layer has the whole waste to clear, so it gets more expansions:
_LAST_LAYER_BONUS = 200  # so many times the usual number, plus this.
_LOWEST_SCORE = -(1 << 16)
_TURNS_PER_SLICE = 20_000


@entry
def sweep(kind: Kind, board: Record, space: Space, weights: Array, deal: Deal, is_new: bool, node_limit: int) -> int:
    """Start a sweep or go on with it, until it ends or `work.nodes_spent` reaches the limit."""
    work = space.work
    if is_new:
        work.turned = work.old_nodes = 0
        start_layer(kind, board, space, weights, first_state(kind, board, space, deal))
    while True:
        _turn_some(kind, board, space, weights)
        if work.turned < work.old_nodes:
            return OUT_OF_MEMORY if work.is_full else RUNNING
        outcome = expand_layer(kind, board, space, weights, node_limit)
        if outcome != EXHAUSTED:
            return outcome
        is_over = work.nodes == 0 or space.nodes[0].dealt == board.stock_size
        if is_over and work.dropped_states == 0:
            return EXHAUSTED
        if work.width != UNSCORED:
            work.lowest_ticket = cut_off(space, work.width)
            work.dropped_states += work.queued
        if is_over:
            return GAVE_UP
        work.turned, work.old_nodes, work.expanded = 0, work.nodes, 0
        empty_table(work)


@kernel
def start_layer(kind: Kind, board: Record, space: Space, weights: Array, state: State) -> None:
    empty_table(space.work)
    space.work.expanded = 0
    _offer(space, admit(kind, board, space, weights, state, START, NO_MOVE), _LOWEST_SCORE)


@kernel
def _offer(space: Space, index: int, least_priority: int) -> None:
    """Queue a new node for a beam to expand."""
    if index != NOT_ADDED and space.work.width != UNSCORED:
        enqueue(space.work, space.queue, max(wide(space.nodes[index].score), least_priority), index)


@routine
def expand_layer(kind: Kind, board: Record, space: Space, weights: Array, node_limit: int) -> int:
    """Expand the table's nodes. Returns EXHAUSTED when the layer is finished, whether or not it dropped states."""
    work, allowed = space.work, space.work.expansions
    if space.nodes[0].dealt == board.stock_size:
        allowed = _LAST_LAYER_EFFORT * allowed + _LAST_LAYER_BONUS
    while work.nodes_spent < node_limit and not work.is_full:
        is_finished = work.expanded == work.nodes or (work.width != UNSCORED and work.expanded >= allowed)
        if is_finished:
            work.dropped_states += work.nodes - work.expanded
            return EXHAUSTED
        index = work.expanded if work.width == UNSCORED else dequeue(work, space.queue)[1]
        work.expanded += 1
        if is_won(board, state_of(space.nodes[index])):
            work.best_node = index
            return WON
        _expand(kind, board, space, weights, index)
    return OUT_OF_MEMORY if work.is_full else RUNNING


@kernel
def _expand(kind: Kind, board: Record, space: Space, weights: Array, index: int) -> None:
    work, state = space.work, state_of(space.nodes[index])
    awaits_refill, work.move_count = needs_refill(kind, board, state), 0
    if work.postpones or not awaits_refill:
        list_moves(kind, board, work, space.stacks, state)
    for row in range(work.move_count):
        move, after = work.moves[row], child_at(work, row)
        _, source, target = parts_of(move)
        from_reserve = RESERVE <= source < PILE
        if awaits_refill and not (from_reserve and target == ANY_FOUNDATION):
            continue  # Only such a play is sure to be possible after the refill too.
        child = admit(kind, board, space, weights, after, step_of(space, space.nodes[index]), move)
        _offer(space, child, _LOWEST_SCORE)
        can_wait = source != WASTE and state.dealt < board.stock_size
        if work.postpones and can_wait and needs_refill(kind, board, after) == awaits_refill:
            # A known state may follow only after a move that cannot be undone, or followers could form a circle.
            follower = work.known_node if child == NOT_ADDED and from_reserve else child
            if follower != NOT_ADDED and space.nodes[follower].leader == follower:
                space.nodes[follower].leader = index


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


@kernel
def _turn_some(kind: Kind, board: Record, space: Space, weights: Array) -> None:
    """Deal the next card in the states that are kept. The new layer overwrites the old one as that is read."""
    work = space.work
    for index in range(work.turned, min(work.turned + _TURNS_PER_SLICE, work.old_nodes)):
        node, work.turned = space.nodes[index], index + 1
        score, state = wide(node.score), state_of(node)
        if node.leader == index and (work.width == UNSCORED or ticket(score, index) >= work.lowest_ticket):
            state, move = turned(kind, board, work, space.stacks, state, board.stock[state.dealt])
            # A state's score assumes that the next card follows at once. Its parent's allows for the moves it has.
            promise = score if state.dealt < board.stock_size else _LOWEST_SCORE
            _offer(space, admit(kind, board, space, weights, state, step_of(space, node), move), promise)
