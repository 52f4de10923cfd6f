"""This module follows the chance of winning over a game, and finds the few moves at which it fell most.

A fall has two parts. The move's own part is what it gave up against the hint, on average over the cards that it could
turn up. The rest came with the card that it did turn up, and is luck.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from kingsley.coaching.chances import shown_chance
from kingsley.coaching.weighing import CLEAR_MISTAKE, chance_after, weigh_against_hint
from kingsley.game.moves import Move, names_of
from kingsley.game.position import Position
from kingsley.game.symmetry import up_to_irreversible
from kingsley.solving.engine import Engine

MISTAKE, LUCK = "mistake", "luck"
NOTICEABLE = 0.03  # Smaller changes are within the error of the estimates.
_MOST_FALLS = 3


@dataclass(frozen=True)
class TurningPoint:
    number: int  # Moves are counted from 1.
    move: str
    kind: str  # It is "mistake" or "luck".
    before: float
    expected: float  # This is the chance after the move, on average over the cards that it could turn up.
    after: float
    better: tuple[str, ...] = ()  # These moves could take its place, up to one that cannot be taken back.
    best: float | None = None  # This is `expected` for those moves.
    is_losing: bool = False


def chances_along(engine: Engine, positions: Sequence[Position]) -> tuple[float, ...]:
    """Return the chance in each position for someone who cannot see the stock, and goes on as the expert would."""
    return tuple(shown_chance(engine.master, position.hidden()) for position in positions)


class GameChances:
    """It holds a played game with its chances. The position and the chance at a move's index are those before it."""

    def __init__(
        self, engine: Engine, positions: Sequence[Position], moves: Sequence[Move], irreversible: Sequence[int]
    ) -> None:
        """`irreversible` has the indexes of the moves that could not be taken back. No other can be a turning point."""
        self._engine = engine
        self.positions = positions
        self.moves = moves
        self.chances = chances = chances_along(engine, positions)
        self._expected = {index: chance_after(engine, positions[index], [moves[index]]) for index in irreversible}
        # A reference to `self` here would make a cycle, which would keep the engine's memory.
        self.choice_at = cache(
            lambda index: weigh_against_hint(engine, positions[index], [moves[index]], chances[index])
        )

    def turning_points(self, blamed: Sequence[TurningPoint]) -> tuple[TurningPoint, ...]:
        """Return the largest falls, the costliest mistake, which luck may have hidden, and the blamed moves."""
        falls = {index: self.chances[index] - self.chances[index + 1] for index in self._expected}
        own_parts = {index: self.chances[index] - expected for index, expected in self._expected.items()}
        mistakes = (point for point in self._largest_first(own_parts) if point.kind == MISTAKE)
        points = [*islice(self._largest_first(falls), _MOST_FALLS), *islice(mistakes, 1), *blamed]
        by_number = {point.number: point for point in points}
        return tuple(by_number[number] for number in sorted(by_number))

    def losing_point(self, index: int, win: Sequence[Move], is_foreseeable: bool) -> TurningPoint:
        better = up_to_irreversible(self.positions[index], win)
        best = chance_after(self._engine, self.positions[index], better)
        point = self._point(index, MISTAKE if is_foreseeable else LUCK)
        return replace(point, better=names_of(better), best=best, is_losing=True)

    def mistake(self, index: int) -> TurningPoint:
        choice = self.choice_at(index)
        return replace(self._point(index, MISTAKE), better=names_of(choice.hint), best=choice.best_chance)

    def _point(self, index: int, kind: str) -> TurningPoint:
        move = str(self.moves[index])
        return TurningPoint(index + 1, move, kind, self.chances[index], self._expected[index], self.chances[index + 1])

    def _largest_first(self, sizes: dict[int, float]) -> Iterator[TurningPoint]:
        """A fall with neither a better move nor a bad card is only an error of the estimates, and is left out."""
        for index in sorted(sizes, key=lambda index: -sizes[index]):
            if sizes[index] < NOTICEABLE:
                return
            choice = self.choice_at(index)
            fall = self.chances[index] - self.chances[index + 1]
            deals_a_card = len(self.positions[index + 1].stock) < len(self.positions[index].stock)
            least_mistake = NOTICEABLE
            if deals_a_card:  # Then the move must be clearly worse than the hint, or account for half the fall.
                least_mistake = max(NOTICEABLE, min(CLEAR_MISTAKE, fall / 2))

            if choice.cost >= least_mistake:
                yield self.mistake(index)
            elif deals_a_card and choice.own_chance - self.chances[index + 1] >= NOTICEABLE:
                yield self._point(index, LUCK)
