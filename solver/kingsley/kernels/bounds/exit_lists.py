"""Each waste that the pooled search meets often gets a list of its exits. All lists share one array:

    ... | winning exits     | untried exits     | free room         | ...
        first               first_untried       end                 end_of_room

An exit is *winning* once the pooled game has been won from the state after it. One that is lost is removed. Moments are
listed only as states need them, from the latest back, and a list's marks say how far that has got.

Nearly every exit can reach another, which has more cards dealt or lower reserves. Whoever reaches the first reaches the
second too, so the first matters only once the second is lost. Until then it *waits* outside the list, in a chain that
hangs from the second. That keeps the lists short, and so quick to scan.
"""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.bounds.alternatives import ALTERNATIVES, MAX_ALTERNATIVES, PARTIAL_SETS
from kingsley.kernels.bounds.deadlines import heights_limit
from kingsley.kernels.bounds.exits import Resources, can_reach, resources_of
from kingsley.kernels.core.allocation import new_record, new_records
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.state import EMPTY, State

NO_LIST = 0
NO_EXIT = 0
NOT_BEGUN = 255
FIRST_ALLOWANCE = 100  # A stack may spend this many nodes on its exits, and one more for each visit.
_FIRST_ROOM = 4
_MAX_SETS_OF_CELLS = 1 << 15  # Six cells can be filled, or left empty, in fewer ways.

