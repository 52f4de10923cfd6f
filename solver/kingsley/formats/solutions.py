"""Checks the records that `solve --json` prints."""

import io
from collections.abc import Iterator
from typing import NamedTuple

from kingsley.formats.assembly import Names
from kingsley.formats.json_format import JsonObject, json_position
from kingsley.formats.lines import on_line
from kingsley.formats.reading import read_records
from kingsley.game.errors import InputError
from kingsley.game.verification import NotASolution, verify
from kingsley.game.words import counted, listed, quoted

_WINS = ("winnable", "won")
_VERDICTS = (*_WINS, "unwinnable", "lost", "undecided")


class Check(NamedTuple):
    """What came of one record."""

    line: int
    valid: bool | None  # None for a record that has no moves and claims no win.
    reason: str


def verify_records(stream: io.BufferedIOBase) -> Iterator[Check]:
    """Check each record of a stream in the form that `solve --json` prints."""
    for number, record in read_records(stream):
        with on_line(number):
            check = Check(number, *_judge(record))
        yield check


def _judge(record: JsonObject) -> tuple[bool | None, str]:
    position = json_position(record, Names())
    moves, verdict = record.get("moves"), record.get("verdict")
    if verdict is not None and (verdict := str(verdict).strip().lower()) not in _VERDICTS:
        raise InputError(f"unknown verdict {quoted(verdict)}: expected {listed(_VERDICTS, 'or')}")
    if verdict not in _WINS and (moves is None or (verdict and moves == [])):
        return None, "no moves, and no claim of a win"
    if moves is None:
        return False, "claims a win, but has no moves"
    try:
        verify(position, moves)
    except NotASolution as error:
        return False, str(error)
    if verdict not in (None, *_WINS):
        return False, f"the moves win, but the verdict is {verdict}"
    return True, f"wins in {counted(len(moves), 'move')}"
