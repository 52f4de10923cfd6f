"""From the moves of the free game to those that the restrictions leave. docs/proofs.md has the arguments.

Without transfers a state keeps its layout. But while a free cell can stand in for them, all layouts of the counts are
in reach, and the state is LOOSE. When the last cell fills, its spare pairs stay unplaced until a move needs one.
"""

from kingsley.engine.core.counts import ALL_RANKS
from kingsley.engine.core.jit import Record, kernel, routine, wide
from kingsley.engine.core.layouts import NO_PILE, changed, forced_layout, full_up_piles, pile_for, with_pair_for
from kingsley.engine.core.moves import (
    AFTER_SHIFTS,
    ANY_FOUNDATION,
    PILE,
    RESERVE,
    child_at,
    emit,
    on_sequence,
    parts_of,
)
from kingsley.engine.core.stacks import StackStore
from kingsley.engine.core.state import LOOSE, State, with_layout
from kingsley.engine.kinds.interface import Kind, encode_foundations, list_moves, spaces


@kernel
def list_allowed_moves(
    kind: Kind, board: Record, store: StackStore, move_list: Record, selection: int, state: State
) -> None:
    """`list_moves`, under the board's restrictions. The list must be empty."""
    list_moves(kind, board, store, move_list, selection, state)
    if board.no_take_back | board.no_transfer | board.no_reserve_parking:
        _restrict(kind, board, move_list, state)


@kernel
def can_shift(kind: Kind, board: Record, state: State) -> bool:
    """Whether a card can go from one foundation to another by way of a cell."""
    keeps_spaces = not board.refills_tableau or state.dealt == board.stock_size
    return board.shifts_through_cells != 0 and keeps_spaces and spaces(kind, state) > 0


@routine
def _restrict(kind: Kind, board: Record, move_list: Record, state: State) -> None:
    """The moves that are left go behind the others, and then take their place."""
    free_moves = move_list.length
    for row in range(free_moves):
        move, child = move_list.moves[row], child_at(move_list, row)
        _, source, target = parts_of(move)
        parks_reserve_card = RESERVE <= source < PILE and target != ANY_FOUNDATION
        if (board.no_take_back and source == ANY_FOUNDATION) or (board.no_reserve_parking and parks_reserve_card):
            continue
        if board.no_transfer:
            _emit_on_real_piles(kind, board, move_list, state, move, child)
        else:
            emit(move_list, move, child)
    end, move_list.length = move_list.length, 0
    for row in range(free_moves, end):
        emit(move_list, move_list.moves[row], child_at(move_list, row))


@kernel
def _emit_on_real_piles(kind: Kind, board: Record, move_list: Record, state: State, move: int, child: State) -> None:
    rank, source, target = parts_of(move)
    layout, ends_loose = state.layout, can_shift(kind, board, child)
    if layout == LOOSE:
        move |= AFTER_SHIFTS
        if ends_loose:
            emit(move_list, move, child)
            return
        layout = forced_layout(state.foundations)
    change = wide(target == ANY_FOUNDATION) - wide(source == ANY_FOUNDATION)
    if change == 0:
        emit(move_list, move, with_layout(child, layout))
        return
    for sequence in range(board.sequence_count):
        before = with_pair_for(board, layout, sequence, rank, change)
        pile = pile_for(board, before, sequence, rank, change)
        if pile == NO_PILE:
            continue
        if ends_loose:
            emit(move_list, move, with_layout(child, LOOSE))
            return
        after = changed(before, pile, change)
        if child.foundations == encode_foundations(kind, child.foundations & ALL_RANKS, full_up_piles(after)):
            emit(move_list, on_sequence(move, sequence), with_layout(child, after))
