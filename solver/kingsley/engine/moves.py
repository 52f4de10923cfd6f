"""The one move generator that all searches share, and the turning of stock cards."""

from kingsley.engine.counts import ALL_RANKS
from kingsley.engine.jit import Array, Record, kernel
from kingsley.engine.kinds.interface import FIRST_SPACE, Kind, list_moves, spaces, with_card_on
from kingsley.engine.stacks import earliest_deal, pushed
from kingsley.engine.state import EMPTY, NO_MOVE, TURN, State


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
def generate(kind: Kind, board: Record, work: Record, stacks: Array, state: State) -> int:
    """List the moves that take no card from the stock, and return how many there are."""
    work.move_count = 0
    if not needs_refill(kind, board, state):
        list_moves(kind, board, work, stacks, state)
    return work.move_count


@kernel
def child_at(work: Record, row: int) -> State:
    children = work.children
    return State(
        children[row, 0], children[row, 1], children[row, 2], children[row, 3], children[row, 4], children[row, 5]
    )


@kernel
def turned(kind: Kind, board: Record, work: Record, stacks: Array, state: State, rank: int) -> tuple[State, int]:
    """The state after a card of this rank leaves the stock, and the move: TURN, or NO_MOVE for a refill."""
    move = NO_MOVE if needs_refill(kind, board, state) else TURN
    foundations, tableau, more_tableau, waste, reserves, dealt = state
    to_tableau = _tableau_needs_refill(kind, board, state)
    if not to_tableau:
        # Bounds are worked out from a waste's birth onwards. A search that goes back in time needs them sooner.
        born = earliest_deal(board, stacks[waste], rank) if work.is_depth_first else dealt + 1
        waste = pushed(work, stacks, waste, rank, born)
    state = State(foundations, tableau, more_tableau, waste, reserves, dealt + 1)
    return with_card_on(kind, work, stacks, state, FIRST_SPACE, rank) if to_tableau else state, move
