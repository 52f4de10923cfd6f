"""Exits: the moments at which the top of a waste can leave, into a state of the pooled game that can be won.

A waste has a list of them, proved ones first. The others are untried: only what a state can reach is worth a search.
Moments are listed as they are needed, from the latest back. docs/proofs.md has the argument.

An exit is what has to be at hand to reach it, a byte for each count and each height, so that one test covers all:

    the cards of its stock and, where those are known, of its cells     the heights of its reserves
"""

from typing import NamedTuple

import numpy as np

from kingsley.engine.bounds.deadlines import deadline_of, heights_span, pool_of
from kingsley.engine.bounds.needs import (
    MAX_NEEDS,
    NEED_LIST,
    NOTHING,
    ROOM_FOR_WAITING,
    add_need,
    list_full_cells,
    offer_only,
)
from kingsley.engine.core.counts import (
    ALL_RANKS,
    CARRIES,
    EVEN_NIBBLES,
    ONE_OF_EACH,
    PILES_PER_SEQUENCE,
    Counts,
    contains,
    drops,
    one,
    surplus,
    total,
)
from kingsley.engine.core.jit import Array, Record, kernel, routine, wide
from kingsley.engine.core.memory import new_array, new_record, new_records
from kingsley.engine.core.state import EMPTY, State, height_of
from kingsley.engine.core.tree import spend_node
from kingsley.engine.kinds.interface import Kind, cards_too_many

Exit = tuple[int, int]
NO_LIST = NO_EXIT = 0
EXIT_BYTES = 16
_FIRST_ROOM, _MAX_SETS_OF_CELLS = 4, 1 << 15  # Six cells can be filled, or left empty, in fewer ways.

# Two planes, by heights. From the first's mark on, their own moments are listed; from the second's, lower ones' too.
_OWN, _WITH_LOWER, _NOT_BEGUN = 0, 1, 255
_LIST = np.dtype([("first", "i4"), ("first_untried", "i4"), ("end", "i4"), ("end_of_room", "i4")])
_USE = np.dtype([("lists", "i8"), ("exits", "i8"), ("room_for_needs", "i8")])
_SCRATCH = np.dtype(
    [("below", NEED_LIST), ("waiting", "i8", (ROOM_FOR_WAITING,)), ("cells", "i8", (_MAX_SETS_OF_CELLS,))]
)


class Exits(NamedTuple):
    used: Record
    scratch: Record
    lists: Array
    marks: Array  # For each list.
    stored: Array


def list_bytes(reserve_count: int) -> int:
    return _LIST.itemsize + 2 * heights_span(reserve_count)


def new_exits(lists: int, exits: int, reserve_count: int) -> Exits:
    used, marks = new_record(_USE), new_array((lists, 2 * heights_span(reserve_count)), np.uint8)
    used.room_for_needs = MAX_NEEDS
    return Exits(used, new_record(_SCRATCH), new_records(_LIST, lists), marks, new_array((exits, 2), np.int64))


@kernel
def forget_exits(exits: Exits) -> None:
    exits.used.lists, exits.used.exits = NO_LIST + 1, NO_EXIT + 1


@kernel
def knows_cells(board: Record, dealt: int) -> bool:
    """Whether the cells change only by plays and refills, so that the pooled game keeps all of their cards."""
    return board.follows_refills != 0 and (dealt < board.stock_size or board.never_parks != 0)


@kernel
def can_wait_for_the_end(board: Record, rows: Array, waste: Record, reserves: int) -> bool:
    """Where the cells are free once the stock is gone, a waste that can be cleared then needs no exit."""
    may_wait = not knows_cells(board, board.stock_size)
    return waste.rank == EMPTY or (may_wait and deadline_of(rows, waste, reserves, 0) >= 2 * board.stock_size)


@kernel
def at_hand(board: Record, reserves: int, dealt: int, cells: Counts) -> Exit:
    cards = board.in_stock[dealt] + (cells if knows_cells(board, dealt) else NOTHING)
    even = cards & EVEN_NIBBLES | height_of(reserves, 0) | height_of(reserves, 1) << 56
    return even, cards >> 4 & EVEN_NIBBLES | height_of(reserves, 2) << 56


