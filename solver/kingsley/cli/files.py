"""The files that commands read and write."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import cast

from kingsley.formats.reading import read_positions
from kingsley.game.errors import InputError
from kingsley.game.position import Position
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


def checked_positions(name: str, game: str | None, rules: str | None, *, allow_unseen: bool) -> Iterator[Position]:
    """The positions of a file, all checked before the first is given. A pipe can only be checked as it is read."""

    def positions(stream: io.BufferedIOBase) -> Iterator[Position]:
        for position in read_positions(stream, game, rules):
            if not allow_unseen:
                check_all_seen(position)
            yield position

    with opened(name) as stream:
        if stream.seekable():
            start = stream.tell()
            for _ in positions(stream):
                pass
            stream.seek(start)
        yield from positions(stream)
