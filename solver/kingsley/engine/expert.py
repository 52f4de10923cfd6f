"""The expert: it plans with the face-up cards and the waste, and knows which ranks are in the stock but not where.

Its board holds no stock order. `_plan` is never given one, so it cannot peek.
"""

import math

from kingsley.engine.counts import ACE, ALL_RANKS, KING, count_of
from kingsley.engine.evaluation import SCORE_PER_LOGIT
from kingsley.engine.jit import Array, Record, entry, kernel, routine, wide
from kingsley.engine.kinds.interface import Kind, tableau_cards
from kingsley.engine.moves import turned
from kingsley.engine.queue import dequeue, next_in
from kingsley.engine.search import WON, Deal, first_state
from kingsley.engine.space import NO_LIMIT, Space
from kingsley.engine.state import ALL_NEEDED, NO_MOVE, PROMISING, State, reserve_cards
from kingsley.engine.sweep import expand_layer, rank_layer, start_layer
from kingsley.engine.table import reset_table, state_of, step_of, write_line

CANDIDATES = 8  # How many ways to end its turn it weighs against every card that could come next.
_CLOSE = SCORE_PER_LOGIT  # Candidates further than this behind the best are not weighed.
_SAFE = 3 * SCORE_PER_LOGIT  # With a 95% chance of winning at a glance, it thinks no further.
_GLANCE_EXPANSIONS, _EXPANSIONS, _LOOK_AHEAD_EXPANSIONS, _LAST_EXPANSIONS = 30, 200, 12, 2000


@routine
def _search_turn(kind: Kind, board: Record, space: Space, weights: Array, state: State, expansions: int) -> bool:
    """Queue, best first, the states that can be reached before the next card is seen. Returns True on a win."""
    space.work.expansions = expansions
    start_layer(kind, board, space, weights, state)
    if expand_layer(kind, board, space, weights, NO_LIMIT) == WON:
        return True
    rank_layer(space)
    return False


@kernel
def _chance_of_winning(kind: Kind, board: Record, space: Space, weights: Array, state: State) -> float:
    """The mean, over the cards that could come next, of the best state's worth once that card is seen."""
    seen = (state.foundations & ALL_RANKS) + tableau_cards(kind, space.stacks, state)
    unseen = board.all_cards - seen - space.stacks[state.waste].cards - reserve_cards(board, state.reserves)
    chance = 0.0
    for rank in range(ACE, KING + 1):
        if count_of(unseen, rank) > 0:
            after = turned(kind, board, space.work, space.stacks, state, rank)[0]
            if _search_turn(kind, board, space, weights, after, _LOOK_AHEAD_EXPANSIONS):
                chance += count_of(unseen, rank)
            elif after.dealt < board.stock_size:
                score = dequeue(space.work, space.queue)[0]
                chance += count_of(unseen, rank) / (1 + math.exp(-score / SCORE_PER_LOGIT))
    return chance


@routine
def _plan(kind: Kind, board: Record, space: Space, weights: Array, state: State, plans: Array) -> tuple[bool, int]:
    """Choose the moves up to the next unseen card. Returns whether they win, and which of `plans` they lead to."""
    work, is_last = space.work, state.dealt == board.stock_size
    reset_table(work)
    work.style = ALL_NEEDED if is_last else PROMISING
    is_won = _search_turn(kind, board, space, weights, state, _LAST_EXPANSIONS if is_last else _GLANCE_EXPANSIONS)
    is_plain = is_last or space.nodes[next_in(space.queue)].score >= _SAFE
    if not is_plain:
        _search_turn(kind, board, space, weights, state, _EXPANSIONS)
    count = 0
    while count == 0 or (count < CANDIDATES and work.queued > 0 and not is_plain):
        index = work.best_node if is_won else dequeue(work, space.queue)[1]
        step_of(space, space.nodes[index])  # The plan's moves must outlive the table.
        plans[count] = space.nodes[index]
        if plans[count].score < plans[0].score - _CLOSE:
            break
        count += 1
    best, best_chance = 0, -1.0
    for plan in range(count if count > 1 else 0):
        chance = _chance_of_winning(kind, board, space, weights, state_of(plans[plan]))
        if chance > best_chance:
            best, best_chance = plan, chance
    return is_won, best


@entry
def play_expertly(
    kind: Kind, board: Record, space: Space, weights: Array, deal: Deal, plans: Array, cards: Array, line: Array
) -> tuple[bool, int]:
    """Play while `cards`, the stock as it comes, last. Returns whether the game is won, and the length of `line`.

    The ranks in `deal.stock` must be blank. With no `cards`, the line is the plan for the present turn.
    """
    state, length = first_state(kind, board, space, deal), 0
    while True:
        is_won, plan = _plan(kind, board, space, weights, state, plans)
        length += write_line(space, plans[plan], line[length:])
        state = state_of(plans[plan])
        if state.dealt == len(cards):
            return is_won, length
        state, line[length] = turned(kind, board, space.work, space.stacks, state, cards[state.dealt])
        length += wide(line[length] != NO_MOVE)
