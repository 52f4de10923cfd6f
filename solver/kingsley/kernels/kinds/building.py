"""Here the tableau is four piles, built up or down. Each of a state's two tableau fields holds two stack ids."""

from kingsley.kernels.core.counts import ACE, KING, NO_CARDS, PILES_PER_SEQUENCE, Counts
from kingsley.kernels.core.jit import Array, Record, implements, int64, kernel, routine
from kingsley.kernels.core.layouts import PLAY, TAKE_BACK
from kingsley.kernels.core.moves import (
    ANY_FOUNDATION,
    NO_MOVE,
    PILE,
    RESERVE,
    WASTE,
    append_move,
    encode_move,
    is_selective,
    top_rank,
    with_complete_piles,
)
from kingsley.kernels.core.stacks import StackStore, push_card
from kingsley.kernels.core.state import EMPTY, State, cards_home, with_tableau
from kingsley.kernels.kinds import interface
from kingsley.kernels.kinds.interface import FIRST_SPACE, Ring, excess
from kingsley.kernels.kinds.ring import ways_to_move

MAX_BUILT_PILES = 4
_ID_BITS = 31
_RANK_BITS = (2 << KING) - 2  # Bits 1 to 13.


@kernel
def _stack_on(state: State, pile: int) -> int:
    two_ids = state.tableau if pile < 2 else state.more_tableau
    return (two_ids >> (_ID_BITS * (pile & 1))) & ((1 << _ID_BITS) - 1)


@kernel
def _top_of(stacks: Array, state: State, pile: int) -> int:
    return int64(stacks[_stack_on(state, pile)].rank)


@kernel
def _with_stack_on(state: State, pile: int, stack: int) -> State:
    change = (stack - _stack_on(state, pile)) << (_ID_BITS * (pile & 1))
    if pile < 2:
        return with_tableau(state, state.tableau + change, state.more_tableau)
    return with_tableau(state, state.tableau, state.more_tableau + change)


@implements(interface.spaces, Ring)
@kernel
def _spaces(kind: Ring, state: State) -> int:
    empty = 0
    for pile in range(kind.piles):
        empty += int64(_stack_on(state, pile) == EMPTY)
    return empty


@implements(interface.with_card_on, Ring)
@kernel
def _with_card_on(kind: Ring, store: StackStore, state: State, pile: int, rank: int) -> State:
    if pile == FIRST_SPACE:
        pile = 0
        while pile < kind.piles and _stack_on(state, pile) != EMPTY:
            pile += 1
    return _with_stack_on(state, pile, push_card(store, _stack_on(state, pile), rank, state.dealt))


@implements(interface.without_card_on, Ring)
@kernel
def _without_card_on(kind: Ring, stacks: Array, state: State, pile: int, rank: int) -> State:
    return _with_stack_on(state, pile, int64(stacks[_stack_on(state, pile)].below))


@implements(interface.accepted_ranks, Ring)
@kernel
def _accepted_ranks(kind: Ring, stacks: Array, state: State) -> int:
    tops = 0
    for pile in range(kind.piles):
        tops |= 1 << _top_of(stacks, state, pile)
    tops &= _RANK_BITS
    neighbours = (tops << 1) | (tops >> 1)
    round_the_corner = (tops << (KING - ACE)) | (tops >> (KING - ACE))
    return (neighbours | round_the_corner) & _RANK_BITS


@implements(interface.list_moves, Ring)
@routine
def _list_moves(kind: Ring, board: Record, stacks: Array, move_list: Record, selection: int, state: State) -> None:
    for source in range(WASTE, RESERVE + board.reserve_count):
        _list_moves_of_card(kind, stacks, move_list, state, source, top_rank(board, stacks, state, source))
    for pile in range(kind.piles):
        _list_moves_of_card(kind, stacks, move_list, state, PILE + pile, _top_of(stacks, state, pile))
    if is_selective(selection):
        return

    accepted = _accepted_ranks(kind, stacks, state)
    for rank in range(ACE, KING + 1):
        ways = ways_to_move(kind, state.foundations, rank, TAKE_BACK) if (accepted >> rank) & 1 else 0
        for complete_piles in range(PILES_PER_SEQUENCE + 1):
            if (ways >> complete_piles) & 1:
                _list_builds(kind, stacks, move_list, state, ANY_FOUNDATION, rank, complete_piles)


@routine
def _list_moves_of_card(kind: Ring, stacks: Array, move_list: Record, state: State, source: int, rank: int) -> None:
    if rank == EMPTY:
        return
    ways = ways_to_move(kind, state.foundations, rank, PLAY)
    for complete_piles in range(PILES_PER_SEQUENCE + 1):
        if (ways >> complete_piles) & 1:
            append_move(move_list, with_complete_piles(encode_move(rank, source, ANY_FOUNDATION), complete_piles))
    _list_builds(kind, stacks, move_list, state, source, rank, 0)


@kernel
def _list_builds(
    kind: Ring, stacks: Array, move_list: Record, state: State, source: int, rank: int, complete_piles: int
) -> None:
    """List a move to each tableau pile whose top card is next to this rank."""
    for pile in range(kind.piles):
        top = _top_of(stacks, state, pile)
        distance = abs(top - rank)
        if top != EMPTY and (distance == 1 or distance == KING - ACE):
            append_move(move_list, with_complete_piles(encode_move(rank, source, PILE + pile), complete_piles))


@implements(interface.obvious_play, Ring)
@kernel
def _obvious_play(kind: Ring, board: Record, state: State) -> tuple[int, State]:
    """No play from a built pile is always harmless."""
    return NO_MOVE, state


@implements(interface.tableau_cards, Ring)
@kernel
def _tableau_cards(kind: Ring, stacks: Array, state: State) -> Counts:
    cards = NO_CARDS
    for pile in range(kind.piles):
        cards += stacks[_stack_on(state, pile)].cards
    return cards


# Each group of features begins at one of these rows.
_TOP_CARD, _BASE_CARD, _PILE_SIZE, _PILE_BENDS, _PILE_CROWDING, _RANKS_ACCEPTED = 0, 112, 224, 256, 272, 288


@implements(interface.tableau_features, Ring)
@kernel
def _tableau_features(kind: Ring, stacks: Array, state: State, features: Array, count: int) -> int:
    """Describe each pile's two ends, its size, its changes of direction, and how well the foundations would take it."""
    for pile in range(kind.piles):
        top = base = stacks[_stack_on(state, pile)]
        bends = 0
        while base.below != EMPTY:
            two_below = stacks[stacks[base.below].below]
            bends += int64(two_below.rank == base.rank)
            base = stacks[base.below]
        size = int64(top.length)
        excess_if_played = excess(kind, cards_home(state) + top.cards)
        features[count] = _TOP_CARD + 8 * int64(top.rank) + min(size, 7)
        features[count + 1] = _BASE_CARD + 8 * int64(base.rank) + min(size, 7)
        features[count + 2] = _PILE_SIZE + min(size, 31)
        features[count + 3] = _PILE_BENDS + min(bends, 15)
        features[count + 4] = _PILE_CROWDING + min(max(excess_if_played + 4, 0), 15)
        count += 5

    accepted = _accepted_ranks(kind, stacks, state)
    features[count] = _RANKS_ACCEPTED
    for rank in range(ACE, KING + 1):
        features[count] += (accepted >> rank) & 1
    return count + 1
