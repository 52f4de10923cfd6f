"""This module turns a solution of the formula into real moves."""

from collections.abc import Callable
from itertools import pairwise, product

from kingsley.game.moves import FOUNDATION, STOCK, TABLEAU, WASTE, Move, Pile
from kingsley.game.position import Position, position_on, table_of
from kingsley.game.rules import PILES_PER_SEQUENCE
from kingsley.game.transfers import layouts_in_reach
from kingsley.sat.links import admits, cells_for_routes
from kingsley.sat.model import CardEntry
from kingsley.sat.placements import (
    ALL_RANKS,
    DIRECTIONS,
    FALLING,
    RISING,
    STEPS,
    Counts,
    Placement,
    leaves_foundations,
    placement_of,
    rank_of,
    routes_from,
)


def moves_for(position: Position, entries: list[CardEntry]) -> list[Move]:
    """Return the moves of a solution that breaks no link."""
    game = (_WithTransfers if position.variant.has_transfers else _WithoutTransfers)(position)
    for entry in entries:
        if entry.goes_to_a_cell and not entry.is_free:
            game.turn_until(dealt=entry.card)
            game.refill(entry)
        else:
            game.uncover(entry)
            game.enter(entry)
    game.empty_the_cells()
    return game.moves


class _MoveWriter:
    def __init__(self, position: Position) -> None:
        self.table = table_of(position)
        self.variant = position.variant
        self.moves = list[Move]()
        self._talon_size = len(position.waste) + len(position.stock)
        self._cells = self.variant.piles[TABLEAU]
        self._foundations = self.variant.piles[FOUNDATION]

    def turn_until(self, dealt: int) -> None:
        while self._talon_size - len(self.table.piles[STOCK]) < dealt:
            self._move(STOCK, WASTE)

    def uncover(self, entry: CardEntry) -> None:
        if entry.is_free and self.variant.rules.refills_tableau:
            self.turn_until(dealt=self._talon_size)
        elif entry.source == WASTE:
            self.turn_until(dealt=entry.card + 1)

    def empty_the_cells(self) -> None:
        """Once every card has entered, the foundations lack only those in the cells."""
        while not self.table.is_won:
            self._move(*next(move for move in self.table.legal_moves() if move.brings_home))

    @property
    def _now(self) -> Placement:
        return placement_of(position_on(self.table))

    @property
    def _empty_cell(self) -> Pile:
        return next(cell for cell in self._cells if not self.table.piles[cell])

    def _cell_with(self, rank: int) -> Pile:
        return next(cell for cell in self._cells if self._top(cell) == rank)

    def _top(self, pile: Pile) -> int | None:
        return rank_of(self.table.piles[pile][-1]) if self.table.piles[pile] else None

    def _move(self, source: Pile, target: Pile) -> None:
        self.moves.append(self.table.play(Move(source, target)).move)

    def _change_cells_until(self, is_goal: Callable[[Counts], bool]) -> None:
        routes = routes_from(self._now.cells, self._now.pool, cells_for_routes(self.variant))
        for before, after in pairwise(next(route for route in routes if is_goal(route[-1]))):
            rank = next(rank for rank in ALL_RANKS if before[rank] != after[rank])
            if after[rank] < before[rank]:
                self._move(self._cell_with(rank), self._make_room_for(rank))
            else:
                self._move(self._make_room_for(rank, to_take_back=True), self._empty_cell)

    def _enter_anywhere(self, entry: CardEntry) -> None:
        """Move a card whose foundation does not matter. One that can be taken back is played if it can be."""
        if entry.is_free:
            self._change_cells_until(lambda cells: admits(entry, cells))
        can_be_played = self.variant.has_take_backs and leaves_foundations(entry.after.pool, self._now.cells)
        is_played = can_be_played or not entry.goes_to_a_cell
        self._move(entry.source, self._make_room_for(entry.rank) if is_played else self._empty_cell)

    def _make_room_for(self, rank: int, to_take_back: bool = False) -> Pile:
        """Return a foundation that wants the rank next, or has it on top, after the fewest transfers that bring this
        about.
        """
        for transfers, givers, takers in layouts_in_reach(self.table, through_a_cell=True):
            if pile := (givers if to_take_back else takers).get(rank + 1):
                for transfer in transfers:
                    self._transfer(*transfer)
                return pile
        raise AssertionError(f"no transfers make room for rank {rank + 1} in {position_on(self.table)}")

    def _transfer(self, giver: Pile, taker: Pile) -> None:
        for source, target in pairwise(
            [giver, taker] if self.variant.has_transfers else [giver, self._empty_cell, taker]
        ):
            self._move(source, target)


