"""What all searches share: listing a state's moves, making one of them, and turning a stock card."""

from kingsley.engine.core.counts import ALL_RANKS
from kingsley.engine.core.jit import Array, Record, kernel
from kingsley.engine.core.moves import (
    NO_MOVE,
    PILE,
    TURN,
    foundations_after,
    is_foundation,
    is_tableau,
    parts_of,
    without_top,
)
from kingsley.engine.core.stacks import StackStore, earliest_deal, pushed
from kingsley.engine.core.state import EMPTY, LOOSE, State, with_foundations, with_layout
from kingsley.engine.kinds.interface import FIRST_SPACE, Kind, list_moves, spaces, with_card_on, without_card_on
from kingsley.engine.kinds.restrictions import can_shift, layout_after, restrict


@kernel
def is_won(board: Record, state: State) -> bool:
    return state.foundations & ALL_RANKS == board.all_cards


@kernel
def _tableau_needs_refill(kind: Kind, board: Record, state: State) -> bool:
    return board.refills_tableau != 0 and spaces(kind, state) > 0


@kernel
def needs_refill(kind: Kind, board: Record, state: State) -> bool:
    """Whether the rules now deal a card. Moves stop short of the refill, so that a player can judge them unseen."""
    if state.dealt == board.stock_size:
        return False
    waste_needs_refill = board.refills_waste != 0 and state.waste == EMPTY
    return waste_needs_refill or _tableau_needs_refill(kind, board, state)


@kernel
def list_allowed_moves(
    kind: Kind, board: Record, stacks: Array, move_list: Record, selection: int, state: State
) -> int:
    """List the moves that take no card from the stock, as if no refill were due, and return how many there are."""
    move_list.length = 0
    list_moves(kind, board, stacks, move_list, selection, state)
    if board.barred_from_tableau | board.no_transfer:
        restrict(kind, board, move_list, state)
    return move_list.length


@kernel
def generate(kind: Kind, board: Record, stacks: Array, move_list: Record, selection: int, state: State) -> int:
    """`list_allowed_moves`, or none while a refill is due."""
    if needs_refill(kind, board, state):
        return 0
    return list_allowed_moves(kind, board, stacks, move_list, selection, state)


@kernel
def made(kind: Kind, board: Record, store: StackStore, state: State, move: int) -> State:
    """The state after one of its listed moves."""
    (rank, source, target), after = parts_of(move), with_foundations(state, foundations_after(state, move))
    if is_tableau(source):
        after = without_card_on(kind, store.stacks, after, source - PILE, rank)
    elif not is_foundation(source):
        after = without_top(store.stacks, after, source)
    if is_tableau(target):
        after = with_card_on(kind, store, after, target - PILE, rank)
    if not board.no_transfer:
        return after
    ends_loose = can_shift(board, after, spaces(kind, after))
    return with_layout(after, LOOSE if ends_loose else layout_after(board, state, move)[1])


@kernel
def turned(
    kind: Kind, board: Record, store: StackStore, state: State, rank: int, is_depth_first: bool
) -> tuple[State, int]:
    """The state after a card of this rank leaves the stock, and the move: TURN, or NO_MOVE for a refill."""
    move = NO_MOVE if needs_refill(kind, board, state) else TURN
    foundations, tableau, more_tableau, waste, reserves, dealt, layout = state
    to_tableau = _tableau_needs_refill(kind, board, state)
    if not to_tableau:
        # Bounds are worked out from a waste's birth onwards. A search that goes back in time needs them sooner.
        born = earliest_deal(board, store.stacks[waste], rank, dealt) if is_depth_first else dealt + 1
        waste = pushed(store, waste, rank, born)
    state = State(foundations, tableau, more_tableau, waste, reserves, dealt + 1, layout)
    return with_card_on(kind, store, state, FIRST_SPACE, rank) if to_tableau else state, move
