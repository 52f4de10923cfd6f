"""Here the tableau is cells, which hold one card each. All are alike, so a state's `tableau` is just their Counts."""

from kingsley.kernels.core.board import spaces_stay_empty
from kingsley.kernels.core.counts import (
    ACE,
    KING,
    NO_CARDS,
    Counts,
    count_of,
    lowest_card,
    lowest_rank,
    one_card,
    one_of_each,
    total,
    without_lowest_card,
)
from kingsley.kernels.core.jit import Array, Record, implements, kernel
from kingsley.kernels.core.moves import (
    ALL_NEEDED,
    ANY_FOUNDATION,
    CELL,
    MAY_TRANSFER_BY_CELL,
    NO_MOVE,
    PROMISING,
    RESERVE,
    WASTE,
    append_move,
    encode_move,
    is_barred,
    is_selective,
    top_rank,
)
from kingsley.kernels.core.stacks import StackStore
from kingsley.kernels.core.state import ANY_LAYOUT, EMPTY, State, with_foundations, with_tableau
from kingsley.kernels.kinds import interface
from kingsley.kernels.kinds.interface import FourWay, TwoWay, excess, foundations_hold

Cells = TwoWay | FourWay
MAX_CELLS = 6  # The bounds and the networks have room for no more.
_EVERY_RANK = -1


@implements(interface.spaces, TwoWay, FourWay)
@kernel
def _free_cells(kind: Cells, state: State) -> int:
    return kind.piles - total(state.tableau)


@implements(interface.list_moves, TwoWay, FourWay)
@kernel
def _list_moves(kind: Cells, board: Record, stacks: Array, move_list: Record, selection: int, state: State) -> None:
    has_free_cell = _free_cells(kind, state) > 0
    _list_plays_from_cells(kind, move_list, state)
    if has_free_cell:
        _list_take_backs(kind, move_list, selection, state)

    # Parking a card that can be played is the same as playing it and taking it back, where the rules allow that.
    play_can_be_undone = not is_barred(board, ANY_FOUNDATION) and not board.no_transfer
    skips_needless_parking = play_can_be_undone and selection in (PROMISING, ALL_NEEDED)
    for source in range(WASTE, RESERVE + board.reserve_count):
        rank = top_rank(board, stacks, state, source)
        if rank == EMPTY:
            continue
        can_play = foundations_hold(kind, state.foundations + one_card(rank))
        if can_play:
            append_move(move_list, encode_move(rank, source, ANY_FOUNDATION))
        if has_free_cell and not (can_play and skips_needless_parking):
            append_move(move_list, encode_move(rank, source, CELL))


@kernel
def _list_plays_from_cells(kind: Cells, move_list: Record, state: State) -> None:
    cards = one_of_each(state.tableau)
    while cards != NO_CARDS:
        if foundations_hold(kind, state.foundations + lowest_card(cards)):
            append_move(move_list, encode_move(lowest_rank(cards), CELL, ANY_FOUNDATION))
        cards = without_lowest_card(cards)


@kernel
def _list_take_backs(kind: Cells, move_list: Record, selection: int, state: State) -> None:
    """A selective search takes a card back only if the foundations have no room to spare, and that makes some."""
    if is_selective(selection) and excess(kind, state.foundations) < 0:
        return
    highest_excess = -1 if is_selective(selection) else 0
    for rank in range(ACE, KING + 1):
        is_home = count_of(state.foundations, rank) > 0
        if is_home and excess(kind, state.foundations - one_card(rank)) <= highest_excess:
            append_move(move_list, encode_move(rank, ANY_FOUNDATION, CELL))


@implements(interface.obvious_play, TwoWay, FourWay)
@kernel
def _obvious_play(kind: Cells, board: Record, state: State) -> tuple[int, State]:
    """Find a play from a cell that can be undone, and that leaves the foundations no less room."""
    can_take_back = spaces_stay_empty(board, state.dealt) and not is_barred(board, ANY_FOUNDATION)
    if not can_take_back or state.layout != ANY_LAYOUT:
        return NO_MOVE, state
    excess_now = excess(kind, state.foundations)
    cards = one_of_each(state.tableau)
    while cards != NO_CARDS:
        card = lowest_card(cards)
        if excess(kind, state.foundations + card) <= excess_now:
            move = encode_move(lowest_rank(card), CELL, ANY_FOUNDATION)
            if board.no_transfer:
                move |= MAY_TRANSFER_BY_CELL
            after = with_foundations(state, state.foundations + card)
            return move, with_tableau(after, state.tableau - card, 0)
        cards = without_lowest_card(cards)
    return NO_MOVE, state


@implements(interface.encode_foundations, TwoWay, FourWay)
@kernel
def _encode_foundations(kind: Cells, counts: Counts, complete_piles: int) -> int:
    return counts


@implements(interface.with_card_on, TwoWay, FourWay)
@kernel
def _with_card_on(kind: Cells, store: StackStore, state: State, pile: int, rank: int) -> State:
    return with_tableau(state, state.tableau + one_card(rank), 0)


@implements(interface.without_card_on, TwoWay, FourWay)
@kernel
def _without_card_on(kind: Cells, stacks: Array, state: State, pile: int, rank: int) -> State:
    return with_tableau(state, state.tableau - one_card(rank), 0)


@implements(interface.tableau_cards, TwoWay, FourWay)
@kernel
def _tableau_cards(kind: Cells, stacks: Array, state: State) -> Counts:
    return state.tableau


@implements(interface.accepted_ranks, TwoWay, FourWay)
@kernel
def _accepted_ranks(kind: Cells, stacks: Array, state: State) -> int:
    return _EVERY_RANK if _free_cells(kind, state) > 0 else 0


# Each group of features begins at one of these rows.
_CELLS_IN_USE, _DISTINCT_RANKS, _HELD_CARD = 0, 8, 16


@kernel
def _comparison(count: int, other: int) -> int:
    """Return 0, 1 or 2 if the count is lower than the other, equal to it, or higher."""
    return min(1, max(-1, count - other)) + 1


@implements(interface.tableau_features, TwoWay, FourWay)
@kernel
def _tableau_features(kind: Cells, stacks: Array, state: State, features: Array, count: int) -> int:
    """Describe each rank in the cells: its copies there, and how its neighbours on the foundations compare with it."""
    first = count
    cards = one_of_each(state.tableau)
    while cards != NO_CARDS:
        rank = lowest_rank(cards)
        cards = without_lowest_card(cards)
        copies = min(count_of(state.tableau, rank), 3)
        home = count_of(state.foundations, rank)
        left = _comparison(count_of(state.foundations, rank - 1), home)
        right = _comparison(count_of(state.foundations, rank + 1), home)
        features[count] = _HELD_CARD + 27 * (rank - ACE) + 9 * (copies - 1) + 3 * left + right
        count += 1
    features[count] = _CELLS_IN_USE + total(state.tableau)
    features[count + 1] = _DISTINCT_RANKS + count - first
    return count + 2
