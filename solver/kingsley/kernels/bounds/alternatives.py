"""A list of alternatives says that the cells hold at least one of several sets of cards.

The list (7 8) (J) stands for all cells that hold a 7 and an 8, and all that hold a J, whatever else is in them. An
empty list stands for no cells at all, and a list with the empty set stands for any cells. A smaller set stands for
more cells, so dropping a card from a set can never make a state that can be won look lost.
"""

import numpy as np

from kingsley.kernels.core.counts import HIGH_BITS, NO_CARDS, Counts, surplus
from kingsley.kernels.core.jit import Record, int64, kernel, routine

MAX_ALTERNATIVES = 31
ALTERNATIVES = np.dtype([("length", "i8"), ("sets", "i8", (MAX_ALTERNATIVES,))])

# Sets of cards are built up on this stack, in place of recursion. Each of six cells adds at most one for each rank.
_MAX_PARTIAL_SETS = 128
PARTIAL_SETS = np.dtype(
    [
        ("held", "i8", (_MAX_PARTIAL_SETS,)),  # These cards are in the cells so far.
        ("ranks", "i8", (_MAX_PARTIAL_SETS,)),  # Only these ranks may be added next, so that no set is built twice.
        ("played", "i8", (_MAX_PARTIAL_SETS,)),  # locks.py notes here whether the entering card has gone home.
    ]
)


@kernel
def _includes(cells: Counts, cards: Counts) -> bool:
    """This is a quicker `contains` for counts below 8, where the top bit of each nibble is free to catch a borrow."""
    return (((cells | HIGH_BITS) - cards) & HIGH_BITS) == HIGH_BITS


@kernel
def meets_any(alternatives: Record, how_many: int, cells: Counts) -> bool:
    """Tell whether the cells hold one of the first this many sets."""
    index = 0
    while index < how_many and not _includes(cells, alternatives.sets[index]):
        index += 1
    return index < how_many


@kernel
def allows_any_cells(alternatives: Record) -> bool:
    """Tell whether the list is the empty set, to which no other set can add anything."""
    return alternatives.length == 1 and alternatives.sets[0] == NO_CARDS


@kernel
def set_only_alternative(alternatives: Record, cards: Counts) -> None:
    alternatives.sets[0] = cards
    alternatives.length = 1


@routine
def add_alternative(alternatives: Record, cards: Counts, max_length: int) -> None:
    """Add a set, and keep only those that contain no other. In a full list, two sets give way to their common cards."""
    if meets_any(alternatives, alternatives.length, cards):
        return
    sets = alternatives.sets
    kept = 0
    for index in range(alternatives.length):
        sets[kept] = sets[index]
        kept += int64(not _includes(sets[index], cards))

    if kept < max_length:
        sets[kept] = cards
        alternatives.length = kept + 1
    else:
        sets[kept - 1] = cards - surplus(cards, sets[kept - 1])
