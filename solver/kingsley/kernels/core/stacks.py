"""A stack is a pile of cards that is stored only once. Equal piles have equal ids, so a whole waste is one number.

The stacks form a tree. Each is one card on top of the stack `below`, and the root is the empty stack.
"""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.allocation import new_record, new_records
from kingsley.kernels.core.counts import one_card
from kingsley.kernels.core.jit import Array, Record, int64, kernel
from kingsley.kernels.core.state import EMPTY

DEADLINE_LEVELS = 3

# Other parts keep here what they have worked out about a waste. A new stack has none of it.
_NOTES = np.dtype(
    [
        # These belong to bounds/deadlines.py.
        ("deadline_row", "u4"),
        ("heights_filled", "u2", (DEADLINE_LEVELS,)),  # The row is filled for this many heights of each reserve.
        # These belong to bounds/exit_search.py and bounds/exit_lists.py.
        ("visits", "i4"),
        ("exit_list", "i4"),
        # This belongs to scoring/features.py.
        ("crowding_if_last", "u1"),
    ]
)
STACK = np.dtype(
    [
        ("cards", "i8"),  # Counts.
        ("below", "i4"),
        ("first_above", "i4"),  # This begins a linked list of the stacks that lie directly on this one.
        ("next_sibling", "i4"),  # This is the next stack that lies on the same one as this.
        ("rank", "u1"),  # The top card.
        ("length", "u1"),
        ("first_dealt", "u1"),  # This many cards had been dealt when any search first built it.
        ("dealt_in_search", "u1"),  # This many had been dealt when the latest search to meet it first did.
        ("last_search", "i4"),  # That search had this number.
        ("notes", _NOTES),
    ]
)
_USED = np.dtype([("stacks", "i8"), ("searches", "i8")])


class StackStore(NamedTuple):
    meter: Record
    used: Record
    stacks: Array


def new_stack_store(meter: Record, stacks: int) -> StackStore:
    return StackStore(meter, new_record(_USED), new_records(STACK, stacks))


@kernel
def forget_deadlines(stack: Record) -> None:
    for level in range(DEADLINE_LEVELS):
        stack.notes.heights_filled[level] = 0


@kernel
def forget_stacks(store: StackStore) -> None:
    """Leave only the empty stack."""
    store.used.stacks = 1
    store.used.searches = 0
    store.stacks[EMPTY].first_above = EMPTY
    forget_deadlines(store.stacks[EMPTY])


@kernel
def push_card(store: StackStore, below: int, rank: int, dealt: int) -> int:
    """Return the id of the stack that has this rank on top of `below`. If the store is full, the meter is overrun."""
    meter, used, stacks = store
    base = stacks[below]
    above = int64(base.first_above)
    while above != EMPTY and stacks[above].rank != rank:
        above = int64(stacks[above].next_sibling)

    if above == EMPTY:
        if used.stacks == len(stacks):
            meter.is_overrun = True
            return below
        above = used.stacks
        used.stacks += 1
        new = stacks[above]
        new.cards = base.cards + one_card(rank)
        new.rank = rank
        new.length = base.length + 1
        new.first_dealt = dealt
        new.below = below
        new.first_above = EMPTY
        new.next_sibling = base.first_above
        base.first_above = above
        new.last_search = new.notes.exit_list = new.notes.visits = new.notes.crowding_if_last = 0
        forget_deadlines(new)

    stack = stacks[above]
    if stack.last_search != used.searches:
        stack.last_search = used.searches
        stack.dealt_in_search = dealt
    return above


@kernel
def earliest_dealt(board: Record, below: Record, rank: int, dealt: int) -> int:
    """Return the fewest cards dealt with which this rank could lie on this waste.

    The card in hand is turned after `dealt` cards, but an earlier card of the same rank makes the same stack.
    """
    earlier = min(int64(below.first_dealt), dealt)
    while earlier < dealt and board.stock[earlier] != rank:
        earlier += 1
    return earlier + 1
