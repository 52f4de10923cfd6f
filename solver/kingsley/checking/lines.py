"""This module follows every real line of play, and some more.

It plays the checker's pooled game, but keeps the real cells for as long as the stock refills them. Here a card is its
number in the talon, which is the waste from its bottom and then the stock.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from kingsley.checking.pool import Moment, PooledGame, Waste
from kingsley.game.position import Position
from kingsley.game.symmetry import ranks
from kingsley.sat.placements import ALL_RANKS, Counts, changed, counts_of, leaves_foundations


class LineState(NamedTuple):
    waste: tuple[int, ...]  # Its cards run from the bottom up.
    moment: Moment
    cells: Counts | None  # With None, any cards of the pool may be in them.

    @property
    def stock_left(self) -> int:
        return self.moment[0]


class Lines:
    def __init__(self, position: Position) -> None:
        self.game = PooledGame(position)
        self._rules = position.variant.rules
        self._talon = ranks((*position.waste, *position.stock))
        self._reserves = list(map(ranks, position.reserves))
        self.talon_size = len(self._talon)
        cells = counts_of(position.tableau) if self._rules.refills_tableau else None
        self.start = _state(tuple(range(len(position.waste))), self.game.moment, cells)

    def ranks(self, waste: Iterable[int]) -> Waste:
        return tuple(self._talon[card] for card in waste)

    def next_card(self, state: LineState) -> int:
        """Return the card that leaves the stock next."""
        return self.talon_size - state.stock_left

    def after_turn(self, state: LineState) -> LineState:
        stock, *reserves = state.moment
        return _state((*state.waste, self.next_card(state)), (stock - 1, *reserves), state.cells)

    def successors(self, state: LineState) -> Iterator[LineState]:
        if state.cells is None:
            for waste, moment in self.game.moves(self.ranks(state.waste), state.moment):
                after = LineState(state.waste[: len(waste)], moment, None)
                if after.stock_left == state.stock_left:
                    yield after
        elif state.waste or not self._rules.refills_waste:  # Otherwise the rules turn a card first.
            yield from self._plays_with_full_cells(state, state.cells)
        if state.stock_left:
            yield self.after_turn(state)

    def in_reach(self, starts: Iterable[LineState], goes_on: Callable[[LineState], bool]) -> Iterator[LineState]:
        """Yield these states, and those that they lead to by way of states which go on."""
        waiting = list(starts)
        seen = set(waiting)
        while waiting:
            state = waiting.pop()
            yield state
            if goes_on(state):
                new = [after for after in self.successors(state) if after not in seen]
                seen.update(new)
                waiting += reversed(new)

    def up_to_the_next_card(self, starts: list[LineState]) -> Iterator[LineState]:
        """Yield all that these states of one stock position lead to, until the next card has left the stock."""
        return self.in_reach(starts, goes_on=lambda state: state.stock_left == starts[0].stock_left)

    def _plays_with_full_cells(self, state: LineState, cells: Counts) -> Iterator[LineState]:
        """Counts are indexed from 0 for an ace, so each rank goes in as one less."""
        stock, first, second = state.moment
        waste_ranks = self.ranks(state.waste)
        in_pool_or_waste = self.game.out[1:-1, stock, first, second].tolist()
        pool = tuple(in_pool_or_waste[index] - waste_ranks.count(index + 1) for index in ALL_RANKS)

        plays = [
            (waste_ranks, LineState(state.waste[:-1], state.moment, cells)),
            (self._reserves[0][:first], LineState(state.waste, (stock, first - 1, second), cells)),
            (self._reserves[1][:second], LineState(state.waste, (stock, first, second - 1), cells)),
        ]
        for pile, after in plays:
            if pile and leaves_foundations(changed(pool, pile[-1] - 1, 1), cells):
                yield after

        refill = self._talon[self.next_card(state)] - 1
        for index in ALL_RANKS:
            still_held = changed(cells, index, -1)
            if cells[index] and leaves_foundations(pool, still_held):
                yield _state(state.waste, (stock - 1, first, second), changed(still_held, refill, 1))


def _state(waste: tuple[int, ...], moment: Moment, cells: Counts | None) -> LineState:
    """The cells are free, and no longer known, once the stock is gone."""
    return LineState(waste, moment, cells if moment[0] else None)
