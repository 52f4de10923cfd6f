"""The sweep is a beam search that goes through the stock once. It can find a win.

It never proves a loss, even if it ends EXHAUSTED, because it tries only a selection of the moves.

A layer is the states with one number of cards dealt. No move leads back to an earlier layer, so the sweep holds only
one in memory. It keeps just the trail of the others, from which it reads the moves of a win.

    layer 7:   a   b   c         These arrived from layer 6.
               |\\      |
               d e     f         The best states were expanded, by moves that deal no card.
               :   :
    layer 8:   d'  b'            The best two of all six were dealt the next card.
"""

from typing import NamedTuple

from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array, Record, entry, int64, kernel, routine
from kingsley.kernels.core.layouts import Layout, layout_of
from kingsley.kernels.core.moves import NO_MOVE, PROMISING, without_complete_piles
from kingsley.kernels.core.queue import clear_queue, dequeue, enqueue, first_in_queue, queue_length
from kingsley.kernels.core.state import State, state_of
from kingsley.kernels.core.trail import START, step_of
from kingsley.kernels.core.tree import Tree, forget_nodes
from kingsley.kernels.core.visited import NO_NODE, Visited
from kingsley.kernels.kinds.interface import Kind
from kingsley.kernels.scoring.prices import set_prices
from kingsley.kernels.search.costs import (
    SKIPPED,
    Arrival,
    Cost,
    CostModel,
    FreeMoves,
    begin_expanding,
    cost_after,
    cost_of,
    record_arrival,
    screen_arrival,
    worth_of,
)
from kingsley.kernels.search.memory import SearchMemory
from kingsley.kernels.search.slices import (
    EXHAUSTED,
    GAVE_UP,
    NEVER_SAFE,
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
from kingsley.kernels.search.successors import after_move, after_obvious_plays, after_stock_card, generate_moves, is_won

LAYER_DONE = -1  # `expand_layer` has this outcome besides those of a slice.

# The last layer has the whole waste to clear, so it gets this many times the usual expansions, and then some more.
_LAST_LAYER_FACTOR, _LAST_LAYER_EXTRA = 4, 200
_LOWEST_PRIORITY = -(1 << 30)


class BeamSettings(NamedTuple):
    selection: int  # See core/moves.py.
    width: int  # This many states go on to the next layer.
    expansions: int  # At most this many states are expanded in each layer.
    uses_deadlines: bool
    safe_score: int = NEVER_SAFE  # A layer ends early once one of its states scores this much.
    restart: int = 0  # See scoring/prices.py.
    counts_dead_ends: bool = True  # A state without moves uses up an expansion too.
    deals_best_first: bool = False  # Otherwise survivors keep their order. This decides only between equal states.


@entry
def search_beam(
    kind: Kind,
    board: Record,
    memory: SearchMemory,
    beam: BeamSettings,
    position: EncodedPosition,
    part: Slice,
    line: Array,
) -> SliceResult:
    """Sweep for any win."""
    return sweep(FreeMoves(), kind, board, memory, beam, position, part, line)


@kernel
def sweep(
    model: CostModel,
    kind: Kind,
    board: Record,
    memory: SearchMemory,
    beam: BeamSettings,
    position: EncodedPosition,
    part: Slice,
    line: Array,
) -> SliceResult:
    """Run one slice of a sweep. The model, from costs.py, says what moves cost and so what a state is worth."""
    progress, visited = memory.sweep.progress, memory.tree.visited
    begin_slice(memory.meter, part)

    # 1. The first layer begins with the position alone.
    if part.is_first:
        progress.dropped_states = 0
        set_prices(memory.scorer.prices, memory.store.stacks, beam.restart)
        root = begin_search(kind, board, memory, position, part.keeps)
        begin_layer(model, kind, board, memory, beam, root, layout_of(position.foundations))

    while True:
        # 2. Expand the layer's best states. This ends the slice if it meets a win, or the slice's nodes are spent.
        outcome, won_node = expand_layer(model, kind, board, memory, beam, part.pause_at)
        if outcome != LAYER_DONE:
            break

        # 3. The sweep is over after an empty layer or the last one. If it has dropped no state, it has seen them all.
        is_over = visited.used.nodes == 0 or _is_last_layer(board, visited)
        if is_over and progress.dropped_states == 0:
            outcome = EXHAUSTED
            break

        # 4. Keep the best states. Even when the sweep is over, this notes the best waste for the next restart's prices.
        survivors = _keep_the_best(model, memory, beam)
        if is_over:
            outcome = GAVE_UP
            break

        # 5. Deal the next card in each survivor. That begins the next layer.
        _clear_layer(memory)
        for index in range(survivors):
            _deal_card(model, kind, board, memory, beam, memory.sweep.survivors[index])
    return end_slice(memory, outcome, won_node, progress.dropped_states, line)


@kernel
def _is_last_layer(board: Record, visited: Visited) -> bool:
    return state_of(visited.nodes[0]).dealt == board.stock_size


@kernel
def expansions_for_last_layer(expansions: int) -> int:
    return _LAST_LAYER_FACTOR * expansions + _LAST_LAYER_EXTRA


@kernel
def _clear_layer(memory: SearchMemory) -> None:
    forget_nodes(memory.tree)
    memory.sweep.progress.expanded = 0
    memory.sweep.progress.has_safe_state = False


@kernel
def begin_layer(
    model: CostModel, kind: Kind, board: Record, memory: SearchMemory, beam: BeamSettings, state: State, layout: Layout
) -> None:
    """Begin a layer that has only this state."""
    _clear_layer(memory)
    _add_state(model, kind, board, memory, beam, Arrival(state, START, NO_MOVE, Cost(0, layout)), _LOWEST_PRIORITY)


@kernel
def _add_state(
    model: CostModel,
    kind: Kind,
    board: Record,
    memory: SearchMemory,
    beam: BeamSettings,
    arrival: Arrival,
    least_priority: int,
) -> None:
    """Add a state to the layer, unless it costs too much or is ruled out, and queue it if it has to be expanded."""
    tree = memory.tree
    is_affordable, state = screen_arrival(model, kind, board, arrival)
    if not is_affordable:
        return
    step, move = arrival.step, arrival.move
    if beam.selection == PROMISING:
        state, step, move = after_obvious_plays(kind, board, tree.trail, state, step, move)

    index, is_new = admit(kind, board, memory, beam.uses_deadlines, state, step, move)
    if index == NO_NODE:
        return
    if is_new:
        score = score_node(kind, board, memory, beam.uses_deadlines, tree.visited.nodes[index])
        memory.sweep.progress.has_safe_state |= score >= beam.safe_score
    if record_arrival(model, kind, board, tree.visited, Arrival(state, step, move, arrival.cost), index, is_new):
        enqueue(tree.queue, max(worth_of(model, tree.visited.nodes, index), least_priority), index)


@routine
def expand_layer(
    model: CostModel, kind: Kind, board: Record, memory: SearchMemory, beam: BeamSettings, pause_at: int
) -> tuple[int, int]:
    """Expand the layer's states, best first. Returns an outcome, and the won node or NO_NODE."""
    meter, progress = memory.meter, memory.sweep.progress
    visited, queue = memory.tree.visited, memory.tree.queue
    allowed = expansions_for_last_layer(beam.expansions) if _is_last_layer(board, visited) else beam.expansions
    while meter.nodes_spent < pause_at and not meter.is_overrun:
        if queue_length(queue) == 0 or progress.expanded >= allowed or progress.has_safe_state:
            progress.dropped_states += queue_length(queue)
            return LAYER_DONE, NO_NODE
        _, index = dequeue(queue)
        if is_won(board, state_of(visited.nodes[index])):
            return WON, index
        moves = _expand(model, kind, board, memory, beam, index)
        progress.expanded += int64(moves > 0 or beam.counts_dead_ends)
    return OVERRUN if meter.is_overrun else RUNNING, NO_NODE


@kernel
def _expand(model: CostModel, kind: Kind, board: Record, memory: SearchMemory, beam: BeamSettings, index: int) -> int:
    """Add the states that a node's moves lead to, and return the number of its moves."""
    node = memory.tree.visited.nodes[index]
    state = state_of(node)
    count = generate_moves(kind, board, memory.store.stacks, memory.move_list, beam.selection, state)
    begin_expanding(model, index)
    for move in memory.move_list.moves[:count]:
        cost = cost_after(model, board, index, move)
        if cost.moves != SKIPPED:
            after = after_move(kind, board, memory.store, state, move)
            arrival = Arrival(after, step_of(memory.tree.trail, node), without_complete_piles(move), cost)
            _add_state(model, kind, board, memory, beam, arrival, _LOWEST_PRIORITY)
    return count


@routine
def rank_layer(model: CostModel, tree: Tree) -> None:
    """Queue all the states of the layer by their worth, whether or not they were expanded."""
    clear_queue(tree.queue)
    for index in range(tree.visited.used.nodes):
        enqueue(tree.queue, worth_of(model, tree.visited.nodes, index), index)


@routine
def _keep_the_best(model: CostModel, memory: SearchMemory, beam: BeamSettings) -> int:
    """Copy the layer's best states to the survivors, and return their number."""
    nodes, queue, survivors = memory.tree.visited.nodes, memory.tree.queue, memory.sweep.survivors
    rank_layer(model, memory.tree)
    count = min(beam.width, queue_length(queue), len(survivors))
    if count > 0:
        memory.scorer.prices.stuck_waste = state_of(nodes[first_in_queue(queue)]).waste
    for place in range(count):
        survivors[place].index = dequeue(queue)[1]
    memory.sweep.progress.dropped_states += queue_length(queue)

    # Sort the survivors into the order in which they are dealt their card.
    clear_queue(queue)
    for place in range(count):
        index = survivors[place].index
        enqueue(queue, -place if beam.deals_best_first else -index, index)
    for place in range(count):
        _, index = dequeue(queue)
        survivor = survivors[place]
        survivor.state = nodes[index]
        survivor.worth = worth_of(model, nodes, index)
        survivor.moves, survivor.layout = cost_of(model, index)
    return count


@kernel
def _deal_card(
    model: CostModel, kind: Kind, board: Record, memory: SearchMemory, beam: BeamSettings, survivor: Record
) -> None:
    before = state_of(survivor.state)
    after, move = after_stock_card(kind, board, memory.store, before, board.stock[before.dealt], False)
    cost = Cost(survivor.moves + int64(move != NO_MOVE), survivor.layout)
    arrival = Arrival(after, step_of(memory.tree.trail, survivor.state), move, cost)
    # The new state's score assumes that no move is made before the following card, so it is too low. Queue the state
    # at no less than its parent's worth. This changes only the order in which states are expanded.
    least_priority = survivor.worth if after.dealt < board.stock_size else _LOWEST_PRIORITY
    _add_state(model, kind, board, memory, beam, arrival, least_priority)
