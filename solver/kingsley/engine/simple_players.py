"""The casual and greedy players, who look at the top cards and no further. They play on real piles of ranks."""

from kingsley.engine.chance import choose_below, seed_chance
from kingsley.engine.counts import PILES_PER_KIND, one
from kingsley.engine.jit import Array, Record, entry, kernel, routine, wide
from kingsley.engine.kinds.interface import Kind, excess, pile_accepts
from kingsley.engine.layouts import Layout, changed, layout_of, pile_for, wanted_by
from kingsley.engine.router import HASTY, find_route
from kingsley.engine.search import Deal, foundation_cards
from kingsley.engine.space import Space
from kingsley.engine.state import (
    ANY_FOUNDATION,
    EMPTY,
    FOUNDATION_OF_KIND,
    MAX_STOCK,
    NO_MOVE,
    PILE,
    RESERVE,
    STOCK,
    TURN,
    WASTE,
    make_move,
    parts_of,
)
from kingsley.engine.table import write_line

# `piles` has a row for each place below FOUNDATION_OF_KIND: its number of cards, then their ranks from the bottom up.
PILES_SHAPE = (FOUNDATION_OF_KIND, 1 + MAX_STOCK)
_SIZE = 0


@kernel
def _top(piles: Array, place: int) -> int:
    return piles[place, piles[place, _SIZE]]  # For an empty pile this is its size, which is EMPTY.


@kernel
def _put(piles: Array, place: int, rank: int) -> None:
    if rank != EMPTY:
        piles[place, _SIZE] += 1
        piles[place, piles[place, _SIZE]] = rank


@kernel
def _take(piles: Array, place: int) -> int:
    rank = _top(piles, place)
    piles[place, _SIZE] -= 1
    return rank


@kernel
def _lay_out(piles: Array, deal: Deal) -> None:
    for place in range(len(piles)):
        piles[place, _SIZE] = 0
    for card in range(len(deal.stock)):
        _put(piles, STOCK, deal.stock[len(deal.stock) - 1 - card])
    for rank in deal.waste:
        _put(piles, WASTE, rank)
    for first, rows in ((RESERVE, deal.reserves), (PILE, deal.tableau)):
        for pile in range(len(rows)):
            for card in range(rows.shape[1]):
                _put(piles, first + pile, rows[pile, card])


@kernel
def _random_taker(board: Record, work: Record, layout: Layout, rank: int) -> int:
    """The kind of a foundation drawn evenly from those that accept the rank."""
    takers = chosen = 0
    for pile in range(PILES_PER_KIND * board.foundation_kinds):
        if wanted_by(board, layout, pile) == rank:
            takers += 1
            chosen = pile if choose_below(work, takers) == 0 else chosen
    return chosen // PILES_PER_KIND


@routine
def _play_to_foundation(
    kind: Kind, board: Record, space: Space, piles: Array, layout: Layout, counts: int, makes_room: bool, line: Array
) -> tuple[Layout, int]:
    """Write the moves that play a random playable card. Returns the new layout and their number, which may be 0."""
    work, wanted, sources, count = space.work, 0, space.work.moves, 0
    for pile in range(PILES_PER_KIND * board.foundation_kinds):
        wanted |= 1 << wanted_by(board, layout, pile)
    for place in range(WASTE, PILE + kind.piles):
        rank = _top(piles, place)
        if rank != EMPTY and (wanted >> rank & 1 or (makes_room and excess(kind, counts + one(rank)) <= 0)):
            sources[count] = place
            count += 1
    while count > 0:
        pick = choose_below(work, count)
        source, rank = sources[pick], _top(piles, sources[pick])
        if wanted >> rank & 1:
            taker = _random_taker(board, work, layout, rank)
            line[0] = make_move(rank, source, FOUNDATION_OF_KIND + taker)
            return changed(layout, pile_for(board, layout, taker, rank, 1), 1), 1
        line[0] = make_move(rank, source, ANY_FOUNDATION)
        end = find_route(board, space, layout, line, 1, HASTY, len(space.nodes))
        if end >= 0:
            return space.nodes[end].foundations, write_line(space, space.nodes[end], line)
        # The counts allow the card, but this layout cannot be shuffled to take it.
        count -= 1
        sources[pick] = sources[count]
    return layout, 0


@kernel
def _other_move(kind: Kind, work: Record, piles: Array) -> int:
    """A random move from a reserve or the waste to the tableau, or else a turn of the stock, or else NO_MOVE."""
    options, move = 0, TURN if piles[STOCK, _SIZE] > 0 else NO_MOVE
    for target in range(PILE, PILE + kind.piles):
        for source in range(WASTE, PILE):
            if _top(piles, source) != EMPTY and pile_accepts(kind, _top(piles, target), _top(piles, source)):
                options += 1
                move = make_move(_top(piles, source), source, target) if choose_below(work, options) == 0 else move
    return move


@entry
def play_simply(
    kind: Kind, board: Record, space: Space, piles: Array, deal: Deal, makes_room: bool, seed: int, line: Array
) -> tuple[bool, int]:
    """Play until no move is left. Returns whether the game is won, and how many real moves are in `line`."""
    _lay_out(piles, deal)
    seed_chance(space.work, seed)
    layout, counts, length = layout_of(deal.foundations), foundation_cards(board, deal.foundations), 0
    while True:
        layout, moves = _play_to_foundation(kind, board, space, piles, layout, counts, makes_room, line[length:])
        if moves == 0:
            line[length], moves = _other_move(kind, space.work, piles), 1
            if line[length] == NO_MOVE:
                return counts == board.all_cards, length
        length += moves
        _, source, target = parts_of(line[length - 1])
        if target >= FOUNDATION_OF_KIND:
            counts += one(_take(piles, source))
        else:
            _put(piles, target, _take(piles, source))
        is_refilled = board.refills_waste if source == WASTE else board.refills_tableau * wide(source >= PILE)
        if is_refilled and piles[source, _SIZE] == 0 and piles[STOCK, _SIZE] > 0:
            _put(piles, source, _take(piles, STOCK))
