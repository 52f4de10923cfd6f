"""The pool bound: an exact solution of the easier game in which cards move freely between foundations and cells.

A state of that game is the waste, the reserve heights and the number of cards dealt, and any move is allowed after
which the pool fits. What cannot be won there cannot be won on real piles.

Searched forwards, even that game is too large, because a doomed waste is found out only after every way of piling
cards on it has been tried. So each state first asks whether its top card has any later moment to leave at, in a
state that can be won. That is the same question about a shorter waste, and is settled first. The deadlines say
where to look. docs/proofs.md has the argument.
"""

from kingsley.engine.counts import Counts, one, surplus
from kingsley.engine.jit import Record, kernel, routine, wide
from kingsley.engine.kinds.deadlines import LEAVING, PLANES, deadline_of, fill_rows
from kingsley.engine.kinds.interface import MAYBE, NO, UNSETTLED, Kind, pool_fits
from kingsley.engine.space import Space
from kingsley.engine.stacks import earliest_deal, pushed
from kingsley.engine.state import EMPTY, NO_MOVE, State, height_of, reserve_cards
from kingsley.engine.table import NOT_ADDED, START, add, spend_node, state_of

_POOLED = -1  # As `tableau`, this tells these states from real ones in the table. Their `score` holds the answer.


@routine
def solve_pooled(kind: Kind, board: Record, space: Space, state: State, node_limit: int) -> int:
    """Questions wait on a stack in place of recursion. After UNSETTLED, ask about the same state again."""
    work = space.work
    while work.nodes_spent < node_limit and not work.is_full:
        if work.open_questions == 0:
            answer = _ask(kind, board, space, state.waste, state.reserves, state.dealt)
            if answer != UNSETTLED:
                return answer
        else:
            node = space.nodes[work.questions[work.open_questions - 1]]
            node.score = _answer(kind, board, space, state_of(node))
            work.open_questions -= wide(node.score != UNSETTLED)
    return UNSETTLED


@kernel
def _pool(board: Record, waste: Record, reserves: int, dealt: int) -> Counts:
    return board.all_cards - waste.cards - reserve_cards(board, reserves) - board.in_stock[dealt]


@kernel
def _ask(kind: Kind, board: Record, space: Space, waste: int, reserves: int, dealt: int) -> int:
    """The answer for a state if it is known. If not, the state becomes the next question."""
    work, stack = space.work, space.stacks[waste]
    if not pool_fits(kind, _pool(board, stack, reserves, dealt), kind.piles):
        return NO
    fill_rows(kind, board, space, stack, reserves, 1)
    if work.is_full:
        return UNSETTLED
    if 2 * dealt >= deadline_of(space.deadlines, stack, reserves, 0):
        return NO
    if dealt == board.stock_size:
        return MAYBE  # With no stock left, the deadlines are exact.
    work.known_node = NOT_ADDED
    index = add(space, State(0, _POOLED, 0, waste, reserves, dealt), START, NO_MOVE)
    if index == NOT_ADDED:
        return UNSETTLED if work.is_full else wide(space.nodes[work.known_node].score)
    spend_node(work)
    work.questions[work.open_questions] = index
    work.open_questions += 1
    return UNSETTLED


@kernel
def _answer(kind: Kind, board: Record, space: Space, state: State) -> int:
    """The answer, or UNSETTLED once another question has to come first."""
    waste, reserves, dealt = space.stacks[state.waste], state.reserves, state.dealt
    answer = _can_leave(kind, board, space, waste, reserves, dealt)
    if answer != MAYBE:
        return answer
    answer = _ask(kind, board, space, wide(waste.below), reserves, dealt) if state.waste != EMPTY else NO
    for reserve in range(board.reserve_count):
        if answer == NO and height_of(reserves, reserve) > 0:
            answer = _ask(kind, board, space, state.waste, reserves - one(reserve), dealt)
    if answer != NO:
        return answer
    rank = board.stock[dealt]
    longer = pushed(space.work, space.stacks, state.waste, rank, earliest_deal(board, waste, rank))
    return UNSETTLED if space.work.is_full else _ask(kind, board, space, longer, reserves, dealt + 1)


@kernel
def _can_leave(kind: Kind, board: Record, space: Space, waste: Record, reserves: int, dealt: int) -> int:
    """Whether the top card can leave now or later, at these heights or lower ones, for a state that can be won.

    For each heights, the LEAVING plane counts down through the moments t: 2t + 2 is next to try, and 2t + 1 works.
    """
    fill_rows(kind, board, space, waste, reserves, 1)
    if deadline_of(space.deadlines, waste, reserves, 0) >= 2 * board.stock_size:
        return MAYBE  # The whole waste can wait until the stock is gone.
    for lower in range(reserves + 1):
        if surplus(lower, reserves) != 0:
            continue
        mark = deadline_of(space.deadlines, waste, lower, LEAVING)
        while mark > 2 * dealt:
            if mark & 1:
                return MAYBE
            moment, answer = mark // 2 - 1, NO
            if pool_fits(kind, _pool(board, waste, lower, moment), kind.piles):
                answer = _ask(kind, board, space, wide(waste.below), lower, moment)
            if answer == UNSETTLED:
                return UNSETTLED
            mark -= 1 + wide(answer == NO)
            space.deadlines[waste.deadline_row, PLANES * lower + LEAVING] = mark
    return NO
