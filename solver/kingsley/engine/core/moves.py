"""A move in one word, and a list of moves.

bits      17..15          14        13..10    9..5     4..0
       full_up_piles  AFTER_SHIFTS   rank    source   target

The first field is for games in which one play can end in several ways: see kinds/ring.py. Lines leave it out.
"""

import numpy as np

from kingsley.engine.core.counts import ALL_RANKS, one
from kingsley.engine.core.jit import Array, Record, kernel, wide
from kingsley.engine.core.state import FULL_UP_PILES, State, height_of

# The places. To the last three, the number of a reserve, a pile or a sequence is added.
STOCK = 0
CELL = 1  # Any one-card tableau pile.
ANY_FOUNDATION = 2
WASTE = 3
RESERVE = 4
PILE = 8
FOUNDATION_OF_SEQUENCE = 16

NO_MOVE = 0
TURN = STOCK << 5 | WASTE
AFTER_SHIFTS = 1 << 14  # Under no-transfer: cards may first change foundations by way of a free cell.
_FULL_UP_SHIFT = 15

# Which moves a search selects.
PROMISING = 0  # Leaves out moves that seldom help, so it proves nothing.
ALL_NEEDED = 1  # Leaves out only moves that others can replace.
EVERY = 2  # Leaves out nothing: for testing ALL_NEEDED.
THRIFTY = 3  # As PROMISING, but a card that can be played can also be parked, which may save transfers.

_MAX_MOVES = 512  # No state has 128 in the free game, and restrictions list theirs behind those.
MOVE_LIST = np.dtype([("length", "i8"), ("moves", "i8", (_MAX_MOVES,))])


@kernel
def is_picky(selection: int) -> bool:
    return selection in (PROMISING, THRIFTY)


@kernel
def make_move(rank: int, source: int, target: int) -> int:
    return rank << 10 | source << 5 | target


@kernel
def parts_of(move: int) -> tuple[int, int, int]:
    """The rank, the source and the target."""
    return move >> 10 & 15, move >> 5 & 31, move & 31


@kernel
def is_foundation(place: int) -> bool:
    return place == ANY_FOUNDATION or place >= FOUNDATION_OF_SEQUENCE


@kernel
def is_tableau(place: int) -> bool:
    return place == CELL or PILE <= place < FOUNDATION_OF_SEQUENCE


@kernel
def is_barred(rules: Record, source: int) -> bool:
    """Whether a restriction keeps this place's cards off the tableau."""
    return rules.barred_from_tableau >> source & 1 != 0


@kernel
def on_sequence(move: int, sequence: int) -> int:
    """The move with a foundation of this sequence in place of ANY_FOUNDATION."""
    _, source, target = parts_of(move)
    step = FOUNDATION_OF_SEQUENCE + sequence - ANY_FOUNDATION
    return move + step * make_move(0, wide(source == ANY_FOUNDATION), wide(target == ANY_FOUNDATION))


@kernel
def with_full_up_piles(move: int, full_up_piles: int) -> int:
    return move | full_up_piles << _FULL_UP_SHIFT


@kernel
def for_line(move: int) -> int:
    return move & (1 << _FULL_UP_SHIFT) - 1


@kernel
def gain_of(move: int) -> int:
    """How many cards the foundations gain by a search's move: 1, 0 or -1."""
    _, source, target = parts_of(move)
    return wide(is_foundation(target)) - wide(is_foundation(source))


@kernel
def foundations_after(state: State, move: int) -> int:
    counts = (state.foundations & ALL_RANKS) + gain_of(move) * one(parts_of(move)[0])
    return counts + (move >> _FULL_UP_SHIFT) * one(FULL_UP_PILES) if gain_of(move) != 0 else state.foundations


@kernel
def emit(move_list: Record, move: int) -> None:
    move_list.moves[move_list.length] = move
    move_list.length += 1


@kernel
def top_rank(board: Record, stacks: Array, state: State | Record, source: int) -> int:
    """The top of the waste or of a reserve, in a real state or a pooled one."""
    if source == WASTE:
        return wide(stacks[state.waste].rank)
    return board.reserve[source - RESERVE, height_of(state.reserves, source - RESERVE)]


@kernel
def without_top(stacks: Array, state: State, source: int) -> State:
    """The state with the top of the waste or of a reserve lifted off."""
    foundations, tableau, more_tableau, waste, reserves, dealt, layout = state
    if source == WASTE:
        waste = wide(stacks[waste].below)
    else:
        reserves -= one(source - RESERVE)
    return State(foundations, tableau, more_tableau, waste, reserves, dealt, layout)
