"""A line of moves takes three forms, and this module turns each into the others.

search line   "a 7 from the waste to the foundations"           The searches treat the foundations as counts.
routed line   "a 7 from the waste to a rising foundation"       The router adds the sequences and the transfers.
real moves    w-f3                                              The table shows which pile is meant.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, cast

import numpy as np

from kingsley.game.cards import RANK_OF
from kingsley.game.moves import TABLEAU, Move, Pile
from kingsley.game.position import Position, table_of
from kingsley.game.table import Table
from kingsley.game.variant import Variant
from kingsley.kernels.core.jit import Array
from kingsley.kernels.core.moves import ANY_FOUNDATION, CELL, FOUNDATION_OF_SEQUENCE, decode_move, encode_move
from kingsley.kernels.core.trail import NO_LINE
from kingsley.kernels.core.tree import NO_LIMIT, Tree
from kingsley.kernels.routing.router import QUICKEST, new_router, route
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import heights_of, new_board, places_of

_ROUTED_MOVES_PER_MOVE = 32  # No play needs this many transfers.

_move = cache(Move)


class Routes:
    """It finds real piles for search lines. It may borrow the tree of a search that has ended."""

    def __init__(self, variant: Variant, tree: Tree) -> None:
        self._board = new_board(variant)
        self.router = new_router(tree)
        nothing = np.zeros(0, np.int64)
        prepare(route, lambda: self.routed(nothing, nothing))

    def routed(self, heights: Array, line: Array, haste: int = QUICKEST, max_nodes: int = NO_LIMIT) -> Array | None:
        """Return the routed line for foundations of these heights, or None if none was found."""
        routed = np.empty(_ROUTED_MOVES_PER_MOVE * (len(line) + 4), np.int64)
        length = route(self._board, self.router, heights, line, haste, max_nodes, routed)
        return None if length == NO_LINE else routed[:length]

    def real_moves(self, position: Position, line: Array, haste: int = QUICKEST) -> list[Move] | None:
        routed = self.routed(heights_of(position), line, haste)
        return None if routed is None else on_real_piles(position, routed)


def on_real_piles(position: Position, routed: Array) -> list[Move]:
    """Turn a routed line into real moves. The plain rules check each."""
    table = table_of(position)
    return [table.play(move).move for move in moves_meant(table, routed)]


def moves_meant(table: Table, routed: Array) -> Iterator[Move]:
    """Yield the real move for each routed one. The caller must make it on the table before it asks for the next."""
    piles = table.piles
    meaning_of = _meanings_in(table.variant)
    for move in routed.tolist():
        rank, sources, targets, target_size = meaning_of(move)
        for source in sources:  # These are plain loops, because they take a good part of an easy deal's time.
            if (cards := piles[source]) and RANK_OF[cards[-1]] == rank:
                break
        for target in targets:
            if len(piles[target]) == target_size:
                break
        yield _move(source, target)


class _Meaning(NamedTuple):
    """A routed move means one of these sources and one of these targets."""

    rank: int
    sources: Sequence[Pile]
    targets: Sequence[Pile]
    target_size: int  # If there are several targets, the one that is meant has this many cards.


@cache
def _meanings_in(variant: Variant) -> Callable[[int], _Meaning]:
    places = places_of(variant)

    def piles_at(place: int) -> Sequence[Pile]:
        return variant.piles[TABLEAU] if place == CELL else [pile for pile in places if places[pile] == place]

    @cache
    def meaning_of(move: int) -> _Meaning:
        rank, source, target = decode_move(move)
        target_size = 0
        if target >= FOUNDATION_OF_SEQUENCE:
            target_size = variant.game.sequences[target - FOUNDATION_OF_SEQUENCE].index(rank)
        return _Meaning(rank, piles_at(source), piles_at(target), target_size)

    return meaning_of


def as_routed(position: Position, moves: Iterable[Move]) -> Array:
    """Turn real moves into a routed line, in which any cell is as good as another."""
    variant = position.variant
    places = places_of(variant)
    if variant.game.has_cells:
        places = places | dict.fromkeys(variant.piles[TABLEAU], CELL)
    table = table_of(position)
    routed = [encode_move(RANK_OF[table.play(move).card], places[move.source], places[move.target]) for move in moves]
    return np.array(routed, np.int64)


def on_counts(routed: Array) -> Array:
    """Turn a routed line into a search line, by dropping its sequences and its transfers."""
    ranks, *places = decode_move(cast(int, routed))  # Uncompiled, these kernels work on whole arrays too.
    sources, targets = (np.where(place >= FOUNDATION_OF_SEQUENCE, ANY_FOUNDATION, place) for place in places)
    line = cast(Array, encode_move(ranks, cast(int, sources), cast(int, targets)))
    is_transfer = (sources == ANY_FOUNDATION) & (targets == ANY_FOUNDATION)
    return line[~is_transfer]


def search_line(position: Position, moves: Iterable[Move]) -> Array:
    """Turn real moves into a search line. Under no-transfer, a search names the sequences itself."""
    routed = as_routed(position, moves)
    return on_counts(routed) if position.variant.has_transfers else routed
