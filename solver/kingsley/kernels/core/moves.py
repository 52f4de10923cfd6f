"""A move is one integer. It names the card's rank, and the places that the card leaves and goes to.

    bits        17..15               14           13..10    9..5     4..0
    hold    complete piles    MAY_TRANSFER_BY_CELL    rank    source   target

A search's moves name the foundations as a whole, and the router later finds a sequence for each. The first field is
only for kinds/ring.py, where one play can end in several ways. A line of moves is stored without it.
"""

import numpy as np

from kingsley.kernels.core.counts import one_card
from kingsley.kernels.core.jit import Array, Record, int64, kernel
from kingsley.kernels.core.state import ONE_COMPLETE_PILE, State, cards_home, height_of, one_in_reserve

# These are the places. The number of a reserve, a tableau pile or a sequence is added to the last three.
STOCK = 0
CELL = 1  # Any tableau pile that holds one card.
ANY_FOUNDATION = 2
WASTE = 3
RESERVE = 4
PILE = 8
FOUNDATION_OF_SEQUENCE = 16

_SOURCE_SHIFT, _RANK_SHIFT, _COMPLETE_PILES_SHIFT = 5, 10, 15
_PLACE_MASK, _RANK_MASK = 31, 15

NO_MOVE = 0
TURN = (STOCK << _SOURCE_SHIFT) | WASTE
MAY_TRANSFER_BY_CELL = 1 << 14  # Under no-transfer, cards may change foundations by way of a free cell beforehand.

# A search lists one of these selections of moves.
PROMISING = 0  # This leaves out moves that seldom help, so a search of them proves nothing.
PROMISING_AND_PARKING = 1  # This also parks a card that could be played, which may save transfers.
ALL_NEEDED = 2  # This leaves out only moves that other moves can replace.
EVERY = 3  # This leaves out nothing. Tests compare ALL_NEEDED with it.

_MAX_MOVES = 512  # No state has 128 moves without restrictions, and restrictions list their own behind those.
MOVE_LIST = np.dtype([("length", "i8"), ("moves", "i8", (_MAX_MOVES,))])


@kernel
def is_selective(selection: int) -> bool:
    """Tell whether the selection leaves out moves that a win could need."""
    return selection in (PROMISING, PROMISING_AND_PARKING)


@kernel
def encode_move(rank: int, source: int, target: int) -> int:
    return (rank << _RANK_SHIFT) | (source << _SOURCE_SHIFT) | target


@kernel
def source_of(move: int) -> int:
    return (move >> _SOURCE_SHIFT) & _PLACE_MASK


@kernel
def decode_move(move: int) -> tuple[int, int, int]:
    """Return the rank, the source and the target."""
    return (move >> _RANK_SHIFT) & _RANK_MASK, source_of(move), move & _PLACE_MASK


@kernel
def is_foundation(place: int) -> bool:
    return place == ANY_FOUNDATION or place >= FOUNDATION_OF_SEQUENCE


@kernel
def is_tableau(place: int) -> bool:
    return place == CELL or PILE <= place < FOUNDATION_OF_SEQUENCE


@kernel
def is_barred(rules: Record, source: int) -> bool:
    """Tell whether a restriction keeps this place's cards off the tableau."""
    return ((rules.barred_from_tableau >> source) & 1) != 0


@kernel
def on_sequence(move: int, sequence: int) -> int:
    """Replace ANY_FOUNDATION in the move by a foundation of this sequence."""
    _, source, target = decode_move(move)
    shift = FOUNDATION_OF_SEQUENCE + sequence - ANY_FOUNDATION
    source_shift = shift if source == ANY_FOUNDATION else 0
    target_shift = shift if target == ANY_FOUNDATION else 0
    return move + encode_move(0, source_shift, target_shift)


@kernel
def with_complete_piles(move: int, complete_piles: int) -> int:
    return move | (complete_piles << _COMPLETE_PILES_SHIFT)


@kernel
def without_complete_piles(move: int) -> int:
    return move & ((1 << _COMPLETE_PILES_SHIFT) - 1)


@kernel
def gain_of(move: int) -> int:
    """Return how many cards the foundations gain by the move: 1, 0 or -1."""
    _, source, target = decode_move(move)
    return int64(is_foundation(target)) - int64(is_foundation(source))


@kernel
def foundations_after(state: State, move: int) -> int:
    """Return the state's field `foundations` after the move."""
    rank, _, _ = decode_move(move)
    if gain_of(move) == 0:
        return state.foundations
    counts = cards_home(state) + gain_of(move) * one_card(rank)
    return counts + (move >> _COMPLETE_PILES_SHIFT) * ONE_COMPLETE_PILE


@kernel
def append_move(move_list: Record, move: int) -> None:
    move_list.moves[move_list.length] = move
    move_list.length += 1


@kernel
def top_rank(board: Record, stacks: Array, state: State | Record, source: int) -> int:
    """Return the top rank of the waste or of a reserve. The state may be a real one, or one of the pooled game."""
    if source == WASTE:
        return int64(stacks[state.waste].rank)
    reserve = source - RESERVE
    return board.reserve[reserve, height_of(state.reserves, reserve)]


@kernel
def without_top(stacks: Array, state: State, source: int) -> State:
    """Lift the top card off the waste or a reserve."""
    foundations, tableau, more_tableau, waste, reserves, dealt, layout = state
    if source == WASTE:
        waste = int64(stacks[waste].below)
    else:
        reserves -= one_in_reserve(source - RESERVE)
    return State(foundations, tableau, more_tableau, waste, reserves, dealt, layout)
