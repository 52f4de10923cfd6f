"""Files of positions and solutions, and standard input."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import cast

from kingsley.formats.reading import Entry, read_entries
from kingsley.game.errors import InputError
from kingsley.game.validation import check_all_seen

STANDARD_STREAM = "-"


@contextmanager
def opened(name: str) -> Iterator[io.BufferedIOBase]:
    """A file or standard input. An InputError raised inside gains the file's name."""
    try:
        with nullcontext(_standard_input()) if name == STANDARD_STREAM else open(name, "rb") as stream:
            yield cast(io.BufferedIOBase, stream)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{'standard input' if name == STANDARD_STREAM else name}: {error}") from None


def _standard_input() -> object:
    if sys.stdin is None:
        raise InputError("it is closed")
    return sys.stdin.buffer


def checked_entries(
    name: str, game: str | None, rules: str | None, *, allow_unseen: bool, checks_first: bool = True
) -> Iterator[Entry]:
    """The positions of a file, all checked before the first is given. A pipe can only be checked as it is read."""

    def entries(stream: io.BufferedIOBase) -> Iterator[Entry]:
        for entry in read_entries(stream, game, rules):
            if not allow_unseen:
                check_all_seen(entry.position)
            yield entry

    with opened(name) as stream:
        if checks_first and stream.seekable():
            start = stream.tell()
            for _ in entries(stream):
                pass
            stream.seek(start)
        yield from entries(stream)