EXIT = np.dtype(
    [
        ("even", "i8"),  # These two are its resources.
        ("odd", "i8"),
        ("next_waiting", "i4"),  # From a listed exit, this begins its chain. From a waiting one, it goes on with it.
    ]
)
_LIST = np.dtype(
    [
        ("first", "i4"),
        ("first_untried", "i4"),
        ("end", "i4"),
        ("end_of_room", "i4"),
        ("nodes_spent", "i8"),  # This many have gone on listing and trying its exits.
    ]
)
_MARKS = np.dtype(  # A list has these for each set of reserve heights. Both are numbers of cards dealt, or NOT_BEGUN.
    [
        ("listed_from", "u1"),  # The moments with just these heights are listed from here to the end of the stock.
        ("complete_from", "u1"),  # So are those with all lower heights too.
    ]
)
_USED = np.dtype([("lists", "i8"), ("exits", "i8")])
_SCRATCH = np.dtype(
    [
        ("max_alternatives", "i8"),  # Tests lower these two.
        ("first_allowance", "i8"),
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
    scratch.first_allowance = FIRST_ALLOWANCE
    marks = new_records(_MARKS, (lists, heights_limit(reserve_count)))
    return ExitLists(new_record(_USED), scratch, new_records(_LIST, lists), marks, new_records(EXIT, exits))


@kernel
def forget_exit_lists(exit_lists: ExitLists) -> None:
    exit_lists.used.lists = NO_LIST + 1
    exit_lists.used.exits = NO_EXIT + 1


@kernel
def exit_at(exits: Array, index: int) -> Resources:
    exit = exits[np.uint64(index)]  # For an unsigned index, Numba leaves out its test for a negative one.
    return int64(exit.even), int64(exit.odd)


@kernel
def _put_exit(exits: Array, index: int, exit: Resources, next_waiting: int) -> None:
    exits[index].even, exits[index].odd = exit
    exits[index].next_waiting = next_waiting


@kernel
def _first_in_reach(exits: Array, start: int, end: int, resources: Resources) -> int:
    """Return the index of the first exit in this range that the resources can reach, or NO_EXIT."""
    index = int64(start)
    while index < end and not can_reach(resources, exit_at(exits, index)):
        index += 1
    return index if index < end else NO_EXIT


@kernel
def first_untried_in_reach(exits: Array, exit_list: Record, resources: Resources) -> int:
    return _first_in_reach(exits, exit_list.first_untried, exit_list.end, resources)


@kernel
def reaches_winning_exit(exits: Array, exit_list: Record, resources: Resources) -> bool:
    return _first_in_reach(exits, exit_list.first, exit_list.first_untried, resources) != NO_EXIT


@kernel
def reaches_listed_exit(exits: Array, exit_list: Record, resources: Resources) -> bool:
    return _first_in_reach(exits, exit_list.first, exit_list.end, resources) != NO_EXIT


@kernel
def list_number(meter: Record, exit_lists: ExitLists, waste: Record) -> int:
    """Return the number of the waste's list, which is begun if need be. Without room, the meter is overrun."""
    used = exit_lists.used
    if waste.notes.exit_list == NO_LIST:
        if used.lists >= len(exit_lists.lists):
            meter.is_overrun = True
            return NO_LIST
        new = exit_lists.lists[used.lists]
        new.first = new.first_untried = new.end = new.end_of_room = new.nodes_spent = 0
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
def add_exit(meter: Record, exit_lists: ExitLists, exit_list: Record, exit: Resources) -> None:
    """Add a new exit, which is untried."""
    _place_exit(meter, exit_lists, exit_list, exit, NO_EXIT)


@routine
def _place_exit(meter: Record, exit_lists: ExitLists, exit_list: Record, exit: Resources, own_row: int) -> None:
    """List an exit, or let it wait for a listed one. An exit that has waited before brings its own row."""
    exits = exit_lists.exits
    reached = _first_in_reach(exits, exit_list.first, exit_list.end, exit)
    if reached == NO_EXIT:
        _append_exit(meter, exit_lists, exit_list, exit)
    elif reached >= exit_list.first_untried:  # A winning exit is never lost, so nothing needs to wait for it.
        row = own_row if own_row != NO_EXIT else _take_rows(meter, exit_lists, 1)
        if row != NO_EXIT:
            _put_exit(exits, row, exit, int64(exits[reached].next_waiting))
            exits[reached].next_waiting = row


@kernel
def _take_rows(meter: Record, exit_lists: ExitLists, count: int) -> int:
    """Return the first of this many unused rows. Without room, the meter is overrun, and this returns NO_EXIT."""
    used = exit_lists.used
    if used.exits + count > len(exit_lists.exits):
        meter.is_overrun = True
        return NO_EXIT
    used.exits += count
    return used.exits - count


@kernel
def _append_exit(meter: Record, exit_lists: ExitLists, exit_list: Record, exit: Resources) -> None:
    """Append an untried exit. A full list first moves to the end of the array, with twice the room."""
    exits = exit_lists.exits
    if exit_list.end == exit_list.end_of_room:
        first = int64(exit_list.first)
        length = int64(exit_list.end) - first
        room = max(2 * length, _FIRST_ROOM)
        new_first = _take_rows(meter, exit_lists, room)
        if new_first == NO_EXIT:
            return
        for offset in range(length):
            exits[new_first + offset] = exits[first + offset]
        exit_list.first_untried = new_first + int64(exit_list.first_untried) - first
        exit_list.first = new_first
        exit_list.end = new_first + length
        exit_list.end_of_room = new_first + room
    _put_exit(exits, int64(exit_list.end), exit, NO_EXIT)
    exit_list.end += 1


@routine
def settle_exit(meter: Record, exit_lists: ExitLists, exit_list: Record, exit: Resources, is_winning: bool) -> None:
    """Count an untried exit among the winning ones, or else remove it and place those that waited for it.

    The exit is still listed. Only frames that are further on in the game have run since it was chosen.
    """
    exits = exit_lists.exits
    index = int64(exit_list.first_untried)
    while exit_at(exits, index) != exit:
        index += 1

    if is_winning:
        exits[index] = exits[exit_list.first_untried]
        _put_exit(exits, int64(exit_list.first_untried), exit, NO_EXIT)
        exit_list.first_untried += 1
        return

    waiting = _reverse_chain(exits, int64(exits[index].next_waiting))
    exit_list.end -= 1
    exits[index] = exits[exit_list.end]
    while waiting != NO_EXIT:
        next_waiting = int64(exits[waiting].next_waiting)
        _place_exit(meter, exit_lists, exit_list, exit_at(exits, waiting), waiting)
        waiting = next_waiting


@kernel
def _reverse_chain(exits: Array, first: int) -> int:
    """Put the oldest exit of a chain first, and return it. It is latest in the game, so others may wait for it."""
    previous = NO_EXIT
    while first != NO_EXIT:
        following = int64(exits[first].next_waiting)
        exits[first].next_waiting = previous
        previous = first
        first = following
    return previous
