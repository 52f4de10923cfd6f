"""These kernels keep only the moves that the restrictions allow. docs/proofs.md has the arguments.

Under no-transfer, the counts no longer say which cards can be played, so a state keeps the layout of its foundations.
But while a cell is free, cards can cross by way of it, and the state has ANY_LAYOUT. When the last cell fills, the
state takes the layout that its counts force, and leaves the spare pairs unplaced until a move needs one.
"""

from kingsley.kernels.core.board import spaces_stay_empty
from kingsley.kernels.core.counts import ALL_RANKS
from kingsley.kernels.core.jit import Record, int64, kernel, routine
from kingsley.kernels.core.layouts import (
    NO_LAYOUT,
    NO_PILE,
    PLAY,
    Layout,
    complete_rising_piles,
    forced_layout,
    pile_for,
    with_height_changed,
    with_pair_for,
)
from kingsley.kernels.core.moves import (
    CELL,
    FOUNDATION_OF_SEQUENCE,
    MAY_TRANSFER_BY_CELL,
    append_move,
    decode_move,
    foundations_after,
    gain_of,
    is_barred,
    is_tableau,
    on_sequence,
)
from kingsley.kernels.core.state import ANY_LAYOUT, State
from kingsley.kernels.kinds.interface import Kind, encode_foundations, spaces


@kernel
def can_transfer_by_cell(board: Record, state: State, free_cells: int) -> bool:
    """Tell whether a card can go from one foundation to another by way of a cell."""
    return board.transfers_by_cell != 0 and spaces_stay_empty(board, state.dealt) and free_cells > 0


@routine
def apply_restrictions(kind: Kind, board: Record, move_list: Record, state: State) -> None:
    """Replace the listed moves by those that are allowed. One move may become several, so they first go behind."""
    unrestricted = move_list.length
    for move in move_list.moves[:unrestricted]:
        _, source, target = decode_move(move)
        if is_tableau(target) and is_barred(board, source):
            continue
        if board.no_transfer:
            _append_without_transfers(kind, board, move_list, state, move)
        else:
            append_move(move_list, move)

    end = move_list.length
    move_list.length = 0
    for move in move_list.moves[unrestricted:end]:
        append_move(move_list, move)


@kernel
def _append_without_transfers(kind: Kind, board: Record, move_list: Record, state: State, move: int) -> None:
    """Append a move to or from the foundations once for each sequence that has a pile for it.

    If a cell is free afterwards, the choice of pile can be changed later, so the move is appended only once.
    """
    _, source, target = decode_move(move)
    free_cells_after = spaces(kind, state) + int64(source == CELL) - int64(target == CELL)
    ends_with_any_layout = can_transfer_by_cell(board, state, free_cells_after)
    if state.layout == ANY_LAYOUT:
        move |= MAY_TRANSFER_BY_CELL
    if gain_of(move) == 0 or (state.layout == ANY_LAYOUT and ends_with_any_layout):
        append_move(move_list, move)
        return

    foundations = foundations_after(state, move)
    for sequence in range(board.sequence_count):
        layout = layout_after(board, state, on_sequence(move, sequence))
        if layout == NO_LAYOUT:
            continue
        if ends_with_any_layout:
            append_move(move_list, move)
            return
        if foundations == encode_foundations(kind, foundations & ALL_RANKS, complete_rising_piles(layout)):
            append_move(move_list, on_sequence(move, sequence))


@routine
def layout_after(board: Record, state: State, move: int) -> Layout:
    """Return the layout after a move that names its sequence, or NO_LAYOUT if no pile of that sequence allows it."""
    rank, source, target = decode_move(move)
    change = gain_of(move)
    layout = forced_layout(state.foundations) if state.layout == ANY_LAYOUT else state.layout
    if change == 0:
        return layout
    sequence = (target if change == PLAY else source) - FOUNDATION_OF_SEQUENCE
    layout = with_pair_for(board, layout, sequence, rank, change)
    pile = pile_for(board, layout, sequence, rank, change)
    return NO_LAYOUT if pile == NO_PILE else with_height_changed(layout, pile, change)
