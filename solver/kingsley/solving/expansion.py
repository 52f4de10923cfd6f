"""Between the engine's moves, which name ranks and places, and moves between real piles."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple, cast

import numpy as np

from kingsley.engine.core.jit import Array, Record
from kingsley.engine.core.meter import NO_LIMIT
from kingsley.engine.core.moves import (
    ANY_FOUNDATION,
    CELL,
    FOUNDATION_OF_SEQUENCE,
    PILE,
    RESERVE,
    STOCK,
    WASTE,
    make_move,
    parts_of,
)
from kingsley.engine.core.trail import NO_LINE
from kingsley.engine.routing.router import QUICKEST, Router, route
from kingsley.game.cards import RANK_OF
from kingsley.game.options import NO_TRANSFER
from kingsley.game.position import Position
from kingsley.game.rules import PILES_PER_SEQUENCE
from kingsley.game.table import Move, Table
from kingsley.game.variant import Variant, variant_of


class Expander(NamedTuple):
    board: Record
    router: Router

    def expand(self, table: Table, line: Array, worth: int = QUICKEST, limit: int = NO_LIMIT) -> list[Move] | None:
        """Play a line of search moves on the table, with the transfers put in, and return the real moves.

        If no route is found, return None and leave the table as it was. `worth` and `limit` are the router's.
        """
        heights = np.array([len(pile) for name, pile in table.piles.items() if name[0] == "f"], np.int64)
        routed = self.route(heights, line, worth, limit)
        return None if routed is None else name_piles(table, routed.tolist())

    def route(self, heights: Array, line: Array, worth: int = QUICKEST, limit: int = NO_LIMIT) -> Array | None:
        """The line with its transfers, and a sequence for each move to or from the foundations."""
        routed = np.empty(32 * (len(line) + 4), np.int64)
        length = route(self.board, self.router, heights, line, worth, limit, routed)
        return None if length == NO_LINE else routed[:length]


def name_piles(table: Table, routed: Iterable[int]) -> list[Move]:
    """Play routed moves on the table, which checks each and shows which of several like piles each one means."""
    piles, choices, moves = table.piles, _choices_in(table.variant), []
    for code in routed:
        rank, givers, takers, height = choices(code)
        for giver in givers:  # Plain loops, because this is a good part of an easy deal's time.
            if piles[giver] and RANK_OF[piles[giver][-1]] == rank:
                break
        for taker in takers:
            if len(piles[taker]) == height:
                break
        table.carry(giver, taker)
        moves.append(f"{giver}-{taker}")
    return moves


@cache
def _choices_in(variant: Variant) -> Callable[[int], tuple[int, list[str], list[str], int]]:
    names, sequences = _names_by_place(variant), variant.game.sequences

    @cache
    def choices(code: int) -> tuple[int, list[str], list[str], int]:
        """A routed move's rank, the piles that it may mean, and its target's number of cards if there is a choice."""
        rank, source, target = parts_of(code)
        height = sequences[target - FOUNDATION_OF_SEQUENCE].index(rank) if target >= FOUNDATION_OF_SEQUENCE else 0
        return rank, names[source], names[target], height

    return choices


def confirm_win(table: Table) -> None:
    """For a table on which a win was replayed. A failure is a fault in the engine, and must not pass for a verdict."""
    if not table.is_won:
        raise AssertionError(f"the engine's winning line ends in {table.position}")


def abstract(position: Position, moves: Iterable[Move]) -> Array:
    """The line of search moves that these real moves carry out. Without transfers, those name their sequences."""
    routed = as_routed(position, moves)
    return routed if NO_TRANSFER in variant_of(position).restrictions else on_counts(routed)


def as_routed(position: Position, moves: Iterable[Move]) -> Array:
    """The opposite of `name_piles`."""
    table, routed = Table(position), []
    places = {name: place for place, names in _names_by_place(table.variant).items() for name in names}
    for move in moves:
        played = table.play(move)
        routed.append(make_move(RANK_OF[played.card], places[played.source], places[played.target]))
    return np.array(routed, np.int64)


def on_counts(routed: Array) -> Array:
    """The opposite of `Expander.route`."""
    ranks, *places = parts_of(cast(int, routed))  # These kernels work on whole arrays too.
    sources, targets = (np.where(each >= FOUNDATION_OF_SEQUENCE, ANY_FOUNDATION, each) for each in places)
    line = cast(Array, make_move(ranks, cast(int, sources), cast(int, targets)))
    return line[(sources != ANY_FOUNDATION) | (targets != ANY_FOUNDATION)]


@cache
def _names_by_place(variant: Variant) -> dict[int, list[str]]:
    names = {STOCK: ["s"], WASTE: ["w"]}
    names |= {RESERVE + reserve: [f"r{reserve + 1}"] for reserve in range(variant.game.reserves)}
    names |= {PILE + pile: [f"t{pile + 1}"] for pile in range(variant.tableau_piles)}
    if not variant.game.builds_on_tableau:  # Last, so that `as_routed` takes one cell for another.
        names[CELL] = [f"t{pile + 1}" for pile in range(variant.tableau_piles)]
    for pile in range(len(variant.game.foundations)):
        names.setdefault(FOUNDATION_OF_SEQUENCE + pile // PILES_PER_SEQUENCE, []).append(f"f{pile + 1}")
    return names
