"""This module reads JSON objects from lines: one object, which may span lines, a list of them, or JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from kingsley.formats.json_output import ExactNumber
from kingsley.formats.lines import MAX_CHARACTERS, Fault, Line, fault_on, too_large
from kingsley.game.errors import InputError
from kingsley.game.language import tr, translatable
from kingsley.game.words import plain, quoted

MAX_NESTING = 32  # A real record has four levels.

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_STRING_OR_REST = re.compile(rf'{_STRING.pattern}|(?P<rest>[^"]+)')
_BRACKET = re.compile(r"[][{}]")
_CUT_SHORT = translatable("not valid JSON: the object is cut short")
_NOT_ON_ONE_LINE = translatable(
    "{error}. With --keep-going, a piped record is one line, or opens with a line of one bracket"
)

JsonObject = Mapping[str, Any]
Record = tuple[int, JsonObject]  # With the number of its first line.


@dataclass
class _Value:
    """This is the lines of one JSON value, as they arrive."""

    first: Line
    lines: list[Line] = field(default_factory=list)
    depth: int = 0
    size: int = 0
    fault: Fault | None = None

    def add(self, line: Line | Fault) -> Fault | None:
        """Add a line. This returns the value's first fault at once, since the rest may never end."""
        fault = line if isinstance(line, Fault) else self._add(line)
        if self.fault or not fault:
            return None
        self.fault = fault._replace(line=self.first.number)
        return self.fault

    def _add(self, line: Line) -> Fault | None:
        self.size += line.size
        deepest = 0
        if not line.says_nothing:
            line = line._replace(text=_plain_outside_strings(line.original))
            for step in _steps_in_depth(line.text):
                self.depth += step
                deepest = max(deepest, self.depth)
            self.lines += [] if self.fault else [line]
        if deepest > MAX_NESTING:
            return fault_on(line.number, tr("the JSON is nested more than {limit} levels deep", limit=MAX_NESTING))
        if self.size > MAX_CHARACTERS and not self.fault:
            return self._cut_line() or too_large(self.first.number)
        return None

    def _cut_line(self) -> Fault | None:
        """A line of JSON Lines that never closes would otherwise be blamed on the lines after it."""
        is_cut = self.depth > 0 and all(line.text.startswith("{") for line in self.lines)
        return fault_on(self.first.number, tr(_CUT_SHORT)) if is_cut else None

    def records(self) -> list[Record | Fault]:
        if self.fault:
            return []
        return [fault] if (fault := self._cut_line()) else _decoded(self.lines)


def json_records(
    lines: Iterable[Line | Fault], keep_going: bool = False, is_piped: bool = False
) -> Iterator[Record | Fault]:
    """Yield each object as soon as it is complete.

    With `keep_going`, one that is cut short does not swallow the next.
    """
    value: _Value | None = None
    for line in lines:
        if value and keep_going and _opens_another(line, value):
            yield from value.records()
            value = None
        if value is None:
            if isinstance(line, Fault):
                yield line
                continue
            if line.says_nothing:
                continue
            value = _Value(line)
        if fault := value.add(line):
            yield fault
        if value.depth <= 0:
            yield from value.records()
            value = None
        elif keep_going and is_piped and value.first.text.strip() not in ("{", "["):  # Its sender waits for an answer.
            yield from [] if value.fault else [fault_on(value.first.number, tr(_NOT_ON_ONE_LINE, error=tr(_CUT_SHORT)))]
            value = None
    if value:
        yield from value.records()


def is_nested_too_deeply(text: str) -> bool:
    """Tell whether this JSON has more levels than we accept.

    Python's own parser would run out of stack on very many.
    """
    return any(depth > MAX_NESTING for depth in accumulate(_steps_in_depth(text)))


def _steps_in_depth(text: str) -> Iterator[int]:
    """Yield 1 for each bracket that opens, and -1 for each that closes. Those in strings do not count."""
    return (1 if bracket in "[{" else -1 for bracket in _BRACKET.findall(_STRING.sub("", text)))


def _opens_another(line: Line | Fault, value: _Value) -> bool:
    is_list = value.first.text.lstrip().startswith("[") and not value.fault
    return isinstance(line, Line) and line.text.startswith("{") and not is_list


def _plain_outside_strings(text: str) -> str:
    """Inside a string, a wide quote or backslash is text, and would turn into syntax."""
    if text.isascii():
        return text
    return _STRING_OR_REST.sub(lambda piece: plain(piece[0]) if piece["rest"] else piece[0], text)


def _decoded(lines: list[Line]) -> list[Record | Fault]:
    first = lines[0].number
    text = "\n".join(line.text for line in lines)
    try:
        records = _as_records(json.loads(text, object_pairs_hook=with_plain_keys))
    except json.JSONDecodeError as error:
        cause = tr(
            "not valid JSON: {cause} at column {column}", cause=error.msg.removesuffix(" at"), column=error.colno
        )
        return [fault_on(lines[error.lineno - 1].number, cause)._replace(line=first)]
    except InputError as error:
        return [fault_on(first, error)]
    except ValueError:
        return [fault_on(first, tr("a number has too many digits"))]
    _restore_ids(records, text)
    return [
        (first, record)
        if isinstance(record, dict)
        else fault_on(first, tr("expected a JSON object, not {record}", record=quoted(record)))
        for record in records
    ]


def _as_records(value: Any) -> list[Any]:
    return value if isinstance(value, list) and value else [value]


def _restore_ids(records: list[Any], text: str) -> None:
    """An id goes back to its owner as it came, with its own keys and its own spelling of numbers."""
    if any(isinstance(record, dict) and not isinstance(record.get("id"), str | None) for record in records):
        originals = _as_records(json.loads(text, parse_float=ExactNumber, parse_int=ExactNumber))
        for record, original in zip(records, originals, strict=True):
            if isinstance(record, dict) and "id" in record:
                record["id"] = with_plain_keys(original.items())["id"]


def with_plain_keys(pairs: Iterable[tuple[object, Any]]) -> JsonObject:
    """Return an object with its keys in lower case."""
    record = {}
    for spelling, value in pairs:
        key = plain(str(spelling)).strip().lower()
        if key in record:
            raise InputError(tr("the key {key} is given twice", key=quoted(key)))
        record[key] = value
    return record
