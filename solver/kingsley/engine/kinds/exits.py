"""The exit bound: a sharper deadline for rules that refill the tableau.

While there is stock, only stock cards enter the cells, and waste cards go straight to the foundations. An exit of a
waste is a moment (cards dealt, reserve heights) from which it might be cleared, with the cards that this needs in
the cells. A state that can reach no exit is lost. docs/proofs.md has the argument.

Exits cost a hundred times as much as deadlines, so only a waste that many states are built on gets its own.
"""

from kingsley.engine.counts import Counts, one, surplus
from kingsley.engine.jit import Array, Record, kernel, routine, wide
from kingsley.engine.kinds.deadlines import deadline_of, fill_rows
from kingsley.engine.kinds.interface import TwoWay, pool_fits
from kingsley.engine.kinds.needs import FORGET, MERGE, NOTHING, is_met, with_need, with_needs_to_play
from kingsley.engine.space import Space
from kingsley.engine.state import EMPTY, State, height_of, reserve_cards
from kingsley.engine.table import spend_node


@kernel
def _can_wait_for_the_end(board: Record, space: Space, waste: Record, reserves: int) -> bool:
    """Once the stock is gone the cells are free, so a waste that can be cleared then needs no exit."""
    return deadline_of(space.deadlines, waste, reserves, 0) >= 2 * board.stock_size


@kernel
def _is_ahead(exit: Record, dealt: int, reserves: int) -> bool:
    if exit.dealt == dealt:
        return exit.reserves == reserves
    return exit.dealt > dealt and surplus(wide(exit.reserves), reserves) == 0


@routine
def misses_every_exit(kind: TwoWay, board: Record, space: Space, state: State) -> bool:
    """The deadlines of the state's waste must be known."""
    work, waste, is_whole = space.work, space.stacks[state.waste], True
    while waste.rank != EMPTY and waste.first_exit == 0 and waste.visits + 1 < work.visits_for_exits:
        waste.visits += 1
        waste, is_whole = space.stacks[waste.below], False
    if state.dealt == board.stock_size or _can_wait_for_the_end(board, space, waste, state.reserves):
        return False
    while waste.first_exit == 0 and not work.is_full:
        fill_rows(kind, board, space, waste, board.full_reserves, 1)
        lowest = waste
        while lowest.below != EMPTY and space.stacks[lowest.below].first_exit == 0:
            lowest = space.stacks[lowest.below]
        _find_exits(kind, board, space, lowest, space.stacks[lowest.below])
    if work.is_full or state.dealt < waste.exits_from:
        return False
    # Reserve cards may be played while upper cards are cleared, so a part of the waste is judged a moment earlier.
    moment, in_reach = state.dealt - wide(not is_whole), state.tableau + board.in_stock[state.dealt]
    for index in range(waste.first_exit, waste.end_of_exits):
        exit = space.exits[index]
        if exit.dealt < state.dealt:
            break
        if surplus(exit.cards, in_reach) == 0 and _is_ahead(exit, moment, state.reserves):
            return False
    return True


@routine
def _find_exits(kind: TwoWay, board: Record, space: Space, waste: Record, below: Record) -> None:
    """List a waste's exits, latest first. One that can reach another is left out."""
    work, full = space.work, board.full_reserves
    waste.first_exit = waste.end_of_exits = work.exits
    waste.exits_from = max(waste.born, below.exits_from)
    for reserves in range(full + 1):
        work.is_settled[reserves] = surplus(reserves, full) != 0 or _can_wait_for_the_end(board, space, waste, reserves)
    latest = min(board.stock_size - 1, deadline_of(space.deadlines, waste, full, 0) >> 1)
    for dealt in range(latest, wide(waste.exits_from) - 1, -1):
        first_of_moment = work.exits
        for reserves in range(full + 1):
            if work.is_settled[reserves] or 2 * dealt >= deadline_of(space.deadlines, waste, reserves, 0):
                continue
            pool = board.all_cards - waste.cards - board.in_stock[dealt] - reserve_cards(board, reserves)
            if pool_fits(kind, pool, kind.piles):
                _add_exits(kind, board, space, waste, dealt, reserves, pool, first_of_moment)
                spend_node(work)


@kernel
def _add_exits(
    kind: TwoWay,
    board: Record,
    space: Space,
    waste: Record,
    dealt: int,
    reserves: int,
    pool: Counts,
    first_of_moment: int,
) -> None:
    work, below, in_stock = space.work, space.stacks[waste.below], board.in_stock[dealt]
    count = known = _needs_of(space, waste, dealt, reserves, in_stock, work.known_needs, FORGET)
    if is_met(work.known_needs, known, NOTHING):
        work.is_settled[reserves] = True  # Whatever is in the cells, a later exit is in reach.
        return
    for i in range(known):
        work.needs[i] = work.known_needs[i]

    # Either the top of the waste is played next,
    top, work.needs_below[0], ways = one(wide(waste.rank)), NOTHING, 1
    if pool_fits(kind, pool + top, kind.piles):
        if not _can_wait_for_the_end(board, space, below, reserves):
            ways = _needs_of(space, below, dealt, reserves, in_stock, work.needs_below, MERGE)
        for way in range(ways):
            count = with_needs_to_play(kind, work, count, pool, top, work.needs_below[way])
    # or a reserve card is.
    for index in range(first_of_moment, work.exits):
        for reserve in range(board.reserve_count):
            height = height_of(reserves, reserve)
            if height > 0 and space.exits[index].reserves == reserves - one(reserve):
                card, need = one(board.reserve[reserve, height]), space.exits[index].cards - in_stock
                count = with_needs_to_play(kind, work, count, pool, card, need)

    for i in range(count):
        if work.exits == len(space.exits):
            work.is_full = True
        elif not is_met(work.known_needs, known, work.needs[i]):
            exit = space.exits[work.exits]
            exit.cards, exit.dealt, exit.reserves = work.needs[i] + in_stock, dealt, reserves
            work.exits = waste.end_of_exits = work.exits + 1


@kernel
def _needs_of(
    space: Space, waste: Record, dealt: int, reserves: int, in_stock: Counts, needs: Array, overflow: int
) -> int:
    """List what the cells must hold now to reach some exit: its need, less what the stock will bring by then."""
    exits, count = space.exits, 0
    for index in range(waste.first_exit, waste.end_of_exits):
        if exits[index].dealt < dealt or (count == 1 and needs[0] == NOTHING):
            break
        if _is_ahead(exits[index], dealt, reserves):
            count = with_need(needs, count, surplus(exits[index].cards, in_stock), space.work.max_needs, overflow)
    return count
