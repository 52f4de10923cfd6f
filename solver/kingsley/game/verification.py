"""Checks solutions on real piles, and shares no code with the search."""

import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kingsley.game.assembly import Names
from kingsley.game.errors import IllegalMove, InputError
from kingsley.game.json_format import Record, json_position
from kingsley.game.lines import on_line
from kingsley.game.position import Position
from kingsley.game.reading import read_records
from kingsley.game.table import Move, replay
from kingsley.game.validation import check_all_seen, check_position
from kingsley.game.words import counted, listed, quoted

_WINS = ("winnable", "won")
_VERDICTS = (*_WINS, "unwinnable", "lost", "undecided")


class NotASolution(ValueError):
    """Moves that break the rules, or that stop short of a win. The message says where."""


class Check(NamedTuple):
    """What came of one record."""

    line: int
    valid: bool | None  # None for a record that has no moves and claims no win.
    reason: str


def verify(position: Position, moves: Sequence[Move]) -> None:
    """Raise NotASolution unless these moves are legal and win the game."""
    check_position(position)
    check_all_seen(position)
    if not isinstance(moves, list | tuple) or not all(isinstance(move, str) for move in moves):
        raise InputError(f'the moves must be a list such as ["r1-f2", "s-w"], not {quoted(moves)}')
    try:
        table = replay(position, ("".join(move.lower().split()) for move in moves))
    except IllegalMove as error:
        raise NotASolution(str(error)) from None
    if left := sum(len(pile) for name, pile in table.piles.items() if name[0] != "f"):
        raise NotASolution(f"the game is not won after {counted(len(moves), 'move')}: {counted(left, 'card')} left")


def verify_records(stream: io.BufferedIOBase) -> Iterator[Check]:
    """Check each record of a stream in the form that `solve --json` prints."""
    for number, record in read_records(stream):
        with on_line(number):
            check = Check(number, *_judge(record))
        yield check


def _judge(record: Record) -> tuple[bool | None, str]:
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
