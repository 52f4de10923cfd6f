"""These kernels look for a winning exit that a state of the pooled game can reach. Without one, the state is lost.

Every card of the waste has to leave, so the question may be asked of the whole waste or of any lower part. The answer
can rule out millions of states. But it can also be far harder to find than the state's own, so each stack may spend
only as many nodes on its exits as have been spent on states that contain it.
"""

from kingsley.kernels.bounds.deadlines import Deadlines, fill_rows
from kingsley.kernels.bounds.exit_lists import (
    NO_EXIT,
    NO_LIST,
    ExitLists,
    exit_at,
    first_untried_in_reach,
    is_list_complete,
    list_number,
    reaches_winning_exit,
    settle_exit,
)
from kingsley.kernels.bounds.exit_moments import NO_MOMENT, add_moment, list_required_cells, next_moment
from kingsley.kernels.bounds.exits import decode_exit, resources_of
from kingsley.kernels.bounds.frames import (
    CUT_SHORT,
    LISTING_EXITS,
    LOST,
    NEW,
    NOT_LOST,
    NOT_SEEKING,
    PENDING,
    begin_frame,
)
from kingsley.kernels.bounds.pooled_moves import PooledState
from kingsley.kernels.core.counts import NO_CARDS
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.stacks import StackStore
from kingsley.kernels.core.state import EMPTY
from kingsley.kernels.kinds.interface import Kind

_MOST_VISITS = (1 << 31) - 1


@kernel
def count_visit(stacks: Array, waste: int, visits_for_exits: int) -> int:
    """Count a visit to each part of the waste. Returns the highest part that has had enough for exits, or EMPTY."""
    highest = EMPTY
    while waste != EMPTY:
        notes = stacks[waste].notes
        notes.visits = min(int64(notes.visits) + 1, _MOST_VISITS)
        if highest == EMPTY and notes.visits >= visits_for_exits:
            highest = waste
        waste = int64(stacks[waste].below)
    return highest


@kernel
def seek_exits(
    kind: Kind,
    board: Record,
    store: StackStore,
    deadlines: Deadlines,
    exit_lists: ExitLists,
    frame: Record,
    child: Record,
    child_answer: int,
) -> int:
    """Ask about the frame's `exit_waste`, and then about each lower part, until one gives an answer in its allowance.

    Returns LOST or PENDING as `_seek_exit` does. NOT_LOST means here only that this test does not refute the frame.
    """
    meter = store.meter
    while frame.exit_waste != EMPTY:
        waste = store.stacks[frame.exit_waste]
        number = list_number(meter, exit_lists, waste)
        if number == NO_LIST:
            return PENDING
        exit_list = exit_lists.lists[number]

        # A frame that only extends a list spends the allowance of the frame that needs the list.
        has_own_allowance = frame.stage != LISTING_EXITS
        if has_own_allowance and frame.seeking_since == NOT_SEEKING:
            frame.seeking_since = meter.nodes_spent
            frame.seeking_until = min(
                meter.nodes_spent + _allowance(exit_lists, waste, exit_list), frame.cut_short_after
            )

        answer = _seek_exit(kind, board, store, deadlines, exit_lists, frame, child, child_answer)
        if answer == PENDING or not has_own_allowance:
            return answer
        stop_seeking(store, exit_lists, frame)
        if answer != CUT_SHORT:
            return answer

        frame.exit_waste = int64(waste.below)
        frame.listing_reserves = 0
        child_answer = PENDING
    return NOT_LOST


@kernel
def stop_seeking(store: StackStore, exit_lists: ExitLists, frame: Record) -> None:
    """If the frame is seeking an exit for a stack, charge that stack with the nodes."""
    if frame.seeking_since != NOT_SEEKING:
        exit_list = exit_lists.lists[store.stacks[frame.exit_waste].notes.exit_list]
        exit_list.nodes_spent += store.meter.nodes_spent - frame.seeking_since
        frame.seeking_since = NOT_SEEKING


@kernel
def _allowance(exit_lists: ExitLists, waste: Record, exit_list: Record) -> int:
    """A try is worth beginning only if it can go on for as long as all the earlier ones together."""
    nodes_left = exit_lists.scratch.first_allowance + int64(waste.notes.visits) - exit_list.nodes_spent
    return nodes_left if nodes_left >= exit_list.nodes_spent else 0


@routine
def _seek_exit(
    kind: Kind,
    board: Record,
    store: StackStore,
    deadlines: Deadlines,
    exit_lists: ExitLists,
    frame: Record,
    child: Record,
    child_answer: int,
) -> int:
    """Tell whether the frame can reach a winning exit of its `exit_waste`: NOT_LOST, LOST, or else CUT_SHORT.

    If another state has to be solved first, this sets up the child frame for it and returns PENDING. It is then called
    again with the child's answer, which is LOST or NOT_LOST only if the child was the state after an exit.

    Deeper frames may build the same waste again, and change its list. So the frame remembers no place in the list.
    """
    meter, exits = store.meter, exit_lists.exits
    waste = store.stacks[frame.exit_waste]
    below = store.stacks[waste.below]
    number = int64(waste.notes.exit_list)
    exit_list = exit_lists.lists[number]
    resources = resources_of(board, frame.reserves, frame.dealt, frame.cells)

    # 1. Take in the answer for the exit that was being tried.
    if child_answer in (LOST, NOT_LOST):
        tried = resources_of(board, child.reserves, child.dealt, child.cells)
        settle_exit(meter, exit_lists, exit_list, tried, child_answer == NOT_LOST)

    # 2. Any winning exit in reach will do.
    if reaches_winning_exit(exits, exit_list, resources):
        return NOT_LOST

    while not meter.is_overrun:
        # 3. If no listed exit is in reach, and no moment is left to list, the card can never leave in a win.
        untried = first_untried_in_reach(exits, exit_list, resources)
        if untried == NO_EXIT and is_list_complete(exit_lists, waste, frame.reserves, frame.dealt):
            return LOST
        if meter.nodes_spent >= frame.seeking_until:
            return CUT_SHORT

        # 4. Try an exit in reach, by solving the state after it.
        if untried != NO_EXIT:
            reserves, dealt, cells = decode_exit(board, kind.piles, exit_at(exits, untried))
            after = PooledState(int64(waste.below), reserves, dealt, cells)
            return begin_frame(child, after, NEW, frame.seeking_until)

        # 5. List the exits of one more moment. The list of the waste below may have to be extended first.
        fill_rows(kind, board, store, deadlines, waste, frame.reserves, 1)
        if meter.is_overrun:
            break
        dealt = next_moment(kind, board, deadlines.rows, exit_lists.marks[number], waste, below, frame)
        if dealt == NO_MOMENT:
            return LOST
        reserves = frame.listing_reserves
        if not list_required_cells(board, kind.piles, exit_lists, below, reserves, dealt):
            after = PooledState(int64(waste.below), reserves, dealt, NO_CARDS)
            return begin_frame(child, after, LISTING_EXITS, frame.seeking_until)
        add_moment(kind, board, meter, exit_lists, waste, reserves, dealt)
    return PENDING
