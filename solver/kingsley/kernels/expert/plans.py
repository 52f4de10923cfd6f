"""The expert chooses a plan for each turn. A turn is the moves up to the next unseen card.

A plan is a node at which the turn may end, and so stands for the moves that lead there.

The choice is an expectimax search, which goes deeper only where the choice is close:

    this turn          plan 1             plan 2       ...     turns.py finds the plans, and the network scores them.
                     /   |   \\
    next card       A    2 .. K                                Each rank counts by its number of unseen cards.
                    |
    next turn     best state's chance                          For the finalists, one more card and turn follow.

The expert counts nodes and never looks at a clock, so it plays the same on every machine.
"""

from typing import NamedTuple

from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.counts import ACE, KING, count_of
from kingsley.kernels.core.jit import Array, Record, entry, int64, kernel, routine
from kingsley.kernels.core.layouts import with_all_pairs_placed
from kingsley.kernels.core.moves import ALL_NEEDED, NO_MOVE, PROMISING
from kingsley.kernels.core.queue import dequeue, queue_length
from kingsley.kernels.core.stacks import forget_stacks
from kingsley.kernels.core.state import ANY_LAYOUT, State, state_of, with_layout
from kingsley.kernels.core.trail import step_of, write_line
from kingsley.kernels.core.tree import NO_LIMIT, clear_tree
from kingsley.kernels.expert.features import unseen_cards
from kingsley.kernels.expert.turns import ExpertMemory, rank_plans, search_turn
from kingsley.kernels.kinds.interface import Kind
from kingsley.kernels.scoring.evaluation import SCORE_PER_LOGIT, chance_of
from kingsley.kernels.search.successors import after_stock_card, is_won, load_position
from kingsley.kernels.search.sweep import expansions_for_last_layer

_SHALLOW_EXPANSIONS = 30
_LAST_TURN_EXPANSIONS = 8000
_SURE_SCORE = 5 * SCORE_PER_LOGIT  # Beyond this score, up or down, no plans are compared.
_CARDS_IN_ADVANCE = 15  # The expert may spend the nodes of this many cards before they are dealt.
_LAST_CARDS = 4  # With so few cards to come, looking ahead mends the network's worst errors.
_LAST_CARDS_MARGIN_FACTOR = 10  # In those last turns, the margin for comparing plans is this much wider.
_RANK_COUNT = KING
_USUAL_REPLIES = 2  # To estimate the cost of two cards, assume this many plans for the second turn.
_NOT_COMPARED = -1.0


class SearchLimits(NamedTuple):
    """Margins are in log-odds, for an even game. They shrink as a win or a loss becomes more certain."""

    expansions: int  # The search of the present turn expands at most this many states.
    later_expansions: int = 0  # The search of a turn that might follow expands at most this many.
    plans: int = 1  # At most this many plans are tried against the next card.
    margin: float = 0.0  # A plan is tried only if it is this close to the best.
    finalists: int = 1  # At most this many plans are tried against two cards, each with this many plans for the second.
    final_margin: float = 0.0  # A finalist, or a plan for its second turn, must be this close to the best.
    safe_log_odds: float = 5.0  # Once any search of the turn finds a state this good, the expert looks no further.
    nodes_per_card: int = (
        NO_LIMIT  # This limits looking ahead, as `_can_afford` says. It never limits the present turn.
    )


@entry
def play_expertly(
    kind: Kind,
    board: Record,
    memory: ExpertMemory,
    limits: SearchLimits,
    position: EncodedPosition,
    cards: Array,
    line: Array,
) -> tuple[float, int]:
    """Play for as long as `cards` last. Returns the chance of a win at that point, and the length of `line`.

    The position's stock must have its full length, but no ranks. `cards` are the stock as it really comes, and each is
    read only once the turn before it is over. With no cards, the line has the moves of the present turn.
    """
    state = begin_game(kind, board, memory, position)
    length = 0
    while True:
        plan = plan_turn(kind, board, memory, limits, state)
        length += write_line(memory.tree.trail, plan, line[length:])
        if state.dealt == len(cards):
            return chance_at(board, plan), length
        state, move = after_next_card(kind, board, memory, state_of(plan), cards[state.dealt])
        if move != NO_MOVE:
            line[length] = move
            length += 1


