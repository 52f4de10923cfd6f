"""A tableau of one-card cells. A state's `tableau` is the counts of their cards: which cell holds which is moot."""

from kingsley.engine.core.board import keeps_spaces
from kingsley.engine.core.counts import ACE, KING, Counts, count_of, lowest_rank, one, one_of_each, total
from kingsley.engine.core.jit import Array, Record, implements, kernel, wide
from kingsley.engine.core.moves import (
    AFTER_SHIFTS,
    ANY_FOUNDATION,
    CELL,
    EVERY,
    NO_MOVE,
    RESERVE,
    THRIFTY,
    WASTE,
    emit,
    is_barred,
    is_picky,
    make_move,
    top_rank,
)
from kingsley.engine.core.stacks import StackStore
from kingsley.engine.core.state import EMPTY, LOOSE, State, with_foundations, with_tableau
from kingsley.engine.kinds import interface
from kingsley.engine.kinds.interface import FourWay, TwoWay, excess

Cells = TwoWay | FourWay


@implements(interface.spaces, TwoWay, FourWay)
@kernel
def free_cells(kind: Cells, state: State) -> int:
    return kind.piles - total(state.tableau)


@implements(interface.list_moves, TwoWay, FourWay)
@kernel
def list_cell_moves(kind: Cells, board: Record, stacks: Array, move_list: Record, selection: int, state: State) -> None:
    can_park = free_cells(kind, state) > 0
    # Parking a card that can be played is the same as playing it and taking it back, in a game that has those moves.
    can_skip_parking = selection not in (EVERY, THRIFTY) and not (is_barred(board, ANY_FOUNDATION) or board.no_transfer)
    _list_moves_of_cells(kind, move_list, is_picky(selection), state, can_park)
    for source in range(WASTE, RESERVE + board.reserve_count):
        rank = top_rank(board, stacks, state, source)
        if rank == EMPTY:
            continue
        can_play = excess(kind, state.foundations + one(rank)) <= 0
        if can_play:
            emit(move_list, make_move(rank, source, ANY_FOUNDATION))
        if can_park and not (can_play and can_skip_parking):
            emit(move_list, make_move(rank, source, CELL))


@kernel
def _list_moves_of_cells(kind: Cells, move_list: Record, picks: bool, state: State, can_park: bool) -> None:
    """Moves between cells and foundations."""
    held = one_of_each(state.tableau)
    while held != 0:
        rank, held = lowest_rank(held), held & held - 1
        if excess(kind, state.foundations + one(rank)) <= 0:
            emit(move_list, make_move(rank, CELL, ANY_FOUNDATION))
    # A picky search takes a card back only to make room on foundations that have none.
    if can_park and not (picks and excess(kind, state.foundations) < 0):
        for rank in range(ACE, KING + 1):
            if count_of(state.foundations, rank) > 0 and excess(kind, state.foundations - one(rank)) <= -wide(picks):
                emit(move_list, make_move(rank, ANY_FOUNDATION, CELL))


@implements(interface.plain_play, TwoWay, FourWay)
@kernel
def harmless_play(kind: Cells, board: Record, state: State) -> tuple[int, State]:
    """A play from a cell that can be undone, and leaves the foundations no less room."""
    can_be_undone = keeps_spaces(board, state.dealt) and not is_barred(board, ANY_FOUNDATION) and state.layout == LOOSE
    now, held = excess(kind, state.foundations), one_of_each(state.tableau) if can_be_undone else 0
    while held != 0:
        card = held & -held
        if excess(kind, state.foundations + card) <= now:
            move = make_move(lowest_rank(held), CELL, ANY_FOUNDATION) | board.no_transfer * AFTER_SHIFTS
            return move, with_tableau(with_foundations(state, state.foundations + card), state.tableau - card, 0)
        held &= held - 1
    return NO_MOVE, state


@implements(interface.encode_foundations, TwoWay, FourWay)
@kernel
def counts_alone(kind: Cells, counts: Counts, full_up_piles: int) -> int:
    return counts


@implements(interface.with_card_on, TwoWay, FourWay)
@kernel
def with_card_in_cell(kind: Cells, store: StackStore, state: State, pile: int, rank: int) -> State:
    return with_tableau(state, state.tableau + one(rank), 0)


@implements(interface.without_card_on, TwoWay, FourWay)
@kernel
def without_card_in_cell(kind: Cells, stacks: Array, state: State, pile: int, rank: int) -> State:
    return with_tableau(state, state.tableau - one(rank), 0)


@implements(interface.tableau_cards, TwoWay, FourWay)
@kernel
def cards_in_cells(kind: Cells, stacks: Array, state: State) -> Counts:
    return state.tableau


@implements(interface.accepted_ranks, TwoWay, FourWay)
@kernel
def all_or_none(kind: Cells, stacks: Array, state: State) -> int:
    return -1 if free_cells(kind, state) > 0 else 0


_CELLS_IN_USE, _DISTINCT_RANKS, _HELD_CARD = 0, 8, 16


@implements(interface.tableau_features, TwoWay, FourWay)
@kernel
def cell_features(kind: Cells, stacks: Array, state: State, features: Array, count: int) -> int:
    """Each held rank with its number of copies and how its foundation count compares with its neighbours'."""
    first, foundations, ranks = count, state.foundations, one_of_each(state.tableau)
    while ranks != 0:
        rank, ranks = lowest_rank(ranks), ranks & ranks - 1
        held, played = count_of(state.tableau, rank), count_of(foundations, rank)
        left = min(1, max(-1, count_of(foundations, rank - 1) - played))
        right = min(1, max(-1, count_of(foundations, rank + 1) - played))
        features[count] = _HELD_CARD + ((rank - 1) * 3 + min(held, 3) - 1) * 9 + 3 * left + right + 4
        count += 1
    features[count] = _CELLS_IN_USE + total(state.tableau)
    features[count + 1] = _DISTINCT_RANKS + count - first
    return count + 2
