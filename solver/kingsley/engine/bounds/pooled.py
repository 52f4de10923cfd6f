"""The pool bound: an exact solution of the easier game in which cards move freely between foundations and cells.

A state of that game is the waste, the reserve heights and the number of cards dealt, and any card may move that
can enter the pool. What cannot be won there cannot be won on real piles.

Searched forwards, even that game is too large, because a doomed waste is found out only after every way of piling
cards on it has been tried. So each state first asks whether its top card has any later moment to leave at, in a
state that can be won. That is the same question about a shorter waste, and is settled first. The deadlines say
where to look. docs/proofs.md has the argument.
"""

from typing import NamedTuple

import numpy as np

from kingsley.engine.bounds.deadlines import LEAVING, PLANES, Deadlines, deadline_of, fill_rows, pool_of
from kingsley.engine.core.counts import contains, one
from kingsley.engine.core.jit import Array, Record, kernel, new_record, routine, wide
from kingsley.engine.core.moves import NO_MOVE
from kingsley.engine.core.stacks import StackStore, earliest_deal, pushed
from kingsley.engine.core.state import EMPTY, State, height_of
from kingsley.engine.core.trail import START
from kingsley.engine.core.tree import spend_node
from kingsley.engine.core.visited import Key, Visited, visit
from kingsley.engine.kinds.interface import Kind, can_enter

NO, MAYBE, UNSETTLED = 0, 1, 2
_MAX_QUESTIONS = 512  # Each is at least a move further on than the last, and no game has so many.
_QUESTIONS = np.dtype([("length", "i8"), ("nodes", "i8", (_MAX_QUESTIONS,))])


class PooledGame(NamedTuple):
    questions: Record  # The nodes that wait for an answer, in place of recursion.
    answers: Array  # For each node.


class _Inquiry(NamedTuple):
    """All that a question needs."""

    board: Record
    store: StackStore
    deadlines: Deadlines
    pooled: PooledGame
    visited: Visited


@kernel
def _key_of(waste: int, reserves: int, dealt: int) -> Key:
    """These states share the table with real ones, whose first word is never negative."""
    return -1, dealt, 0, reserves, waste


@kernel
def _parts_of(node: Record) -> tuple[int, int, int]:
    return node.key[4], node.key[3], node.key[1]


def new_pooled_game(nodes: int) -> PooledGame:
    return PooledGame(new_record(_QUESTIONS), np.zeros(nodes, np.uint8))


@routine
def solve_pooled(
    kind: Kind,
    board: Record,
    store: StackStore,
    deadlines: Deadlines,
    pooled: PooledGame,
    visited: Visited,
    state: State,
    node_limit: int,
) -> int:
    """After UNSETTLED, ask about the same state again."""
    inquiry, meter, questions = _Inquiry(board, store, deadlines, pooled, visited), store.meter, pooled.questions
    while meter.nodes_spent < node_limit and not meter.is_overrun:
        if questions.length == 0:
            answer = _ask(kind, inquiry, state.waste, state.reserves, state.dealt)
            if answer != UNSETTLED:
                return answer
        else:
            index = questions.nodes[questions.length - 1]
            answer = pooled.answers[index] = _answer(kind, inquiry, visited.nodes[index])
            questions.length -= wide(answer != UNSETTLED)
    return UNSETTLED


@kernel
def _ask(kind: Kind, inquiry: _Inquiry, waste: int, reserves: int, dealt: int) -> int:
    """The answer for a state if it is known. If not, the state becomes the next question."""
    board, store, deadlines, pooled, visited = inquiry
    meter, stack, questions = store.meter, store.stacks[waste], pooled.questions
    fill_rows(kind, board, store, deadlines, stack, reserves, 1)
    if meter.is_overrun:
        return UNSETTLED
    if 2 * dealt >= deadline_of(deadlines.rows, stack, reserves, 0):
        return NO
    if dealt == board.stock_size:
        return MAYBE  # With no stock left, the deadlines are exact.
    index, is_new = visit(visited, _key_of(waste, reserves, dealt), START, NO_MOVE)
    if meter.is_overrun:
        return UNSETTLED
    if not is_new and pooled.answers[index] != UNSETTLED:  # A restart leaves its last questions unsettled.
        return wide(pooled.answers[index])
    spend_node(meter)
    pooled.answers[index] = UNSETTLED
    questions.nodes[questions.length] = index
    questions.length += 1
    return UNSETTLED


@kernel
def _answer(kind: Kind, inquiry: _Inquiry, node: Record) -> int:
    """The answer, or UNSETTLED once another question has to come first."""
    board, store, (stack, reserves, dealt) = inquiry.board, inquiry.store, _parts_of(node)
    waste = store.stacks[stack]
    answer = _can_leave(kind, inquiry, waste, reserves, dealt)
    if answer != MAYBE:
        return answer
    pool, answer = pool_of(board, waste, reserves, dealt), NO
    if stack != EMPTY and can_enter(kind, pool, wide(waste.rank), kind.piles):
        answer = _ask(kind, inquiry, wide(waste.below), reserves, dealt)
    for reserve in range(board.reserve_count):
        height = height_of(reserves, reserve)
        if answer == NO and height > 0 and can_enter(kind, pool, wide(board.reserve[reserve, height]), kind.piles):
            answer = _ask(kind, inquiry, stack, reserves - one(reserve), dealt)
    if answer != NO:
        return answer
    rank = board.stock[dealt]
    longer = pushed(store, stack, rank, earliest_deal(board, waste, rank, dealt))
    return UNSETTLED if store.meter.is_overrun else _ask(kind, inquiry, longer, reserves, dealt + 1)


@kernel
def _can_leave(kind: Kind, inquiry: _Inquiry, waste: Record, reserves: int, dealt: int) -> int:
    """Whether the top card can leave now or later, at these heights or lower ones, for a state that can be won.

    For each heights, the LEAVING plane counts down through the moments t: 2t + 2 is next to try, and 2t + 1 works.
    """
    board, rows = inquiry.board, inquiry.deadlines.rows
    fill_rows(kind, board, inquiry.store, inquiry.deadlines, waste, reserves, 1)
    if deadline_of(rows, waste, reserves, 0) >= 2 * board.stock_size:
        return MAYBE  # The whole waste can wait until the stock is gone.
    for lower in range(reserves + 1):
        if not contains(reserves, lower):
            continue
        mark = deadline_of(rows, waste, lower, LEAVING)
        while mark > 2 * dealt:
            if mark & 1:
                return MAYBE
            moment, answer = mark // 2 - 1, NO
            if can_enter(kind, pool_of(board, waste, lower, moment), wide(waste.rank), kind.piles):
                answer = _ask(kind, inquiry, wide(waste.below), lower, moment)
            if answer == UNSETTLED:
                return UNSETTLED
            mark -= 1 + wide(answer == NO)
            rows[waste.notes.deadline_row, PLANES * lower + LEAVING] = mark
    return NO