@kernel
def exit_at(stored: Array, index: int) -> Exit:
    row = np.uint64(index)  # Numba then leaves out its test for an index that counts from the end.
    return wide(stored[row, 0]), wide(stored[row, 1])


@kernel
def _cards_of(exit: Exit) -> Counts:
    even, odd = exit
    return (even | (odd & ALL_RANKS >> 4) << 4) & ALL_RANKS


@kernel
def moment_of(board: Record, piles: int, exit: Exit) -> tuple[int, int, Counts]:
    """The opposite of `at_hand`. Known cells are full until the stock is gone."""
    even, odd = exit
    cards, reserves = _cards_of(exit), even & 15 | even >> 56 << 4 | odd >> 56 << 8
    dealt = board.stock_size - max(total(cards) - piles * board.follows_refills, 0)
    return reserves, dealt, cards - board.in_stock[dealt]


@kernel
def _is_in_reach(exit: Exit, hand: Exit) -> bool:
    (even, odd), (even_at_hand, odd_at_hand) = exit, hand
    return (even_at_hand | CARRIES) - even & (odd_at_hand | CARRIES) - odd & CARRIES == CARRIES


@kernel
def first_in_reach(stored: Array, start: int, end: int, hand: Exit) -> int:
    """The index of an exit, or NO_EXIT."""
    index = start
    while index < end and not _is_in_reach(exit_at(stored, index), hand):
        index += 1
    return index if index < end else NO_EXIT


@kernel
def list_of(meter: Record, exits: Exits, waste: Record) -> int:
    """The number of the waste's list, which is begun if need be. Without room, the meter is overrun."""
    used = exits.used
    if waste.notes.exit_list == NO_LIST:
        if used.lists >= len(exits.lists):
            meter.is_overrun = True
            return NO_LIST
        waste.notes.exit_list, new, marks = used.lists, exits.lists[used.lists], exits.marks[used.lists]
        new.first = new.first_untried = new.end = new.end_of_room = 0
        for place in range(len(marks)):
            marks[place] = _NOT_BEGUN
        used.lists += 1
    return wide(waste.notes.exit_list)


@kernel
def is_listed(exits: Exits, waste: Record, reserves: int, dealt: int) -> bool:
    """Whether the list has been given every moment that lies ahead of this one."""
    number = wide(waste.notes.exit_list)
    return number != NO_LIST and exits.marks[number, 2 * reserves + _WITH_LOWER] <= dealt


@routine
def misses_every_exit(board: Record, stacks: Array, exits: Exits, state: State) -> bool:
    """By the lists as they are: this adds nothing to them, and asks no question."""
    part = stacks[state.waste]
    while part.rank != EMPTY and not is_listed(exits, part, state.reserves, state.dealt):
        part = stacks[part.below]
    if part.rank == EMPTY:
        return False
    own, hand = exits.lists[part.notes.exit_list], at_hand(board, state.reserves, state.dealt, state.tableau)
    return first_in_reach(exits.stored, wide(own.first), wide(own.end), hand) == NO_EXIT


@kernel
def settle(stored: Array, own: Record, index: int, can_be_won: bool) -> None:
    """An untried exit joins the proved ones, or goes."""
    other = wide(own.first_untried) if can_be_won else wide(own.end) - 1
    settled, moved = exit_at(stored, index), exit_at(stored, other)
    (stored[index, 0], stored[index, 1]), (stored[other, 0], stored[other, 1]) = moved, settled
    own.first_untried, own.end = wide(own.first_untried) + can_be_won, wide(own.end) - (not can_be_won)


@kernel
def next_moment(
    kind: Kind, board: Record, rows: Array, marks: Array, waste: Record, below: Record, question: Record
) -> int:
    """The latest moment ahead that is not listed yet, at the lowest heights that have one, which become the question's
    `lower`. Moments at which the card has no place are passed over. Returns the cards dealt, or -1 if none is left.
    """
    reserves, dealt = question.reserves, question.dealt
    for lower in range(question.lower, reserves + 1):
        if not contains(reserves, lower) or marks[2 * lower + _WITH_LOWER] <= dealt:
            continue
        mark = wide(marks[2 * lower + _OWN])
        if mark == _NOT_BEGUN:
            mark = min(deadline_of(rows, waste, lower, 0), deadline_of(rows, below, lower, 0)) + 1 >> 1
        too_many = 1
        while mark > dealt and too_many > 0:
            too_many = cards_too_many(kind, pool_of(board, waste, lower, mark - 1), wide(waste.rank), kind.piles)
            mark = max(mark - too_many, 0)
        marks[2 * lower + _OWN] = mark
        if too_many == 0:
            question.lower = lower
            return mark - 1
        marks[2 * lower + _WITH_LOWER] = dealt
    return -1


