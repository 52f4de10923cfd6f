"""Piles of cards as a tree: equal piles have equal ids, so a state holds a whole waste in one number."""

from kingsley.engine.counts import one
from kingsley.engine.jit import Array, Record, kernel, wide
from kingsley.engine.space import LEVELS
from kingsley.engine.state import EMPTY


@kernel
def forget_deadlines(stack: Record) -> None:
    for level in range(LEVELS):
        stack.filled[level] = 0


@kernel
def forget_stacks(work: Record, stacks: Array) -> None:
    work.stacks = work.exits = work.searches = 1
    work.deadline_rows = stacks[EMPTY].first_above = 0
    forget_deadlines(stacks[EMPTY])


@kernel
def pushed(work: Record, stacks: Array, below: int, rank: int, dealt: int) -> int:
    """The id of this stack with one more card. Sets `is_full`, which ends the search, when there is no room."""
    base = stacks[below]
    above = wide(base.first_above)
    while above != EMPTY and stacks[above].rank != rank:
        above = wide(stacks[above].sibling)
    if above == EMPTY:
        if work.stacks == len(stacks):
            work.is_full = True
            return below
        above, work.stacks = work.stacks, work.stacks + 1
        new = stacks[above]
        new.cards, new.rank, new.length, new.born = base.cards + one(rank), rank, base.length + 1, dealt
        new.below, new.first_above, new.sibling, base.first_above = below, EMPTY, base.first_above, above
        new.search = new.first_exit = new.visits = new.end_level = 0
        forget_deadlines(new)
    stack = stacks[above]
    if stack.search != work.searches:
        stack.search, stack.dealt_at, stack.blame = work.searches, dealt, base.blame + work.stock_blame[dealt]
    return above


@kernel
def earliest_deal(board: Record, below: Record, rank: int) -> int:
    """The fewest cards that can have been dealt when this rank lies on this waste, given that it does at some time."""
    dealt = wide(below.born)
    while dealt < board.stock_size and board.stock[dealt] != rank:
        dealt += 1
    return dealt + 1
