"""The pooled game has three kinds of move. A card enters the pool, a tracked cell is played, or the stock is turned.

One move can have several outcomes, which differ in the cards that are then known to be in the cells.
"""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.bounds.alternatives import ALTERNATIVES, set_only_alternative
from kingsley.kernels.bounds.exits import tracks_cells
from kingsley.kernels.bounds.locks import add_locks, locked_cards
from kingsley.kernels.core.board import MAX_RESERVES, pool_of
from kingsley.kernels.core.chance import noise_below
from kingsley.kernels.core.counts import (
    NO_CARDS,
    WALLS,
    Counts,
    count_of,
    lowest_card,
    lowest_rank,
    one_card,
    one_of_each,
    without_lowest_card,
)
from kingsley.kernels.core.jit import Array, Record, generic, implements, int64, kernel
from kingsley.kernels.core.moves import (
    ANY_FOUNDATION,
    CELL,
    NO_MOVE,
    RESERVE,
    STOCK,
    TURN,
    WASTE,
    encode_move,
    is_barred,
    top_rank,
)
from kingsley.kernels.core.stacks import StackStore, earliest_dealt, push_card
from kingsley.kernels.core.state import EMPTY, height_of, one_in_reserve
from kingsley.kernels.kinds.interface import FourWay, Kind, TwoWay, can_enter, foundations_hold, pool_fits


class PooledState(NamedTuple):
    """It stands for every real state with these piles whose cells hold at least these cards."""

    waste: int
    reserves: int
    dealt: int
    cells: Counts


MOVES_TO_TRY = np.dtype(
    [
        ("priorities", "i8", (RESERVE + MAX_RESERVES,)),  # For each source, this is 0 once it has been tried.
        ("source", "i8"),  # The top card of this pile is being tried.
        ("outcomes", ALTERNATIVES),  # These outcomes of its move are left to try.
        ("last_move", "i8"),  # It is NO_MOVE for a card that the rules turn.
    ]
)
_STOCK_PRIORITY, _CELL_PRIORITY = 1, 2
_PRIORITY_PER_NEIGHBOUR = 16  # This outweighs the height of any reserve.
_NOISE = 48  # A restart adds up to this much to each priority.


@generic
def _locked_among(kind: Kind, pool: Counts, held: Counts) -> Counts:
    """Return held cards that are sure to stay in the cells until another card enters the pool."""


@generic
def _list_locks(kind: Kind, scratch: Record, frame: Record, pool: Counts, rank: int, may_park: bool) -> None:
    """List the outcomes of a card that enters while the cells are not tracked."""


@implements(_locked_among, TwoWay)
@kernel
def _locked_among_two_way(kind: TwoWay, pool: Counts, held: Counts) -> Counts:
    return locked_cards(kind, pool, held)


@implements(_list_locks, TwoWay)
@kernel
def _list_locks_two_way(kind: TwoWay, scratch: Record, frame: Record, pool: Counts, rank: int, may_park: bool) -> None:
    outcomes = frame.moves.outcomes
    card = one_card(rank)
    if frame.cells == NO_CARDS and may_park and pool_fits(kind, pool + card, kind.piles - 1):
        set_only_alternative(outcomes, NO_CARDS)  # With a cell to spare, a lock is too rare to look for.
        return
    for way in range(2 if may_park else 1):
        parks = way == 1
        add_locks(kind, outcomes, scratch.max_alternatives, scratch.partial_sets, pool, frame.cells, card, parks)


# Racing Aces does without locks.


@implements(_locked_among, FourWay)
@kernel
def _locked_among_four_way(kind: FourWay, pool: Counts, held: Counts) -> Counts:
    return NO_CARDS


@implements(_list_locks, FourWay)
@kernel
def _list_locks_four_way(
    kind: FourWay, scratch: Record, frame: Record, pool: Counts, rank: int, may_park: bool
) -> None:
    set_only_alternative(frame.moves.outcomes, NO_CARDS)


@kernel
def known_cells(kind: Kind, board: Record, waste: Record, frame: Record) -> Counts:
    """Return those of the frame's cell cards that the pooled game keeps: all if it tracks them, or else the locked."""
    if frame.cells == NO_CARDS or tracks_cells(board, frame.dealt):
        return frame.cells
    return _locked_among(kind, pool_of(board, waste, frame.reserves, frame.dealt), frame.cells)


