"""From the kernels' moves, which name ranks and places, to the fewest moves between real piles, and back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import cast

import numpy as np

from kingsley.engine.core.jit import Array
from kingsley.engine.core.moves import ANY_FOUNDATION, CELL, FOUNDATION_OF_SEQUENCE, make_move, parts_of
from kingsley.engine.core.trail import NO_LINE
from kingsley.engine.core.tree import NO_LIMIT, Tree
from kingsley.engine.routing.router import QUICKEST, new_router, route
from kingsley.game.cards import RANK_OF
from kingsley.game.moves import TABLEAU, Move, Pile
from kingsley.game.position import Position, table_of
from kingsley.game.table import Table
from kingsley.game.variant import Variant
from kingsley.solving.bridge.encoding import new_board, places_of

_move = cache(Move)


class Routes:
    """Finds real piles for lines. It may borrow the tree of a search that has ended."""

    def __init__(self, variant: Variant, tree: Tree) -> None:
        self._board, self.router = new_board(variant), new_router(tree)

    def routed(self, heights: Array, line: Array, worth: int = QUICKEST, limit: int = NO_LIMIT) -> Array | None:
        """The line with its transfers, and a sequence for each move to or from the foundations."""
        routed = np.empty(32 * (len(line) + 4), np.int64)
        length = route(self._board, self.router, heights, line, worth, limit, routed)
        return None if length == NO_LINE else routed[:length]

    def real_moves(self, position: Position, line: Array, worth: int = QUICKEST) -> list[Move] | None:
        routed = self.routed(np.array([len(pile) for pile in position.foundations], np.int64), line, worth)
        return None if routed is None else on_real_piles(position, routed)


def on_real_piles(position: Position, routed: Array) -> list[Move]:
    """Plays routed moves by the plain rules, which check each."""
    table = table_of(position)
    return [table.play(move).move for move in moves_meant(table, routed)]


def moves_meant(table: Table, routed: Array) -> Iterator[Move]:
    """The table shows which of several like piles a move means, so each must be made before the next is taken."""
    piles, choices = table.piles, _choices_in(table.variant)
    for code in routed.tolist():
        rank, givers, takers, height = choices(code)
        for giver in givers:  # Plain loops, because this is a good part of an easy deal's time.
            if (cards := piles[giver]) and RANK_OF[cards[-1]] == rank:
                break
        for taker in takers:
            if len(piles[taker]) == height:
                break
        yield _move(giver, taker)


@cache
def _choices_in(variant: Variant) -> Callable[[int], tuple[int, Sequence[Pile], Sequence[Pile], int]]:
    places, sequences = places_of(variant), variant.game.sequences

    def piles_at(place: int) -> Sequence[Pile]:
        return variant.piles[TABLEAU] if place == CELL else [pile for pile in places if places[pile] == place]

    @cache
    def choices(code: int) -> tuple[int, Sequence[Pile], Sequence[Pile], int]:
        """A routed move's rank, the piles that it may mean, and its target's number of cards if there is a choice."""
        rank, source, target = parts_of(code)
        height = sequences[target - FOUNDATION_OF_SEQUENCE].index(rank) if target >= FOUNDATION_OF_SEQUENCE else 0
        return rank, piles_at(source), piles_at(target), height

    return choices


def as_routed(position: Position, moves: Iterable[Move]) -> Array:
    """The opposite of `on_real_piles`. It takes one cell for another."""
    table, variant = table_of(position), position.variant
    places = places_of(variant) | dict.fromkeys(variant.piles[TABLEAU] * variant.game.has_cells, CELL)
    codes = [make_move(RANK_OF[table.play(move).card], places[move.source], places[move.target]) for move in moves]
    return np.array(codes, np.int64)


def on_counts(routed: Array) -> Array:
    """The opposite of `Routes.routed`."""
    ranks, *places = parts_of(cast(int, routed))  # These kernels work on whole arrays too.
    sources, targets = (np.where(each >= FOUNDATION_OF_SEQUENCE, ANY_FOUNDATION, each) for each in places)
    line = cast(Array, make_move(ranks, cast(int, sources), cast(int, targets)))
    return line[(sources != ANY_FOUNDATION) | (targets != ANY_FOUNDATION)]


def search_line(position: Position, moves: Iterable[Move]) -> Array:
    """The search moves that these real moves carry out. Without transfers, those name their sequences."""
    routed = as_routed(position, moves)
    return on_counts(routed) if position.variant.has_transfers else routed
