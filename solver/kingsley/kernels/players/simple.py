"""The casual and greedy players look at the top cards and no further. They play on the referee's table."""

import numpy as np

from kingsley.kernels.core.board import EncodedPosition, foundation_cards
from kingsley.kernels.core.chance import GENERATOR, random_below, seed_generator
from kingsley.kernels.core.counts import PILES_PER_SEQUENCE, Counts, one_card
from kingsley.kernels.core.jit import Array, Record, entry, kernel, routine
from kingsley.kernels.core.moves import ANY_FOUNDATION, PILE, TURN, WASTE, decode_move, encode_move, gain_of
from kingsley.kernels.core.state import EMPTY
from kingsley.kernels.core.trail import NO_LINE
from kingsley.kernels.core.tree import NO_LIMIT
from kingsley.kernels.kinds.interface import Kind, foundations_hold
from kingsley.kernels.referee import (
    FIRST_FOUNDATION,
    MAX_REAL_MOVES,
    cards_left,
    list_legal_moves,
    place_of_pile,
    play_routed,
    set_up,
    top_card,
    wanted_card,
)
from kingsley.kernels.routing.router import QUICKEST, Router, find_route

SIMPLE_PLAYER = np.dtype(
    [
        ("seed", "i8"),
        ("generator", GENERATOR),
        ("playable_piles", "i8", (FIRST_FOUNDATION,)),
        ("parkings", "i8", (MAX_REAL_MOVES, 2)),
    ]
)


@entry
def play_simply(
    kind: Kind,
    board: Record,
    router: Router,
    table: Record,
    player: Record,
    position: EncodedPosition,
    makes_room: bool,
    line: Array,
) -> tuple[int, int]:
    """Play a game to its end. Returns the cards left, and the number of routed moves that were written to `line`.

    A player that `makes_room` also plays cards that need transfers first.
    """
    set_up(table, position)
    seed_generator(player.generator, player.seed)
    makes_room &= not board.no_transfer
    home = foundation_cards(board, position.foundations)
    length = 0
    while True:
        new_moves = _choose_play(kind, board, router, table, player, home, makes_room, line[length:])
        if new_moves == 0:
            line[length] = _choose_parking_or_turn(kind, table, player)
            new_moves = 1
        for move in line[length : length + new_moves]:
            if not play_routed(table, move):  # This is a turn, and the stock is gone.
                return cards_left(table), length
            rank, _, _ = decode_move(move)
            home += gain_of(move) * one_card(rank)
            length += 1


@routine
def _choose_play(
    kind: Kind,
    board: Record,
    router: Router,
    table: Record,
    player: Record,
    home: Counts,
    makes_room: bool,
    line: Array,
) -> int:
    """Write the moves that bring a random playable card home, and return their number, which may be 0."""
    end_of_foundations = FIRST_FOUNDATION + PILES_PER_SEQUENCE * board.sequence_count
    wanted = 0  # This has a bit for each rank.
    for foundation in range(FIRST_FOUNDATION, end_of_foundations):
        wanted |= 1 << wanted_card(table, foundation)

    piles = player.playable_piles
    count = 0
    for pile in range(WASTE, PILE + kind.piles):
        rank = top_card(table, pile)
        if rank != EMPTY and ((wanted >> rank) & 1 or (makes_room and foundations_hold(kind, home + one_card(rank)))):
            piles[count] = pile
            count += 1

    while count > 0:
        pick = random_below(player.generator, count)
        source = piles[pick]
        rank = top_card(table, source)
        if (wanted >> rank) & 1:
            target = _random_foundation(table, player.generator, end_of_foundations, rank)
            line[0] = encode_move(rank, source, place_of_pile(target))
            return 1

        line[0] = encode_move(rank, source, ANY_FOUNDATION)
        heights = table.sizes[FIRST_FOUNDATION:end_of_foundations]
        length = find_route(board, router, heights, line[:1], QUICKEST, NO_LIMIT, line)
        if length != NO_LINE:
            return length
        # The counts allow the card, but no transfers make room for it in this layout.
        count -= 1
        piles[pick] = piles[count]
    return 0


@kernel
def _random_foundation(table: Record, generator: Record, end_of_foundations: int, rank: int) -> int:
    """Draw one of the foundations that take the rank. The nth replaces the choice so far one time in n."""
    seen = 0
    chosen = FIRST_FOUNDATION
    for foundation in range(FIRST_FOUNDATION, end_of_foundations):
        if wanted_card(table, foundation) == rank:
            seen += 1
            if random_below(generator, seen) == 0:
                chosen = foundation
    return chosen


@kernel
def _choose_parking_or_turn(kind: Kind, table: Record, player: Record) -> int:
    """Draw a move from the waste or a reserve to the tableau, in the same way. Without one, turn the stock."""
    waste_and_reserves = WASTE, PILE
    tableau = PILE, PILE + kind.piles
    move = TURN
    for index in range(list_legal_moves(table, waste_and_reserves, tableau, player.parkings)):
        if random_below(player.generator, index + 1) == 0:
            source = player.parkings[index, 0]
            move = encode_move(top_card(table, source), source, player.parkings[index, 1])
    return move
