"""The search of one turn: the states that can be reached before the next card is seen, best first.

A state *follows* the one that it came from if its move could as well be made after that card. A turn ends at a state
that follows none, a *leader*, and is worth as much as its best follower: who waits, decides with one more card seen.

Where cells stay empty and cards may be taken back, a *shuffle* between cells and foundations can be undone. It then
gets no score of its own, and is tried only to make room for a card. And all *open* states of a pool count as one:
those with a cell that is free, or that one play would free.
"""

from typing import NamedTuple

import numpy as np

from kingsley.engine.core.board import MAX_RESERVES, MAX_STOCK, keeps_spaces
from kingsley.engine.core.counts import ALL_RANKS, lowest_rank, one, one_of_each
from kingsley.engine.core.jit import Array, Record, kernel, routine, wide
from kingsley.engine.core.memory import new_array, new_record, new_records
from kingsley.engine.core.moves import (
    ANY_FOUNDATION,
    MOVE_LIST,
    NO_MOVE,
    PILE,
    PROMISING,
    RESERVE,
    WASTE,
    for_line,
    is_barred,
    is_foundation,
    parts_of,
    top_rank,
    without_top,
)
from kingsley.engine.core.pinning import pinned
from kingsley.engine.core.queue import dequeue, empty_queue, enqueue, queued
from kingsley.engine.core.stacks import StackStore, new_stack_store
from kingsley.engine.core.state import EMPTY, LOOSE, State, key_of, state_of, with_foundations, with_tableau
from kingsley.engine.core.trail import START, step_after, step_of
from kingsley.engine.core.tree import Tree, forget_nodes, new_meter, new_tree, spend_node
from kingsley.engine.core.visited import NO_NODE, NODE, visit
from kingsley.engine.expert.features import FEATURE_LIST, list_features
from kingsley.engine.expert.network import OUTPUTS, output_of
from kingsley.engine.kinds.interface import Kind, can_enter, excess, plain_play, spaces, tableau_cards
from kingsley.engine.scoring.evaluation import MAX_SCORE, OUTPUT_PER_SCORE, progress_of
from kingsley.engine.scoring.features import phase_of
from kingsley.engine.search.successors import is_won, list_allowed_moves, made, needs_refill

_NODES = 1 << 20  # A game touches few of them. The router borrows them too.
_MAX_PLANS = 16
_HASTE = 100  # States with a shorter waste are expanded sooner, by this score for each card: reserves can wait.
_HEIGHTS = one(MAX_RESERVES)


class Mind(NamedTuple):
    meter: Record
    tree: Tree
    store: StackStore
    weights: Array
    move_list: Record
    feature_list: Record
    plans: Array  # Nodes that have outlived their search: a row for the present turn, and one for the next.
    chances: Array  # For each of the first row.
    leaders: Array  # For each node, the one that it follows, or itself.
    open_nodes: Array  # For each size of the waste and the reserves. An entry may be left from an earlier search.


def new_mind(weights: Array) -> Mind:
    meter = new_meter()
    tree, store = new_tree(meter, _NODES, 2 * _NODES, steps=4 * _NODES), new_stack_store(meter, _NODES)
    plans = new_records(NODE, 2 * _MAX_PLANS).reshape(2, _MAX_PLANS), new_array(_MAX_PLANS, np.float64)
    tables = *plans, new_array(_NODES, np.int32), new_array((MAX_STOCK + 1, _HEIGHTS), np.int32)
    return pinned(Mind(meter, tree, store, weights, new_record(MOVE_LIST), new_record(FEATURE_LIST), *tables))


@routine
def search_turn(kind: Kind, board: Record, mind: Mind, selection: int, expansions: int, state: State) -> int:
    """Returns a won node, or else the first with the best score."""
    nodes, queue = mind.tree.visited.nodes, mind.tree.queue
    forget_nodes(mind.tree)
    _reach(kind, board, mind, selection, state, NO_NODE, NO_MOVE)
    while expansions > 0 and queued(queue) > 0 and not mind.meter.is_overrun:
        index, expansions = dequeue(queue)[1], expansions - 1
        if is_won(board, state_of(nodes[index])):
            return index
        _expand(kind, board, mind, selection, index)
    best = 0
    for index in range(mind.tree.visited.used.nodes):
        best = index if nodes[index].score > nodes[best].score else best
    return best


@kernel
def leader_of(mind: Mind, index: int) -> int:
    while mind.leaders[index] != index:
        index = wide(mind.leaders[index])
    return index


@kernel
def rank_leaders(mind: Mind) -> None:
    """Give each leader the best score among its followers, and queue it."""
    nodes, count = mind.tree.visited.nodes, mind.tree.visited.used.nodes
    for index in range(count):
        leader = nodes[leader_of(mind, index)]
        leader.score = max(leader.score, nodes[index].score)
    empty_queue(mind.tree.queue)
    for index in range(count):
        if mind.leaders[index] == index:
            enqueue(mind.tree.queue, wide(nodes[index].score), index)


@kernel
def describe(kind: Kind, board: Record, mind: Mind, state: State) -> tuple[int, int]:
    """List a state's features. Returns their number, and the line of the weights that gives its output."""
    stacks = mind.store.stacks
    if _can_undo_shuffles(board, state) and _is_open(kind, stacks, state):
        state = with_tableau(with_foundations(state, state.foundations + tableau_cards(kind, stacks, state)), 0, 0)
    return list_features(kind, board, stacks, mind.feature_list, state), OUTPUTS + phase_of(board, state)


