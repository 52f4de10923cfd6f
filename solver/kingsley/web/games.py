"""A played game is where a game on the page began, and the gestures that were made, undone ones included."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from kingsley.coaching.gestures import Gesture
from kingsley.game.cards import Card
from kingsley.game.errors import IllegalMove, InputError
from kingsley.game.language import tr
from kingsley.game.moves import Move, Pile
from kingsley.game.position import Position, position_after, table_of
from kingsley.game.verification import checked_moves

Place = tuple[Pile, int]  # A pile, and a card's index in it from the bottom.

_LONGEST_THOUGHT = 120  # Seconds. After that she has left the table, and the clock stops.


class Effort(NamedTuple):
    """It says what a game took, up to its first win."""

    seconds: float = 0.0
    hints: int = 0
    peeks: int = 0
    reviews: int = 0


@dataclass(frozen=True)
class PlayedGame:
    title: str
    start: Position
    line: tuple[Gesture, ...] = ()
    gestures_not_undone: int = 0  # The rest of the line can be redone.
    is_followed: bool = False  # Its cards are elsewhere, and are entered as they turn up.
    entered: tuple[Place, ...] = ()  # In `start`, latest last.
    set_aside: tuple[tuple[Place, Card], ...] = ()  # Entered cards that Undo put back in the stock, for Redo.
    begun: datetime | None = None
    is_unaided: bool = False  # It is known that nothing was asked of the solver before it was won.
    was_won: bool = False  # At any time before it was last read, whatever has been undone since.
    effort: Effort | None = None  # It is not known for a game that came with moves, or from an older version.
    last_played: datetime | None = None  # It stays at the first win.
    lost_after: tuple[Move, ...] | None = None  # She has been told that no way of playing wins after these moves.

    @cached_property
    def gestures_in_effect(self) -> tuple[Gesture, ...]:
        """A corrected card can make a move illegal. The game then stops before it, but the move is not forgotten."""
        table = table_of(self.start)
        for count, gesture in enumerate(self.line[: self.gestures_not_undone]):
            try:
                for move in gesture:
                    table.play(move)
            except IllegalMove:
                return self.line[:count]
        return self.line[: self.gestures_not_undone]

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(chain.from_iterable(self.gestures_in_effect))

    @cached_property
    def position(self) -> Position:
        return position_after(self.start, self.moves)

    @property
    def can_redo(self) -> bool:
        return len(replace(self, gestures_not_undone=len(self.gestures_in_effect) + 1).gestures_in_effect) > len(
            self.gestures_in_effect
        )

    @property
    def is_known_lost(self) -> bool:
        return self.lost_after is not None and self.moves[: len(self.lost_after)] == self.lost_after

    def aided(self, kind: str | None = None) -> "PlayedGame":
        """Note that she has had help. `kind` names the field of Effort that counts it, if one does."""
        if self.was_won:
            return self
        effort = self.effort
        if effort and kind:
            effort = effort._replace(**{kind: getattr(effort, kind) + 1})
        return replace(self, is_unaided=False, effort=effort)

    def played_at(self, now: datetime) -> "PlayedGame":
        """Count the time since she last played."""
        if self.was_won:
            return self
        effort = self.effort
        if effort and (since := self.last_played or self.begun):
            thought = min(max((now - since).total_seconds(), 0), _LONGEST_THOUGHT)
            effort = effort._replace(seconds=round(effort.seconds + thought, 2))
        return replace(self, effort=effort, last_played=now)

    def after(self, names: object) -> "PlayedGame":
        if not (gesture := checked_moves(self.position, names)):
            raise InputError(tr("no move was given"))
        count = len(self.gestures_in_effect)
        is_redo = self.line[count : count + 1] == (gesture,)
        return replace(
            self, line=self.line if is_redo else (*self.gestures_in_effect, gesture), gestures_not_undone=count + 1
        )

    def undone(self) -> "PlayedGame":
        return replace(self, gestures_not_undone=max(len(self.gestures_in_effect) - 1, 0))

    def redone(self) -> "PlayedGame":
        return replace(self, gestures_not_undone=len(self.gestures_in_effect) + self.can_redo)

    def rewound(self, moves: int) -> "PlayedGame":
        """Return the game after this many single moves. The rest can be redone."""
        for count, gesture in enumerate(self.gestures_in_effect):
            if moves < len(gesture):
                parts = filter(None, (gesture[:moves], gesture[moves:]))
                line = (*self.line[:count], *parts, *self.line[count + 1 :])
                return replace(self, line=line, gestures_not_undone=count + bool(moves))
            moves -= len(gesture)
        return self
