"""The referee is the compiled game on real piles: the same rules as game/table.py, for where Python is too slow.

It lists the legal moves, plays them, and shows the top cards. The simple players and the environment play on it, and
batches replay their wins on it. It shares only the notation of moves with the searches, so one mistake is not likely to
be in both.

Piles have the numbers of their places in core/moves.py. The foundations are numbered from FIRST_FOUNDATION.
"""

import numpy as np

from kingsley.kernels.core.board import MAX_SEQUENCES, MAX_STOCK, EncodedPosition
from kingsley.kernels.core.counts import KING, PILES_PER_SEQUENCE
from kingsley.kernels.core.jit import Array, Record, int64, kernel, quick_entry, routine
from kingsley.kernels.core.moves import (
    CELL,
    FOUNDATION_OF_SEQUENCE,
    PILE,
    RESERVE,
    STOCK,
    WASTE,
    decode_move,
    is_barred,
)
from kingsley.kernels.core.state import EMPTY

FIRST_FOUNDATION = 16
PILE_COUNT = FIRST_FOUNDATION + MAX_SEQUENCES * PILES_PER_SEQUENCE
MAX_REAL_MOVES = 512  # No table has more legal moves.
NO_PILE = -1

TABLE = np.dtype(
    [
        # The rules:
        ("refilled", "i8"),  # A bit is set for each pile that gets a stock card when it is emptied.
        ("barred_from_tableau", "i8"),  # A bit is set for each pile whose cards may not go there.
        ("no_transfer", "i8"),
        ("accepted", "i8", (KING + 1,)),  # By the top rank of a tableau pile, a bit is set for each rank that it takes.
        ("tableau_piles", "i8"),
        # The cards:
        ("sizes", "i8", (PILE_COUNT,)),
        # Each row is EMPTY, and then a pile's ranks from the bottom up. A foundation's row has its whole sequence.
        ("ranks", "u1", (PILE_COUNT, 1 + MAX_STOCK)),
    ]
)


@routine
def set_up(table: Record, position: EncodedPosition) -> None:
    """Lay out a position on a table that has its rules."""
    for pile in range(FIRST_FOUNDATION):
        table.sizes[pile] = 0
    for foundation in range(len(position.foundations)):
        table.sizes[FIRST_FOUNDATION + foundation] = position.foundations[foundation]
    for index in range(len(position.stock) - 1, -1, -1):
        _put(table, STOCK, position.stock[index])
    for rank in position.waste:
        _put(table, WASTE, rank)
    for first_pile, rows in ((RESERVE, position.reserves), (PILE, position.tableau)):
        for row in range(len(rows)):
            for height in range(rows.shape[1]):
                if rows[row, height] != EMPTY:
                    _put(table, first_pile + row, rows[row, height])


# These kernels observe the table.


@kernel
def top_card(table: Record, pile: int) -> int:
    return int64(table.ranks[pile, table.sizes[pile]])


@kernel
def wanted_card(table: Record, foundation: int) -> int:
    """Return the rank that a foundation takes next, or EMPTY if it is complete."""
    return int64(table.ranks[foundation, table.sizes[foundation] + 1])


@kernel
def cards_left(table: Record) -> int:
    """Count the cards that are not on a foundation."""
    cards = 0
    for pile in range(FIRST_FOUNDATION):
        cards += table.sizes[pile]
    return cards


# These are the rules.


@kernel
def is_legal(table: Record, source: int, target: int) -> bool:
    rank = top_card(table, source)
    if rank == EMPTY:
        return False
    if source == STOCK:
        return target == WASTE
    if target >= FIRST_FOUNDATION:
        is_forbidden = table.no_transfer != 0 and source >= FIRST_FOUNDATION
        return wanted_card(table, target) == rank and not is_forbidden
    if PILE <= target < PILE + table.tableau_piles:
        is_accepted = ((table.accepted[top_card(table, target)] >> rank) & 1) != 0
        return is_accepted and not is_barred(table, source)
    return False


@kernel
def list_legal_moves(table: Record, sources: tuple[int, int], targets: tuple[int, int], moves: Array) -> int:
    """Write the source and the target of each legal move between two ranges of piles, and return their number."""
    count = 0
    for target in range(targets[0], targets[1]):
        for source in range(sources[0], sources[1]):
            if is_legal(table, source, target):
                moves[count, 0] = source
                moves[count, 1] = target
                count += 1
    return count


@kernel
def play(table: Record, source: int, target: int) -> None:
    """Make a legal move, and any refill that follows it."""
    _carry(table, source, target)
    is_refilled = ((table.refilled >> source) & 1) != 0
    if is_refilled and table.sizes[source] == 0 and table.sizes[STOCK] > 0:
        _carry(table, STOCK, source)


@kernel
def _carry(table: Record, source: int, target: int) -> None:
    _put(table, target, top_card(table, source))
    table.sizes[source] -= 1


@kernel
def _put(table: Record, pile: int, rank: int) -> None:
    table.sizes[pile] += 1
    table.ranks[pile, table.sizes[pile]] = rank


# These kernels replay routed moves, which may name any cell, or any foundation of a sequence.


@routine
def wins(table: Record, position: EncodedPosition, routed: Array) -> bool:
    """Tell whether these routed moves are all legal, and leave every card on a foundation."""
    set_up(table, position)
    played = 0
    while played < len(routed) and play_routed(table, routed[played]):
        played += 1
    return played == len(routed) and cards_left(table) == 0


is_winning_line = quick_entry(wins)  # Python calls this one.


@kernel
def play_routed(table: Record, move: int) -> bool:
    """Make a routed move if the rules allow it, and tell whether they did."""
    source, target = real_move(table, move)
    if target != NO_PILE:
        play(table, source, target)
    return target != NO_PILE


@kernel
def real_move(table: Record, move: int) -> tuple[int, int]:
    """Return the source and the target that a routed move means. The target is NO_PILE if the rules allow none."""
    rank, source_place, target_place = decode_move(move)
    source = STOCK if source_place == STOCK else _pile_with(table, source_place, rank)
    return source, NO_PILE if source == NO_PILE else first_target(table, source, target_place)


@kernel
def first_target(table: Record, source: int, place: int) -> int:
    """Return the first pile of this place to which the source's card may go, or NO_PILE."""
    first, end = _piles_of(table, place)
    for target in range(first, end):
        if is_legal(table, source, target):
            return target
    return NO_PILE


@kernel
def place_of_pile(pile: int) -> int:
    """Return what a routed move calls this pile."""
    if pile < FIRST_FOUNDATION:
        return pile
    return FOUNDATION_OF_SEQUENCE + (pile - FIRST_FOUNDATION) // PILES_PER_SEQUENCE


@kernel
def _piles_of(table: Record, place: int) -> tuple[int, int]:
    """Return the range of piles that a routed move may mean by this place."""
    if place >= FOUNDATION_OF_SEQUENCE:
        first = FIRST_FOUNDATION + (place - FOUNDATION_OF_SEQUENCE) * PILES_PER_SEQUENCE
        return first, min(first + PILES_PER_SEQUENCE, PILE_COUNT)
    if place == CELL and table.accepted[EMPTY] != 0:  # Only piles whose spaces take cards are cells.
        return PILE, PILE + table.tableau_piles
    return place, place + 1


@kernel
def _pile_with(table: Record, place: int, rank: int) -> int:
    first, end = _piles_of(table, place)
    for pile in range(first, end):
        if top_card(table, pile) == rank:
            return pile
    return NO_PILE
