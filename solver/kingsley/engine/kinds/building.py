"""A tableau of four piles that are built up or down. Each word of a state's tableau holds the ids of two stacks."""

from kingsley.engine.core.counts import ACE, ALL_RANKS, KING, PILES_PER_SEQUENCE, Counts
from kingsley.engine.core.jit import Array, Record, implements, kernel, routine, wide
from kingsley.engine.core.moves import (
    ANY_FOUNDATION,
    NO_MOVE,
    PILE,
    RESERVE,
    WASTE,
    emit,
    is_picky,
    make_move,
    parts_of,
    top_rank,
    with_full_up_piles,
)
from kingsley.engine.core.stacks import StackStore, pushed
from kingsley.engine.core.state import EMPTY, State, with_tableau
from kingsley.engine.kinds import interface
from kingsley.engine.kinds.interface import FIRST_SPACE, Ring, excess
from kingsley.engine.kinds.ring import outcomes

_ID_BITS = 31


@kernel
def _stack_on(state: State, pile: int) -> int:
    return (state.tableau if pile < 2 else state.more_tableau) >> _ID_BITS * (pile & 1) & (1 << _ID_BITS) - 1


@kernel
def _with_stack_on(state: State, pile: int, stack: int) -> State:
    change = stack - _stack_on(state, pile) << _ID_BITS * (pile & 1)
    if pile < 2:
        return with_tableau(state, state.tableau + change, state.more_tableau)
    return with_tableau(state, state.tableau, state.more_tableau + change)


@kernel
def _first_space(kind: Ring, state: State) -> int:
    pile = 0
    while pile < kind.piles and _stack_on(state, pile) != EMPTY:
        pile += 1
    return pile


@implements(interface.spaces, Ring)
@kernel
def empty_piles(kind: Ring, state: State) -> int:
    empty = 0
    for pile in range(kind.piles):
        empty += wide(_stack_on(state, pile) == EMPTY)
    return empty


@implements(interface.with_card_on, Ring)
@kernel
def with_card_on_pile(kind: Ring, store: StackStore, state: State, pile: int, rank: int) -> State:
    if pile == FIRST_SPACE:
        pile = _first_space(kind, state)
    return _with_stack_on(state, pile, pushed(store, _stack_on(state, pile), rank, state.dealt))


@implements(interface.without_card_on, Ring)
@kernel
def without_card_on_pile(kind: Ring, stacks: Array, state: State, pile: int, rank: int) -> State:
    return _with_stack_on(state, pile, wide(stacks[_stack_on(state, pile)].below))


@kernel
def _is_adjacent(top: int, rank: int) -> bool:
    return top != EMPTY and (abs(top - rank) == 1 or abs(top - rank) == KING - ACE)


@implements(interface.accepted_ranks, Ring)
@kernel
def adjacent_ranks(kind: Ring, stacks: Array, state: State) -> int:
    tops = 0
    for pile in range(kind.piles):
        tops |= 1 << wide(stacks[_stack_on(state, pile)].rank)
    tops &= ~(1 << EMPTY)
    return (tops << 1 | tops >> 1 | tops << KING - ACE | tops >> KING - ACE) & (2 << KING) - 2


@implements(interface.list_moves, Ring)
@routine
def list_building_moves(
    kind: Ring, board: Record, stacks: Array, move_list: Record, selection: int, state: State
) -> None:
    for source in range(WASTE, RESERVE + board.reserve_count):
        _list_places(kind, stacks, move_list, state, source, top_rank(board, stacks, state, source))
    for pile in range(kind.piles):
        _list_places(kind, stacks, move_list, state, PILE + pile, wide(stacks[_stack_on(state, pile)].rank))
    accepted = adjacent_ranks(kind, stacks, state) if not is_picky(selection) else 0
    for rank in range(ACE, KING + 1):
        ways = outcomes(kind, state.foundations, rank, -1) if accepted >> rank & 1 else 0
        for full_up_piles in range(PILES_PER_SEQUENCE + 1):
            if ways >> full_up_piles & 1:
                move = with_full_up_piles(make_move(rank, ANY_FOUNDATION, PILE), full_up_piles)
                _list_piles(kind, stacks, move_list, state, move)


@implements(interface.plain_play, Ring)
@kernel
def none_is_plain(kind: Ring, board: Record, state: State) -> tuple[int, State]:
    return NO_MOVE, state


@routine
def _list_places(kind: Ring, stacks: Array, move_list: Record, state: State, source: int, rank: int) -> None:
    if rank == EMPTY:
        return
    ways = outcomes(kind, state.foundations, rank, 1)
    for full_up_piles in range(PILES_PER_SEQUENCE + 1):
        if ways >> full_up_piles & 1:
            emit(move_list, with_full_up_piles(make_move(rank, source, ANY_FOUNDATION), full_up_piles))
    _list_piles(kind, stacks, move_list, state, make_move(rank, source, PILE))


@kernel
def _list_piles(kind: Ring, stacks: Array, move_list: Record, state: State, to_first_pile: int) -> None:
    for pile in range(kind.piles):
        if _is_adjacent(wide(stacks[_stack_on(state, pile)].rank), parts_of(to_first_pile)[0]):
            emit(move_list, to_first_pile + pile)


@implements(interface.tableau_cards, Ring)
@kernel
def cards_on_piles(kind: Ring, stacks: Array, state: State) -> Counts:
    cards = 0
    for pile in range(kind.piles):
        cards += stacks[_stack_on(state, pile)].cards
    return cards


_TOP_CARD, _BASE_CARD, _PILE_SIZE, _PILE_BENDS, _PILE_CROWDING, _RANKS_ACCEPTED = 0, 112, 224, 256, 272, 288


@implements(interface.tableau_features, Ring)
@kernel
def pile_features(kind: Ring, stacks: Array, state: State, features: Array, count: int) -> int:
    """Each pile's ends, size and changes of direction, and how well the foundations would take it."""
    for pile in range(kind.piles):
        top = base = stacks[_stack_on(state, pile)]
        bends = 0
        while base.below != EMPTY:
            bends += wide(stacks[stacks[base.below].below].rank == base.rank)
            base = stacks[base.below]
        size, whole = wide(top.length), excess(kind, (state.foundations & ALL_RANKS) + top.cards)
        features[count] = _TOP_CARD + 8 * wide(top.rank) + min(size, 7)
        features[count + 1] = _BASE_CARD + 8 * wide(base.rank) + min(size, 7)
        features[count + 2] = _PILE_SIZE + min(size, 31)
        features[count + 3] = _PILE_BENDS + min(bends, 15)
        features[count + 4] = _PILE_CROWDING + min(max(whole + 4, 0), 15)
        count += 5
    accepted = adjacent_ranks(kind, stacks, state)
    features[count] = _RANKS_ACCEPTED
    for rank in range(ACE, KING + 1):
        features[count] += accepted >> rank & 1
    return count + 1
