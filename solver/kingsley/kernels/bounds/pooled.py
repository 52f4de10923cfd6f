"""This module solves the pooled game, an easier game whose losses are real losses. docs/proofs.md has examples.

The pool is the cards on the foundations and in the cells. The pooled game ignores how they go back and forth there,
and keeps only the cards that are known to be in the cells. Where `tracks_cells` says that the cells change only by
plays and refills, it knows them all, and the cells are *tracked*. Otherwise it knows at most the locked ones.

Every real move either leaves the pooled state as it is, or is matched by a pooled move. So a real win gives a pooled
win, and a state that is lost here is lost on real piles.

Even this game is too large to search forwards, because a doomed waste shows only after every way of piling cards on it
has been tried. But in any win the top card of the waste leaves at some moment, its exit, and the state after that move
is won too. So the search first looks for such an exit in reach. "In reach" means only that the state still has the
stock, the reserves and the cell cards that the exit needs. That is necessary for a win, but not sufficient. So a state
without such an exit is lost, and a state with one must still try its moves.
"""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.bounds.deadlines import Deadlines, fill_rows, is_past_deadline
from kingsley.kernels.bounds.exit_lists import (
    NO_EXIT,
    NO_LIST,
    ExitLists,
    exit_at,
    first_in_reach,
    is_list_complete,
    list_number,
    mark_winning,
    reaches_winning_exit,
    remove_exit,
)
from kingsley.kernels.bounds.exit_moments import NO_MOMENT, add_moment, list_required_cells, next_moment
from kingsley.kernels.bounds.exits import can_wait_for_the_end, decode_exit, resources_of
from kingsley.kernels.bounds.pooled_moves import MOVES_TO_TRY, PooledState, known_cells, next_move, order_moves
from kingsley.kernels.core.allocation import new_record, new_records
from kingsley.kernels.core.counts import NO_CARDS
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.stacks import StackStore
from kingsley.kernels.core.state import EMPTY
from kingsley.kernels.core.trail import NO_LINE
from kingsley.kernels.core.tree import spend_node
from kingsley.kernels.core.visited import KEY_FIELD, NO_NODE, Visited, find_or_add
from kingsley.kernels.kinds.interface import Kind

LOST = 0
NOT_LOST = 1  # The pooled game can be won. The real one may or may not be.
PENDING = 2  # There is no answer yet.

# A frame goes through the first three of these stages. A frame at the last one seeks an exit only to extend a waste's
# list, until the list is complete or the stock alone reaches a winning exit. Its answer is thrown away.
_NEW, _SEEKING_EXIT, _TRYING_MOVES, _LISTING_EXITS = range(4)
_MAX_FRAMES = 1024  # Each frame is at least a move further on than the last, and no game has this many pooled moves.
_FRAME = np.dtype(
    [
        # These four fields are a PooledState.
        ("waste", "i8"),
        ("reserves", "i8"),
        ("dealt", "i8"),
        ("cells", "i8"),
        ("node", "i8"),
        ("stage", "i8"),
        ("exit_waste", "i8"),  # The frame seeks an exit for this stack, which is its waste or a lower part of that.
        ("next_exit", "i8"),  # The exit at this index is being tried. No untried one before it is in reach.
        ("listing_reserves", "i8"),  # The moments of all lower packed heights have been listed.
        ("moves", MOVES_TO_TRY),
    ]
)
_PROGRESS = np.dtype([("depth", "i8"), ("child_answer", "i8")])

# Pooled states share the transposition table with real ones. Their nodes have the same size, and fields of their own.
_POOLED_TAG = -1  # Their keys begin with this, and that of a real state never does.
_POOLED_NODE = np.dtype(
    [
        KEY_FIELD,
        ("next_node", "i4"),  # From a state that is NOT_LOST, a win goes on to this node.
        ("winning_move", "i2"),  # This move leads to `next_node`.
        ("answer", "i2"),
    ]
)


class PooledGame(NamedTuple):
    progress: Record
    frames: Array  # These take the place of recursion, so that the search can pause.
    visited: Visited
    exit_lists: ExitLists


def new_pooled_game(visited: Visited, exit_lists: ExitLists) -> PooledGame:
    same_table = visited._replace(nodes=visited.nodes.view(np.dtype((np.record, _POOLED_NODE))))
    return PooledGame(new_record(_PROGRESS), new_records(_FRAME, _MAX_FRAMES), same_table, exit_lists)


