"""This breadth-first search lists the ways in which transfers can rearrange real foundations."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from kingsley.game.moves import FOUNDATION, Move, Pile
from kingsley.game.symmetry import sorted_heights
from kingsley.game.table import Table

_Heights = tuple[int, ...]


class AfterTransfers(NamedTuple):
    """For each rank, it has the first foundation with that on top after some transfers, and the first to want it."""

    transfers: tuple[Move, ...]
    givers: dict[int, Pile]
    takers: dict[int, Pile]


def layouts_in_reach(table: Table, through_a_cell: bool = False) -> Iterator[AfterTransfers]:
    """Yield each layout that transfers reach, nearest first.

    Of those that differ only in the order of like piles, yield one.

    With `through_a_cell`, transfers count even where the rules forbid them, for a caller who has a cell to go by.
    """
    sequences = table.variant.game.foundations
    piles = table.variant.piles[FOUNDATION]
    start = tuple(map(len, table.group(FOUNDATION)))
    waiting: list[tuple[_Heights, tuple[Move, ...]]] = [(start, ())]
    seen = {sorted_heights(start)}
    for heights, transfers in waiting:
        rows = list(zip(piles, sequences, heights, strict=True))
        tops = {pile: sequence[height - 1] for pile, sequence, height in rows if height}
        wants = {pile: sequence[height] for pile, sequence, height in rows if height < len(sequence)}
        yield AfterTransfers(transfers, _first_pile_by_rank(tops), _first_pile_by_rank(wants))
        if not (through_a_cell or table.variant.has_transfers):
            return
        for giver, taker in product(tops, wants):
            if tops[giver] == wants[taker]:
                after = tuple(height - (pile == giver) + (pile == taker) for pile, _, height in rows)
                if (key := sorted_heights(after)) not in seen:
                    seen.add(key)
                    waiting.append((after, (*transfers, Move(giver, taker))))


def _first_pile_by_rank(ranks: dict[Pile, int]) -> dict[int, Pile]:
    return {rank: pile for pile, rank in reversed(ranks.items())}
