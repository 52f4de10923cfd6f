"""Solves the pooled game, in which cards move freely between the foundations and the cells, unless they are locked.

A state is the waste, the reserve heights, the cards dealt, and the cards that are known to be in the cells: all of
them while the stock refills those, and otherwise the locked ones. What cannot be won here cannot be won on real piles.

Searched forwards, even this game is too large, because a doomed waste is found out only after every way of piling
cards on it has been tried. So a state first asks whether its waste can reach an exit that can be won. That is the same
question about a shorter waste, and is settled first. docs/proofs.md has the argument.
"""

from typing import NamedTuple

import numpy as np

from kingsley.engine.bounds import exits as exit_lists
from kingsley.engine.bounds.deadlines import Deadlines, deadline_of, fill_rows
from kingsley.engine.bounds.exits import NO_EXIT, NO_LIST, Exits, at_hand, exit_at, first_in_reach
from kingsley.engine.bounds.needs import NEED_LIST, NOTHING
from kingsley.engine.bounds.pooled_moves import known_cards, next_move, order_moves
from kingsley.engine.core.counts import Counts
from kingsley.engine.core.jit import Array, Record, kernel, routine, wide
from kingsley.engine.core.memory import new_array, new_record, new_records
from kingsley.engine.core.moves import NO_MOVE
from kingsley.engine.core.stacks import StackStore
from kingsley.engine.core.state import EMPTY, State
from kingsley.engine.core.tree import spend_node
from kingsley.engine.core.visited import NO_NODE, Visited, visit
from kingsley.engine.kinds.interface import Kind

NO, MAYBE, UNSETTLED = 0, 1, 2
_MAX_QUESTIONS = 1024  # Every second one is at least a move further on, and no game has half so many moves.

# What a question is busy with. One that starts at _EXITS_ALONE asks nothing more.
_NEW, _EXITS, _EXITS_ALONE, _MOVES = range(4)
_QUESTION = np.dtype(
    [
        ("waste", "i8"),
        ("reserves", "i8"),
        ("dealt", "i8"),
        ("cells", "i8"),
        ("stage", "i8"),
        ("node", "i8"),
        # For the exits:
        ("part", "i8"),  # The waste whose exits are sought: this one, or a lower part of it.
        ("lower", "i8"),  # The heights that are being listed.
        ("place", "i8"),  # Untried exits before this index were out of reach when last seen.
        ("asked", "i8", (2,)),  # The exit there, while its answer is awaited.
        # For pooled_moves.py:
        ("sources", "i8"),
        ("move", "i8"),
        ("outcomes", NEED_LIST),
    ]
)
_PROGRESS = np.dtype([("depth", "i8"), ("reply", "i8")])


class PooledGame(NamedTuple):
    progress: Record
    questions: Array  # Those that wait for an answer, in place of recursion.
    answers: Array  # For each node. Where it is MAYBE, the node's `step` is the next one, and its `move` leads there.
    exits: Exits


def new_pooled_game(nodes: int, exits: Exits) -> PooledGame:
    return PooledGame(new_record(_PROGRESS), new_records(_QUESTION, _MAX_QUESTIONS), new_array(nodes, np.uint8), exits)


@kernel
def first_node(pooled: PooledGame) -> int:
    """That of the state last answered, or NO_NODE if it is won."""
    return pooled.questions[0].node


@kernel
def _pose(question: Record, state: tuple[int, int, int, Counts], stage: int) -> int:
    question.waste, question.reserves, question.dealt, question.cells = state
    question.part, question.stage, question.node = question.waste, stage, NO_NODE
    question.lower = question.place = 0
    return UNSETTLED


@routine
def solve_pooled(
    kind: Kind,
    board: Record,
    store: StackStore,
    deadlines: Deadlines,
    pooled: PooledGame,
    visited: Visited,
    state: State,
    visits: int,
    node_limit: int,
) -> int:
    """A waste gets exits once it has carried so many `visits`. After UNSETTLED, ask about the same state again."""
    meter, (progress, questions, answers, exits) = store.meter, pooled
    if progress.depth == 0:
        _pose(questions[0], (state.waste, state.reserves, state.dealt, state.tableau), _NEW)
        progress.depth, progress.reply = 1, UNSETTLED
    while meter.nodes_spent < node_limit and not meter.is_overrun:
        question, following = questions[progress.depth - 1], questions[progress.depth]
        answer = reply = progress.reply
        if question.stage != _MOVES:
            fill_rows(kind, board, store, deadlines, store.stacks[question.waste], question.reserves, 1)
        if question.stage == _NEW and not meter.is_overrun:
            answer = _look_up(kind, board, store.stacks, deadlines.rows, answers, visited, question, visits)
        if question.stage in (_EXITS, _EXITS_ALONE) and not meter.is_overrun:
            answer = _seek_exit(kind, board, store, deadlines.rows, exits, question, following, reply)
            if answer == MAYBE and question.stage == _EXITS:
                order_moves(kind, board, store.stacks, question)
                question.stage, reply = _MOVES, NO
        if question.stage == _MOVES and reply == NO:
            has_move, after = next_move(kind, board, store, exits, question)
            answer = _pose(following, after, _NEW) if has_move else NO
        if meter.is_overrun:
            break
        if answer != UNSETTLED and question.stage in (_EXITS, _MOVES):
            node, answers[question.node] = visited.nodes[question.node], answer
            node.step, node.move = following.node, question.move
        progress.depth += 1 if answer == UNSETTLED else -1
        progress.reply = UNSETTLED if question.stage == _EXITS_ALONE else answer
        if progress.depth == 0:
            return answer
    return UNSETTLED


