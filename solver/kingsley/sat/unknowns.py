"""This module says where the cards of a pool lie, in clauses."""

from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from kingsley.game.rules import PILES_PER_SEQUENCE
from kingsley.sat.formula import Formula, Literal, Number, constant, plus_one
from kingsley.sat.placements import ALL_RANKS, DIRECTIONS, FALLING, RISING, STEPS, Counts, Placement


class UnknownPlacement(NamedTuple):
    """This is a Placement whose counts are still variables."""

    cells: list[Number]
    piles: list[list[Number]]
    home: list[Number]  # On the foundations of both directions.
    filled: Number  # The cells that hold a card.

    def read(self, true: Container[Literal]) -> Placement:
        def counts(numbers: list[Number]) -> Counts:
            return tuple(sum(literal in true for literal in number) for number in numbers)

        return Placement(counts(self.cells), tuple(map(counts, self.piles)))

    def on_piles(self) -> Iterator[Number]:
        return (number for piles in self.piles for number in piles)


def known_placement(placement: Placement) -> UnknownPlacement:
    cells, *piles = ([constant(count) for count in counts] for counts in (placement.cells, *placement.piles))
    home = [rising + falling for rising, falling in zip(*piles, strict=True)]
    return UnknownPlacement(cells, piles, home, constant(sum(placement.cells)))


def new_placement(formula: Formula, pool: list[Number], cell_count: int) -> UnknownPlacement:
    cells = [formula.new_number(min(cell_count, len(count))) for count in pool]
    piles = [[formula.new_number(PILES_PER_SEQUENCE) for _ in pool] for _ in DIRECTIONS]
    home = [formula.new_number(len(count)) for count in pool]
    for rank, count in enumerate(pool):
        formula.require_sum(home[rank], cells[rank], count)
        formula.require_sum(piles[RISING][rank], piles[FALLING][rank], home[rank])
    for lower, higher in pairwise(ALL_RANKS):
        formula.require_at_most(piles[RISING][higher], piles[RISING][lower])
        formula.require_at_most(piles[FALLING][lower], piles[FALLING][higher])
    return UnknownPlacement(cells, piles, home, formula.total(cells, cell_count))


def ends_at(formula: Formula, placement: UnknownPlacement, rank: int, direction: int) -> Literal:
    """Return a flag that can be true only if a foundation of this direction has the rank on top."""
    flag = formula.new_flag()
    piles = placement.piles[direction]
    next_rank = rank + STEPS[direction]
    covered = piles[next_rank] if next_rank in ALL_RANKS else constant(0)
    formula.require_at_most(plus_one(covered), piles[rank], given=flag)
    return flag


def wants(formula: Formula, placement: UnknownPlacement, rank: int) -> Literal:
    """Return a literal which says that a foundation takes the rank next."""
    flags = [formula.new_flag() for _ in DIRECTIONS]
    for flag, piles, step in zip(flags, placement.piles, STEPS, strict=True):
        under = piles[rank - step] if rank - step in ALL_RANKS else constant(PILES_PER_SEQUENCE)
        formula.require_at_most(plus_one(piles[rank]), under, given=flag)
        formula.require_at_most(under, piles[rank], unless=flag)
    return -formula.all_of([-flag for flag in flags])
