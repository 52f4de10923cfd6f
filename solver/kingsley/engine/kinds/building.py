"""A tableau of four piles that are built up or down. Each word of a state's tableau holds the ids of two stacks."""

from kingsley.engine.core.counts import ACE, ALL_RANKS, KING, PILES_PER_SEQUENCE, Counts, one
from kingsley.engine.core.jit import Array, Record, implements, kernel, routine, wide
from kingsley.engine.core.moves import (
    ANY_FOUNDATION,
    NO_MOVE,
    PILE,
    PROMISING,
    RESERVE,
    WASTE,
    emit,
    make_move,
    top_rank,
    without_top,
)
from kingsley.engine.core.stacks import StackStore, pushed
from kingsley.engine.core.state import EMPTY, State, with_foundations, with_tableau
from kingsley.engine.kinds import interface
from kingsley.engine.kinds.interface import FIRST_SPACE, Ring, excess
from kingsley.engine.kinds.ring import FULL_UP_PILES, outcomes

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


@implements(interface.pile_accepts, Ring)
@kernel
def is_adjacent(kind: Ring, top: int, rank: int) -> bool:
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
    kind: Ring, board: Record, store: StackStore, move_list: Record, selection: int, state: State
) -> None:
    stacks = store.stacks
    for source in range(WASTE, RESERVE + board.reserve_count):
        rank = top_rank(board, stacks, state, source)
        if rank != EMPTY:
            _list_places(kind, store, move_list, without_top(stacks, state, source), source, rank)
    for pile in range(kind.piles):
        top = stacks[_stack_on(state, pile)]
        if top.rank != EMPTY:
            _list_places(
                kind, store, move_list, _with_stack_on(state, pile, wide(top.below)), PILE + pile, wide(top.rank)
            )
    accepted = adjacent_ranks(kind, stacks, state) if selection != PROMISING else 0
    for rank in range(ACE, KING + 1):
        ways = outcomes(kind, state.foundations, rank, -1) if accepted >> rank & 1 else 0
        for full_up_piles in range(PILES_PER_SEQUENCE + 1):
            if ways >> full_up_piles & 1:
                _list_places(kind, store, move_list, _changed(state, rank, -1, full_up_piles), ANY_FOUNDATION, rank)


@implements(interface.plain_play, Ring)
@kernel
def none_is_plain(kind: Ring, board: Record, state: State) -> tuple[int, State]:
    return NO_MOVE, state


@kernel
def _changed(state: State, rank: int, change: int, full_up_piles: int) -> State:
    counts = (state.foundations & ALL_RANKS) + change * one(rank)
    return with_foundations(state, counts + full_up_piles * one(FULL_UP_PILES))


@routine
def _list_places(kind: Ring, store: StackStore, move_list: Record, rest: State, source: int, rank: int) -> None:
    """List the moves of a card that has been lifted off its source."""
    ways = outcomes(kind, rest.foundations, rank, 1) if source != ANY_FOUNDATION else 0
    for full_up_piles in range(PILES_PER_SEQUENCE + 1):
        if ways >> full_up_piles & 1:
            emit(move_list, make_move(rank, source, ANY_FOUNDATION), _changed(rest, rank, 1, full_up_piles))
    for pile in range(kind.piles):
        if source != PILE + pile and is_adjacent(kind, wide(store.stacks[_stack_on(rest, pile)].rank), rank):
            emit(move_list, make_move(rank, source, PILE + pile), with_card_on_pile(kind, store, rest, pile, rank))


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
