"""This module has files of positions and solutions, and standard input."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import cast

from kingsley.formats.json_format import PositionCheck
from kingsley.formats.lines import Fault, fault_on
from kingsley.formats.reading import Entry, read_entries, read_past_faults
from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.validation import check_all_seen
from kingsley.game.words import with_colon

STANDARD_STREAM = "-"


@contextmanager
def opened(name: str) -> Iterator[io.BufferedIOBase]:
    """Open a file or standard input. An InputError raised inside gains the file's name."""
    stdin = sys.stdin  # While a thread holds this, Python does not close it at exit, which would be fatal in a read.
    try:
        source = nullcontext(stdin and stdin.buffer) if name == STANDARD_STREAM else open(name, "rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(tr("cannot read {name}: {cause}", name=name, cause=error.strerror)) from None
    try:
        with source as stream:
            if stream is None:
                raise InputError(tr("it is closed"))
            yield cast(io.BufferedIOBase, stream)
    except InputError as error:
        raise InputError(with_colon(file_title(name), error)) from None


def file_title(name: str) -> str:
    return tr("standard input") if name == STANDARD_STREAM else name


def checked_entries(
    name: str, game: str | None, rules: str | None, *, allow_unseen: bool, from_start: bool, checks_first: bool = True
) -> Iterator[Entry]:
    """Yield the positions of a file, all checked before the first is given.

    A pipe can only be checked as it is read.
    """

    def entries(stream: io.BufferedIOBase) -> Iterator[Entry]:
        for entry in read_entries(stream, game, rules, from_start):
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


def entries_and_faults(
    name: str, game: str | None, rules: str | None, check: PositionCheck, from_start: bool
) -> Iterator[Entry | Fault]:
    """Yield each record of a file as it is read. One whose position fails `check` is a fault too."""
    with opened(name) as stream:
        for record in read_past_faults(stream, game, rules, from_start):
            if isinstance(record, Entry):
                try:
                    check(record.position)
                except InputError as error:
                    record = fault_on(record.line, error)._replace(labels=record.labels)
            yield record
