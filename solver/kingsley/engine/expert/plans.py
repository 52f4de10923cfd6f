"""Choosing among the ways to end a turn, by weighing them against the cards that could come next."""

from typing import NamedTuple

from kingsley.engine.core.board import Deal
from kingsley.engine.core.counts import ACE, KING, count_of
from kingsley.engine.core.jit import Array, Record, entry, kernel, routine, wide
from kingsley.engine.core.layouts import with_all_pairs_placed
from kingsley.engine.core.moves import ALL_NEEDED, NO_MOVE, PROMISING
from kingsley.engine.core.queue import dequeue, queued
from kingsley.engine.core.stacks import forget_stacks
from kingsley.engine.core.state import LOOSE, State, state_of, with_layout
from kingsley.engine.core.trail import step_of, write_line
from kingsley.engine.core.tree import NO_LIMIT, clear_tree
from kingsley.engine.expert.features import unseen_cards
from kingsley.engine.expert.turns import Mind, rank_leaders, search_turn
from kingsley.engine.kinds.interface import Kind
from kingsley.engine.scoring.evaluation import SCORE_PER_LOGIT, chance_of
from kingsley.engine.search.common import taken_in
from kingsley.engine.search.successors import is_won, turned

_GLANCE, _LAST_TURN = 30, 8000  # Expansions.
_SURE = 5 * SCORE_PER_LOGIT  # With a chance this close to 0 or 1, no plans are weighed.
_ADVANCE = 15  # Cards: see `pace`.
_LAST_CARDS = 4  # With so few to come, looking ahead mends the network's worst errors, so nearly any plan is weighed.


class Thought(NamedTuple):
    """How hard the expert thinks. Margins are in log-odds, for an even game: they shrink as the result gets surer."""

    expansions: int  # For the present turn,
    later_expansions: int = 0  # and for each that might follow.
    plans: int = 1  # Up to so many are weighed against the next card,
    margin: float = 0.0  # if they are this close to the best.
    finalists: int = 1  # The same for the next two cards.
    final_margin: float = 0.0
    safe: float = 5.0  # If a glance finds log-odds this good, it thinks no further.
    pace: int = NO_LIMIT  # Nor does it once it has spent so many nodes a card, with a few cards' worth in advance.


@kernel
def begin(kind: Kind, board: Record, mind: Mind, deal: Deal) -> State:
    forget_stacks(mind.store)
    mind.meter.nodes_spent = 0
    return taken_in(kind, board, mind.store, deal)


@kernel
def after_card(kind: Kind, board: Record, mind: Mind, state: State, rank: int) -> tuple[State, int]:
    """As `turned`. Placing a pair after the card is seen would be a way of peeking."""
    if state.layout != LOOSE:
        state = with_layout(state, with_all_pairs_placed(state.layout))
    return turned(kind, board, mind.store, state, rank, False)


@kernel
def chance_at(board: Record, node: Record) -> float:
    state = state_of(node)
    return chance_of(wide(node.score)) if state.dealt < board.stock_size else 1.0 * is_won(board, state)


@kernel
def best_node(kind: Kind, board: Record, mind: Mind, expansions: int, state: State) -> Record:
    """Of a quick search. The last turn has the whole waste to clear, so it gets more."""
    expansions = expansions if state.dealt < board.stock_size else 4 * expansions + 200
    return mind.tree.visited.nodes[search_turn(kind, board, mind, PROMISING, expansions, state)]


@kernel
def chance_after(kind: Kind, board: Record, mind: Mind, thought: Thought, state: State, rank: int) -> float:
    """The best chance once a card of this rank has come."""
    after = after_card(kind, board, mind, state, rank)[0]
    return chance_at(board, best_node(kind, board, mind, thought.later_expansions, after))


@routine
def mean_chance(kind: Kind, board: Record, mind: Mind, thought: Thought, state: State) -> float:
    """Over the cards that could come next."""
    unseen, chances = unseen_cards(kind, board, mind.store.stacks, state), 0.0
    for rank in range(ACE, KING + 1):
        if count_of(unseen, rank) > 0:
            chances += count_of(unseen, rank) * chance_after(kind, board, mind, thought, state, rank)
    return chances / (board.stock_size - state.dealt)


@routine
def _mean_over_two_cards(kind: Kind, board: Record, mind: Mind, thought: Thought, state: State) -> float:
    unseen, chances, replies = unseen_cards(kind, board, mind.store.stacks, state), 0.0, mind.plans[1]
    for rank in range(ACE, KING + 1):
        if count_of(unseen, rank) > 0:
            after, best = after_card(kind, board, mind, state, rank)[0], 0.0
            search_turn(kind, board, mind, PROMISING, thought.later_expansions, after)
            for reply in range(_list_plans(mind, thought.finalists, thought.final_margin, replies)):
                best = max(best, mean_chance(kind, board, mind, thought, state_of(replies[reply])))
            chances += count_of(unseen, rank) * best
    return chances / (board.stock_size - state.dealt)


