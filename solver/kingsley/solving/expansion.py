"""Between the engine's moves, which name ranks and kinds of pile, and moves between real piles."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from kingsley.engine.jit import Array, Record
from kingsley.engine.router import HASTY, route
from kingsley.engine.space import NO_LIMIT, Space
from kingsley.engine.state import (
    ANY_FOUNDATION,
    CELL,
    FOUNDATION_OF_KIND,
    PILE,
    RESERVE,
    STOCK,
    WASTE,
    make_move,
    parts_of,
)
from kingsley.game.cards import RANK_OF
from kingsley.game.position import Position
from kingsley.game.rules import GAMES, PILES_PER_KIND, Game
from kingsley.game.table import Move, Table


def expand(
    board: Record, space: Space, table: Table, line: Array, haste: int = HASTY, limit: int = NO_LIMIT
) -> list[Move] | None:
    """Play a line of search moves on the table, with those between foundations put in, and return the real moves.

    If real piles do not allow the line, return None and leave the table as it was.
    """
    heights = np.array([len(pile) for name, pile in table.piles.items() if name[0] == "f"], np.int64)
    routed = np.empty(32 * len(line) + 1, np.int64)
    length = route(board, space, heights, line, haste, limit, routed)
    return None if length < 0 else name_piles(table, routed[:length].tolist())


def name_piles(table: Table, routed: Iterable[int]) -> list[Move]:
    """Play routed moves on the table, which checks each and shows which of several like piles each one means."""
    piles, game, moves = table.piles, table.game.name, []
    for code in routed:
        rank, givers, takers, height = _choices(game, code)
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
def _choices(game_name: str, code: int) -> tuple[int, list[str], list[str], int]:
    """A routed move's rank, the piles that it may mean, and how many cards its target holds if there is a choice."""
    game, (rank, source, target) = GAMES[game_name], parts_of(code)
    height = game.foundation_kinds[target - FOUNDATION_OF_KIND].index(rank) if target >= FOUNDATION_OF_KIND else 0
    return rank, _names_by_place(game)[source], _names_by_place(game)[target], height


def confirm_win(table: Table) -> None:
    """For a table on which a win was replayed. A failure is a fault in the engine, and must not pass for a verdict."""
    if not table.is_won:
        raise AssertionError(f"the engine's winning line ends in {table.position}")


def abstract(position: Position, moves: Iterable[Move]) -> Array:
    """The line of search moves that these real moves carry out."""
    table, line = Table(position), []
    places = {names[0]: place for place, names in _names_by_place(table.game).items() if len(names) == 1}
    for move in moves:
        step = table.play(move)
        source, target = (places.get(name, ANY_FOUNDATION) for name in (step.source, step.target))
        if not source == target == ANY_FOUNDATION:
            line.append(make_move(RANK_OF[step.card], source, target))
    return np.array(line, np.int64)


@cache
def _names_by_place(game: Game) -> dict[int, list[str]]:
    names = {STOCK: ["s"], WASTE: ["w"], CELL: [f"t{pile + 1}" for pile in range(game.tableau_piles)]}
    names |= {RESERVE + reserve: [f"r{reserve + 1}"] for reserve in range(game.reserves)}
    names |= {PILE + pile: [f"t{pile + 1}"] for pile in range(game.tableau_piles)}
    for kind in range(len(game.foundation_kinds)):
        names[FOUNDATION_OF_KIND + kind] = [f"f{PILES_PER_KIND * kind + pile + 1}" for pile in range(PILES_PER_KIND)]
    return names
