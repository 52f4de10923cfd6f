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

from kingsley.kernels.bounds.deadlines import Deadlines, misses_deadline
from kingsley.kernels.bounds.exit_lists import ExitLists
from kingsley.kernels.bounds.exit_search import count_visit, seek_exits, stop_seeking
from kingsley.kernels.bounds.frames import (
    FRAME,
    LISTING_EXITS,
    LOST,
    MAX_FRAMES,
    NEW,
    NOT_LOST,
    PENDING,
    SEEKING_EXIT,
    TRYING_MOVES,
    begin_frame,
)
from kingsley.kernels.bounds.pooled_moves import PooledState, known_cells, next_move, order_moves
from kingsley.kernels.core.allocation import new_record, new_records
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.stacks import StackStore
from kingsley.kernels.core.state import EMPTY
from kingsley.kernels.core.trail import NO_LINE
from kingsley.kernels.core.tree import NO_LIMIT, spend_node
from kingsley.kernels.core.visited import KEY_FIELD, NO_NODE, Visited, find_or_add
from kingsley.kernels.kinds.interface import Kind

_PROGRESS = np.dtype(
    [
        ("depth", "i8"),
        ("child_answer", "i8"),
        ("restart", "i8"),  # Each number but 0 shuffles the order of the moves in a way of its own.
    ]
)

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
    frames: Array
    visited: Visited
    exit_lists: ExitLists


def new_pooled_game(visited: Visited, exit_lists: ExitLists) -> PooledGame:
    same_table = visited._replace(nodes=visited.nodes.view(np.dtype((np.record, _POOLED_NODE))))
    return PooledGame(new_record(_PROGRESS), new_records(FRAME, MAX_FRAMES), same_table, exit_lists)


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

    A state is LOST only if it is past its deadline, or can reach no winning exit, or has only moves that lead to LOST
    states. frames.py has a picture of the stack.
    """
    meter = store.meter
    progress, frames, visited, exit_lists = pooled
    if progress.depth == 0:
        begin_frame(frames[0], root, NEW, NO_LIMIT)
        progress.depth = 1
        progress.child_answer = PENDING

    while meter.nodes_spent < pause_at and not meter.is_overrun:
        # 1. Drop the frames that work for a search for an exit which has used up its nodes. Their states stay pending.
        while meter.nodes_spent > frames[progress.depth - 1].cut_short_after:
            progress.depth -= 1
            progress.child_answer = PENDING
            stop_seeking(store, exit_lists, frames[progress.depth])
        frame = frames[progress.depth - 1]
        child = frames[progress.depth]
        answer = progress.child_answer

        # 2. Answer a new state at once if it is too late, won, or in the table.
        if frame.stage == NEW:
            is_too_late = misses_deadline(kind, board, store, deadlines, frame)
            answer = (
                LOST if is_too_late else _answer_at_once(kind, board, store.stacks, visited, frame, visits_for_exits)
            )

        # 3. Look for a winning exit. Without one the state is lost, and otherwise its moves are worth trying.
        needs_move = frame.stage == TRYING_MOVES and answer == LOST
        if frame.stage in (SEEKING_EXIT, LISTING_EXITS) and not meter.is_overrun:
            answer = seek_exits(kind, board, store, deadlines, exit_lists, frame, child, answer)
            if answer == NOT_LOST and frame.stage == SEEKING_EXIT:
                order_moves(board, store.stacks, frame, progress.restart)
                frame.stage = TRYING_MOVES
                needs_move = True

        # 4. Try the next move, unless the last one has won.
        if needs_move:
            has_move, after = next_move(kind, board, store, exit_lists.scratch, frame)
            answer = begin_frame(child, after, NEW, frame.cut_short_after) if has_move else LOST

        # 5. Go down to the child, or else store the answer and hand it up. An overrun answer is worth nothing.
        if meter.is_overrun:
            break
        if answer == PENDING:
            progress.depth += 1
            progress.child_answer = PENDING
            continue
        if frame.stage in (SEEKING_EXIT, TRYING_MOVES):
            node = visited.nodes[frame.node]
            node.answer = answer
            node.next_node = child.node
            node.winning_move = frame.moves.last_move
        progress.depth -= 1
        progress.child_answer = PENDING if frame.stage == LISTING_EXITS else answer
        if progress.depth == 0:
            return answer
    return PENDING


@kernel
def _answer_at_once(
    kind: Kind, board: Record, stacks: Array, visited: Visited, frame: Record, visits_for_exits: int
) -> int:
    """Return the answer for a new frame, if that takes no search. Otherwise the frame goes on to seek an exit."""
    waste = stacks[frame.waste]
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
    frame.stage = SEEKING_EXIT
    # Most wastes are met in only a few states, and to search those costs less than to list exits.
    frame.exit_waste = count_visit(stacks, frame.waste, visits_for_exits)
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
