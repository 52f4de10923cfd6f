"""Every position comes in through this module, whatever its format."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from kingsley.formats.json_format import PositionCheck, json_position
from kingsley.formats.json_records import JsonObject, Record, json_records, with_plain_keys
from kingsley.formats.labels import opening_label
from kingsley.formats.lines import (
    MAX_CHARACTERS,
    Fault,
    Line,
    bytes_from,
    fault_on,
    head_of,
    numbered_lines,
    too_large,
    until_fault,
)
from kingsley.formats.saved_games import SavedGame, is_saved_game, read_saved_game
from kingsley.formats.spelling import Names, parse_game_name, parse_rules_name
from kingsley.formats.text_reader import text_position
from kingsley.formats.text_records import MAX_LINES, TextRecord, text_records
from kingsley.game.errors import InputError, require_flag
from kingsley.game.language import figure, tr
from kingsley.game.position import Position, position_after
from kingsley.game.unseen import check_partly_entered
from kingsley.game.validation import check_position
from kingsley.game.variant import Variant
from kingsley.game.verification import checked_moves
from kingsley.game.words import quoted

T = TypeVar("T")

_JSON_START = re.compile(r"\s*(\{|\[\s*([][{\"]|$))")  # But "[Tuesday's game]" is a title.
_KEYS_OF_PLAY = ("moves", "verdict", "title", "followed", "entered")


class Entry(NamedTuple):
    position: Position  # For a played game or a save, the table after its moves, unless its start was asked for.
    labels: dict[str, Any]  # What goes into its result as it is: the "id" of a JSON record, or a save's "seed".
    saved_game: SavedGame | None = None
    play: Mapping[str, object] = {}  # What a JSON record has under _KEYS_OF_PLAY, unchecked.
    line: int = 1
    is_after_moves: bool = False  # Whether the moves of a played game or a save have led to `position`.


def read_position(
    source: str | bytes | Mapping[str, Any],
    game: str | None = None,
    rules: str | None = None,
    *,
    from_start: bool = False,
) -> Position:
    """Read one position from text, JSON or a PySolFC save (a string, or a file's bytes), or from a dictionary like the
    JSON.

    `game` and `rules` apply where the source names none. A played game or a save gives the table after its moves, or
    with `from_start` its first position. Raises InputError, which names the line and the cause.
    """
    require_flag("from_start", from_start)
    if isinstance(source, Mapping):
        fields = with_plain_keys(source.items())
        return _json_entry(1, fields, _names(game, rules), check_position, from_start).position
    if isinstance(source, str):
        source = source.encode(errors="backslashreplace")
    if not isinstance(source, bytes | bytearray):
        raise InputError(
            tr("a position is read from text, bytes or a dictionary, not from {source}", source=quoted(source))
        )
    return _only(read_entries(io.BytesIO(source), game, rules, from_start)).position


def read_entries(
    stream: io.BufferedIOBase, game: str | None, rules: str | None, from_start: bool = False
) -> Iterator[Entry]:
    """Yield the positions of a stream, at least one. Only one is in memory at a time."""
    return until_fault(_entries(stream, _names(game, rules), check_position, from_start, keep_going=False))


def read_game_to_play(
    stream: io.BufferedIOBase, game: str | None, rules: str | None, suggested: Variant | None = None
) -> Entry:
    """Read the one game of a stream, at its start.

    It may have been saved while its face-up cards were being entered.
    """
    names = _names(game, rules)._replace(suggested=suggested)
    return _only(until_fault(_entries(stream, names, check_partly_entered, from_start=True, keep_going=False)))


def _only(found: Iterator[T]) -> T:
    first, *others = islice(found, 2)
    if others:
        raise InputError(tr("expected one position, but found several"))
    return first


def read_past_faults(
    stream: io.BufferedIOBase, game: str | None, rules: str | None, from_start: bool
) -> Iterator[Entry | Fault]:
    return _entries(stream, _names(game, rules), check_position, from_start, keep_going=True)


def _entries(
    stream: io.BufferedIOBase, names: Names, check_json: PositionCheck, from_start: bool, keep_going: bool
) -> Iterator[Entry | Fault]:
    if is_saved_game(head := head_of(stream)):
        yield _saved_entry(head + bytes_from(stream.read, MAX_CHARACTERS), names, from_start)
        return
    is_json, lines = _sniffed(head, stream, keep_going)
    if is_json:
        for record in json_records(lines, keep_going, is_piped=not stream.seekable()):
            yield record if isinstance(record, Fault) else _json_entry_or_fault(record, names, check_json, from_start)
    else:
        for typed in text_records(lines, keep_going):
            yield typed if isinstance(typed, Fault) else _text_entry(typed, names)


def _json_entry_or_fault(record: Record, names: Names, check: PositionCheck, from_start: bool) -> Entry | Fault:
    number, fields = record
    try:
        return _json_entry(number, fields, names, check, from_start)
    except InputError as error:
        return fault_on(number, error)._replace(labels=_only_keys(fields, ["id"]))


def _json_entry(line: int, fields: JsonObject, names: Names, check: PositionCheck, from_start: bool) -> Entry:
    start = json_position(fields, names, check)
    entry = Entry(start, _only_keys(fields, ["id"]), play=_only_keys(fields, _KEYS_OF_PLAY), line=line)
    is_solution = fields.get("verdict") is not None  # Its moves are a way to win, and nobody has made them.
    if from_start or is_solution or fields.get("moves") is None:
        return entry
    if not (moves := checked_moves(start, fields["moves"])):
        return entry
    position = position_after(start, moves)
    try:
        check(position)
    except InputError as error:  # A followed game can be saved before the card that a move turned up is entered.
        raise InputError(tr("after move {number}, {error}", number=len(moves), error=error)) from None
    return entry._replace(position=position, is_after_moves=True)


def _only_keys(fields: JsonObject, keys: Iterable[str]) -> dict[str, Any]:
    return {key: fields[key] for key in keys if key in fields}


def _text_entry(record: TextRecord, names: Names) -> Entry | Fault:
    try:
        return Entry(text_position(record, names), {}, line=record.entries[0].line)
    except InputError as error:
        return Fault(record.entries[0].line, str(error))


def _saved_entry(data: bytes, names: Names, from_start: bool) -> Entry:
    if len(data) > MAX_CHARACTERS:
        raise InputError(tr("too large: the limit for a saved game is {limit} bytes", limit=figure(MAX_CHARACTERS)))
    saved = read_saved_game(data, names)
    labels = {"seed": str(saved.seed)} if saved.seed else {}
    if from_start:
        return Entry(saved.start, labels, saved)
    return Entry(saved.position, labels, saved, is_after_moves=bool(saved.moves))


def read_records(stream: io.BufferedIOBase, printed_by: str) -> Iterator[Record]:
    is_json, lines = _sniffed(head_of(stream), stream, keep_going=False)
    if not is_json:
        number = next(until_fault(lines)).number
        raise InputError(
            tr(
                "line {number}: expected JSON, as `kingsley {printed_by} --json` prints",
                number=number,
                printed_by=printed_by,
            )
        )
    return until_fault(json_records(lines))


def _names(game: str | None, rules: str | None) -> Names:
    return Names(None if game is None else parse_game_name(game), None if rules is None else parse_rules_name(rules))


def _sniffed(head: bytes, stream: io.BufferedIOBase, keep_going: bool) -> tuple[bool, Iterator[Line | Fault]]:
    """Return whether the stream holds JSON, and its lines from the first that says anything.

    To keep going, the first lines may be bad records, so only JSON or a label settles it.
    """
    lines = numbered_lines(head, stream)
    size = 0
    opening: list[Line | Fault] = []
    for line in lines:
        if isinstance(line, Fault) or not line.says_nothing:
            opening.append(line)
            text = line.text if isinstance(line, Line) else ""
            is_json = bool(_JSON_START.match(text))
            if is_json or not keep_going or len(opening) > MAX_LINES or opening_label(text)[0]:
                return is_json, chain(opening, lines)
        if isinstance(line, Line) and (size := size + line.size) > MAX_CHARACTERS:
            raise InputError(too_large(line.number).error)
    if not opening:
        raise InputError(tr("the input is empty"))
    return False, iter(opening)
