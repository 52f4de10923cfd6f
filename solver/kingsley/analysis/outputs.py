"""This module has the files that batches and reports write."""

import csv
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from kingsley.analysis.rates import Series
from kingsley.formats.files import STANDARD_STREAM
from kingsley.formats.json_output import id_as_json
from kingsley.formats.reading import Entry
from kingsley.game.errors import InputError, require_file_name
from kingsley.game.language import tr
from kingsley.solving.results import DealResult

FileName = str | os.PathLike[str]
SQLITE_HEADER = b"SQLite format 3\0"


@contextmanager
def writing(path: FileName) -> Iterator[None]:
    """Blame the file for any failure of the system."""
    try:
        yield
    except OSError as error:
        raise InputError(tr("cannot write {path}: {cause}", path=path, cause=error.strerror or error)) from error


def require_writable(path: FileName | None, *, apart_from: Iterable[FileName | None] = ()) -> None:
    """Check an output file, if there is one, and leave it as it was."""
    if path is None:
        return
    require_file_name(path)
    if path == "-":
        raise InputError(tr("cannot write to '-': give a file name"))
    with writing(path):
        if any(other is not None and is_same_file(path, other) for other in apart_from):
            raise InputError(tr("{path} is named twice: each output and database needs a file of its own", path=path))
        if not os.path.exists(path):
            Path(path).touch()
            Path(path).resolve().unlink(missing_ok=True)
        elif not Path(path).is_fifo():  # Closing a pipe would end its reader.
            open(path, "ab").close()
        if os.path.isfile(path) and os.access(path, os.R_OK):
            with open(path, "rb") as file:
                if file.read(len(SQLITE_HEADER)) == SQLITE_HEADER:
                    raise InputError(
                        tr("{path} is a database, and would be overwritten: choose another name", path=path)
                    )


def is_same_file(one: FileName, other: FileName) -> bool:
    """The other may be "-", for whatever standard input comes from."""
    require_file_name(other)
    if other == STANDARD_STREAM:
        with suppress(AttributeError, OSError, ValueError):
            return os.path.isfile(one) and os.path.samestat(os.stat(one), os.fstat(sys.stdin.fileno()))
        return False
    if os.path.exists(one) and os.path.exists(other):
        return os.path.samefile(one, other)
    return os.path.realpath(one) == os.path.realpath(other)


class CsvRows:
    """This is a CSV file that is written as the rows come. An older file of that name survives until the first do."""

    def __init__(self, path: FileName, columns: Sequence[str]) -> None:
        self._path = path
        self._columns = columns
        self._file: TextIO | None = None

    def write(self, rows: Iterable[Iterable[object]]) -> None:
        with writing(self._path):
            if self._file is None:
                self._file = open(self._path, "w", encoding="utf-8", newline="")  # noqa: SIM115
                print(*self._columns, sep=",", file=self._file)
            csv.writer(self._file, lineterminator="\n").writerows(rows)
            self._file.flush()

    def close(self) -> None:
        if self._file is not None:
            with writing(self._path):
                self._file.close()


class CsvFile:
    """It has a row for each deal and player of a batch."""

    def __init__(self, path: FileName, entries: list[Entry] | None = None, scattered_seeds: Sequence[int] = ()) -> None:
        self._rows = CsvRows(path, [*Series._fields, *DealResult._fields, *["id"] * bool(entries)])
        self._entries = entries
        self._scattered_seeds = scattered_seeds

    def write(self, series: Series, results: Iterable[DealResult]) -> None:
        self._rows.write(series + self._cells(each) for each in results)

    def _cells(self, result: DealResult) -> tuple[object, ...]:
        if self._scattered_seeds:
            return result._replace(seed=self._scattered_seeds[result.seed - 1])
        if not self._entries:
            return result
        name = self._entries[result.seed - 1].labels.get("id", result.seed)
        return "", result.verdict, result.nodes, id_cell(name)

    def close(self) -> None:
        self._rows.close()


def id_cell(name: object) -> str:
    """Spell a record's id for a CSV file, with an apostrophe before what a spreadsheet would take for a formula."""
    if not isinstance(name, str):
        return id_as_json(name)
    cell = name.replace("\r", "\n").encode(errors="backslashreplace").decode()
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
