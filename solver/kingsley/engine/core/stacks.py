"""Piles of cards, stored once each: equal piles have equal ids, so a state holds a whole waste in one number."""

from typing import NamedTuple

import numpy as np

from kingsley.engine.core.counts import one
from kingsley.engine.core.jit import Array, Record, kernel, wide
from kingsley.engine.core.memory import new_record, new_records
from kingsley.engine.core.state import EMPTY

LEVELS = 3  # Of deadlines.

# What other parts have worked out about a stack that is a waste. A new stack has none of it.
_NOTES = np.dtype(
    [
        # For bounds/deadlines.py:
        ("deadline_row", "u4"),
        ("filled", "u2", (LEVELS,)),  # For how many heights of each reserve its deadlines are known: a nibble each.
        # For bounds/pooled.py and its exits:
        ("visits", "i2"),
        ("exit_list", "i4"),
        # For scoring/features.py:
        ("end_level", "u1"),
    ]
)
STACK = np.dtype(
    [
        ("cards", "i8"),  # Counts.
        ("below", "i4"),
        ("first_above", "i4"),
        ("sibling", "i4"),
        ("rank", "u1"),
        ("length", "u1"),
        ("born", "u1"),  # How many cards had been dealt when it first arose,
        ("dealt_at", "u1"),  # and when it first arose in the search with this number:
        ("search", "i4"),
        ("notes", _NOTES),
    ]
)
_USE = np.dtype([("stacks", "i8"), ("searches", "i8")])


class StackStore(NamedTuple):
    meter: Record
    used: Record
    stacks: Array


def new_stack_store(meter: Record, stacks: int) -> StackStore:
    return StackStore(meter, new_record(_USE), new_records(STACK, stacks))


@kernel
def forget_deadlines(stack: Record) -> None:
    for level in range(LEVELS):
        stack.notes.filled[level] = 0


@kernel
def forget_stacks(store: StackStore) -> None:
    store.used.stacks = 1
    store.used.searches = store.stacks[EMPTY].first_above = 0
    forget_deadlines(store.stacks[EMPTY])


@kernel
def pushed(store: StackStore, below: int, rank: int, dealt: int) -> int:
    """The id of this stack with one more card. A full store overruns the meter."""
    meter, used, stacks = store
    base = stacks[below]
    above = wide(base.first_above)
    while above != EMPTY and stacks[above].rank != rank:
        above = wide(stacks[above].sibling)
    if above == EMPTY:
        if used.stacks == len(stacks):
            meter.is_overrun = True
            return below
        above, used.stacks = used.stacks, used.stacks + 1
        new = stacks[above]
        new.cards, new.rank, new.length, new.born = base.cards + one(rank), rank, base.length + 1, dealt
        new.below, new.first_above, new.sibling, base.first_above = below, EMPTY, base.first_above, above
        new.search = new.notes.exit_list = new.notes.visits = new.notes.end_level = 0
        forget_deadlines(new)
    stack = stacks[above]
    if stack.search != used.searches:
        stack.search, stack.dealt_at = used.searches, dealt
    return above


@kernel
def earliest_deal(board: Record, below: Record, rank: int, dealt: int) -> int:
    """The soonest that this rank can lie on this waste, given that it is turned onto it after `dealt` cards."""
    sooner = min(wide(below.born), dealt)
    while sooner < dealt and board.stock[sooner] != rank:
        sooner += 1
    return sooner + 1
