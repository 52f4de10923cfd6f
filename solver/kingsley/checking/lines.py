"""Every line of play, and some more: the pooled game, with the real cells for as long as the stock refills them."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from kingsley.checking.pool import Moment, PooledGame, Waste
from kingsley.game.position import Position
from kingsley.game.symmetry import ranks
from kingsley.sat.sharing import ALL_RANKS, Counts, changed, counts_of, leaves_foundations


class State(NamedTuple):
    waste: tuple[int, ...]  # From the bottom, each card as its place in the talon: the first waste, then the stock.
    moment: Moment
    cells: Counts | None  # None where any cards of the pool may be in them.


class Lines:
    def __init__(self, position: Position) -> None:
        self.game, self._rules = PooledGame(position), position.variant.rules
        self._talon = ranks((*position.waste, *position.stock))
        self.talon_size, self._reserves = len(self._talon), list(map(ranks, position.reserves))
        cells = counts_of(position.tableau) if self._rules.refills_tableau else None
        self.start = _state(tuple(range(len(position.waste))), self.game.moment, cells)

    def ranks(self, waste: Iterable[int]) -> Waste:
        return tuple(self._talon[card] for card in waste)

    def dealt(self, moment: Moment) -> int:
        """How many cards of the talon have left the stock."""
        return self.talon_size - moment[0]

    def turned(self, state: State) -> State:
        waste, (stock, *reserves), cells = state
        return _state((*waste, self.dealt(state.moment)), (stock - 1, *reserves), cells)

    def successors(self, state: State) -> Iterator[State]:
        waste, moment, cells = state
        if cells is None:
            plays = (after for after in self.game.moves(self.ranks(waste), moment) if after[1][0] == moment[0])
            yield from (State(waste[: len(rest)], then, None) for rest, then in plays)
        elif waste or not self._rules.refills_waste:
            yield from self._plays_from_full_cells(state, cells)
        if moment[0]:
            yield self.turned(state)

    def in_reach(self, starts: Iterable[State], goes_on: Callable[[State], bool]) -> Iterator[State]:
        """These states, and those that they lead to by way of states which go on."""
        waiting = list(starts)
        seen = set(waiting)
        while waiting:
            yield (state := waiting.pop())
            new = [after for after in self.successors(state) if after not in seen] if goes_on(state) else []
            seen.update(new)
            waiting += new[::-1]

    def up_to_the_next_card(self, starts: list[State]) -> Iterator[State]:
        """All that these states of one stock position lead to, until the next card has left the stock."""
        return self.in_reach(starts, goes_on=lambda state: state.moment[0] == starts[0].moment[0])

    def _plays_from_full_cells(self, state: State, cells: Counts) -> Iterator[State]:
        waste, (stock, one, other), _ = state
        buried, out = self.ranks(waste), self.game.out[1:-1, stock, one, other].tolist()
        pool = tuple(out[rank] - buried.count(rank + 1) for rank in ALL_RANKS)
        plays = [
            (buried, waste[:-1], (stock, one, other)),
            (self._reserves[0][:one], waste, (stock, one - 1, other)),
            (self._reserves[1][:other], waste, (stock, one, other - 1)),
        ]
        for pile, rest, then in plays:
            if pile and leaves_foundations(changed(pool, pile[-1] - 1, 1), cells):
                yield State(rest, then, cells)
        refill = self._talon[self.dealt(state.moment)] - 1
        for rank in ALL_RANKS:
            if cells[rank] and leaves_foundations(pool, left := changed(cells, rank, -1)):
                yield _state(waste, (stock - 1, one, other), changed(left, refill, 1))


def _state(waste: tuple[int, ...], moment: Moment, cells: Counts | None) -> State:
    return State(waste, moment, cells if moment[0] else None)
