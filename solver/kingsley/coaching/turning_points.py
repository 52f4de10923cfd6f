"""The chance of winning over a game, and the few moves at which it fell most.

A fall has two parts. The move's own is what it gave up against the hint, on average over the cards that it could turn
up. The rest came with the card that it did turn up, and is luck.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from kingsley.coaching.weighing import PLAIN_MISTAKE, chance_after, weighed
from kingsley.game.moves import Move, names_of
from kingsley.game.position import Position
from kingsley.game.symmetry import up_to_a_decision
from kingsley.game.unseen import guessed, with_stock_unseen
from kingsley.solving.engine import Engine

MISTAKE, LUCK = "mistake", "luck"
_MOST_FALLS = 3
NOTICEABLE = 0.03  # Smaller changes are within the error of the estimates.


@dataclass(frozen=True)
class TurningPoint:
    number: int  # Of the move, from 1.
    move: str
    kind: str  # "mistake" or "luck".
    before: float
    expected: float  # After the move, on average over the cards that it could turn up.
    after: float
    better: tuple[str, ...] = ()  # In its place, up to a move that cannot be taken back.
    best: float | None = None  # As `expected`, for those moves.
    is_losing: bool = False


def chances_along(engine: Engine, positions: Sequence[Position]) -> tuple[float, ...]:
    """For someone who cannot see the stock, and goes on as the expert would."""
    shown = (guessed(with_stock_unseen(position)) for position in positions)
    return tuple(1.0 if each.is_won else round(engine.expert.outlook(each), 3) for each in shown)


class Course:
    """A game with its chances. `stops` index the moves that could not be taken back."""

    def __init__(
        self, engine: Engine, positions: Sequence[Position], moves: Sequence[Move], stops: Sequence[int]
    ) -> None:
        self._engine, self.positions, self.moves = engine, positions, moves
        self.chances = chances_along(engine, positions)
        self._expected = {count: chance_after(engine, positions[count], [moves[count]]) for count in stops}
        self.choice_at = cache(lambda count: weighed(engine, positions[count], [moves[count]]))

    def turning_points(self, blamed: Sequence[TurningPoint]) -> tuple[TurningPoint, ...]:
        """The largest falls, the costliest mistake, which luck may have hidden, and the moves blamed for a loss."""
        falls = {count: self.chances[count] - self.chances[count + 1] for count in self._expected}
        costs = {count: self.chances[count] - expected for count, expected in self._expected.items()}
        mistakes = (point for point in self._largest(costs) if point.kind == MISTAKE)
        points = [*islice(self._largest(falls), _MOST_FALLS), *islice(mistakes, 1), *blamed]
        by_number = {point.number: point for point in points}
        return tuple(by_number[number] for number in sorted(by_number))

    def losing_point(self, count: int, win: Sequence[Move], is_foreseeable: bool) -> TurningPoint:
        better = up_to_a_decision(self.positions[count], win)
        best = chance_after(self._engine, self.positions[count], better)
        point = self._point(count, MISTAKE if is_foreseeable else LUCK)
        return replace(point, better=names_of(better), best=best, is_losing=True)

    def mistake(self, count: int) -> TurningPoint:
        choice = self.choice_at(count)
        return replace(self._point(count, MISTAKE), better=names_of(choice.hint), best=choice.best)

    def _point(self, count: int, kind: str) -> TurningPoint:
        before, after = self.chances[count : count + 2]
        return TurningPoint(count + 1, str(self.moves[count]), kind, before, self._expected[count], after)

    def _largest(self, sizes: dict[int, float]) -> Iterator[TurningPoint]:
        """A fall with neither a better move nor a bad card is only the expert's second thought, and is left out."""
        for count in sorted(sizes, key=lambda count: -sizes[count]):
            if sizes[count] < NOTICEABLE:
                return
            position, fall = self.positions[count], self.chances[count] - self.chances[count + 1]
            choice = self.choice_at(count)
            is_dealt = len(self.positions[count + 1].stock) < len(position.stock)
            if choice.cost >= max(NOTICEABLE, min(PLAIN_MISTAKE, fall / 2) * is_dealt):
                yield self.mistake(count)
            elif is_dealt and choice.own - self.chances[count + 1] >= NOTICEABLE:
                yield self._point(count, LUCK)
