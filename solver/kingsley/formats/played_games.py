"""This module has records of a position and the moves from it: games that were played, and the solutions that `solve
--json` prints.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kingsley.formats.json_format import json_position
from kingsley.formats.json_records import JsonObject
from kingsley.formats.lines import on_line
from kingsley.formats.reading import Entry, read_records
from kingsley.formats.spelling import Names
from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.moves import Move
from kingsley.game.position import Position
from kingsley.game.verification import NotASolution, checked_moves, verify
from kingsley.game.words import counted, listed, plain, quoted

_WINS = ("winnable", "won")
_VERDICTS = (*_WINS, "unwinnable", "lost", "undecided")


class Judgement(NamedTuple):
    """It says what came of checking one record."""

    valid: bool | None  # None for a record that claims nothing which could be checked.
    reason: str
    checker: str | None = None  # Who confirmed a loss: "pool" or "sat".


LossCheck = Callable[[Position], Judgement]


def verify_records(stream: io.BufferedIOBase, verify_loss: LossCheck | None = None) -> Iterator[tuple[int, Judgement]]:
    """Check each record of a stream in the form that `solve --json` prints. Without `check_loss`, skip the losses."""
    for number, record in read_records(stream, printed_by="solve 1"):
        with on_line(number):
            judgement = _judge(record, verify_loss)
        yield number, judgement


def _judge(record: JsonObject, verify_loss: LossCheck | None) -> Judgement:
    position = json_position(record, Names())
    moves = record.get("moves")
    verdict = record.get("verdict")
    if verdict is not None and (verdict := plain(str(verdict)).strip().lower()) not in _VERDICTS:
        raise InputError(f"unknown verdict {quoted(verdict)}: expected {listed(_VERDICTS, 'or')}")
    if verdict not in _WINS and (moves is None or (verdict and moves == [])):
        if verdict == "unwinnable" and verify_loss:
            return verify_loss(position)
        return Judgement(None, "no moves, and no claim of a win")
    if moves is None:
        return Judgement(False, "claims a win, but has no moves")
    try:
        verify(position, moves)
    except NotASolution as error:
        return Judgement(False, str(error))
    if verdict not in (None, *_WINS):
        return Judgement(False, f"the moves win, but the verdict is {verdict}")
    return Judgement(True, f"wins in {counted(len(moves), 'move')}")


class PlayedGame(NamedTuple):
    start: Position
    moves: tuple[Move, ...]


def played_game(entry: Entry, typed_moves: Sequence[str] | None = None) -> PlayedGame:
    """Return a save's own history, a record's `moves`, or the typed moves from a position that has none.

    The entry must have been read with `from_start`.
    """
    if entry.saved_game:
        game = PlayedGame(entry.saved_game.start, entry.saved_game.moves)
    else:
        moves = entry.play.get("moves")
        game = PlayedGame(entry.position, checked_moves(entry.position, () if moves is None else moves))
    if game.moves and typed_moves is not None:
        raise InputError(tr("the file has moves of its own, so --moves cannot be added"))
    return game if typed_moves is None else PlayedGame(game.start, checked_moves(game.start, typed_moves))
