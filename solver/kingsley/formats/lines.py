"""Bytes to numbered lines of text, as they arrive, in whichever encoding an editor saved them."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple

from kingsley.game.errors import InputError
from kingsley.game.typography import plain

MAX_CHARACTERS = 1_000_000  # For one position or record. A real one takes a few thousand.
HEAD_BYTES = 4
_CHUNK_BYTES = 1 << 16

_COLOR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_COMMENT = re.compile(r"\s*(#|//|```\w*\s*$|$)")


class Line(NamedTuple):
    number: int
    text: str
    original: str = ""  # Before its typography was made plain.

    @property
    def says_nothing(self) -> bool:
        """Whether the line is blank, a comment, or a fence copied from Markdown."""
        return bool(_COMMENT.match(self.text))


def _as_windows_1252(error: Any) -> tuple[str, int]:
    """Older editors save non-breaking spaces, dashes and titles that way, also into a file that began as UTF-8."""
    stray = error.object[error.start : error.end].decode("cp1252", "replace")
    return stray if error.encoding == "utf-8" else "\N{REPLACEMENT CHARACTER}", error.end


codecs.register_error("kingsley-windows-1252", _as_windows_1252)


def numbered_lines(head: bytes, stream: io.BufferedIOBase) -> Iterator[Line]:
    """`head` is the first HEAD_BYTES of the stream, which have been read."""
    # Four bytes settle it. A detector that guesses from statistics would have to wait for a pipe, and misreads cards.
    characters = codecs.getincrementaldecoder(json.detect_encoding(head))("kingsley-windows-1252")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    number, unfinished = 0, ""
    for chunk in chain([head], iter(lambda: stream.read1(_CHUNK_BYTES), b""), [b""]):
        text = unfinished + decoder.decode(chunk, final=not chunk) + ("" if chunk else "\n")
        *finished, unfinished = text.split("\n")
        for line in finished:
            number += 1
            check_size(len(line), number)
            if "\0" in line:
                raise InputError(f"line {number}: this is not a text file: save the position as plain text")
            yield Line(number, _COLOR_CODE.sub("", plain(line)), line)
        check_size(len(unfinished), number + 1)


def check_size(characters: int, number: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(f"line {number}: too large: the limit for one position is {MAX_CHARACTERS:,} characters")


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Adds the line's number to any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"line {number}: {error}") from None
