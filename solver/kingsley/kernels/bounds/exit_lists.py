"""Each waste that the pooled search meets often gets a list of its exits. All lists share one array:

    ... | winning exits     | untried exits     | free room         | ...
        first               first_untried       end                 end_of_room

An exit is *winning* once the pooled game has been won from the state after it. One that is lost is removed. Moments are
listed only as states need them, from the latest back, and a list's marks say how far that has got.
"""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.bounds.alternatives import ALTERNATIVES, MAX_ALTERNATIVES, PARTIAL_SETS
from kingsley.kernels.bounds.deadlines import heights_limit
from kingsley.kernels.bounds.exits import Resources, can_reach, resources_of
from kingsley.kernels.core.allocation import new_array, new_record, new_records
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.state import EMPTY, State

NO_LIST = 0
NO_EXIT = 0
EXIT_BYTES = 16
NOT_BEGUN = 255
_FIRST_ROOM = 4
_MAX_SETS_OF_CELLS = 1 << 15  # Six cells can be filled, or left empty, in fewer ways.

_LIST = np.dtype([("first", "i4"), ("first_untried", "i4"), ("end", "i4"), ("end_of_room", "i4")])
_MARKS = np.dtype(  # A list has these for each set of reserve heights. Both are numbers of cards dealt, or NOT_BEGUN.
    [
        ("listed_from", "u1"),  # The moments with just these heights are listed from here to the end of the stock.
        ("complete_from", "u1"),  # So are those with all lower heights too.
    ]
)
_USED = np.dtype([("lists", "i8"), ("exits", "i8")])
_SCRATCH = np.dtype(
    [
        ("max_alternatives", "i8"),  # Tests lower this.
        ("required", ALTERNATIVES),
        ("partial_sets", PARTIAL_SETS),
        ("sets_of_cells", "i8", (_MAX_SETS_OF_CELLS,)),
    ]
)


class ExitLists(NamedTuple):
    used: Record
    scratch: Record
    lists: Array
    marks: Array  # Its axes are the list and the packed heights.
    exits: Array


def bytes_per_list(reserve_count: int) -> int:
    return _LIST.itemsize + _MARKS.itemsize * heights_limit(reserve_count)


def new_exit_lists(lists: int, exits: int, reserve_count: int) -> ExitLists:
    scratch = new_record(_SCRATCH)
    scratch.max_alternatives = MAX_ALTERNATIVES
    marks = new_records(_MARKS, (lists, heights_limit(reserve_count)))
    return ExitLists(new_record(_USED), scratch, new_records(_LIST, lists), marks, new_array((exits, 2), np.int64))


@kernel
def forget_exit_lists(exit_lists: ExitLists) -> None:
    exit_lists.used.lists = NO_LIST + 1
    exit_lists.used.exits = NO_EXIT + 1


@kernel
def exit_at(exits: Array, index: int) -> Resources:
    row = np.uint64(index)  # For an unsigned index, Numba leaves out its test for a negative one.
    return int64(exits[row, 0]), int64(exits[row, 1])


@kernel
def _put_exit(exits: Array, index: int, exit: Resources) -> None:
    exits[index, 0], exits[index, 1] = exit


@kernel
def first_in_reach(exits: Array, start: int, end: int, resources: Resources) -> int:
    """Return the index of the first exit in this range that the resources can reach, or NO_EXIT."""
    index = int64(start)
    while index < end and not can_reach(resources, exit_at(exits, index)):
        index += 1
    return index if index < end else NO_EXIT


@kernel
def reaches_winning_exit(exits: Array, exit_list: Record, resources: Resources) -> bool:
    return first_in_reach(exits, exit_list.first, exit_list.first_untried, resources) != NO_EXIT


@kernel
def reaches_listed_exit(exits: Array, exit_list: Record, resources: Resources) -> bool:
    return first_in_reach(exits, exit_list.first, exit_list.end, resources) != NO_EXIT


@kernel
def list_number(meter: Record, exit_lists: ExitLists, waste: Record) -> int:
    """Return the number of the waste's list, which is begun if need be. Without room, the meter is overrun."""
    used = exit_lists.used
    if waste.notes.exit_list == NO_LIST:
        if used.lists >= len(exit_lists.lists):
            meter.is_overrun = True
            return NO_LIST
        new = exit_lists.lists[used.lists]
        new.first = new.first_untried = new.end = new.end_of_room = 0
        marks = exit_lists.marks[used.lists]
        for reserves in range(len(marks)):
            marks[reserves].listed_from = marks[reserves].complete_from = NOT_BEGUN
        waste.notes.exit_list = used.lists
        used.lists += 1
    return int64(waste.notes.exit_list)


@kernel
def is_list_complete(exit_lists: ExitLists, waste: Record, reserves: int, dealt: int) -> bool:
    """Tell whether the waste's list has been given every moment that lies ahead of this one."""
    number = int64(waste.notes.exit_list)
    return number != NO_LIST and exit_lists.marks[number, reserves].complete_from <= dealt


@routine
def misses_every_exit(board: Record, stacks: Array, exit_lists: ExitLists, state: State) -> bool:
    """Tell whether the lists, as they stand, show that the waste or a lower part of it can never leave."""
    part = stacks[state.waste]
    while part.rank != EMPTY and not is_list_complete(exit_lists, part, state.reserves, state.dealt):
        part = stacks[part.below]
    if part.rank == EMPTY:
        return False
    resources = resources_of(board, state.reserves, state.dealt, state.tableau)
    return not reaches_listed_exit(exit_lists.exits, exit_lists.lists[part.notes.exit_list], resources)


@kernel
def mark_winning(exits: Array, exit_list: Record, index: int) -> None:
    """Swap an untried exit with the first untried one, and count it among the winning ones."""
    first_untried = int64(exit_list.first_untried)
    winner = exit_at(exits, index)
    _put_exit(exits, index, exit_at(exits, first_untried))
    _put_exit(exits, first_untried, winner)
    exit_list.first_untried += 1


@kernel
def remove_exit(exits: Array, exit_list: Record, index: int) -> None:
    """Remove an untried exit. The last of the list takes its place."""
    exit_list.end -= 1
    _put_exit(exits, index, exit_at(exits, int64(exit_list.end)))


@kernel
def append_exit(meter: Record, exit_lists: ExitLists, exit_list: Record, exit: Resources) -> None:
    """Append an untried exit. A full list first moves to the end of the array, with twice the room."""
    used, exits = exit_lists.used, exit_lists.exits
    if exit_list.end == exit_list.end_of_room:
        first = int64(exit_list.first)
        length = int64(exit_list.end) - first
        room = max(2 * length, _FIRST_ROOM)
        if used.exits + room > len(exits):
            meter.is_overrun = True
            return
        for offset in range(length):
            _put_exit(exits, used.exits + offset, exit_at(exits, first + offset))
        exit_list.first_untried = used.exits + int64(exit_list.first_untried) - first
        exit_list.first = used.exits
        exit_list.end = used.exits + length
        used.exits += room
        exit_list.end_of_room = used.exits
    _put_exit(exits, int64(exit_list.end), exit)
    exit_list.end += 1