@kernel
def _score(kind: Kind, board: Record, mind: Mind, state: State) -> int:
    if state.dealt == board.stock_size:
        return progress_of(kind, mind.store.stacks, state)
    count, output_line = describe(kind, board, mind, state)
    score = output_of(mind.weights, mind.feature_list.features, count, output_line) // OUTPUT_PER_SCORE
    return min(max(score, -MAX_SCORE), MAX_SCORE)


@kernel
def _expand(kind: Kind, board: Record, mind: Mind, selection: int, index: int) -> None:
    state, moves = state_of(mind.tree.visited.nodes[index]), mind.move_list.moves
    count = list_allowed_moves(kind, board, mind.store.stacks, mind.move_list, selection, state)
    for move in moves[:count]:
        if _enters(move):
            _try(kind, board, mind, selection, index, move)
    if not (selection == PROMISING and _can_undo_shuffles(board, state)) or _lacks_room(kind, board, mind, state):
        for move in moves[:count]:
            if not _enters(move):
                _try(kind, board, mind, selection, index, move)


@routine
def _try(kind: Kind, board: Record, mind: Mind, selection: int, index: int, move: int) -> None:
    state, (_, source, target) = state_of(mind.tree.visited.nodes[index]), parts_of(move)
    awaits_refill, from_reserve = needs_refill(kind, board, state), RESERVE <= source < PILE
    if awaits_refill and not (from_reserve and is_foundation(target)):
        return  # Only such a play is sure to be possible after the refill too.
    after = made(kind, board, mind.store, state, move)
    child, is_new = _reach(kind, board, mind, selection, after, index, for_line(move))
    can_wait = source != WASTE and state.dealt < board.stock_size and needs_refill(kind, board, after) == awaits_refill
    # A known state may follow only after a move that cannot be undone, or followers could form a circle.
    if can_wait and (is_new or (from_reserve and child != NO_NODE)) and mind.leaders[child] == child:
        mind.leaders[child] = index


@routine
def _reach(
    kind: Kind, board: Record, mind: Mind, selection: int, state: State, parent: int, move: int
) -> tuple[int, bool]:
    """Visit a state, and queue it if it is new. Returns its node, and whether it is."""
    tree, nodes = mind.tree, mind.tree.visited.nodes
    is_fluid = selection == PROMISING and _can_undo_shuffles(board, state)
    is_shuffle = is_fluid and parent != NO_NODE and not _enters(move)
    stands_for_pool = is_fluid and not is_shuffle and _is_open(kind, mind.store.stacks, state)
    known = _open_node(kind, mind, state) if stands_for_pool else NO_NODE
    if known != NO_NODE:
        return known, False
    step = START if parent == NO_NODE else step_of(tree.trail, nodes[parent])
    while selection == PROMISING:
        play, after = plain_play(kind, board, state)
        if play == NO_MOVE:
            break
        state, step, move = after, step_after(tree.trail, step, move), play
    index, is_new = visit(tree.visited, key_of(state), step, move)
    if is_new:
        spend_node(mind.meter)
        score = max(nodes[parent].score - 1, -MAX_SCORE) if is_shuffle else _score(kind, board, mind, state)
        nodes[index].score, mind.leaders[index], in_waste = score, index, wide(mind.store.stacks[state.waste].length)
        enqueue(tree.queue, score - _HASTE * in_waste, index)
        if stands_for_pool:
            mind.open_nodes[in_waste, state.reserves] = index
    return index, is_new


@kernel
def _enters(move: int) -> bool:
    """Whether it brings a card of the waste or a reserve into the pool."""
    return WASTE <= parts_of(move)[1] < PILE


@kernel
def _can_undo_shuffles(board: Record, state: State) -> bool:
    stays_loose = not board.no_transfer or board.shifts_through_cells != 0
    can_take_back = not board.closes_spaces and not is_barred(board, ANY_FOUNDATION)
    return keeps_spaces(board, state.dealt) and stays_loose and can_take_back


@kernel
def _is_open(kind: Kind, stacks: Array, state: State) -> bool:
    if spaces(kind, state) > 0 or state.layout != LOOSE:
        return state.layout == LOOSE
    held = one_of_each(tableau_cards(kind, stacks, state))
    while held != 0 and excess(kind, state.foundations + one(lowest_rank(held))) > 0:
        held &= held - 1
    return held != 0


@kernel
def _open_node(kind: Kind, mind: Mind, state: State) -> int:
    """The open node that this search has for the state's pool, or NO_NODE."""
    index = wide(mind.open_nodes[mind.store.stacks[state.waste].length, state.reserves])
    if index >= mind.tree.visited.used.nodes:
        return NO_NODE
    other = state_of(mind.tree.visited.nodes[index])
    is_same = other.waste == state.waste and other.reserves == state.reserves
    return index if is_same and _is_open(kind, mind.store.stacks, other) else NO_NODE


@kernel
def _lacks_room(kind: Kind, board: Record, mind: Mind, state: State) -> bool:
    """Whether some card may be able to enter the pool, and has not yet done so and left it open."""
    stacks = mind.store.stacks
    pool = (state.foundations & ALL_RANKS) + tableau_cards(kind, stacks, state)
    for source in range(WASTE, RESERVE + board.reserve_count):
        rank = top_rank(board, stacks, state, source)
        is_waiting = rank != EMPTY and _open_node(kind, mind, without_top(stacks, state, source)) == NO_NODE
        if is_waiting and can_enter(kind, pool, rank, kind.piles):
            return True
    return pool == board.all_cards
