"""This best-first search explores one turn: the states that the expert can reach before it sees the next stock card.

Some moves can wait, because they are still possible after the next card. A move cannot wait if it is from the waste, if
it causes a refill, or if the stock is gone. Waiting is never worse, since the expert then decides with one more card
seen. So it ends a turn only at a state whose last move could not wait. Such a state is a *plan*, and it is worth as
much as the best state that it keeps in reach. A state that two plans keep in reach counts only for the first.

    start (a plan) --- reserve card home ---> a        That move can wait, so the start is worth as much as `a`.
      |
      +--- waste card to a cell ---> b (a plan)        The next card would bury it, so that move cannot wait.
                                     |
                                     +--- reserve card home ---> c        So `b` is worth as much as `c`.

Where emptied cells stay empty and cards may be taken back, a move between a cell and a foundation can be undone. A
search of PROMISING moves tries such a *rearrangement* only to make room for a card. The state after it is not shown to
the network. It gets one point less than its parent, so that it is expanded soon, and is never chosen for its own sake.
When a card has entered, all the states of the new pool that have a free cell, or can get one by a single play, count
as one state. The last turn is searched with ALL_NEEDED moves, and takes none of these shortcuts.
"""

from kingsley.kernels.core.board import spaces_stay_empty
from kingsley.kernels.core.counts import NO_CARDS, lowest_card, one_of_each, without_lowest_card
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.moves import (
    ANY_FOUNDATION,
    NO_MOVE,
    PILE,
    PROMISING,
    RESERVE,
    WASTE,
    decode_move,
    is_barred,
    is_foundation,
    source_of,
    top_rank,
    without_complete_piles,
    without_top,
)
from kingsley.kernels.core.queue import clear_queue, dequeue, enqueue, queue_length
from kingsley.kernels.core.state import (
    ANY_LAYOUT,
    EMPTY,
    State,
    key_of,
    state_of,
    with_foundations,
    with_tableau,
)
from kingsley.kernels.core.trail import START, step_of
from kingsley.kernels.core.tree import forget_nodes, spend_node
from kingsley.kernels.core.visited import NO_NODE, visit
from kingsley.kernels.expert.evaluation import network_score
from kingsley.kernels.expert.memory import ExpertMemory
from kingsley.kernels.kinds.interface import Kind, can_enter, foundations_hold, pool_in, spaces, tableau_cards
from kingsley.kernels.scoring.evaluation import MAX_SCORE, score_without_stock
from kingsley.kernels.search.successors import (
    after_move,
    after_obvious_plays,
    is_won,
    list_moves_despite_refill,
    needs_refill,
)

_PRIORITY_PER_WASTE_CARD = 100  # States with a shorter waste are expanded sooner, because the reserves can wait.


@routine
def search_turn(kind: Kind, board: Record, memory: ExpertMemory, selection: int, expansions: int, state: State) -> int:
    """Expand up to this many states, best first. Returns a won node, or else the first that has the best score."""
    visited, queue = memory.tree.visited, memory.tree.queue
    forget_nodes(memory.tree)
    _add_state(kind, board, memory, selection, state, NO_NODE, NO_MOVE)
    while expansions > 0 and queue_length(queue) > 0 and not memory.meter.is_overrun:
        _, index = dequeue(queue)
        if is_won(board, state_of(visited.nodes[index])):
            return index
        _expand(kind, board, memory, selection, index)
        expansions -= 1

    best = 0
    for index in range(visited.used.nodes):
        if visited.nodes[index].score > visited.nodes[best].score:
            best = index
    return best


@kernel
def plan_of(memory: ExpertMemory, index: int) -> int:
    """Return the plan that keeps this node of the last search in reach."""
    while memory.waits_at[index] != index:
        index = int64(memory.waits_at[index])
    return index


@kernel
def rank_plans(memory: ExpertMemory) -> None:
    """Find the best node that each plan of the last search keeps in reach, and queue the plans by its score."""
    nodes, count = memory.tree.visited.nodes, memory.tree.visited.used.nodes
    best_in_reach = memory.best_in_reach
    for index in range(count):
        best_in_reach[index] = index
    for index in range(count):
        plan = plan_of(memory, index)
        if nodes[index].score > nodes[best_in_reach[plan]].score:
            best_in_reach[plan] = index

    clear_queue(memory.tree.queue)
    for index in range(count):
        if memory.waits_at[index] == index:
            enqueue(memory.tree.queue, int64(nodes[best_in_reach[index]].score), index)


@kernel
def as_scored(kind: Kind, board: Record, stacks: Array, state: State) -> State:
    """Where a state stands for its whole pool, the network is not told which cards are in the cells."""
    if _can_undo_rearranging(board, state) and _can_free_a_cell(kind, stacks, state):
        return with_tableau(with_foundations(state, state.foundations + tableau_cards(kind, stacks, state)), 0, 0)
    return state


@kernel
def _score(kind: Kind, board: Record, memory: ExpertMemory, state: State) -> int:
    stacks = memory.store.stacks
    if state.dealt == board.stock_size:
        return score_without_stock(kind, stacks, state)
    return network_score(kind, board, stacks, memory.evaluator, as_scored(kind, board, stacks, state))


