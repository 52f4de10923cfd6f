"""Bytes to numbered lines of text, as they arrive, in whichever encoding an editor saved them."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from kingsley.game.errors import InputError
from kingsley.game.spelling import plain

MAX_CHARACTERS = 1_000_000  # For one position or record. A real one takes a few thousand.
_CHUNK_BYTES = 1 << 16

# Bytes that are not UTF-8 are read as Windows-1252, in which older editors save non-breaking spaces and titles.
_WINDOWS_1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_COLOR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_COMMENT = re.compile(r"\s*(#|//|```\w*\s*$|$)")


class Line(NamedTuple):
    number: int
    text: str

    @property
    def says_nothing(self) -> bool:
        """Whether the line is blank, a comment, or a fence copied from Markdown."""
        return bool(_COMMENT.match(self.text))


def numbered_lines(stream: io.BufferedIOBase) -> Iterator[Line]:
    head = stream.read(4)
    encoding = _encoding(head)
    characters = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding == "utf-8" else "replace")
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
            yield Line(number, _COLOR_CODE.sub("", plain(line.translate(_WINDOWS_1252))))
        check_size(len(unfinished), number + 1)


def _encoding(head: bytes) -> str:
    """Byte order marks stay in the text, where `plain` removes them, even from files that were joined."""
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        first = head.decode(encoding, "replace")[:1]
        if first == "\ufeff" or "\0" < first < "\x7f":
            return encoding
    return "utf-8"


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