@kernel
def _look_up(
    kind: Kind,
    board: Record,
    stacks: Array,
    rows: Array,
    answers: Array,
    visited: Visited,
    question: Record,
    visits: int,
) -> int:
    """The answer, if it takes no search. Otherwise the question moves on to its exits."""
    waste, reserves, dealt = stacks[question.waste], question.reserves, question.dealt
    if 2 * dealt >= deadline_of(rows, waste, reserves, 0):
        return NO
    if dealt == board.stock_size and reserves == 0 and question.waste == EMPTY:
        return MAYBE
    question.cells = known_cards(kind, board, waste, reserves, dealt, question.cells)
    # These states share the table with real ones, whose first word is never negative.
    index, is_new = visit(visited, (-1, question.cells, 0, reserves, question.waste | dealt << 32), NO_NODE, NO_MOVE)
    question.node = index
    if index == NO_NODE:
        return UNSETTLED
    if not is_new and answers[index] != UNSETTLED:  # A restart leaves its last questions unsettled.
        return wide(answers[index])
    spend_node(visited.meter)
    answers[index], question.stage = UNSETTLED, _EXITS
    # Most wastes carry only a few states, which cost less than their exits would.
    while question.part != EMPTY and waste.notes.exit_list == NO_LIST and waste.notes.visits + 1 < visits:
        waste.notes.visits += 1
        question.part = waste.below
        waste = stacks[question.part]
    return UNSETTLED


@routine
def _seek_exit(
    kind: Kind,
    board: Record,
    store: StackStore,
    rows: Array,
    exits: Exits,
    question: Record,
    following: Record,
    reply: int,
) -> int:
    """Whether the state can reach an exit that can be won, or UNSETTLED once another question has to come first."""
    meter, stored, waste = store.meter, exits.stored, store.stacks[question.part]
    reserves, dealt, below = question.reserves, question.dealt, store.stacks[waste.below]
    if exit_lists.can_wait_for_the_end(board, rows, waste, reserves):
        return MAYBE
    number = exit_lists.list_of(meter, exits, waste)
    if number == NO_LIST:
        return UNSETTLED
    own, hand = exits.lists[number], at_hand(board, reserves, dealt, question.cells)
    # Later questions may have changed the list meanwhile. An exit that has moved is met again, and answered at once.
    is_in_place = reply != UNSETTLED and own.first_untried <= question.place < own.end
    if is_in_place and exit_at(stored, question.place) == (question.asked[0], question.asked[1]):
        exit_lists.settle(stored, own, question.place, reply == MAYBE)
    if reply == MAYBE or first_in_reach(stored, wide(own.first), wide(own.first_untried), hand) != NO_EXIT:
        return MAYBE
    start, is_whole = max(question.place, wide(own.first_untried)), question.place <= own.first_untried
    while not meter.is_overrun:
        question.place = first_in_reach(stored, start, wide(own.end), hand)
        if question.place != NO_EXIT:
            exit = exit_at(stored, question.place)
            question.asked[0], question.asked[1] = exit
            lower, moment, cells = exit_lists.moment_of(board, kind.piles, exit)
            return _pose(following, (wide(waste.below), lower, moment, cells), _NEW)
        moment, seen = -1, wide(own.end) - wide(own.first)
        if not exit_lists.is_listed(exits, waste, reserves, dealt):
            moment = exit_lists.next_moment(kind, board, rows, exits.marks[number], waste, below, question)
        if moment < 0 and is_whole:
            return NO
        if moment < 0:  # Only a look at the whole list, with nothing in between, shows that no exit is left.
            start, is_whole = wide(own.first_untried), True
        elif exit_lists.list_needs_below(board, kind.piles, rows, exits, below, question.lower, moment):
            exit_lists.add_moment(kind, board, meter, exits, waste, question.lower, moment)
            start = wide(own.first) + seen
        else:
            question.place = own.end
            return _pose(following, (wide(waste.below), question.lower, moment, NOTHING), _EXITS_ALONE)
    return UNSETTLED
