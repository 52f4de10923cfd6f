"""What comes to the same: positions that are alike, moves that can be undone, and lines that undo themselves."""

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
    """Those of the foundations, each with the number of its sequence."""
    return tuple(sorted((number // PILES_PER_SEQUENCE, height) for number, height in enumerate(heights)))


def up_to_symmetry(position: Position) -> Hashable:
    """Equal for positions that differ only in suits and in the order of like piles."""
    others = map(ranks, (*position.reserves, position.waste, position.stock))
    return *sorted_heights(map(len, position.foundations)), *sorted(map(ranks, position.tableau)), *others


def can_be_taken_back(position: Position, move: Move) -> bool:
    with suppress(IllegalMove):
        return position_after(position, [move, move.reverse]) == position
    return False


def up_to_a_decision(position: Position, plan: Sequence[Move]) -> tuple[Move, ...]:
    """As far as its first move that cannot be taken back, or that wins. Empty if it has none."""
    for count, (before, after) in enumerate(pairwise(positions_along(position, plan)), 1):
        if after.is_won or not can_be_taken_back(before, plan[count - 1]):
            return tuple(plan[:count])
    return ()


def without_returns(position: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    """The line ends where it did. No card in it goes straight back, and no position comes twice."""
    line = tuple(moves)
    while len(shorter := _without_circles(position, _without_round_trips(position, line))) < len(line):
        line = shorter
    return line


def _without_round_trips(position: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    table = table_of(position)
    kept: list[PlayedMove] = []
    for played in map(table.play, moves):
        last = next((n for n in reversed(range(len(kept))) if set(played.move) & set(kept[n].move)), None)
        if last is not None and not played.refill and kept[last] == (played.card, played.move.reverse, None):
            del kept[last]
        else:
            kept.append(played)
    return tuple(played.move for played in kept)


def _without_circles(position: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    table = table_of(position)
    ways_in = {position_on(table): TURN}  # No move leads to the start, and this one is dropped.
    for move in moves:
        table.play(move)
        ways_in.setdefault(now := position_on(table), move)
        while next(reversed(ways_in)) != now:
            ways_in.popitem()
    return tuple(ways_in.values())[1:]
