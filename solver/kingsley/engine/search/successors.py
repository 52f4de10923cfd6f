"""The one move generator that all searches share, and the turning of stock cards."""

from kingsley.engine.core.counts import ALL_RANKS
from kingsley.engine.core.jit import Record, kernel
from kingsley.engine.core.moves import NO_MOVE, TURN
from kingsley.engine.core.stacks import StackStore, earliest_deal, pushed
from kingsley.engine.core.state import EMPTY, State
from kingsley.engine.kinds.interface import FIRST_SPACE, Kind, spaces, with_card_on
from kingsley.engine.kinds.restrictions import list_allowed_moves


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
def generate(kind: Kind, board: Record, store: StackStore, move_list: Record, selection: int, state: State) -> int:
    """List the moves that take no card from the stock, and return how many there are."""
    move_list.length = 0
    if not needs_refill(kind, board, state):
        list_allowed_moves(kind, board, store, move_list, selection, state)
    return move_list.length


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
