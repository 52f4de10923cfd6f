"""These kernels add one more moment to a waste's list of exits, in three steps.

1. `next_moment` finds a moment at which the top card has a place in the pool.
2. `list_required_cells` says what the cells must hold then, for the rest of the waste to get out too.
3. `add_moment` lists the moment once for each set of cells that meets those requirements and lets the card go home.
"""

from kingsley.kernels.bounds.alternatives import add_alternative, meets_any, set_only_alternative
from kingsley.kernels.bounds.deadlines import deadline_of, first_too_late
from kingsley.kernels.bounds.exit_lists import (
    NO_LIST,
    NOT_BEGUN,
    ExitLists,
    add_exit,
    exit_at,
    is_list_complete,
    reaches_listed_exit,
)
from kingsley.kernels.bounds.exits import can_reach, cards_of_exit, resources_of, tracks_cells
from kingsley.kernels.core.board import pool_of
from kingsley.kernels.core.counts import (
    NO_CARDS,
    ONE_OF_EACH,
    PILES_PER_SEQUENCE,
    Counts,
    contains,
    descent,
    from_card_up,
    lowest_card,
    one_card,
    one_of_each,
    steps_down,
    steps_up,
    surplus,
    total,
    without_lowest_card,
)
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.state import EMPTY
from kingsley.kernels.core.tree import spend_node
from kingsley.kernels.kinds.interface import Kind, cards_too_many

NO_MOMENT = -1


@kernel
def next_moment(
    kind: Kind, board: Record, rows: Array, marks: Array, waste: Record, below: Record, frame: Record
) -> int:
    """Find a moment ahead of the frame's state that is not listed yet: the latest, at the lowest heights that have one.

    Returns its number of cards dealt, or NO_MOMENT. Its heights are left in `frame.listing_reserves`.
    """
    for reserves in range(frame.listing_reserves, frame.reserves + 1):
        mark = marks[reserves]
        if not contains(frame.reserves, reserves) or mark.complete_from <= frame.dealt:
            continue
        listed_from = int64(mark.listed_from)
        if listed_from == NOT_BEGUN:
            own_deadline = deadline_of(rows, waste, reserves, 0)
            deadline_below = deadline_of(rows, below, reserves, 0)
            listed_from = first_too_late(min(own_deadline, deadline_below))

        # Moments at which the card has no place count as listed. Each step back takes one card out of the pool.
        too_many = 1
        while listed_from > frame.dealt and too_many > 0:
            pool = pool_of(board, waste, reserves, listed_from - 1)
            too_many = cards_too_many(kind, pool, int64(waste.rank), kind.piles)
            listed_from = max(listed_from - too_many, 0)
        mark.listed_from = listed_from

        if too_many == 0:
            frame.listing_reserves = reserves
            return listed_from - 1
        mark.complete_from = frame.dealt
    return NO_MOMENT


@routine
def list_required_cells(
    board: Record, cell_count: int, exit_lists: ExitLists, below: Record, reserves: int, dealt: int
) -> bool:
    """List in `scratch.required` what the cells must hold at this moment, for the waste `below` to reach an exit.

    Returns False if the exits of that waste have to be listed further first.
    """
    required = exit_lists.scratch.required
    set_only_alternative(required, NO_CARDS)
    if not tracks_cells(board, dealt) or below.rank == EMPTY:
        return True
    if below.notes.exit_list == NO_LIST:
        return False

    exits = exit_lists.exits
    exit_list = exit_lists.lists[below.notes.exit_list]
    if reaches_listed_exit(exits, exit_list, resources_of(board, reserves, dealt, NO_CARDS)):
        return True  # The stock alone reaches an exit, so nothing is required, whichever exits are still to come.
    if not is_list_complete(exit_lists, below, reserves, dealt):
        return False

    # Whatever an exit needs, and the stock cannot bring, must be in the cells already.
    with_any_cells = resources_of(board, reserves, dealt, cell_count * ONE_OF_EACH)
    pool = pool_of(board, below, reserves, dealt)
    required.length = 0
    for index in range(int64(exit_list.first), int64(exit_list.end)):
        exit = exit_at(exits, index)
        if not can_reach(with_any_cells, exit):
            continue
        cards = surplus(cards_of_exit(exit), board.in_stock[dealt])
        free_cells = cell_count - total(cards)
        rest_may_fit = descent(pool - cards) <= PILES_PER_SEQUENCE + free_cells
        if contains(pool, cards) & rest_may_fit & (free_cells >= 0):
            add_alternative(required, cards, exit_lists.scratch.max_alternatives)
    return True