@routine
def solve_pooled(
    kind: Kind,
    board: Record,
    store: StackStore,
    deadlines: Deadlines,
    pooled: PooledGame,
    root: PooledState,
    visits_for_exits: int,
    pause_at: int,
) -> int:
    """Return LOST or NOT_LOST for the root, by a depth-first search.

    The search pauses and returns PENDING when the meter has counted `pause_at` nodes. The caller must then pass the
    same root again, or call `restart_bounds`. After an overrun it returns PENDING too, and only a restart will do.
    A waste gets a list of exits once it has been visited `visits_for_exits` times.

    The stack has a frame for each state that waits for the answer of the next:

        frame   waste   dealt   stage           The next frame is the state...
          0     7 4      10     trying moves    after a turn of the stock.
          1     7 4 9    11     seeking exit    after the 9 has left, with 30 cards dealt.
          2     7 4      30     new

    Each frame is further on in the game than the one before it, so no answer depends on itself. A state is LOST only
    if it is past its deadline, or can reach no winning exit, or has only moves that lead to LOST states.
    """
    meter = store.meter
    progress, frames, visited, exit_lists = pooled
    if progress.depth == 0:
        _begin_frame(frames[0], root, _NEW)
        progress.depth = 1
        progress.child_answer = PENDING

    while meter.nodes_spent < pause_at and not meter.is_overrun:
        frame = frames[progress.depth - 1]
        child = frames[progress.depth]
        answer = progress.child_answer

        # 1. Have the waste's deadlines at hand. Later frames may have forgotten them, to make room.
        if frame.stage != _TRYING_MOVES:
            fill_rows(kind, board, store, deadlines, store.stacks[frame.waste], frame.reserves, 1)

        # 2. Answer a new state at once if it is too late, won, or in the table.
        if frame.stage == _NEW and not meter.is_overrun:
            answer = _answer_at_once(kind, board, store.stacks, deadlines.rows, visited, frame, visits_for_exits)

        # 3. Look for a winning exit. Without one the state is lost, and with one its moves are worth trying.
        needs_move = frame.stage == _TRYING_MOVES and answer == LOST
        if frame.stage in (_SEEKING_EXIT, _LISTING_EXITS) and not meter.is_overrun:
            answer = _seek_exit(kind, board, store, deadlines.rows, exit_lists, frame, child, answer)
            if answer == NOT_LOST and frame.stage == _SEEKING_EXIT:
                order_moves(board, store.stacks, frame)
                frame.stage = _TRYING_MOVES
                needs_move = True

        # 4. Try the next move, unless the last one has won.
        if needs_move:
            has_move, after = next_move(kind, board, store, exit_lists.scratch, frame)
            answer = _begin_frame(child, after, _NEW) if has_move else LOST

        # 5. Go down to the child, or else store the answer and hand it up. An overrun answer is worth nothing.
        if meter.is_overrun:
            break
        if answer == PENDING:
            progress.depth += 1
            progress.child_answer = PENDING
            continue
        if frame.stage in (_SEEKING_EXIT, _TRYING_MOVES):
            node = visited.nodes[frame.node]
            node.answer = answer
            node.next_node = child.node
            node.winning_move = frame.moves.last_move
        progress.depth -= 1
        progress.child_answer = PENDING if frame.stage == _LISTING_EXITS else answer
        if progress.depth == 0:
            return answer
    return PENDING


@kernel
def _begin_frame(frame: Record, state: PooledState, stage: int) -> int:
    """Set up a frame for the state. Returns PENDING, which is the answer of the frame that waits for it."""
    frame.waste, frame.reserves, frame.dealt, frame.cells = state
    frame.node = NO_NODE
    frame.stage = stage
    frame.exit_waste = frame.waste
    frame.next_exit = 0
    frame.listing_reserves = 0
    return PENDING


@kernel
def _answer_at_once(
    kind: Kind, board: Record, stacks: Array, rows: Array, visited: Visited, frame: Record, visits_for_exits: int
) -> int:
    """Return the answer for a new frame, if that takes no search. Otherwise the frame goes on to seek an exit."""
    waste = stacks[frame.waste]
    if is_past_deadline(rows, waste, frame.reserves, frame.dealt):
        return LOST
    if frame.dealt == board.stock_size and frame.reserves == 0 and frame.waste == EMPTY:
        return NOT_LOST

    frame.cells = known_cells(kind, board, waste, frame)
    key = _POOLED_TAG, frame.cells, 0, frame.reserves, frame.waste | (frame.dealt << 32)
    index, is_new = find_or_add(visited, key)
    frame.node = index
    if index == NO_NODE:
        return PENDING
    node = visited.nodes[index]
    if not is_new and node.answer != PENDING:  # A search that was cut short leaves its last states pending.
        return int64(node.answer)
    spend_node(visited.meter)
    node.answer = PENDING
    frame.stage = _SEEKING_EXIT

    # Most wastes are met in only a few states, and to search those costs less than to list exits. Until a waste has
    # been visited often enough, seek an exit for its highest part that has been. That is weaker, but sound, because the
    # cards of that part have to leave too.
    while frame.exit_waste != EMPTY and waste.notes.exit_list == NO_LIST and waste.notes.visits + 1 < visits_for_exits:
        waste.notes.visits += 1
        frame.exit_waste = waste.below
        waste = stacks[frame.exit_waste]
    return PENDING


