"""The exit bound: a sharper deadline for rules that refill the tableau.

While there is stock, only stock cards enter the cells, and waste cards go straight to the foundations. An exit of a
waste is a moment (cards dealt, reserve heights) from which it might be cleared, with the cards that this needs in
the cells. A state that can reach no exit is lost. docs/proofs.md has the argument.

Exits cost a hundred times as much as deadlines, so only a waste that many states are built on gets its own.
"""

from typing import NamedTuple

import numpy as np

from kingsley.engine.bounds.deadlines import Deadlines, deadline_of, fill_rows, pool_of
from kingsley.engine.bounds.needs import MAX_NEEDS, NEED_LIST, NOTHING, add_need, add_needs_to_play, is_met
from kingsley.engine.core.board import MAX_RESERVES
from kingsley.engine.core.counts import Counts, contains, one, surplus
from kingsley.engine.core.jit import Array, Record, kernel, new_record, new_records, routine, wide
from kingsley.engine.core.stacks import StackStore
from kingsley.engine.core.state import EMPTY, State, height_of
from kingsley.engine.core.tree import spend_node
from kingsley.engine.kinds.interface import TwoWay, pool_fits

# `cards` is what the cells and the stock must hold between them, so it serves for every earlier moment too.
EXIT = np.dtype([("cards", "i8"), ("reserves", "i2"), ("dealt", "i2")])
_USE = np.dtype([("exits", "i8")])
_SCRATCH = np.dtype(
    [
        ("covered", NEED_LIST),  # The needs with which a later exit is in reach of the moment in hand,
        ("found", NEED_LIST),  # those together with the moment's own,
        ("below", NEED_LIST),  # and those of the waste that is one card shorter.
        ("is_settled", "u1", (16**MAX_RESERVES,)),  # Whether these reserve heights can do without earlier exits.
    ]
)


class Exits(NamedTuple):
    used: Record
    scratch: Record
    stored: Array


def new_exits(exits: int, max_needs: int = MAX_NEEDS) -> Exits:
    scratch = new_record(_SCRATCH)
    scratch.covered.room = scratch.found.room = scratch.below.room = max_needs
    scratch.found.merges = scratch.below.merges = True  # Not `covered`, by which exits are left out.
    return Exits(new_record(_USE), scratch, new_records(EXIT, exits))


@kernel
def _can_wait_for_the_end(board: Record, rows: Array, waste: Record, reserves: int) -> bool:
    """Where the cells are free once the stock is gone, a waste that can be cleared then needs no exit."""
    may_wait = waste.rank == EMPTY or not board.never_parks
    return may_wait and deadline_of(rows, waste, reserves, 0) >= 2 * board.stock_size


@kernel
def _is_ahead(exit: Record, dealt: int, reserves: int) -> bool:
    if exit.dealt == dealt:
        return exit.reserves == reserves
    return exit.dealt > dealt and contains(reserves, wide(exit.reserves))


@routine
def misses_every_exit(
    kind: TwoWay, board: Record, store: StackStore, deadlines: Deadlines, exits: Exits, state: State, visits: int
) -> bool:
    """The deadlines of the state's waste must be known. A waste gets exits once it has carried `visits` states."""
    meter, stacks, is_whole = store.meter, store.stacks, True
    waste = stacks[state.waste]
    while waste.rank != EMPTY and not waste.notes.has_exits and waste.notes.visits + 1 < visits:
        waste.notes.visits += 1
        waste, is_whole = stacks[waste.below], False
    if state.dealt == board.stock_size or _can_wait_for_the_end(board, deadlines.rows, waste, state.reserves):
        return False
    while not waste.notes.has_exits and not meter.is_overrun:
        fill_rows(kind, board, store, deadlines, waste, board.full_reserves, 1)
        lowest = waste
        while lowest.below != EMPTY and not stacks[lowest.below].notes.has_exits:
            lowest = stacks[lowest.below]
        _find_exits(kind, board, meter, deadlines.rows, exits, lowest, stacks[lowest.below])
    if meter.is_overrun or state.dealt < waste.notes.exits_from:
        return False
    # Reserve cards may be played while upper cards are cleared, so a part of the waste is judged a moment earlier.
    moment, in_reach = state.dealt - wide(not is_whole), state.tableau + board.in_stock[state.dealt]
    for index in range(waste.notes.first_exit, waste.notes.end_of_exits):
        exit = exits.stored[index]
        if exit.dealt < state.dealt:
            break
        if contains(in_reach, exit.cards) and _is_ahead(exit, moment, state.reserves):
            return False
    return True


