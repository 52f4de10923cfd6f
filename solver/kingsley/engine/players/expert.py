"""The expert: it plans with the face-up cards and the waste, and knows which ranks are in the stock but not where.

Its board holds no stock order. `_plan` is never given one, so it cannot peek.
"""

from kingsley.engine.core.board import Deal, reserve_cards
from kingsley.engine.core.counts import ACE, ALL_RANKS, KING, count_of
from kingsley.engine.core.jit import Array, Record, entry, kernel, routine, wide
from kingsley.engine.core.layouts import with_all_pairs_placed
from kingsley.engine.core.moves import ALL_NEEDED, NO_MOVE, PROMISING
from kingsley.engine.core.queue import dequeue, next_in, queued
from kingsley.engine.core.state import LOOSE, State, state_of, with_layout
from kingsley.engine.core.trail import step_of, write_line
from kingsley.engine.core.tree import NO_LIMIT, clear_tree
from kingsley.engine.core.visited import NO_NODE
from kingsley.engine.kinds.interface import Kind, tableau_cards
from kingsley.engine.scoring.evaluation import SCORE_PER_LOGIT, chance_of
from kingsley.engine.search.common import first_state
from kingsley.engine.search.settings import KEEPS_NOTHING, Settings
from kingsley.engine.search.space import Space
from kingsley.engine.search.successors import turned
from kingsley.engine.search.sweep import expand_layer, rank_layer, start_layer

CANDIDATES = 5  # How many ways to end its turn it weighs against every card that could come next.
_CLOSE = 2 * SCORE_PER_LOGIT // 5  # Candidates further than this behind the best are not weighed.
_SAFE = 3 * SCORE_PER_LOGIT  # With a 95% chance of winning at a glance, it thinks no further.
_HOPELESS = -3 * SCORE_PER_LOGIT  # Nor does it weigh candidates that have a 5% chance at best.

_GLANCE = Settings(PROMISING, sees_stock=False, width=1, expansions=30, postpones=True)
_CLOSER_LOOK = _GLANCE._replace(expansions=500)
_LOOK_AHEAD = _GLANCE._replace(expansions=60)
_LAST_TURN = _GLANCE._replace(selection=ALL_NEEDED, expansions=2000)


@routine
def _search_turn(kind: Kind, board: Record, space: Space, settings: Settings, state: State) -> int:
    """Queue, best first, the states that can be reached before the next card is seen. Returns a won node or NO_NODE."""
    start_layer(kind, board, space, settings, state)
    won = expand_layer(kind, board, space, settings, NO_LIMIT)[1]
    if won == NO_NODE:
        rank_layer(space.tree, space.leaders)
    return won


@kernel
def _chance_of_winning(kind: Kind, board: Record, space: Space, state: State) -> float:
    """The mean, over the cards that could come next, of the best state's worth once that card is seen."""
    stacks = space.store.stacks
    seen = (state.foundations & ALL_RANKS) + tableau_cards(kind, stacks, state)
    unseen = board.all_cards - seen - stacks[state.waste].cards - reserve_cards(board, state.reserves)
    chance = 0.0
    for rank in range(ACE, KING + 1):
        if count_of(unseen, rank) > 0:
            after = turned(kind, board, space.store, state, rank, False)[0]
            if _search_turn(kind, board, space, _LOOK_AHEAD, after) != NO_NODE:
                chance += count_of(unseen, rank)
            elif after.dealt < board.stock_size:
                score = dequeue(space.tree.queue)[0]
                chance += count_of(unseen, rank) * chance_of(score)
    return chance


@routine
def _plan(kind: Kind, board: Record, space: Space, state: State, plans: Array) -> tuple[bool, int]:
    """Choose the moves up to the next unseen card. Returns whether they win, and which of `plans` they lead to."""
    nodes, queue, is_last = space.tree.visited.nodes, space.tree.queue, state.dealt == board.stock_size
    clear_tree(space.tree)
    won = _search_turn(kind, board, space, _LAST_TURN if is_last else _GLANCE, state)
    is_plain = is_last or nodes[next_in(queue)].score >= _SAFE
    if not is_plain:
        _search_turn(kind, board, space, _CLOSER_LOOK, state)
        is_plain = nodes[next_in(queue)].score < _HOPELESS
    count = 0
    while count == 0 or (count < CANDIDATES and queued(queue) > 0 and not is_plain):
        index = dequeue(queue)[1] if won == NO_NODE else won
        step_of(space.tree.trail, nodes[index])  # The plan's moves must outlive its node.
        plans[count] = nodes[index]
        if plans[count].score < plans[0].score - _CLOSE:
            break
        count += 1
    best, best_chance = 0, -1.0
    for plan in range(count if count > 1 else 0):
        chance = _chance_of_winning(kind, board, space, state_of(plans[plan]))
        if chance > best_chance:
            best, best_chance = plan, chance
    return won != NO_NODE, best


@entry
def play_expertly(
    kind: Kind, board: Record, space: Space, deal: Deal, plans: Array, cards: Array, line: Array
) -> tuple[bool, int]:
    """Play while `cards`, the stock as it comes, last. Returns whether the game is won, and the length of `line`.

    The ranks in `deal.stock` must be blank. With no `cards`, the line is the plan for the present turn.
    """
    state, length = first_state(kind, board, space, deal, KEEPS_NOTHING), 0
    while True:
        is_won, plan = _plan(kind, board, space, state, plans)
        length += write_line(space.tree.trail, plans[plan], line[length:])
        state = state_of(plans[plan])
        if state.dealt == len(cards):
            return is_won, length
        if state.layout != LOOSE:  # Placing a pair after the next card is seen would be a way of peeking.
            state = with_layout(state, with_all_pairs_placed(state.layout))
        state, line[length] = turned(kind, board, space.store, state, cards[state.dealt], False)
        length += wide(line[length] != NO_MOVE)
