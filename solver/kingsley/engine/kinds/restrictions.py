"""From the moves of the free game to those that the restrictions leave. docs/proofs.md has the arguments.

Without transfers a state keeps its layout. But while a free cell can stand in for them, all layouts of the counts are
in reach, and the state is LOOSE. When the last cell fills, its spare pairs stay unplaced until a move needs one.
"""

from kingsley.engine.core.board import keeps_spaces
from kingsley.engine.core.counts import ALL_RANKS
from kingsley.engine.core.jit import Record, kernel, routine, wide
from kingsley.engine.core.layouts import NO_PILE, Layout, changed, forced_layout, full_up_piles, pile_for, with_pair_for
from kingsley.engine.core.moves import (
    AFTER_SHIFTS,
    CELL,
    FOUNDATION_OF_SEQUENCE,
    emit,
    foundations_after,
    gain_of,
    is_barred,
    is_tableau,
    on_sequence,
    parts_of,
)
from kingsley.engine.core.state import LOOSE, State
from kingsley.engine.kinds.interface import Kind, encode_foundations, spaces


@kernel
def can_shift(board: Record, state: State, free_cells: int) -> bool:
    """Whether a card can go from one foundation to another by way of a cell."""
    return board.shifts_through_cells != 0 and keeps_spaces(board, state.dealt) and free_cells > 0


@routine
def restrict(kind: Kind, board: Record, move_list: Record, state: State) -> None:
    """The moves that are left go behind the others, and then take their place."""
    free_moves = move_list.length
    for move in move_list.moves[:free_moves]:
        _, source, target = parts_of(move)
        if is_tableau(target) and is_barred(board, source):
            continue
        if board.no_transfer:
            _emit_on_real_piles(kind, board, move_list, state, move)
        else:
            emit(move_list, move)
    end, move_list.length = move_list.length, 0
    for move in move_list.moves[free_moves:end]:
        emit(move_list, move)


@kernel
def _emit_on_real_piles(kind: Kind, board: Record, move_list: Record, state: State, move: int) -> None:
    """Unless it leaves a loose state, a move to or from the foundations is listed for each sequence that allows it."""
    _, source, target = parts_of(move)
    ends_loose = can_shift(board, state, spaces(kind, state) + wide(source == CELL) - wide(target == CELL))
    move |= AFTER_SHIFTS if state.layout == LOOSE else 0
    if gain_of(move) == 0 or (ends_loose and state.layout == LOOSE):
        emit(move_list, move)
        return
    foundations = foundations_after(state, move)
    for sequence in range(board.sequence_count):
        is_possible, after = layout_after(board, state, on_sequence(move, sequence))
        if is_possible and ends_loose:
            emit(move_list, move)
            return
        if is_possible and foundations == encode_foundations(kind, foundations & ALL_RANKS, full_up_piles(after)):
            emit(move_list, on_sequence(move, sequence))


@routine
def layout_after(board: Record, state: State, move: int) -> tuple[bool, Layout]:
    """Whether real piles allow a move, which names its sequence if it has one, and how they then lie."""
    (rank, source, target), gain = parts_of(move), gain_of(move)
    layout = forced_layout(state.foundations) if state.layout == LOOSE else state.layout
    if gain == 0:
        return True, layout
    sequence = (target if gain > 0 else source) - FOUNDATION_OF_SEQUENCE
    layout = with_pair_for(board, layout, sequence, rank, gain)
    pile = pile_for(board, layout, sequence, rank, gain)
    return (False, layout) if pile == NO_PILE else (True, changed(layout, pile, gain))
