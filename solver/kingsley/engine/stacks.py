"""Piles of cards as a tree: equal piles have equal ids, so a state holds a whole waste in one number."""

from kingsley.engine.counts import one
from kingsley.engine.jit import Array, Record, kernel, wide
from kingsley.engine.state import EMPTY


@kernel
def forget_stacks(work: Record, stacks: Array) -> None:
    work.stacks = work.deadline_rows = 1
    stacks[EMPTY].first_above = stacks[EMPTY].deadline_row = 0


@kernel
def pushed(work: Record, stacks: Array, below: int, rank: int, dealt: int) -> int:
    """The id of this stack with one more card. Sets `is_full`, which ends the search, when there is no room."""
    base = stacks[below]
    above = wide(base.first_above)
    while above != EMPTY and stacks[above].rank != rank:
        above = wide(stacks[above].sibling)
    if above != EMPTY:
        return above
    if work.stacks == len(stacks):
        work.is_full = True
        return below
    new = stacks[work.stacks]
    new.cards, new.rank, new.size = base.cards + one(rank), rank, base.size + 1
    new.below, new.first_above, new.sibling = below, EMPTY, base.first_above
    new.born, new.blame, new.deadline_row = dealt, base.blame + work.stock_blame[dealt], 0
    new.end_level = 0
    base.first_above = work.stacks
    work.stacks += 1
    return work.stacks - 1
