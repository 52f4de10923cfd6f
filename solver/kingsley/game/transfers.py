"""Ways between real foundations, found by breadth-first search on their heights."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from kingsley.game.moves import FOUNDATION, Move, Pile
from kingsley.game.symmetry import sorted_heights
from kingsley.game.table import Table

_Heights = tuple[int, ...]


class Layout(NamedTuple):
    """How the foundations lie after some transfers: for each rank, the first that has it on top, or wants it next."""

    transfers: tuple[Move, ...]
    givers: dict[int, Pile]
    takers: dict[int, Pile]


def layouts_in_reach(table: Table, through_a_cell: bool = False) -> Iterator[Layout]:
    """Nearest first, and only one of those that differ in the order of like piles.

    With `through_a_cell`, transfers count even where the rules forbid them, for a caller who has a cell to go by.
    """
    sequences, piles = table.variant.game.foundations, table.variant.piles[FOUNDATION]
    start = tuple(map(len, table.group(FOUNDATION)))
    waiting: list[tuple[_Heights, tuple[Move, ...]]] = [(start, ())]
    seen = {sorted_heights(start)}
    for heights, transfers in waiting:
        rows = list(zip(piles, sequences, heights, strict=True))
        tops = {pile: sequence[height - 1] for pile, sequence, height in rows if height}
        wants = {pile: sequence[height] for pile, sequence, height in rows if height < len(sequence)}
        yield Layout(transfers, *({rank: pile for pile, rank in reversed(each.items())} for each in (tops, wants)))
        for giver, taker in product(tops, wants) if through_a_cell or table.variant.has_transfers else ():
            if tops[giver] == wants[taker]:
                after = tuple(height - (pile == giver) + (pile == taker) for pile, _, height in rows)
                if (key := sorted_heights(after)) not in seen:
                    seen.add(key)
                    waiting.append((after, (*transfers, Move(giver, taker))))