@kernel
def order_moves(board: Record, stacks: Array, frame: Record, restart: int) -> None:
    """Give each source a priority. Cards that fill a valley of the counts come first, and then the highest reserves."""
    moves = frame.moves
    moves.outcomes.length = 0
    is_tracked = tracks_cells(board, frame.dealt)
    moves.priorities[STOCK] = _STOCK_PRIORITY if frame.dealt < board.stock_size else 0
    moves.priorities[CELL] = _CELL_PRIORITY if is_tracked else 0

    pool = pool_of(board, stacks[frame.waste], frame.reserves, frame.dealt)
    home = (pool - frame.cells if is_tracked else pool) | WALLS
    for source in range(WASTE, RESERVE + board.reserve_count):
        rank = top_rank(board, stacks, frame, source)
        if rank == EMPTY:
            moves.priorities[source] = 0
            continue
        count = count_of(home, rank)
        higher_neighbours = int64(count_of(home, rank - 1) > count) + int64(count_of(home, rank + 1) > count)
        height = 0 if source == WASTE else height_of(frame.reserves, source - RESERVE)
        moves.priorities[source] = (1 + higher_neighbours) * _PRIORITY_PER_NEIGHBOUR + height
    if restart > 0:
        _add_noise(board, stacks, frame, restart)


@kernel
def _add_noise(board: Record, stacks: Array, frame: Record, restart: int) -> None:
    """A card gets the same noise in every state of a restart, so each restart follows a plan of its own."""
    priorities = frame.moves.priorities
    for source in range(RESERVE + board.reserve_count):
        if priorities[source] == 0:
            continue
        if source == WASTE:
            place = int64(stacks[frame.waste].first_dealt)
        elif source >= RESERVE:
            place = height_of(frame.reserves, source - RESERVE)
        else:
            place = frame.dealt
        priorities[source] += noise_below(restart, place * len(priorities) + source, _NOISE)


@kernel
def next_move(kind: Kind, board: Record, store: StackStore, scratch: Record, frame: Record) -> tuple[bool, PooledState]:
    """Take the frame's next move. Returns whether there was one left, and the state after it."""
    moves = frame.moves
    outcomes = moves.outcomes
    while outcomes.length == 0:
        best = STOCK
        for source in range(RESERVE + board.reserve_count):
            if moves.priorities[source] > moves.priorities[best]:
                best = source
        if moves.priorities[best] == 0:
            return False, PooledState(frame.waste, frame.reserves, frame.dealt, frame.cells)
        moves.priorities[best] = 0
        moves.source = best
        _list_outcomes(kind, board, store.stacks, scratch, frame)
    outcomes.length -= 1
    return True, _after_move(board, store, frame, outcomes.sets[outcomes.length])


@kernel
def _must_turn(board: Record, frame: Record) -> bool:
    """Tell whether the rules now deal a card to the empty waste, before the stock can refill any cell."""
    return board.refills_waste != 0 and frame.waste == EMPTY and frame.dealt < board.stock_size


@kernel
def _list_outcomes(kind: Kind, board: Record, stacks: Array, scratch: Record, frame: Record) -> None:
    """List what the cells may be known to hold after a move from the frame's source, before any refill."""
    source = frame.moves.source
    outcomes = frame.moves.outcomes
    pool = pool_of(board, stacks[frame.waste], frame.reserves, frame.dealt)
    if source == STOCK:
        set_only_alternative(outcomes, frame.cells)
    elif source == CELL:
        cards = NO_CARDS if _must_turn(board, frame) else one_of_each(frame.cells)
        while cards != NO_CARDS:
            still_held = frame.cells - lowest_card(cards)
            cards = without_lowest_card(cards)
            outcomes.sets[outcomes.length] = still_held
            outcomes.length += int64(foundations_hold(kind, pool - still_held))
    else:
        rank = top_rank(board, stacks, frame, source)
        if tracks_cells(board, frame.dealt):
            if foundations_hold(kind, pool - frame.cells + one_card(rank)):
                set_only_alternative(outcomes, frame.cells)
        elif can_enter(kind, pool, rank, kind.piles):
            _list_locks(kind, scratch, frame, pool, rank, not is_barred(board, source))


@kernel
def _after_move(board: Record, store: StackStore, frame: Record, cells: Counts) -> PooledState:
    """Make the move from the frame's source that leaves these cells, and note it as the last move."""
    moves, stacks = frame.moves, store.stacks
    waste, reserves, dealt = frame.waste, frame.reserves, frame.dealt
    if moves.source == STOCK:
        moves.last_move = NO_MOVE if _must_turn(board, frame) else TURN
        rank = board.stock[dealt]
        waste = push_card(store, waste, rank, earliest_dealt(board, stacks[waste], rank, dealt))
        dealt += 1
    elif moves.source == CELL:
        moves.last_move = encode_move(lowest_rank(frame.cells - cells), CELL, ANY_FOUNDATION)
        if dealt < board.stock_size:
            cells += one_card(board.stock[dealt])
            dealt += 1
    else:
        moves.last_move = encode_move(top_rank(board, stacks, frame, moves.source), moves.source, ANY_FOUNDATION)
        if moves.source == WASTE:
            waste = int64(stacks[waste].below)
        else:
            reserves -= one_in_reserve(moves.source - RESERVE)
    return PooledState(waste, reserves, dealt, cells)