@kernel
def begin_game(kind: Kind, board: Record, memory: ExpertMemory, position: EncodedPosition) -> State:
    forget_stacks(memory.store)
    memory.meter.nodes_spent = 0
    return load_position(kind, board, memory.store, position)


@kernel
def plan_turn(kind: Kind, board: Record, memory: ExpertMemory, limits: SearchLimits, state: State) -> Record:
    """Return the node at which to end the turn. With no stock left, that is a won node, or else the best."""
    clear_tree(memory.tree)
    if state.dealt == board.stock_size:
        return memory.tree.visited.nodes[search_turn(kind, board, memory, ALL_NEEDED, _LAST_TURN_EXPANSIONS, state)]
    shallow = best_node(kind, board, memory, _SHALLOW_EXPANSIONS, state)
    if shallow.score < limits.safe_log_odds * SCORE_PER_LOGIT:
        search_turn(kind, board, memory, PROMISING, limits.expansions, state)
    return choose_plan(kind, board, memory, limits)


@routine
def choose_plan(kind: Kind, board: Record, memory: ExpertMemory, limits: SearchLimits) -> Record:
    """Return the plan to follow, after the search of a turn with stock left."""
    plans, chances = memory.plans, memory.chances
    start = state_of(memory.tree.visited.nodes[0])
    in_stock = board.stock_size - start.dealt
    is_ending = in_stock <= _LAST_CARDS

    # 1. List the plans that score nearly as well as the best.
    margin = limits.margin * (_LAST_CARDS_MARGIN_FACTOR if is_ending else 1)
    count = _list_plans(memory, limits.plans, margin, plans)

    # 2. Take the best if it has no rival, if the game looks safe, or if there are no nodes to spare.
    is_safe = plans[0].score >= limits.safe_log_odds * SCORE_PER_LOGIT
    if count == 1 or is_safe or not (is_ending or _can_afford(memory, limits, start, 0)):
        return plans[0]

    # 3. Try plans against every rank that could come next: the first two, and more while there are nodes to spare.
    nodes_before = memory.meter.nodes_spent
    for plan in range(count):
        if plan < 2 or is_ending or _can_afford(memory, limits, start, 0):
            chances[plan] = mean_chance(kind, board, memory, limits, state_of(plans[plan]))
        else:
            chances[plan] = _NOT_COMPARED
    best = _likeliest(chances, count)

    # 4. Count the plans that are still close. Take the best if it stands alone, or a second card would cost too much.
    chance_per_logit = chances[best] * (1 - chances[best])  # This slope turns a margin in log-odds into one in chance.
    lowest_chance = chances[best] - chance_per_logit * _narrowed(limits.final_margin, int64(plans[0].score))
    close_plans = 0
    for plan in range(count):
        close_plans += int64(chances[plan] > lowest_chance)
    finalists = min(close_plans, limits.finalists)
    ranks_to_come = min(in_stock, _RANK_COUNT)
    nodes_for_one_reply = finalists * ranks_to_come * (memory.meter.nodes_spent - nodes_before) // count
    if finalists < 2 or in_stock < 2 or not _can_afford(memory, limits, start, _USUAL_REPLIES * nodes_for_one_reply):
        return plans[best]

    # 5. Try the finalists against every two ranks.
    best_chance = _NOT_COMPARED
    for _ in range(finalists):
        plan = _likeliest(chances, count)
        chances[plan] = _NOT_COMPARED
        chance = _mean_over_two_cards(kind, board, memory, limits, state_of(plans[plan]))
        if chance > best_chance:
            best = plan
            best_chance = chance
    return plans[best]


