"""This module says what comes to the same: positions that are alike, moves that can be undone, and lines that undo
themselves.
"""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from itertools import pairwise

from kingsley.game.cards import RANK_OF, Cards
from kingsley.game.errors import IllegalMove
from kingsley.game.moves import TURN, Move
from kingsley.game.position import Position, position_after, position_on, positions_along, table_of
from kingsley.game.rules import PILES_PER_SEQUENCE
from kingsley.game.table import PlayedMove


def ranks(pile: Cards) -> tuple[int, ...]:
    return tuple(RANK_OF[card] for card in pile)


def sorted_heights(heights: Iterable[int]) -> tuple[tuple[int, int], ...]:
    """Return the heights of the foundations in order, each with the number of its sequence."""
    return tuple(sorted((number // PILES_PER_SEQUENCE, height) for number, height in enumerate(heights)))


def up_to_symmetry(position: Position) -> Hashable:
    """Return a key that is equal for positions which differ only in suits and in the order of like piles."""
    others = map(ranks, (*position.reserves, position.waste, position.stock))
    return *sorted_heights(map(len, position.foundations)), *sorted(map(ranks, position.tableau)), *others


def can_be_taken_back(position: Position, move: Move) -> bool:
    with suppress(IllegalMove):
        return position_after(position, [move, move.reverse]) == position
    return False


def up_to_irreversible(position: Position, plan: Sequence[Move]) -> tuple[Move, ...]:
    """Return the plan up to its first move that cannot be taken back, or that wins. Without one, return nothing."""
    for count, (before, after) in enumerate(pairwise(positions_along(position, plan)), 1):
        if after.is_won or not can_be_taken_back(before, plan[count - 1]):
            return tuple(plan[:count])
    return ()


def without_returns(position: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    """Cut the moves that undo each other out of a line, which still ends where it did.

    No card in it goes straight back, and no position comes twice.
    """
    line = tuple(moves)
    while len(shorter := _without_circles(position, _without_round_trips(position, line))) < len(line):
        line = shorter
    return line


def _without_round_trips(position: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    """Drop each move whose card goes straight back, with no other move on either pile in between."""
    table = table_of(position)
    kept: list[PlayedMove] = []
    for played in map(table.play, moves):
        on_same_piles = (index for index in reversed(range(len(kept))) if set(played.move) & set(kept[index].move))
        last = next(on_same_piles, None)
        way_there = PlayedMove(played.card, played.move.reverse, refill=None)
        if last is not None and kept[last] == way_there and not played.refill:
            del kept[last]
        else:
            kept.append(played)
    return tuple(played.move for played in kept)


def _without_circles(position: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    """Drop the moves between two occurrences of a position."""
    table = table_of(position)
    move_into = {position_on(table): TURN}  # No move leads to the start, so this one is dropped at the end.
    for move in moves:
        table.play(move)
        now = position_on(table)
        move_into.setdefault(now, move)
        while next(reversed(move_into)) != now:
            move_into.popitem()
    return tuple(move_into.values())[1:]