class _WithTransfers(_MoveWriter):
    """All placements of the same counts are in reach, so only the solution's cells matter."""

    def refill(self, entry: CardEntry) -> None:
        rank = next(rank for rank in ALL_RANKS if self._now.cells[rank] > entry.after.cells[rank])
        self._move(self._cell_with(rank), self._make_room_for(rank))

    def enter(self, entry: CardEntry) -> None:
        self._enter_anywhere(entry)


class _WithoutTransfers(_MoveWriter):
    """Each card goes the way that the solution sends it, unless a free cell can mend that later."""

    def refill(self, entry: CardEntry) -> None:
        self._build_up_to(entry.after)

    def enter(self, entry: CardEntry) -> None:
        size = self.variant.tableau_piles
        if entry.is_free and self.variant.has_take_backs and self._now != entry.before:
            self._build_up_to(_with_a_free_cell(self._now, size))
            if sum(entry.after.cells) < size:
                return self._enter_anywhere(entry)
            self._rearrange(entry.before)
        self._build_up_to(entry.after, None if entry.goes_to_a_cell else entry.source)
        if entry.goes_to_a_cell:
            self._move(entry.source, self._empty_cell)

    def _build_up_to(self, goal: Placement, source: Pile | None = None) -> None:
        """Play from the cells, and once from the source, until no direction has fewer of a rank than the goal has."""
        while lacking := self._lacking(goal):
            rank, direction = lacking
            giver = source if source and self._top(source) == rank else self._cell_with(rank)
            self._move(giver, self._taker(rank, direction))
            source = None if giver == source else source

    def _rearrange(self, goal: Placement) -> None:
        """Get to the goal from a placement with a free cell.

        If the goal has none, its last card is taken back at the end.
        """
        nearby = _with_a_free_cell(goal, self.variant.tableau_piles)
        self._change_cells_until(lambda cells: cells == nearby.cells)
        while lacking := self._lacking(nearby):
            rank, direction = lacking  # The other direction has too many, and so has one on top.
            self._transfer(self._giver(rank, RISING + FALLING - direction), self._taker(rank, direction))
        for rank, direction in product(ALL_RANKS, DIRECTIONS):
            if nearby.piles[direction][rank] > goal.piles[direction][rank]:
                self._move(self._giver(rank, direction), self._empty_cell)

    def _lacking(self, goal: Placement) -> tuple[int, int] | None:
        """Return the first rank of which a direction has too few, with that direction.

        One of its piles wants that rank.
        """
        now = self._now
        places = ((rank, way) for way in DIRECTIONS for rank in ALL_RANKS[:: STEPS[way]])
        return next(((rank, way) for rank, way in places if now.piles[way][rank] < goal.piles[way][rank]), None)

    def _piles_of(self, direction: int) -> tuple[Pile, ...]:
        return self._foundations[direction * PILES_PER_SEQUENCE :][:PILES_PER_SEQUENCE]

    def _taker(self, rank: int, direction: int) -> Pile:
        return next(pile for pile in self._piles_of(direction) if rank + 1 in self.table.wanted_ranks(pile))

    def _giver(self, rank: int, direction: int) -> Pile:
        return next(pile for pile in self._piles_of(direction) if self._top(pile) == rank)


def _with_a_free_cell(placement: Placement, cell_count: int) -> Placement:
    nearby = placement.with_a_free_cell(cell_count)
    assert nearby, "a link would have been broken"
    return nearby