@routine
def list_needs_below(
    board: Record, piles: int, rows: Array, exits: Exits, below: Record, reserves: int, dealt: int
) -> bool:
    """List what the cells must hold for the shorter waste to reach an exit. False if that is not known yet."""
    choices, stored = exits.scratch.below, exits.stored
    offer_only(choices, NOTHING)
    if not knows_cells(board, dealt) or can_wait_for_the_end(board, rows, below, reserves):
        return True
    if below.notes.exit_list == NO_LIST:
        return False
    own = exits.lists[below.notes.exit_list]
    first, end, found = wide(own.first), wide(own.end), exits.scratch.cells
    if not is_listed(exits, below, reserves, dealt) or end - first > len(found):
        is_met = first_in_reach(stored, first, end, at_hand(board, reserves, dealt, NOTHING)) != NO_EXIT
        return is_met or is_listed(exits, below, reserves, dealt)
    # Hard deals spend a third of their time here. Short loops without a branch are faster than one that has them.
    count, any_cards, in_stock = 0, at_hand(board, reserves, dealt, piles * ONE_OF_EACH), board.in_stock[dealt]
    for row in range(first, end):
        exit = exit_at(stored, row)
        found[np.uint64(count)] = _cards_of(exit)
        count += wide(_is_in_reach(exit, any_cards))
    pool = pool_of(board, below, reserves, dealt)
    for place in range(count):
        need = surplus(found[place], in_stock)
        is_possible = contains(pool, need) & (total(drops(pool - need)) + total(need) <= PILES_PER_SEQUENCE + piles)
        found[place] = need if is_possible & (total(need) <= piles) else -1
    choices.length = 0
    for need in found[:count]:
        if need >= 0:
            add_need(choices, need, exits.used.room_for_needs)
    return True


@routine
def add_moment(
    kind: Kind, board: Record, meter: Record, exits: Exits, waste: Record, reserves: int, dealt: int
) -> None:
    """List the moment once for each set of cells that it may have, after `list_needs_below`."""
    number, scratch, stored = wide(waste.notes.exit_list), exits.scratch, exits.stored
    own, pool, card = exits.lists[number], pool_of(board, waste, reserves, dealt), one(wide(waste.rank))
    exits.marks[number, 2 * reserves + _OWN], count, scratch.cells[0] = dealt, 1, NOTHING
    if scratch.below.length > 0:
        spend_node(meter)
    may_have_spaces = dealt == board.stock_size and knows_cells(board, dealt)
    for held in range(0 if may_have_spaces else kind.piles, kind.piles + 1):
        if knows_cells(board, dealt):
            count = list_full_cells(held, scratch.below, scratch.waiting, pool, card, scratch.cells)
        for cells in scratch.cells[:count]:
            exit = at_hand(board, reserves, dealt, cells)
            # Whoever could reach this exit could reach what is in reach of it.
            if first_in_reach(stored, wide(own.first), wide(own.first_untried), exit) == NO_EXIT:
                _append(meter, exits, own, exit)


@kernel
def _append(meter: Record, exits: Exits, own: Record, exit: Exit) -> None:
    """A full list moves to twice the room."""
    used, stored, first = exits.used, exits.stored, wide(own.first)
    if own.end == own.end_of_room:
        length = wide(own.end) - first
        room, shift = max(2 * length, _FIRST_ROOM), used.exits - first
        if used.exits + room > len(stored):
            meter.is_overrun = True
            return
        for index in range(first, first + length):
            stored[index + shift, 0], stored[index + shift, 1] = exit_at(stored, index)
        own.first, own.first_untried, own.end = used.exits, wide(own.first_untried) + shift, used.exits + length
        own.end_of_room = used.exits = used.exits + room
    stored[own.end, 0], stored[own.end, 1] = exit
    own.end += 1
