"""A game on the playing page: where it began, and the gestures that were made, undone ones included."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import chain

from kingsley.coaching.gestures import Gesture
from kingsley.game.cards import Card
from kingsley.game.errors import IllegalMove, InputError
from kingsley.game.language import tr
from kingsley.game.moves import Move, Pile
from kingsley.game.position import Position, position_after, table_of
from kingsley.game.verification import checked_moves

Place = tuple[Pile, int]  # A pile, and a card's index in it from the bottom.


@dataclass(frozen=True)
class Game:
    title: str
    start: Position
    line: tuple[Gesture, ...] = ()
    wished: int = 0  # How many of those gestures were made and not undone.
    is_followed: bool = False  # Its cards are elsewhere, and are entered as they turn up.
    entered: tuple[Place, ...] = ()  # In `start`, latest last.
    set_aside: tuple[tuple[Place, Card], ...] = ()  # Entered cards that Undo put back in the stock, for Redo.
    begun: datetime | None = None
    is_unaided: bool = False  # It is known that nothing was asked of the solver before it was won.
    was_won: bool = False  # At any time before it was last read, whatever has been undone since.

    @cached_property
    def made(self) -> tuple[Gesture, ...]:
        """A corrected card can make a move illegal. The game then stops before it, but the move is not forgotten."""
        table = table_of(self.start)
        for count, gesture in enumerate(self.line[: self.wished]):
            try:
                for move in gesture:
                    table.play(move)
            except IllegalMove:
                return self.line[:count]
        return self.line[: self.wished]

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(chain.from_iterable(self.made))

    @cached_property
    def position(self) -> Position:
        return position_after(self.start, self.moves)

    @property
    def can_redo(self) -> bool:
        return len(replace(self, wished=len(self.made) + 1).made) > len(self.made)

    def aided(self) -> "Game":
        return replace(self, is_unaided=self.is_unaided and self.was_won)

    def after(self, names: object) -> "Game":
        if not (gesture := checked_moves(self.position, names)):
            raise InputError(tr("no move was given"))
        count = len(self.made)
        is_redo = self.line[count : count + 1] == (gesture,)
        return replace(self, line=self.line if is_redo else (*self.made, gesture), wished=count + 1)

    def undone(self) -> "Game":
        return replace(self, wished=max(len(self.made) - 1, 0))

    def redone(self) -> "Game":
        return replace(self, wished=len(self.made) + self.can_redo)

    def rewound(self, moves: int) -> "Game":
        """The game after this many single moves. The rest can be redone."""
        for count, gesture in enumerate(self.made):
            if moves < len(gesture):
                parts = filter(None, (gesture[:moves], gesture[moves:]))
                line = (*self.line[:count], *parts, *self.line[count + 1 :])
                return replace(self, line=line, wished=count + bool(moves))
            moves -= len(gesture)
        return self