@routine
def _seek_exit(
    kind: Kind,
    board: Record,
    store: StackStore,
    rows: Array,
    exit_lists: ExitLists,
    frame: Record,
    child: Record,
    child_answer: int,
) -> int:
    """Return LOST if the frame's `exit_waste` needs an exit, and no winning one is in reach.

    NOT_LOST means here only that this test does not refute the frame.
    If another state has to be solved first, this sets up the child frame for it and returns PENDING. It is then called
    again with the child's answer, which is PENDING unless the child was the state after an exit.

        | winning exits |    untried, out of reach    |    untried, not looked at yet    |  moments not listed yet
        first           first_untried                 next_exit                          end

    Deeper frames may build the same waste again, and work on the same list. That cannot mislead this frame:

    - To build the waste again they deal another card. So they are past the child's moment, and never try its exit.
    - They never add exits, and so never move the list. Moments are listed from the end of the game backwards, so every
      moment after the child's has been listed already.
    - They try only exits that this frame can reach too, and those lie after `next_exit`. If they remove one, the last
      exit takes its place, and nothing up to `next_exit` moves.
    - If they find a winning exit, the list is reordered. But step 2 then ends this search before `next_exit` is used.
    """
    meter, exits = store.meter, exit_lists.exits
    waste = store.stacks[frame.exit_waste]
    below = store.stacks[waste.below]

    # 1. A waste that can wait for the end of the game needs no exit.
    if can_wait_for_the_end(board, rows, waste, frame.reserves):
        return NOT_LOST
    number = list_number(meter, exit_lists, waste)
    if number == NO_LIST:
        return PENDING
    exit_list = exit_lists.lists[number]
    resources = resources_of(board, frame.reserves, frame.dealt, frame.cells)

    # 2. Any winning exit in reach will do.
    if reaches_winning_exit(exits, exit_list, resources):
        return NOT_LOST

    # 3. Take in the answer for the exit that was being tried.
    if child_answer == NOT_LOST:
        mark_winning(exits, exit_list, frame.next_exit)
        return NOT_LOST
    if child_answer == LOST:
        remove_exit(exits, exit_list, frame.next_exit)

    start = max(frame.next_exit, int64(exit_list.first_untried))
    while not meter.is_overrun:
        # 4. Try the next exit in reach, by solving the state after it.
        frame.next_exit = first_in_reach(exits, start, exit_list.end, resources)
        if frame.next_exit != NO_EXIT:
            reserves, dealt, cells = decode_exit(board, kind.piles, exit_at(exits, frame.next_exit))
            return _begin_frame(child, PooledState(int64(waste.below), reserves, dealt, cells), _NEW)

        # 5. No listed exit is in reach. If no moment is left to list either, the card can never leave in a win.
        if is_list_complete(exit_lists, waste, frame.reserves, frame.dealt):
            return LOST
        dealt = next_moment(kind, board, rows, exit_lists.marks[number], waste, below, frame)
        if dealt == NO_MOMENT:
            return LOST

        # 6. List the exits of that moment. They depend on the list of the waste below, which may have to come first.
        reserves = frame.listing_reserves
        if not list_required_cells(board, kind.piles, rows, exit_lists, below, reserves, dealt):
            frame.next_exit = exit_list.end  # No exit listed so far is in reach, so none is looked at again.
            return _begin_frame(child, PooledState(int64(waste.below), reserves, dealt, NO_CARDS), _LISTING_EXITS)
        length_before = int64(exit_list.end) - int64(exit_list.first)
        add_moment(kind, board, meter, exit_lists, waste, reserves, dealt)
        start = int64(exit_list.first) + length_before  # The list may have moved, to get more room.
    return PENDING


@kernel
def write_pooled_win(pooled: PooledGame, line: Array) -> int:
    """Write the moves that win from the last root, which was NOT_LOST. Returns their number, or NO_LINE."""
    index = pooled.frames[0].node
    length = 0
    while index != NO_NODE:  # The won state has no node.
        if length == len(line):
            return NO_LINE
        node = pooled.visited.nodes[index]
        line[length] = node.winning_move
        length += 1
        index = int64(node.next_node)
    return length
