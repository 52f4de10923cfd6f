"""Checks the records that `solve --json` prints."""

import io
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kingsley.formats.json_format import json_position
from kingsley.formats.json_records import JsonObject
from kingsley.formats.lines import on_line
from kingsley.formats.reading import read_records
from kingsley.formats.spelling import Names
from kingsley.game.errors import InputError
from kingsley.game.position import Position
from kingsley.game.verification import NotASolution, verify
from kingsley.game.words import counted, listed, plain, quoted

_WINS = ("winnable", "won")
_VERDICTS = (*_WINS, "unwinnable", "lost", "undecided")

LossCheck = Callable[[Position], tuple[bool | None, str]]  # Gives a Check's `valid` and `reason`.


class Check(NamedTuple):
    """What came of one record."""

    line: int
    valid: bool | None  # None for a record that claims nothing which could be checked.
    reason: str


def verify_records(stream: io.BufferedIOBase, check_loss: LossCheck | None = None) -> Iterator[Check]:
    """Check each record of a stream in the form that `solve --json` prints. Without `check_loss`, skip the losses."""
    for number, record in read_records(stream, printed_by="solve 1"):
        with on_line(number):
            check = Check(number, *_judge(record, check_loss))
        yield check


def _judge(record: JsonObject, check_loss: LossCheck | None) -> tuple[bool | None, str]:
    position = json_position(record, Names())
    moves, verdict = record.get("moves"), record.get("verdict")
    if verdict is not None and (verdict := plain(str(verdict)).strip().lower()) not in _VERDICTS:
        raise InputError(f"unknown verdict {quoted(verdict)}: expected {listed(_VERDICTS, 'or')}")
    if verdict not in _WINS and (moves is None or (verdict and moves == [])):
        if verdict == "unwinnable" and check_loss:
            return check_loss(position)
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
