"""The moves of the pooled game: a card enters from the waste or a reserve, a cell is played, or the stock turns.

One card's entering can have several outcomes, which differ in the cards that are then known to be in the cells.
"""

from kingsley.engine.bounds.deadlines import pool_of
from kingsley.engine.bounds.exits import Exits, knows_cells
from kingsley.engine.bounds.needs import NOTHING, add_locks, locked_cards, offer_only
from kingsley.engine.core.counts import WALLS, Counts, count_of, lowest_rank, one, one_of_each
from kingsley.engine.core.jit import Array, Record, by_kind, implements, kernel, wide
from kingsley.engine.core.moves import (
    ANY_FOUNDATION,
    CELL,
    NO_MOVE,
    RESERVE,
    STOCK,
    TURN,
    WASTE,
    is_barred,
    make_move,
    parts_of,
    top_rank,
)
from kingsley.engine.core.stacks import StackStore, earliest_deal, pushed
from kingsley.engine.core.state import EMPTY, height_of
from kingsley.engine.kinds.interface import FourWay, Kind, TwoWay, can_enter, excess, pool_fits

_SOURCE_BITS = 3  # A question's `sources` has those that are left to try, the next one lowest, and then _END.
_END = 7
_HEIGHTS = 16


@by_kind
def _locked(kind: Kind, pool: Counts, cells: Counts) -> Counts:
    """Cards that are sure to stay in free cells until another enters the pool."""


@by_kind
def _list_locks(kind: Kind, exits: Exits, question: Record, pool: Counts, rank: int, may_park: bool) -> None:
    """List the outcomes of a card that enters while the cells are free."""


@implements(_locked, TwoWay)
@kernel
def by_the_peaks(kind: TwoWay, pool: Counts, cells: Counts) -> Counts:
    return locked_cards(kind, pool, cells)


@implements(_locked, FourWay)
@kernel
def none_locked(kind: FourWay, pool: Counts, cells: Counts) -> Counts:
    return NOTHING


@implements(_list_locks, TwoWay)
@kernel
def each_lock(kind: TwoWay, exits: Exits, question: Record, pool: Counts, rank: int, may_park: bool) -> None:
    if question.cells == NOTHING and may_park and pool_fits(kind, pool + one(rank), kind.piles - 1):
        offer_only(question.outcomes, NOTHING)  # With a cell to spare, a lock is too rare to look for.
        return
    room, waiting = exits.used.room_for_needs, exits.scratch.waiting
    for parks in range(1 + may_park):
        add_locks(kind, question.outcomes, room, waiting, pool, question.cells, one(rank), parks == 1)


@implements(_list_locks, FourWay)
@kernel
def no_lock(kind: FourWay, exits: Exits, question: Record, pool: Counts, rank: int, may_park: bool) -> None:
    offer_only(question.outcomes, NOTHING)


@kernel
def known_cards(kind: Kind, board: Record, waste: Record, reserves: int, dealt: int, cells: Counts) -> Counts:
    """What the pooled game keeps of these cards in the cells."""
    if cells == NOTHING or knows_cells(board, dealt):
        return cells
    return _locked(kind, pool_of(board, waste, reserves, dealt), cells)


@kernel
def order_moves(kind: Kind, board: Record, stacks: Array, question: Record) -> None:
    """Cards that fill a valley come first, and of equals, those of the highest reserve. The stock comes last."""
    played = pool_of(board, stacks[question.waste], question.reserves, question.dealt) | WALLS
    played -= question.cells if knows_cells(board, question.dealt) else NOTHING
    wishes, question.outcomes.length = 0, 0  # A byte for each source.
    for source in range(WASTE, RESERVE + board.reserve_count):
        rank = top_rank(board, stacks, question, source)
        if rank != EMPTY:
            own, height = count_of(played, rank), height_of(question.reserves << 4, source - WASTE)
            higher_neighbours = wide(count_of(played, rank - 1) > own) + wide(count_of(played, rank + 1) > own)
            wishes += (1 + higher_neighbours) * _HEIGHTS + height << 8 * (source - WASTE)
    sources = _END << _SOURCE_BITS | STOCK if question.dealt < board.stock_size else _END
    sources = sources << _SOURCE_BITS | CELL if knows_cells(board, question.dealt) else sources
    while wishes != 0:
        least, last = 256, 0
        for place in range(1 + board.reserve_count):
            if 0 < wishes >> 8 * place & 255 <= least:
                least, last = wishes >> 8 * place & 255, place
        sources, wishes = sources << _SOURCE_BITS | WASTE + last, wishes - (least << 8 * last)
    question.sources = sources


@kernel
def next_move(
    kind: Kind, board: Record, store: StackStore, exits: Exits, question: Record
) -> tuple[bool, tuple[int, int, int, Counts]]:
    """Whether a move is left to try, and the waste, reserves, cards dealt and cells after it. Sets the question's
    `move`, which is NO_MOVE for a card that the rules turn.
    """
    stacks, outcomes = store.stacks, question.outcomes
    waste, reserves, dealt = question.waste, question.reserves, question.dealt
    while outcomes.length == 0:
        if question.sources == _END:
            return False, (waste, reserves, dealt, NOTHING)
        source, question.sources = question.sources & _END, question.sources >> _SOURCE_BITS
        _list_outcomes(kind, board, stacks, exits, question, source)
    outcomes.length -= 1
    cells, source = outcomes.needs[outcomes.length], parts_of(question.move)[1]
    if source == CELL:
        question.move, cells = make_move(lowest_rank(cells), CELL, ANY_FOUNDATION), question.cells - cells
        if dealt < board.stock_size:
            cells, dealt = cells + one(board.stock[dealt]), dealt + 1
    elif source == STOCK:
        rank = board.stock[dealt]
        waste, dealt = pushed(store, waste, rank, earliest_deal(board, stacks[waste], rank, dealt)), dealt + 1
    elif source == WASTE:
        waste = wide(stacks[waste].below)
    else:
        reserves -= one(source - RESERVE)
    return True, (waste, reserves, dealt, cells)


@kernel
def _list_outcomes(kind: Kind, board: Record, stacks: Array, exits: Exits, question: Record, source: int) -> None:
    """An outcome is the cells afterwards or, for a play from a cell, the card."""
    outcomes, cells = question.outcomes, question.cells
    pool = pool_of(board, stacks[question.waste], question.reserves, question.dealt)
    must_turn = board.refills_waste != 0 and question.waste == EMPTY and question.dealt < board.stock_size
    if source == STOCK:
        question.move = NO_MOVE if must_turn else TURN
        offer_only(outcomes, cells)
    elif source == CELL:
        question.move, held = make_move(0, CELL, ANY_FOUNDATION), NOTHING if must_turn else one_of_each(cells)
        while held != NOTHING:
            outcomes.needs[outcomes.length], held = held & -held, held & held - 1
            outcomes.length += wide(excess(kind, pool - cells + outcomes.needs[outcomes.length]) <= 0)
    else:
        rank = top_rank(board, stacks, question, source)
        question.move = make_move(rank, source, ANY_FOUNDATION)
        if knows_cells(board, question.dealt):
            outcomes.length, outcomes.needs[0] = wide(excess(kind, pool - cells + one(rank)) <= 0), cells
        elif can_enter(kind, pool, rank, kind.piles):
            _list_locks(kind, exits, question, pool, rank, not is_barred(board, source))
