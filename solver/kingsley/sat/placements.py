"""This module says how a pool of cards can be shared between the cells and the foundations, in plain counts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kingsley.game.cards import RANK_OF, RANKS, Card
from kingsley.game.position import Position
from kingsley.game.rules import PILES_PER_SEQUENCE

Counts = tuple[int, ...]  # How many cards there are of each rank.
Route = list[Counts]  # What the cells hold, from one move to or from the foundations to the next.

ALL_RANKS = range(len(RANKS))
NO_CARDS: Counts = (0,) * len(RANKS)
RISING, FALLING = DIRECTIONS = range(2)
STEPS = 1, -1  # From a rank to the next, in each direction.


class Placement(NamedTuple):
    """It says where the cards of a pool lie."""

    cells: Counts
    piles: tuple[Counts, ...]  # On the foundations of each direction.

    @property
    def pool(self) -> Counts:
        return tuple(map(sum, zip(self.cells, *self.piles, strict=True)))

    def wants(self, rank: int, direction: int) -> bool:
        piles = self.piles[direction]
        under = rank - STEPS[direction]
        return piles[rank] < (piles[under] if under in ALL_RANKS else PILES_PER_SEQUENCE)

    def with_cell(self, rank: int, by: int) -> "Placement":
        return self._replace(cells=changed(self.cells, rank, by))

    def with_pile(self, rank: int, direction: int, by: int) -> "Placement":
        return self._replace(
            piles=tuple(changed(self.piles[each], rank, by * (each == direction)) for each in DIRECTIONS)
        )

    def with_a_free_cell(self, cell_count: int) -> "Placement | None":
        """As it is, or after one play from a cell. None if the cells are full, and no foundation wants their cards."""
        if sum(self.cells) < cell_count:
            return self
        plays = ((rank, way) for rank in ALL_RANKS for way in DIRECTIONS if self.cells[rank] and self.wants(rank, way))
        return next((self.with_cell(rank, -1).with_pile(rank, way, 1) for rank, way in plays), None)


def placement_of(position: Position) -> Placement:
    rising = position.foundations[:PILES_PER_SEQUENCE]
    falling = position.foundations[PILES_PER_SEQUENCE:]
    return Placement(counts_of(position.tableau), (counts_of(rising), counts_of(falling)))


def rank_of(card: Card) -> int:
    """Return the rank from 0 for an ace, so that it is an index of Counts."""
    return RANK_OF[card] - 1


def counts_of(piles: Iterable[Iterable[Card]]) -> Counts:
    ranks = [rank_of(card) for pile in piles for card in pile]
    return tuple(map(ranks.count, ALL_RANKS))


def changed(counts: Counts, rank: int, by: int) -> Counts:
    return (*counts[:rank], counts[rank] + by, *counts[rank + 1 :])


def contains(large: Counts, small: Counts) -> bool:
    return all(many >= few for many, few in zip(large, small, strict=True))


def leaves_foundations(pool: Counts, cells: Counts) -> bool:
    """Tell whether the rest of the pool can lie on the foundations.

    Each rank goes on as many rising piles as it can.
    """
    rising, falling = PILES_PER_SEQUENCE, 0
    for in_pool, in_cells in zip(pool, cells, strict=True):
        rising = min(rising, in_pool - in_cells - falling)
        falling = in_pool - in_cells - rising
        if rising < 0 or falling > PILES_PER_SEQUENCE:
            return False
    return True


def routes_from(start: Counts, pool: Counts, cell_count: int) -> Iterator[Route]:
    """Return a shortest route to each set of cells that playing cards and taking them back can reach, nearest first.

    No take-back fills more than `cell_count` cells.
    """
    routes = [[start]]
    seen = {start}
    for route in routes:
        yield route
        cells = route[-1]
        plays = [changed(cells, rank, -1) for rank in ALL_RANKS if cells[rank]]
        take_backs = [changed(cells, rank, 1) for rank in ALL_RANKS] if sum(cells) < cell_count else []
        for after in plays + take_backs:
            if after not in seen and leaves_foundations(pool, after):
                routes.append([*route, after])
            seen.add(after)


def barrier_between(one: Counts, other: Counts, pool: Counts, cell_count: int) -> Counts:
    """For two sets of cells with no route between them, find cards that one holds, the other lacks, and no route can
    play.
    """
    for start in (one, other):
        reached = (route[-1] for route in routes_from(start, pool, cell_count))
        stuck = tuple(map(min, zip(*reached, strict=True)))
        if leaves_foundations(pool, stuck) and contains(one, stuck) != contains(other, stuck):
            return stuck
    raise AssertionError(f"nothing parts the cells {one} and {other} in the pool {pool}")
