"""This module turns bytes into numbered lines as they arrive, in whichever encoding an editor saved them."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from kingsley.game.errors import InputError
from kingsley.game.language import figure, tr
from kingsley.game.words import plain

T = TypeVar("T")

MAX_CHARACTERS = 1_000_000  # For one position or record. A real one takes a few thousand.
_CHUNK_BYTES = 1 << 16
_BYTES_AFTER_FIRST_LINE = 4  # One character of UTF-32.

_COLOR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_COMMENT = re.compile(r"\s*(#|//|```\w*\s*$|$)")
# One line, or a whole run of blank lines and comments, since a file may have millions of those.
_LINE = re.compile(r"(?P<run>(?:\s*+(?:(?:#|//)[^\n\0]*+|```\w*+)\n|\s*\n)++)|.*\n")


class Line(NamedTuple):
    number: int
    text: str
    original: str = ""  # Before its typography was made plain.

    @property
    def says_nothing(self) -> bool:
        """Tell whether the line is blank, a comment, or a fence copied from Markdown."""
        return bool(_COMMENT.match(self.text))

    @property
    def size(self) -> int:
        return len(self.original) + 1


class Fault(NamedTuple):
    """This is a record that cannot be read.

    Readers give these in place of raising, so that the next record can be read.
    """

    line: int
    error: str  # It names the line of the mistake, which may be a later one.
    labels: dict[str, Any] | None = None  # The record's "id", if it got as far as having one.
    text: str | None = None  # What could be read of a line that has a NUL.


def fault_on(number: int, cause: object) -> Fault:
    return Fault(number, tr("line {number}: {error}", number=number, error=cause))


def until_fault(items: Iterable[T | Fault]) -> Iterator[T]:
    for item in items:
        if isinstance(item, Fault):
            raise InputError(item.error)
        yield item


def _as_windows_1252(error: Any) -> tuple[str, int]:
    """Older editors save non-breaking spaces, dashes and titles that way, also into a file that began as UTF-8."""
    stray = error.object[error.start : error.end].decode("cp1252", "replace")
    return stray if error.encoding == "utf-8" else "\N{REPLACEMENT CHARACTER}", error.end


codecs.register_error("kingsley-windows-1252", _as_windows_1252)


def bytes_from(read: Callable[[int], bytes], count: int) -> bytes:
    try:
        return read(count)
    except OSError as error:
        raise InputError(tr("cannot be read: {cause}", cause=error.strerror or error)) from None


def head_of(stream: io.BufferedIOBase) -> bytes:
    """Read only enough bytes to tell the encoding, since a program may send a short line and wait for its answer."""
    head = bytes_from(stream.read, 2)
    if head.isascii() and all(head):
        return head
    head += bytes_from(stream.read, 2)
    if all(head):
        return head
    if b"\n" not in head:
        head += bytes_from(stream.readline, MAX_CHARACTERS)
    return head + bytes_from(stream.read1, _BYTES_AFTER_FIRST_LINE)


def _encoding_of(head: bytes) -> str:
    """UTF-16 and UTF-32 have NULs in every line. If they end with the first, that is a bad line of a UTF-8 text."""
    next_line = head.partition(b"\n")[2]
    has_stray_nul = head[:2].isascii() and len(next_line) >= _BYTES_AFTER_FIRST_LINE and all(next_line)
    return "utf-8" if has_stray_nul else json.detect_encoding(head)


def numbered_lines(head: bytes, stream: io.BufferedIOBase) -> Iterator[Line | Fault]:
    """`head` has been read from the stream. A run of lines that say nothing comes as one, with no text."""
    # The head settles it. A detector that guesses from statistics would have to wait for a pipe, and misreads cards.
    characters = codecs.getincrementaldecoder(_encoding_of(head))("kingsley-windows-1252")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    number = 1
    unfinished = ""
    is_overlong = False
    for chunk in chain([head], iter(lambda: bytes_from(stream.read1, _CHUNK_BYTES), b""), [b""]):
        text = unfinished + decoder.decode(chunk, final=not chunk) + ("" if chunk else "\n")
        if is_overlong:
            _, newline, text = text.partition("\n")
            number = number + len(newline)
            is_overlong = not newline
        end = text.rfind("\n") + 1
        for match in _LINE.finditer(text, 0, end):
            yield Line(number, "", match[0][:-1]) if match["run"] else _line(number, match[0][:-1])
            number += match[0].count("\n")
        if len(unfinished := text[end:]) > MAX_CHARACTERS:
            unfinished, is_overlong = "", True
            yield too_large(number)


def _line(number: int, text: str) -> Line | Fault:
    if len(text) > MAX_CHARACTERS:
        return too_large(number)
    if "\0" in text:
        fault = fault_on(number, tr("this is not a text file: save the position as plain text"))
        return fault._replace(text=plain(text.replace("\0", "")))
    text = _COLOR_CODE.sub("", text)
    return Line(number, plain(text), text)


def too_large(number: int) -> Fault:
    return fault_on(
        number, tr("too large: the limit for one position is {limit} characters", limit=figure(MAX_CHARACTERS))
    )


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Add the line's number to any InputError that is raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(tr("line {number}: {error}", number=number, error=error)) from None
