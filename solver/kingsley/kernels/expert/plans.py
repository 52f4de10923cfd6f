"""The expert chooses a plan for each turn. A turn is the moves up to the next unseen card.

A plan is a node at which the turn may end, and so stands for the moves that lead there. The expert looks further ahead
only where the choice is close:

    this turn          plan 1             plan 2       ...     turns.py finds the plans, and the network scores them.
                     /   |   \\
    next card       A    2 .. K                                Each rank counts by its number of unseen cards.
                    |
    next turn     best state's chance                          The plans that are still close then get rollouts.

The master is the same player with wider limits. Both count nodes and never look at a clock, so they play the same on
every machine. A choice depends on the position alone, and not on how the game came there.
"""

import math

from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array, Record, entry, int64, kernel, routine
from kingsley.kernels.core.moves import ALL_NEEDED, NO_MOVE
from kingsley.kernels.core.queue import dequeue, queue_length
from kingsley.kernels.core.stacks import forget_stacks
from kingsley.kernels.core.state import State, state_of
from kingsley.kernels.core.trail import step_of, write_line
from kingsley.kernels.core.tree import clear_tree
from kingsley.kernels.core.visited import forget_states
from kingsley.kernels.expert.evaluation import begin_evaluating, note_real_turn
from kingsley.kernels.expert.later_turns import after_next_card, best_node, mean_chance
from kingsley.kernels.expert.limits import LAST_CARDS, SearchLimits, for_last_cards
from kingsley.kernels.expert.memory import MAX_DEPTH, ExpertMemory
from kingsley.kernels.expert.rollouts import estimated_chance, roll_out
from kingsley.kernels.expert.turns import rank_plans, search_turn
from kingsley.kernels.kinds.interface import Kind
from kingsley.kernels.scoring.evaluation import SCORE_PER_LOGIT
from kingsley.kernels.search.successors import is_won, load_position

_SHALLOW_EXPANSIONS = 30
_LAST_TURN_EXPANSIONS = 8000
_SURE_SCORE = 5 * SCORE_PER_LOGIT  # Beyond this score, up or down, no plans are compared.
_DROPPED = -1.0  # This stands for the chance of a plan that is out of the running.


@entry
def play_expertly(
    kind: Kind,
    board: Record,
    memory: ExpertMemory,
    limits: SearchLimits,
    position: EncodedPosition,
    cards: Array,
    line: Array,
) -> tuple[bool, int, int]:
    """Play for as long as `cards` last. Returns whether the game is won, the last plan's score, and the line's length.

    The position's stock must have its full length, but no ranks. `cards` are the stock as it really comes, and each is
    read only once the turn before it is over. With no cards, the line has the moves of the present turn.
    """
    state = begin_game(kind, board, memory, position)
    length = 0
    while True:
        plan = plan_turn(kind, board, memory, limits, state)
        length += write_line(memory.tree.trail, plan, line[length:])
        if state.dealt == len(cards):
            return is_won(board, state_of(plan)), int64(plan.score), length
        state, move = after_next_card(kind, board, memory, state_of(plan), cards[state.dealt])
        if move != NO_MOVE:
            line[length] = move
            length += 1


@kernel
def begin_game(kind: Kind, board: Record, memory: ExpertMemory, position: EncodedPosition) -> State:
    forget_stacks(memory.store)
    memory.meter.nodes_spent = 0
    state = load_position(kind, board, memory.store, position)
    begin_evaluating(kind, board, memory.store.stacks, memory.evaluator)
    return state


@kernel
def begin_turn(memory: ExpertMemory, state: State) -> None:
    clear_tree(memory.tree)
    forget_states(memory.later_turns)
    note_real_turn(memory.evaluator, state)


@routine
def plan_turn(kind: Kind, board: Record, memory: ExpertMemory, limits: SearchLimits, state: State) -> Record:
    """Return the node at which to end the turn. With no stock left, that is a won node, or else the best."""
    nodes = memory.tree.visited.nodes
    begin_turn(memory, state)
    if state.dealt == board.stock_size:
        return nodes[search_turn(kind, board, memory, ALL_NEEDED, _LAST_TURN_EXPANSIONS, state)]

    safe_score = limits.safe_log_odds * SCORE_PER_LOGIT
    shallow = best_node(kind, board, memory, _SHALLOW_EXPANSIONS, state)
    if nodes[shallow].score < safe_score and queue_length(memory.tree.queue) > 0:
        best_node(kind, board, memory, limits.expansions, state)

    if board.stock_size - state.dealt <= LAST_CARDS:
        limits = for_last_cards(limits)
    count = _list_plans(memory, limits.plans, limits.margin)
    if count == 1 or memory.plans[0].score >= safe_score:
        return memory.plans[0]
    return memory.plans[_best_by_looking_ahead(kind, board, memory, limits, count)]


@kernel
def _list_plans(memory: ExpertMemory, most: int, margin: float) -> int:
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
        memory.plans[count] = nodes[index]
        memory.plans[count].score = score
        count += 1
    return count


@kernel
def _narrowed(margin: float, score: int) -> float:
    """When a win or a loss is nearly certain, only very close plans are compared."""
    return margin * max(0.0, 1 - abs(score) / _SURE_SCORE)


@kernel
def _best_by_looking_ahead(kind: Kind, board: Record, memory: ExpertMemory, limits: SearchLimits, count: int) -> int:
    plans, trials = memory.plans, memory.trials
    nodes_before = memory.meter.nodes_spent

    # 1. Try plans against every rank that could come next: the first two, and more while there are nodes to spare.
    for plan in range(count):
        trial = trials[plan]
        trial.chance = _DROPPED
        if plan < 2 or memory.meter.nodes_spent - nodes_before < limits.nodes:
            trial.chance = trial.next_card = mean_chance(kind, board, memory, limits, state_of(plans[plan]))
            for place in range(MAX_DEPTH):
                trial.gains[place] = 0.0

    # 2. Give rollouts to the plans that are still close, until one stands alone.
    best = _likeliest(trials, count)
    chance_per_logit = trials[best].chance * (1 - trials[best].chance)  # This slope turns log-odds into chance.
    margin = chance_per_logit * _narrowed(limits.rollout_margin, int64(plans[0].score))
    for rollout in range(limits.rollouts):
        lowest_chance = trials[best].chance - margin / math.sqrt(1 + rollout)
        if _drop_plans(trials, count, lowest_chance) < 2 or memory.meter.nodes_spent - nodes_before >= limits.nodes:
            break
        for plan in range(count):
            trial = trials[plan]
            if trial.chance != _DROPPED:
                roll_out(kind, board, memory, limits, rollout, state_of(plans[plan]), trial)
                trial.chance = estimated_chance(trial, rollout + 1)
        best = _likeliest(trials, count)
    return best


@kernel
def _drop_plans(trials: Array, count: int, lowest_chance: float) -> int:
    """Drop the plans that are below this chance, and return how many are left."""
    left = 0
    for plan in range(count):
        if trials[plan].chance < lowest_chance:
            trials[plan].chance = _DROPPED
        else:
            left += 1
    return left


@kernel
def _likeliest(trials: Array, count: int) -> int:
    best = 0
    for plan in range(count):
        if trials[plan].chance > trials[best].chance:
            best = plan
    return best
