"""These kernels look past the next unseen card: they deal a rank that could come, and play the turn that follows."""

from kingsley.kernels.core.counts import ACE, KING, count_of
from kingsley.kernels.core.jit import Record, int64, kernel, routine
from kingsley.kernels.core.layouts import with_all_pairs_placed
from kingsley.kernels.core.moves import ALL_NEEDED, PROMISING
from kingsley.kernels.core.state import ANY_LAYOUT, State, key_of, state_of, with_layout
from kingsley.kernels.core.visited import find_or_add, forget_states
from kingsley.kernels.expert.features import unseen_cards
from kingsley.kernels.expert.limits import SearchLimits
from kingsley.kernels.expert.memory import KEPT_TURNS, ExpertMemory
from kingsley.kernels.expert.turns import plan_of, search_turn
from kingsley.kernels.kinds.interface import Kind
from kingsley.kernels.scoring.evaluation import chance_of
from kingsley.kernels.search.successors import after_stock_card, is_won
from kingsley.kernels.search.sweep import expansions_for_last_layer


@kernel
def after_next_card(kind: Kind, board: Record, memory: ExpertMemory, state: State, rank: int) -> tuple[State, int]:
    """Deal a card of this rank.

    A layout may leave open where its spare pairs of piles meet, as core/layouts.py explains. That is settled first,
    since to settle it after seeing the card would be to peek.
    """
    if state.layout != ANY_LAYOUT:
        state = with_layout(state, with_all_pairs_placed(state.layout))
    return after_stock_card(kind, board, memory.store, state, rank, False)


@kernel
def best_node(kind: Kind, board: Record, memory: ExpertMemory, expansions: int, state: State) -> int:
    """Search a turn by its promising moves, and return its best node."""
    if state.dealt == board.stock_size:
        expansions = expansions_for_last_layer(expansions)
    return search_turn(kind, board, memory, PROMISING, expansions, state)


@kernel
def chance_at(board: Record, node: Record) -> float:
    """Return the network's chance for a node. With no stock left, the best node is either won or counts as lost."""
    state = state_of(node)
    if state.dealt < board.stock_size:
        return chance_of(int64(node.score))
    return 1.0 if is_won(board, state) else 0.0


@routine
def plan_after_card(
    kind: Kind, board: Record, memory: ExpertMemory, limits: SearchLimits, state: State, rank: int
) -> Record:
    """Return the best plan for the turn that a card of this rank would begin, with the best score that it can reach.

    A turn is searched only once, until `memory.later_turns` is emptied. So the limits must not change before that.
    """
    if memory.later_turns.used.nodes == KEPT_TURNS:
        forget_states(memory.later_turns)
    after, _ = after_next_card(kind, board, memory, state, rank)
    turn, is_new = find_or_add(memory.later_turns, key_of(after))
    if is_new:
        nodes = memory.tree.visited.nodes
        best = best_node(kind, board, memory, limits.later_expansions, after)
        has_lost = after.dealt == board.stock_size and not is_won(board, state_of(nodes[best]))
        if has_lost and limits.thorough_expansions > 0:
            best = search_turn(kind, board, memory, ALL_NEEDED, limits.thorough_expansions, after)
        memory.later_plans[turn] = nodes[plan_of(memory, best)]
        memory.later_plans[turn].score = nodes[best].score
    return memory.later_plans[turn]


@routine
def mean_chance(kind: Kind, board: Record, memory: ExpertMemory, limits: SearchLimits, state: State) -> float:
    """Return the chance of a win from the end of a turn, as the mean over the cards that could come next."""
    unseen = unseen_cards(kind, board, memory.store.stacks, state)
    chances = 0.0
    for rank in range(ACE, KING + 1):
        if count_of(unseen, rank) > 0:
            plan = plan_after_card(kind, board, memory, limits, state, rank)
            chances += count_of(unseen, rank) * chance_at(board, plan)
    return chances / (board.stock_size - state.dealt)