@routine
def add_moment(
    kind: Kind, board: Record, meter: Record, exit_lists: ExitLists, waste: Record, reserves: int, dealt: int
) -> None:
    """Add the exits of one moment to the waste's list. `list_required_cells` must have been called for it."""
    scratch = exit_lists.scratch
    number = int64(waste.notes.exit_list)
    exit_list = exit_lists.lists[number]
    exit_lists.marks[number, reserves].listed_from = dealt
    if scratch.required.length > 0:
        spend_node(meter)

    pool = pool_of(board, waste, reserves, dealt)
    card = one_card(int64(waste.rank))
    may_have_spaces = tracks_cells(board, dealt) and dealt == board.stock_size
    for filled in range(0 if may_have_spaces else kind.piles, kind.piles + 1):
        if tracks_cells(board, dealt):
            count = list_sets_of_cells(
                filled, scratch.required, scratch.partial_sets, pool, card, scratch.sets_of_cells
            )
        else:
            count = 1
            scratch.sets_of_cells[0] = NO_CARDS
        for cells in scratch.sets_of_cells[:count]:
            add_exit(meter, exit_lists, exit_list, resources_of(board, reserves, dealt, cells))


@routine
def list_sets_of_cells(filled: int, required: Record, stack: Record, pool: Counts, card: Counts, found: Array) -> int:
    """Write each way to fill this many cells that meets a requirement, and lets the foundations take the card.

    Returns their number. Each set grows from one of the required sets, by cards in the order of their ranks.
    """
    count = 0
    for alternative in range(required.length):
        first_cards = required.sets[alternative]
        if not contains(pool, first_cards) or total(first_cards) > filled:
            continue
        stack.held[0] = first_cards
        stack.ranks[0] = ONE_OF_EACH
        size = 1
        while size > 0:
            size -= 1
            held = stack.held[size]
            home = pool - held
            free_cells = filled - total(held)
            # One more card in the cells lowers the descent by at most one. This many of those to come need not do so.
            spare_cells = PILES_PER_SEQUENCE + free_cells - descent(home)
            if spare_cells < 0:
                continue
            if free_cells == 0:
                is_found_before = meets_any(required, alternative, held)
                if descent(home + card) <= PILES_PER_SEQUENCE and not is_found_before:
                    found[count] = held
                    count += 1
                continue

            candidates = stack.ranks[size] & _cards_to_take_back(home, spare_cells)
            while candidates != NO_CARDS:
                next_card = lowest_card(candidates)
                candidates = without_lowest_card(candidates)
                stack.held[size] = held + next_card
                stack.ranks[size] = from_card_up(ONE_OF_EACH, next_card)
                size += 1
    return count


@kernel
def _cards_to_take_back(home: Counts, spare_cells: int) -> Counts:
    """With no cell to spare, a card must lower the descent. With one to spare, it must not raise it."""
    above_left_neighbour = one_of_each(steps_up(home))
    above_right_neighbour = one_of_each(steps_down(home))
    if spare_cells == 0:
        return above_left_neighbour & above_right_neighbour
    if spare_cells == 1:
        return above_left_neighbour | above_right_neighbour
    return one_of_each(home)