@routine
def _list_plans(memory: ExpertMemory, most: int, margin: float, plans: Array) -> int:
    """Copy the last search's plans that are within the margin of the best, and return their number."""
    nodes, queue = memory.tree.visited.nodes, memory.tree.queue
    rank_plans(memory)
    count = 0
    lowest_score = 0.0
    while count < most and queue_length(queue) > 0:
        score, index = dequeue(queue)
        if count == 0:
            lowest_score = score - _narrowed(margin, score) * SCORE_PER_LOGIT
        elif score <= lowest_score:
            break
        step_of(memory.tree.trail, nodes[index])  # This puts the plan's moves on the trail, which outlives the node.
        plans[count] = nodes[index]
        count += 1
    return count


@kernel
def _narrowed(margin: float, score: int) -> float:
    """When a win or a loss is nearly certain, only very close plans are compared."""
    return margin * max(0.0, 1 - abs(score) / _SURE_SCORE)


@kernel
def _likeliest(chances: Array, count: int) -> int:
    best = 0
    for plan in range(count):
        if chances[plan] > chances[best]:
            best = plan
    return best


@kernel
def _can_afford(memory: ExpertMemory, limits: SearchLimits, state: State, more_nodes: int) -> bool:
    """Tell whether the game's nodes would stay within `nodes_per_card`, for the cards dealt and some in advance."""
    return (memory.meter.nodes_spent + more_nodes) // (state.dealt + _CARDS_IN_ADVANCE) < limits.nodes_per_card


@routine
def mean_chance(kind: Kind, board: Record, memory: ExpertMemory, limits: SearchLimits, state: State) -> float:
    """Return the chance of a win from the end of a turn, as the mean over the cards that could come next."""
    unseen = unseen_cards(kind, board, memory.store.stacks, state)
    chances = 0.0
    for rank in range(ACE, KING + 1):
        if count_of(unseen, rank) > 0:
            chances += count_of(unseen, rank) * chance_after_card(kind, board, memory, limits, state, rank)
    return chances / (board.stock_size - state.dealt)


@routine
def _mean_over_two_cards(kind: Kind, board: Record, memory: ExpertMemory, limits: SearchLimits, state: State) -> float:
    """Do as `mean_chance` does, but judge the plans of the next turn by their own `mean_chance`."""
    unseen = unseen_cards(kind, board, memory.store.stacks, state)
    chances = 0.0
    for rank in range(ACE, KING + 1):
        if count_of(unseen, rank) > 0:
            after, _ = after_next_card(kind, board, memory, state, rank)
            search_turn(kind, board, memory, PROMISING, limits.later_expansions, after)
            best = 0.0
            for reply in range(_list_plans(memory, limits.finalists, limits.final_margin, memory.replies)):
                best = max(best, mean_chance(kind, board, memory, limits, state_of(memory.replies[reply])))
            chances += count_of(unseen, rank) * best
    return chances / (board.stock_size - state.dealt)


@kernel
def chance_after_card(
    kind: Kind, board: Record, memory: ExpertMemory, limits: SearchLimits, state: State, rank: int
) -> float:
    """Return the best chance that the next turn offers, if it begins with a card of this rank."""
    after, _ = after_next_card(kind, board, memory, state, rank)
    return chance_at(board, best_node(kind, board, memory, limits.later_expansions, after))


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
def best_node(kind: Kind, board: Record, memory: ExpertMemory, expansions: int, state: State) -> Record:
    """Search a turn by its promising moves, and return its best node."""
    if state.dealt == board.stock_size:
        expansions = expansions_for_last_layer(expansions)
    return memory.tree.visited.nodes[search_turn(kind, board, memory, PROMISING, expansions, state)]


@kernel
def chance_at(board: Record, node: Record) -> float:
    """Return the network's chance for a node. With no stock left, the best node is either won or counts as lost."""
    state = state_of(node)
    if state.dealt < board.stock_size:
        return chance_of(int64(node.score))
    return 1.0 if is_won(board, state) else 0.0