@routine
def _find_exits(
    kind: TwoWay, board: Record, meter: Record, rows: Array, exits: Exits, waste: Record, below: Record
) -> None:
    """List a waste's exits, latest first. One that can reach another is left out."""
    full, is_settled = board.full_reserves, exits.scratch.is_settled
    waste.notes.first_exit = waste.notes.end_of_exits = exits.used.exits
    waste.notes.has_exits, waste.notes.exits_from = True, max(waste.born, below.notes.exits_from)
    for reserves in range(full + 1):
        is_settled[reserves] = not contains(full, reserves) or _can_wait_for_the_end(board, rows, waste, reserves)
    latest = min(board.stock_size - 1 + board.never_parks, deadline_of(rows, waste, full, 0) >> 1)
    for dealt in range(latest, wide(waste.notes.exits_from) - 1, -1):
        first_of_moment = exits.used.exits
        for reserves in range(full + 1):
            if is_settled[reserves] or 2 * dealt >= deadline_of(rows, waste, reserves, 0):
                continue
            pool = pool_of(board, waste, reserves, dealt)
            if not pool_fits(kind, pool, kind.piles):
                continue
            spend_node(meter)
            _list_needs(board, exits.stored, waste, dealt, reserves, exits.scratch.covered)
            if is_met(exits.scratch.covered, NOTHING):
                is_settled[reserves] = True  # Whatever is in the cells, a later exit is in reach.
                continue
            _find_needs(kind, board, rows, exits, waste, below, dealt, reserves, pool, first_of_moment)
            _add_exits(board, meter, exits, waste, dealt, reserves)


@kernel
def _find_needs(
    kind: TwoWay,
    board: Record,
    rows: Array,
    exits: Exits,
    waste: Record,
    below: Record,
    dealt: int,
    reserves: int,
    pool: Counts,
    first_of_moment: int,
) -> None:
    """List in `found` the needs that are covered, and those with which the waste can be cleared from this moment."""
    used, scratch, stored = exits
    covered, found, needs_below = scratch.covered, scratch.found, scratch.below
    found.length = covered.length
    for i in range(covered.length):
        found.needs[i] = covered.needs[i]

    # Either the top of the waste is played next,
    top, needs_below.needs[0], needs_below.length = one(wide(waste.rank)), NOTHING, 1
    if pool_fits(kind, pool + top, kind.piles):
        if not _can_wait_for_the_end(board, rows, below, reserves):
            _list_needs(board, stored, below, dealt, reserves, needs_below)
        for i in range(needs_below.length):
            add_needs_to_play(kind, found, pool, top, needs_below.needs[i])
    # or a reserve card is.
    for index in range(first_of_moment, used.exits):
        for reserve in range(board.reserve_count):
            height = height_of(reserves, reserve)
            if height > 0 and stored[index].reserves == reserves - one(reserve):
                card, need = one(board.reserve[reserve, height]), stored[index].cards - board.in_stock[dealt]
                add_needs_to_play(kind, found, pool, card, need)


@kernel
def _add_exits(board: Record, meter: Record, exits: Exits, waste: Record, dealt: int, reserves: int) -> None:
    used, scratch, stored = exits
    for i in range(scratch.found.length):
        need = scratch.found.needs[i]
        if used.exits == len(stored):
            meter.is_overrun = True
        elif not is_met(scratch.covered, need):
            exit = stored[used.exits]
            exit.cards, exit.dealt, exit.reserves = need + board.in_stock[dealt], dealt, reserves
            used.exits = waste.notes.end_of_exits = used.exits + 1


@kernel
def _list_needs(board: Record, stored: Array, waste: Record, dealt: int, reserves: int, choices: Record) -> None:
    """List what the cells must hold now to reach some exit: its need, less what the stock will bring by then."""
    in_stock, choices.length = board.in_stock[dealt], 0
    for index in range(waste.notes.first_exit, waste.notes.end_of_exits):
        if stored[index].dealt < dealt or (choices.length == 1 and choices.needs[0] == NOTHING):
            break
        if _is_ahead(stored[index], dealt, reserves):
            add_need(choices, surplus(stored[index].cards, in_stock))
