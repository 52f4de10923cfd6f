"""Turns a solution of the formula into real moves, or finds the links that it breaks."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from kingsley.game.moves import FOUNDATION, STOCK, TABLEAU, WASTE, Move, Pile
from kingsley.game.position import Position, position_on, table_of
from kingsley.game.transfers import layouts_in_reach
from kingsley.sat.model import Entry, Link
from kingsley.sat.sharing import (
    ALL_RANKS,
    Counts,
    barrier_between,
    changed,
    contains,
    counts_of,
    leaves_foundations,
    routes_from,
)


def broken_links(position: Position, entries: list[Entry]) -> Iterator[Link]:
    """One for each two cards in a row between which no route leads from the one's cells to the other's."""
    pool, cells = counts_of([*position.foundations, *position.tableau]), counts_of(position.tableau)
    previous, size = None, len(position.tableau)
    for entry in entries:
        if entry.is_free and not any(_admits(entry, pool, route[-1]) for route in routes_from(cells, pool, size)):
            yield Link(previous, entry.card, barrier_between(cells, entry.cells_before, pool, size))
        previous, pool, cells = entry.card, changed(pool, entry.rank, 1), entry.cells


def moves_for(position: Position, entries: list[Entry]) -> list[Move]:
    """The moves of a solution that breaks no link."""
    game = _Game(position)
    for entry in entries:
        if entry.goes_to_a_cell and not entry.is_free:
            game.refill(entry)
        else:
            game.enter(entry)
    game.change_cells_until(lambda cells: not any(cells))
    return game.moves


def _admits(entry: Entry, pool: Counts, cells: Counts) -> bool:
    """A solution may keep idle cards in the cells. Fewer will do as well, and spare the player some moves."""
    return contains(entry.cells_before, cells) and (entry.goes_to_a_cell or _can_be_played(entry.rank, pool, cells))


def _can_be_played(rank: int, pool: Counts, cells: Counts) -> bool:
    return leaves_foundations(changed(pool, rank, 1), cells)


class _Game:
    def __init__(self, position: Position) -> None:
        self.table, self.moves = table_of(position), list[Move]()
        self._talon_size = len(position.waste) + len(position.stock)
        self._cells, self._foundations = position.variant.piles[TABLEAU], position.variant.piles[FOUNDATION]

    def refill(self, entry: Entry) -> None:
        self._turn_until(dealt=entry.card)
        held = self._in(self._cells)
        self._play_from_cell(next(rank for rank in ALL_RANKS if held[rank] > entry.cells[rank]))

    def enter(self, entry: Entry) -> None:
        if entry.is_free and self.table.variant.rules.refills_tableau:
            self._turn_until(dealt=self._talon_size)
        elif entry.source == WASTE:
            self._turn_until(dealt=entry.card + 1)
        pool = self._pool
        if entry.is_free:
            self.change_cells_until(lambda cells: _admits(entry, pool, cells))
        is_played = _can_be_played(entry.rank, pool, self._in(self._cells))
        self._move(entry.source, self._foundation_for(entry.rank) if is_played else self._empty_cell)

    def change_cells_until(self, is_goal: Callable[[Counts], bool]) -> None:
        routes = routes_from(self._in(self._cells), self._pool, len(self._cells))
        for before, after in pairwise(next(route for route in routes if is_goal(route[-1]))):
            rank = next(rank for rank in ALL_RANKS if before[rank] != after[rank])
            if after[rank] < before[rank]:
                self._play_from_cell(rank)
            else:
                self._move(self._foundation_for(rank, to_take_back=True), self._empty_cell)

    def _in(self, piles: Iterable[Pile]) -> Counts:
        return counts_of(self.table.piles[pile] for pile in piles)

    @property
    def _pool(self) -> Counts:
        return self._in(self._cells + self._foundations)

    @property
    def _empty_cell(self) -> Pile:
        return next(cell for cell in self._cells if not self.table.piles[cell])

    def _move(self, source: Pile, target: Pile) -> None:
        self.moves.append(self.table.play(Move(source, target)).move)

    def _turn_until(self, dealt: int) -> None:
        while self._talon_size - len(self.table.piles[STOCK]) < dealt:
            self._move(STOCK, WASTE)

    def _play_from_cell(self, rank: int) -> None:
        self._move(next(cell for cell in self._cells if self._in([cell])[rank]), self._foundation_for(rank))

    def _foundation_for(self, rank: int, to_take_back: bool = False) -> Pile:
        """One that wants the rank next, or has it on top, after the fewest transfers that bring this about."""
        for transfers, givers, takers in layouts_in_reach(self.table):
            if pile := (givers if to_take_back else takers).get(rank + 1):
                for transfer in transfers:
                    self._move(*transfer)
                return pile
        raise AssertionError(f"no transfers make room for rank {rank + 1} in {position_on(self.table)}")