@kernel
def _expand(kind: Kind, board: Record, memory: ExpertMemory, selection: int, index: int) -> None:
    """Try the moves that bring a card into the pool, and then the others, unless those are needless rearranging."""
    state = state_of(memory.tree.visited.nodes[index])
    count = list_moves_despite_refill(kind, board, memory.store.stacks, memory.move_list, selection, state)
    moves = memory.move_list.moves[:count]
    for move in moves:
        if _enters_pool(move):
            _try_move(kind, board, memory, selection, index, move)

    rearranges_only_for_room = selection == PROMISING and _can_undo_rearranging(board, state)
    if not rearranges_only_for_room or _needs_room(kind, board, memory, state):
        for move in moves:
            if not _enters_pool(move):
                _try_move(kind, board, memory, selection, index, move)


@routine
def _try_move(kind: Kind, board: Record, memory: ExpertMemory, selection: int, index: int, move: int) -> None:
    """Add the state after a move, and note if the move can wait for the next card."""
    state = state_of(memory.tree.visited.nodes[index])
    _, source, target = decode_move(move)
    is_from_reserve = RESERVE <= source < PILE
    awaits_refill = needs_refill(kind, board, state)
    # No move is legal while a refill is due. But a reserve card that could go home now still can after the refill, so
    # it adds to the plan's worth. Such a move counts as waiting, and is never part of the plan's line.
    if awaits_refill and not (is_from_reserve and is_foundation(target)):
        return

    after = after_move(kind, board, memory.store, state, move)
    child, is_new = _add_state(kind, board, memory, selection, after, index, without_complete_piles(move))

    causes_refill = needs_refill(kind, board, after) != awaits_refill
    can_wait = source != WASTE and state.dealt < board.stock_size and not causes_refill
    # A node that was met before gets a new parent only by an irreversible move, or `waits_at` could lead in a circle.
    makes_no_circle = is_new or (is_from_reserve and child != NO_NODE)
    if can_wait and makes_no_circle and memory.waits_at[child] == child:
        memory.waits_at[child] = index


@routine
def _add_state(
    kind: Kind, board: Record, memory: ExpertMemory, selection: int, state: State, parent: int, move: int
) -> tuple[int, bool]:
    """Return the state's node, and whether it is new. A new one is scored and queued."""
    tree, stacks = memory.tree, memory.store.stacks
    nodes = tree.visited.nodes
    merges_pools = selection == PROMISING and _can_undo_rearranging(board, state)
    is_rearranged = merges_pools and parent != NO_NODE and not _enters_pool(move)
    stands_for_pool = merges_pools and not is_rearranged and _can_free_a_cell(kind, stacks, state)
    if stands_for_pool:
        known = _pool_node(kind, memory, state)
        if known != NO_NODE:
            return known, False

    step = START if parent == NO_NODE else step_of(tree.trail, nodes[parent])
    if selection == PROMISING:
        state, step, move = after_obvious_plays(kind, board, tree.trail, state, step, move)
    index, is_new = visit(tree.visited, key_of(state), step, move)
    if not is_new:
        return index, False

    spend_node(memory.meter)
    score = max(nodes[parent].score - 1, -MAX_SCORE) if is_rearranged else _score(kind, board, memory, state)
    nodes[index].score = score
    memory.waits_at[index] = index
    waste_length = int64(stacks[state.waste].length)
    enqueue(tree.queue, score - _PRIORITY_PER_WASTE_CARD * waste_length, index)
    if stands_for_pool:
        memory.pool_nodes[waste_length, state.reserves] = index
    return index, True


@kernel
def _enters_pool(move: int) -> bool:
    """Tell whether the move takes a card from the waste or a reserve."""
    return WASTE <= source_of(move) < PILE


@kernel
def _can_undo_rearranging(board: Record, state: State) -> bool:
    can_transfer = not board.no_transfer or board.transfers_by_cell != 0
    can_take_back = not board.closes_spaces and not is_barred(board, ANY_FOUNDATION)
    return spaces_stay_empty(board, state.dealt) and can_transfer and can_take_back


@kernel
def _can_free_a_cell(kind: Kind, stacks: Array, state: State) -> bool:
    """Tell whether a cell is free, or one play would free one."""
    if state.layout != ANY_LAYOUT:
        return False
    if spaces(kind, state) > 0:
        return True
    cards = one_of_each(tableau_cards(kind, stacks, state))
    while cards != NO_CARDS and not foundations_hold(kind, state.foundations + lowest_card(cards)):
        cards = without_lowest_card(cards)
    return cards != NO_CARDS


@kernel
def _pool_node(kind: Kind, memory: ExpertMemory, state: State) -> int:
    """Return the node that stands for the state's pool in this search, or NO_NODE."""
    stacks, visited = memory.store.stacks, memory.tree.visited
    index = int64(memory.pool_nodes[stacks[state.waste].length, state.reserves])
    if index >= visited.used.nodes:
        return NO_NODE
    other = state_of(visited.nodes[index])
    is_same_pool = other.waste == state.waste and other.reserves == state.reserves
    return index if is_same_pool and _can_free_a_cell(kind, stacks, other) else NO_NODE


@kernel
def _needs_room(kind: Kind, board: Record, memory: ExpertMemory, state: State) -> bool:
    """Tell whether rearranging could help.

    It could if a top card might enter the pool, and the search has not yet reached the new pool with a cell that is
    free or can be freed.
    """
    stacks = memory.store.stacks
    pool = pool_in(kind, stacks, state)
    for source in range(WASTE, RESERVE + board.reserve_count):
        rank = top_rank(board, stacks, state, source)
        is_unreached = rank != EMPTY and _pool_node(kind, memory, without_top(stacks, state, source)) == NO_NODE
        if is_unreached and can_enter(kind, pool, rank, kind.piles):
            return True
    return pool == board.all_cards  # Then only the cells are left to clear.
