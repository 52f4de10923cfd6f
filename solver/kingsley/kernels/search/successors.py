"""These kernels are the rules of the game on states: the first state, its moves, and the states that they lead to.

A move stops short of any refill that it causes, so that a player can judge it without seeing the card. The refill is
a step of its own, like a turn of the stock.
"""

from kingsley.kernels.core.board import EncodedPosition, foundation_cards, load_board
from kingsley.kernels.core.counts import total
from kingsley.kernels.core.jit import Array, Record, int64, kernel
from kingsley.kernels.core.layouts import complete_rising_piles, layout_of
from kingsley.kernels.core.moves import (
    NO_MOVE,
    PILE,
    TURN,
    decode_move,
    foundations_after,
    is_foundation,
    is_tableau,
    without_top,
)
from kingsley.kernels.core.stacks import StackStore, earliest_dealt, push_card
from kingsley.kernels.core.state import ANY_LAYOUT, EMPTY, State, cards_home, with_foundations, with_layout
from kingsley.kernels.core.trail import Trail, add_step
from kingsley.kernels.kinds.interface import (
    FIRST_SPACE,
    Kind,
    encode_foundations,
    list_moves,
    obvious_play,
    spaces,
    with_card_on,
    without_card_on,
)
from kingsley.kernels.kinds.restrictions import apply_restrictions, can_transfer_by_cell, layout_after


@kernel
def load_position(kind: Kind, board: Record, store: StackStore, position: EncodedPosition) -> State:
    """Put a position's reserves and stock on the board, and return its state."""
    load_board(board, position.reserves, position.stock)
    layout = layout_of(position.foundations)
    counts = foundation_cards(board, position.foundations)
    foundations = encode_foundations(kind, counts, complete_rising_piles(layout))
    waste = EMPTY
    for rank in position.waste:
        waste = push_card(store, waste, int64(rank), 0)

    state = State(foundations, 0, 0, waste, board.first_reserves, 0, ANY_LAYOUT)
    for pile in range(len(position.tableau)):
        for height in range(position.tableau.shape[1]):
            if position.tableau[pile, height] != EMPTY:
                state = with_card_on(kind, store, state, pile, int64(position.tableau[pile, height]))
    if board.no_transfer and not can_transfer_by_cell(board, state, spaces(kind, state)):
        return with_layout(state, layout)
    return state


@kernel
def is_won(board: Record, state: State) -> bool:
    return cards_home(state) == board.all_cards


@kernel
def cards_not_home(board: Record, state: State) -> int:
    return total(board.all_cards - cards_home(state))


@kernel
def _tableau_needs_refill(kind: Kind, board: Record, state: State) -> bool:
    return board.refills_tableau != 0 and spaces(kind, state) > 0


@kernel
def needs_refill(kind: Kind, board: Record, state: State) -> bool:
    """Tell whether the rules now deal a card."""
    if state.dealt == board.stock_size:
        return False
    waste_needs_refill = board.refills_waste != 0 and state.waste == EMPTY
    return waste_needs_refill or _tableau_needs_refill(kind, board, state)


@kernel
def list_moves_despite_refill(
    kind: Kind, board: Record, stacks: Array, move_list: Record, selection: int, state: State
) -> int:
    """List the allowed moves that take no card from the stock, as if no refill were due. Returns their number."""
    move_list.length = 0
    list_moves(kind, board, stacks, move_list, selection, state)
    if board.barred_from_tableau | board.no_transfer:
        apply_restrictions(kind, board, move_list, state)
    return move_list.length


@kernel
def generate_moves(kind: Kind, board: Record, stacks: Array, move_list: Record, selection: int, state: State) -> int:
    """List the allowed moves that take no card from the stock, and return their number. A due refill allows none."""
    if needs_refill(kind, board, state):
        return 0
    return list_moves_despite_refill(kind, board, stacks, move_list, selection, state)


@kernel
def after_move(kind: Kind, board: Record, store: StackStore, state: State, move: int) -> State:
    """Return the state after one of its listed moves."""
    rank, source, target = decode_move(move)
    after = with_foundations(state, foundations_after(state, move))
    if is_tableau(source):
        after = without_card_on(kind, store.stacks, after, source - PILE, rank)
    elif not is_foundation(source):
        after = without_top(store.stacks, after, source)
    if is_tableau(target):
        after = with_card_on(kind, store, after, target - PILE, rank)

    if not board.no_transfer:
        return after
    if can_transfer_by_cell(board, after, spaces(kind, after)):
        return with_layout(after, ANY_LAYOUT)
    return with_layout(after, layout_after(board, state, move))


@kernel
def after_stock_card(
    kind: Kind, board: Record, store: StackStore, state: State, rank: int, backtracks: bool
) -> tuple[State, int]:
    """Deal a card of this rank. Returns the state after it, and the move, which is TURN or, for a refill, NO_MOVE.

    Deadlines are worked out from the time at which a waste is first built. A search that `backtracks` may build it
    sooner later on, so it asks for them from the earliest possible time.
    """
    move = NO_MOVE if needs_refill(kind, board, state) else TURN
    foundations, tableau, more_tableau, waste, reserves, dealt, layout = state
    goes_to_tableau = _tableau_needs_refill(kind, board, state)
    if not goes_to_tableau:
        first_dealt = earliest_dealt(board, store.stacks[waste], rank, dealt) if backtracks else dealt + 1
        waste = push_card(store, waste, rank, first_dealt)
    after = State(foundations, tableau, more_tableau, waste, reserves, dealt + 1, layout)
    if goes_to_tableau:
        after = with_card_on(kind, store, after, FIRST_SPACE, rank)
    return after, move


@kernel
def after_obvious_plays(
    kind: Kind, board: Record, trail: Trail, state: State, step: int, move: int
) -> tuple[State, int, int]:
    """Make the obvious plays in a state that this step and move have reached. Returns the new state, step and move."""
    while True:
        play, after = obvious_play(kind, board, state)
        if play == NO_MOVE:
            return state, step, move
        step = add_step(trail, step, move)
        move = play
        state = after
