"""A tableau of one-card cells. A state's `tableau` is the counts of their cards: which cell holds which is moot."""

from kingsley.engine.core.counts import ACE, KING, Counts, count_of, one, total
from kingsley.engine.core.jit import Array, Record, implements, kernel, wide
from kingsley.engine.core.moves import (
    ANY_FOUNDATION,
    CELL,
    EVERY,
    PROMISING,
    RESERVE,
    WASTE,
    emit,
    make_move,
    top_rank,
    without_top,
)
from kingsley.engine.core.stacks import StackStore
from kingsley.engine.core.state import EMPTY, State, with_foundations, with_tableau
from kingsley.engine.kinds import interface
from kingsley.engine.kinds.interface import FourWay, TwoWay, excess

Cells = TwoWay | FourWay


@implements(interface.spaces, TwoWay, FourWay)
@kernel
def free_cells(kind: Cells, state: State) -> int:
    return kind.piles - total(state.tableau)


@kernel
def _changed(state: State, rank: int, on_foundations: int, in_cells: int) -> State:
    state = with_foundations(state, state.foundations + on_foundations * one(rank))
    return with_tableau(state, state.tableau + in_cells * one(rank), 0)


@implements(interface.list_moves, TwoWay, FourWay)
@kernel
def list_cell_moves(
    kind: Cells, board: Record, store: StackStore, move_list: Record, selection: int, state: State
) -> None:
    stacks, foundations, can_park = store.stacks, state.foundations, free_cells(kind, state) > 0
    if _list_moves_of_cells(kind, board, move_list, selection == PROMISING, state, can_park):
        return
    for source in range(WASTE, RESERVE + board.reserve_count):
        rank = top_rank(board, stacks, state, source)
        if rank == EMPTY:
            continue
        rest, more = without_top(stacks, state, source), foundations + one(rank)
        can_play = excess(kind, more) <= 0
        if can_play:
            emit(move_list, make_move(rank, source, ANY_FOUNDATION), _changed(rest, rank, 1, 0))
        # Parking a card that can be played is the same as playing it and taking it back.
        if can_park and (selection == EVERY or not can_play):
            emit(move_list, make_move(rank, source, CELL), _changed(rest, rank, 0, 1))


@kernel
def _list_moves_of_cells(
    kind: Cells, board: Record, move_list: Record, is_picky: bool, state: State, can_park: bool
) -> bool:
    """Moves between cells and foundations. Returns True if one is so plainly good that it is the only move listed."""
    now = excess(kind, state.foundations)
    can_be_undone = not board.refills_tableau or state.dealt == board.stock_size
    for rank in range(ACE, KING + 1):
        if count_of(state.tableau, rank) > 0:
            after = excess(kind, state.foundations + one(rank))
            is_plainly_good = is_picky and can_be_undone and after <= now
            if is_plainly_good:
                move_list.length = 0
            if after <= 0:
                emit(move_list, make_move(rank, CELL, ANY_FOUNDATION), _changed(state, rank, 1, -1))
            if is_plainly_good:
                return True
        # A picky search takes a card back only to make room on foundations that have none.
        may_take_back = can_park and count_of(state.foundations, rank) > 0 and not (is_picky and now < 0)
        if may_take_back and excess(kind, state.foundations - one(rank)) <= (-1 if is_picky else 0):
            emit(move_list, make_move(rank, ANY_FOUNDATION, CELL), _changed(state, rank, -1, 1))
    return False


@implements(interface.encode_foundations, TwoWay, FourWay)
@kernel
def counts_alone(kind: Cells, counts: Counts, full_up_piles: int) -> int:
    return counts


@implements(interface.with_card_on, TwoWay, FourWay)
@kernel
def with_card_in_cell(kind: Cells, store: StackStore, state: State, pile: int, rank: int) -> State:
    return _changed(state, rank, 0, 1)


@implements(interface.tableau_cards, TwoWay, FourWay)
@kernel
def cards_in_cells(kind: Cells, stacks: Array, state: State) -> Counts:
    return state.tableau


@implements(interface.pile_accepts, TwoWay, FourWay)
@kernel
def is_free(kind: Cells, top: int, rank: int) -> bool:
    return top == EMPTY


@implements(interface.accepted_ranks, TwoWay, FourWay)
@kernel
def all_or_none(kind: Cells, stacks: Array, state: State) -> int:
    return -1 if free_cells(kind, state) > 0 else 0


_CELLS_IN_USE, _DISTINCT_RANKS, _HELD_CARD = 0, 8, 16


@implements(interface.tableau_features, TwoWay, FourWay)
@kernel
def cell_features(kind: Cells, stacks: Array, state: State, features: Array, count: int) -> int:
    """Each held rank with its number of copies and how its foundation count compares with its neighbours'."""
    first, foundations = count, state.foundations
    for rank in range(ACE, KING + 1):
        held, played = count_of(state.tableau, rank), count_of(foundations, rank)
        left = min(1, max(-1, count_of(foundations, rank - 1) - played))
        right = min(1, max(-1, count_of(foundations, rank + 1) - played))
        features[count] = _HELD_CARD + ((rank - 1) * 3 + min(held, 3) - 1) * 9 + 3 * left + right + 4
        count += wide(held > 0)
    features[count] = _CELLS_IN_USE + total(state.tableau)
    features[count + 1] = _DISTINCT_RANKS + count - first
    return count + 2
