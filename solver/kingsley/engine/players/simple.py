"""The casual and greedy players, who look at the top cards and no further. They play on the referee's table."""

import numpy as np

from kingsley.engine.core.board import Deal, foundation_cards
from kingsley.engine.core.chance import CHANCE, choose_below, seed_chance
from kingsley.engine.core.counts import PILES_PER_SEQUENCE, one
from kingsley.engine.core.jit import Array, Record, entry, kernel, routine
from kingsley.engine.core.moves import (
    ANY_FOUNDATION,
    FOUNDATION_OF_SEQUENCE,
    PILE,
    TURN,
    WASTE,
    gain_of,
    make_move,
    parts_of,
)
from kingsley.engine.core.state import EMPTY
from kingsley.engine.core.trail import NO_LINE
from kingsley.engine.core.tree import NO_LIMIT
from kingsley.engine.kinds.interface import Kind, excess
from kingsley.engine.referee import can_park, cards_left, make, set_up, top, wanted
from kingsley.engine.routing.router import QUICKEST, Router, find_route

SIMPLE_GAME = np.dtype([("playable", "i8", (FOUNDATION_OF_SEQUENCE,)), ("seed", "i8"), ("chance", CHANCE)])


@kernel
def _random_taker(table: Record, chance: Record, foundations: int, rank: int) -> int:
    """The place of a foundation drawn evenly from those that accept the rank."""
    takers = chosen = 0
    for pile in range(foundations):
        if wanted(table, pile) == rank:
            takers += 1
            chosen = pile if choose_below(chance, takers) == 0 else chosen
    return table.places[chosen]


@routine
def _play_to_foundation(
    kind: Kind, board: Record, router: Router, table: Record, game: Record, counts: int, makes_room: bool, line: Array
) -> int:
    """Write the moves that play a random playable card, and return their number, which may be 0."""
    heights, sources, ranks, count = table.heights[: PILES_PER_SEQUENCE * board.sequence_count], game.playable, 0, 0
    for pile in range(len(heights)):
        ranks |= 1 << wanted(table, pile)
    for place in range(WASTE, PILE + kind.piles):
        rank = top(table, place)
        if rank != EMPTY and (ranks >> rank & 1 or (makes_room and excess(kind, counts + one(rank)) <= 0)):
            sources[count] = place
            count += 1
    while count > 0:
        pick = choose_below(game.chance, count)
        source, rank = sources[pick], top(table, sources[pick])
        if ranks >> rank & 1:
            line[0] = make_move(rank, source, _random_taker(table, game.chance, len(heights), rank))
            return 1
        line[0] = make_move(rank, source, ANY_FOUNDATION)
        length = find_route(board, router, heights, line[:1], QUICKEST, NO_LIMIT, line)
        if length != NO_LINE:
            return length
        # The counts allow the card, but no transfers make room for it in this layout.
        count -= 1
        sources[pick] = sources[count]
    return 0


@kernel
def _other_move(kind: Kind, table: Record, chance: Record) -> int:
    """A random move from a reserve or the waste to the tableau, or else a turn of the stock."""
    options, move = 0, TURN
    for target in range(PILE, PILE + kind.piles):
        for source in range(WASTE, PILE):
            if can_park(table, top(table, source), source, target):
                options += 1
                move = make_move(top(table, source), source, target) if choose_below(chance, options) == 0 else move
    return move


@entry
def play_simply(
    kind: Kind, board: Record, router: Router, table: Record, game: Record, deal: Deal, makes_room: bool, line: Array
) -> tuple[int, int]:
    """Play until the referee refuses a turn. Returns the cards left, and how many real moves are in `line`."""
    set_up(table, deal)
    seed_chance(game.chance, game.seed)
    makes_room &= not board.no_transfer
    counts, length = foundation_cards(board, deal.foundations), 0
    while True:
        moves = _play_to_foundation(kind, board, router, table, game, counts, makes_room, line[length:])
        if moves == 0:
            line[length], moves = _other_move(kind, table, game.chance), 1
        for move in line[length : length + moves]:
            if not make(table, deal, move):
                return cards_left(table), length
            counts, length = counts + gain_of(move) * one(parts_of(move)[0]), length + 1