@kernel
def _narrowed(margin: float, score: int) -> float:
    return margin * max(0.0, 1 - abs(score) / _SURE)


@routine
def _list_plans(mind: Mind, most: int, margin: float, plans: Array) -> int:
    """Copy the best leaders of the last search, and return their number."""
    nodes, queue, count, lowest = mind.tree.visited.nodes, mind.tree.queue, 0, 0.0
    rank_leaders(mind)
    while count < most and queued(queue) > 0:
        score, index = dequeue(queue)
        if count == 0:
            lowest = score - _narrowed(margin, score) * SCORE_PER_LOGIT
        elif score <= lowest:
            break
        step_of(mind.tree.trail, nodes[index])  # The plan's moves must outlive its node.
        plans[count], count = nodes[index], count + 1
    return count


@kernel
def _likeliest(chances: Array, count: int) -> int:
    best = 0
    for plan in range(count):
        best = plan if chances[plan] > chances[best] else best
    return best


@kernel
def _can_afford(mind: Mind, thought: Thought, state: State, nodes: int) -> bool:
    return (mind.meter.nodes_spent + nodes) // (state.dealt + _ADVANCE) < thought.pace


@routine
def choose(kind: Kind, board: Record, mind: Mind, thought: Thought) -> Record:
    """The plan to follow, after the search of a turn with stock left."""
    plans, chances = mind.plans[0], mind.chances
    start, spent = state_of(mind.tree.visited.nodes[0]), mind.meter.nodes_spent
    in_stock = board.stock_size - start.dealt
    is_ending = in_stock <= _LAST_CARDS
    count = _list_plans(mind, thought.plans, thought.margin * (10 if is_ending else 1), plans)
    is_safe = plans[0].score >= thought.safe * SCORE_PER_LOGIT
    if count == 1 or is_safe or not (is_ending or _can_afford(mind, thought, start, 0)):
        return plans[0]
    for plan in range(count):
        is_weighed = plan < 2 or is_ending or _can_afford(mind, thought, start, 0)
        chances[plan] = mean_chance(kind, board, mind, thought, state_of(plans[plan])) if is_weighed else -1.0
    best, finalists = _likeliest(chances, count), 0
    slope = chances[best] * (1 - chances[best])  # Of a chance, against its log-odds.
    lowest = chances[best] - slope * _narrowed(thought.final_margin, wide(plans[0].score))
    for plan in range(count):
        finalists += wide(chances[plan] > lowest)
    finalists = min(finalists, thought.finalists)
    cost = finalists * min(in_stock, KING) * (mind.meter.nodes_spent - spent) // count  # Roughly.
    if finalists < 2 or in_stock < 2 or not _can_afford(mind, thought, start, 2 * cost):
        return plans[best]
    best_chance = -1.0
    for _ in range(finalists):
        plan = _likeliest(chances, count)
        chances[plan], chance = -1.0, _mean_over_two_cards(kind, board, mind, thought, state_of(plans[plan]))
        if chance > best_chance:
            best, best_chance = plan, chance
    return plans[best]


@kernel
def plan_turn(kind: Kind, board: Record, mind: Mind, thought: Thought, state: State) -> Record:
    """The node at which to end it. With no stock left, that is a won node or the one that gets furthest."""
    clear_tree(mind.tree)
    if state.dealt == board.stock_size:
        return mind.tree.visited.nodes[search_turn(kind, board, mind, ALL_NEEDED, _LAST_TURN, state)]
    if best_node(kind, board, mind, _GLANCE, state).score < thought.safe * SCORE_PER_LOGIT:
        search_turn(kind, board, mind, PROMISING, thought.expansions, state)
    return choose(kind, board, mind, thought)


@entry
def play_expertly(
    kind: Kind, board: Record, mind: Mind, thought: Thought, deal: Deal, cards: Array, line: Array
) -> tuple[float, int]:
    """Play while `cards`, the stock as it comes, last. Returns the chance of a win then, and the length of `line`.

    The ranks in `deal.stock` must be blank. With no `cards`, the line is the plan for the present turn.
    """
    state, length = begin(kind, board, mind, deal), 0
    while True:
        plan = plan_turn(kind, board, mind, thought, state)
        length += write_line(mind.tree.trail, plan, line[length:])
        if state.dealt == len(cards):
            return chance_at(board, plan), length
        state, line[length] = after_card(kind, board, mind, state_of(plan), cards[state.dealt])
        length += wide(line[length] != NO_MOVE)
