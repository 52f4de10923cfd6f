"""The casual and greedy players, who look at the top cards and no further. They play on real piles of ranks."""

import numpy as np

from kingsley.engine.core.board import Deal, foundation_cards
from kingsley.engine.core.chance import CHANCE, choose_below, seed_chance
from kingsley.engine.core.counts import PILES_PER_SEQUENCE, one
from kingsley.engine.core.jit import Array, Record, entry, kernel, routine
from kingsley.engine.core.layouts import Layout, changed, layout_of, pile_for, wanted_by
from kingsley.engine.core.moves import (
    ANY_FOUNDATION,
    FOUNDATION_OF_SEQUENCE,
    NO_MOVE,
    PILE,
    RESERVE,
    STOCK,
    TURN,
    WASTE,
    make_move,
    parts_of,
)
from kingsley.engine.core.state import EMPTY
from kingsley.engine.core.trail import write_line
from kingsley.engine.core.visited import NO_NODE
from kingsley.engine.kinds.interface import Kind, excess, pile_accepts
from kingsley.engine.referee.piles import PILES, PLACES, lay_out, put, take, top
from kingsley.engine.routing.router import QUICKEST, Router, find_route, layout_and_done

SIMPLE_GAME = np.dtype([("piles", *PILES), ("playable", "i8", (PLACES,)), ("chance", CHANCE)])


@kernel
def _random_taker(board: Record, chance: Record, layout: Layout, rank: int) -> int:
    """The sequence of a foundation drawn evenly from those that accept the rank."""
    takers = chosen = 0
    for pile in range(PILES_PER_SEQUENCE * board.sequence_count):
        if wanted_by(board, layout, pile) == rank:
            takers += 1
            chosen = pile if choose_below(chance, takers) == 0 else chosen
    return chosen // PILES_PER_SEQUENCE


@routine
def _play_to_foundation(
    kind: Kind, board: Record, router: Router, game: Record, layout: Layout, counts: int, makes_room: bool, line: Array
) -> tuple[Layout, int]:
    """Write the moves that play a random playable card. Returns the new layout and their number, which may be 0."""
    piles, chance, sources, wanted, count = game.piles, game.chance, game.playable, 0, 0
    for pile in range(PILES_PER_SEQUENCE * board.sequence_count):
        wanted |= 1 << wanted_by(board, layout, pile)
    for place in range(WASTE, PILE + kind.piles):
        rank = top(piles, place)
        if rank != EMPTY and (wanted >> rank & 1 or (makes_room and excess(kind, counts + one(rank)) <= 0)):
            sources[count] = place
            count += 1
    while count > 0:
        pick = choose_below(chance, count)
        source, rank = sources[pick], top(piles, sources[pick])
        if wanted >> rank & 1:
            taker = _random_taker(board, chance, layout, rank)
            line[0] = make_move(rank, source, FOUNDATION_OF_SEQUENCE + taker)
            return changed(layout, pile_for(board, layout, taker, rank, 1), 1), 1
        line[0] = make_move(rank, source, ANY_FOUNDATION)
        nodes = router.tree.visited.nodes
        end = find_route(board, router, layout, line, 1, QUICKEST, len(nodes))
        if end != NO_NODE:
            return layout_and_done(nodes[end])[0], write_line(router.tree.trail, nodes[end], line)
        # The counts allow the card, but no transfers make room for it in this layout.
        count -= 1
        sources[pick] = sources[count]
    return layout, 0


@kernel
def _other_move(kind: Kind, board: Record, chance: Record, piles: Array) -> int:
    """A random move from a reserve or the waste to the tableau, or else a turn of the stock, or else NO_MOVE."""
    options, move = 0, TURN if top(piles, STOCK) != EMPTY else NO_MOVE
    for target in range(PILE, PILE + kind.piles):
        for source in range(WASTE, RESERVE if board.no_reserve_parking else PILE):
            if top(piles, source) != EMPTY and pile_accepts(kind, top(piles, target), top(piles, source)):
                options += 1
                move = make_move(top(piles, source), source, target) if choose_below(chance, options) == 0 else move
    return move


@entry
def play_simply(
    kind: Kind, board: Record, router: Router, game: Record, deal: Deal, makes_room: bool, seed: int, line: Array
) -> tuple[bool, int]:
    """Play until no move is left. Returns whether the game is won, and how many real moves are in `line`."""
    piles = game.piles
    lay_out(piles, deal)
    seed_chance(game.chance, seed)
    makes_room &= not board.no_transfer
    layout, counts, length = layout_of(deal.foundations), foundation_cards(board, deal.foundations), 0
    while True:
        layout, moves = _play_to_foundation(kind, board, router, game, layout, counts, makes_room, line[length:])
        if moves == 0:
            line[length], moves = _other_move(kind, board, game.chance, piles), 1
            if line[length] == NO_MOVE:
                return counts == board.all_cards, length
        length += moves
        _, source, target = parts_of(line[length - 1])
        rank = take(piles, source, board.refills_waste, board.refills_tableau)
        if target >= FOUNDATION_OF_SEQUENCE:
            counts += one(rank)
        else:
            put(piles, target, rank)
