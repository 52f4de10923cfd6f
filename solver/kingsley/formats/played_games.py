"""Games that were played: a position and the moves that were made from it."""

from collections.abc import Sequence
from typing import NamedTuple

from kingsley.formats.reading import Entry
from kingsley.game.errors import InputError
from kingsley.game.moves import Move
from kingsley.game.position import Position
from kingsley.game.verification import checked_moves
from kingsley.game.words import counted


class PlayedGame(NamedTuple):
    start: Position
    moves: tuple[Move, ...]


def played_game(entry: Entry, typed_moves: Sequence[str] | None = None) -> PlayedGame:
    """A save's own history, a record's `moves`, or the typed moves from a position that has none."""
    if entry.saved_game:
        game = PlayedGame(entry.saved_game.start, entry.saved_game.moves)
    else:
        moves = entry.play.get("moves")
        game = PlayedGame(entry.position, checked_moves(entry.position, () if moves is None else moves))
    if game.moves and typed_moves is not None:
        raise InputError("the file has moves of its own, so --moves cannot be added")
    return game if typed_moves is None else PlayedGame(game.start, checked_moves(game.start, typed_moves))


def unmade_move_warnings(entry: Entry) -> tuple[str, ...]:
    """For a hint, which reads a record's position alone. The moves beside a verdict are a win, and were not played."""
    moves = entry.play.get("moves")
    if not (isinstance(moves, list) and moves) or "verdict" in entry.play:
        return ()
    return (
        f"This is a played game, and the hint is for its start, not for the table after {counted(len(moves), 'move')}."
        " For a hint there, open the file in the playing page.",
    )
