"""This module has the SQLite file: its format, and safe access to it.

It keeps SQLite's rollback journal, so that a database at rest is one file that can be copied or read from a read-only
folder. Transactions are short, so readers and writers take turns.
"""

import os
import re
import sqlite3
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import TypeVar

from kingsley.analysis.outputs import SQLITE_HEADER, FileName
from kingsley.game.errors import InputError, require_file_name

FORMAT = 1
APPLICATION_ID = b"Kgsl"
LOCK_TIMEOUT, _QUIET_SECONDS = 600, 2

_TABLES = (
    """series (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL, rules TEXT NOT NULL, player TEXT NOT NULL,
        UNIQUE (game, rules, player)
    )""",
    """sittings (  -- One command's work on one series.
        id INTEGER PRIMARY KEY,
        series INTEGER NOT NULL REFERENCES series,
        first_seed TEXT NOT NULL,
        version TEXT NOT NULL,
        method TEXT NOT NULL, max_nodes INTEGER NOT NULL, time_limit REAL, memory INTEGER NOT NULL,
        seconds REAL NOT NULL
    )""",
    """results (
        series INTEGER NOT NULL REFERENCES series,
        seed TEXT NOT NULL,  -- Padded to 20 digits: seeds outgrow SQLite's integers.
        verdict TEXT NOT NULL,
        nodes INTEGER NOT NULL,
        sitting INTEGER NOT NULL REFERENCES sittings,
        PRIMARY KEY (series, seed)
    ) WITHOUT ROWID""",
    """plays (  -- Version 1.0.0 neither writes nor reads it.
        sitting INTEGER PRIMARY KEY REFERENCES sittings,
        play_version INTEGER NOT NULL
    )""",
)
_FORMAT_BYTES, _APPLICATION_BYTES = slice(60, 64), slice(68, 72)  # In SQLite's file header.

# Closing any handle on a file drops the whole process's locks on it, so no header is read during a transaction.
_file_access = threading.Lock()

T = TypeVar("T")


class Database:
    def __init__(self, path: FileName, *, writable: bool) -> None:
        require_file_name(path)
        self.path = path
        if not writable or os.path.exists(path):
            _require_our_format(path, may_be_empty=writable)
        # Even a reader asks for write access, to roll back what a killed writer left half done.
        address = f"{_uri(Path(path).absolute())}?mode={'rwc' if writable else 'rw'}"
        try:
            self._connection = sqlite3.connect(address, uri=True, isolation_level=None, timeout=0.1)
        except sqlite3.Error as error:
            raise InputError(f"cannot open the database {path}: {error}") from error
        if writable:
            self.require_sound()
            self.write(_create_tables)

    def require_sound(self) -> None:
        """A query would pass over a row that damage has put out of order, and the totals would change."""
        flaws = [flaw for (flaw,) in self.read("PRAGMA integrity_check(1)", {}) if flaw != "ok"]
        orphans = self.read("SELECT * FROM pragma_foreign_key_check LIMIT 1", {})
        if flaws or orphans:
            cause = flaws[0].splitlines()[-1] if flaws else f"a row of {orphans[0][0]} belongs to nothing"
            raise InputError(f"the database {self.path} is damaged: {cause}")

    def read(self, query: str, values: dict[str, object]) -> list[tuple]:
        return self._transact("BEGIN", lambda connection: connection.execute(query, values).fetchall())

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """Make all of a change or none of it."""
        return self._transact("BEGIN IMMEDIATE", change)

    def close(self) -> None:
        self._connection.close()

    def _transact(self, begin: str, work: Callable[[sqlite3.Connection], T]) -> T:
        started = time.monotonic()
        is_announced = False
        while True:  # We wait for locks here, because SQLite's own wait is deaf to Ctrl-C.
            try:
                with _file_access, self._connection:
                    self._connection.execute(begin)
                    return work(self._connection)
            except sqlite3.Error as error:
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                if code == sqlite3.SQLITE_BUSY and (waited := time.monotonic() - started) < LOCK_TIMEOUT:
                    if waited > _QUIET_SECONDS and not is_announced:
                        print(f"Waiting for another program to unlock {self.path}. Ctrl-C stops.", file=sys.stderr)
                        is_announced = True
                    continue
                out_of_room = code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
                advice = ". Stored results are safe: make room on the disk and repeat the command" * out_of_room
                raise InputError(f"cannot use the database {self.path}: {error}{advice}") from error


def _uri(path: PurePath) -> str:
    """SQLite allows no host in a URI, so the server of a Windows network path goes into the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def _require_our_format(path: FileName, may_be_empty: bool) -> None:
    """Read the header directly, because SQLite may repair or checkpoint a file that it only opens."""
    if not os.path.isfile(path):
        raise InputError(f"cannot open the database {path}: {'not a' if os.path.exists(path) else 'no such'} file")
    try:
        with _file_access, open(path, "rb") as file:
            header = file.read(100)
    except OSError as error:
        raise InputError(f"cannot open the database {path}: {error.strerror}") from error
    if not header and may_be_empty:
        return
    if not header.startswith(SQLITE_HEADER) or header[_APPLICATION_BYTES] != APPLICATION_ID:
        raise InputError(f"{path} is {'not a Kingsley database' if header else 'empty'}")
    if (found := int.from_bytes(header[_FORMAT_BYTES])) != FORMAT:
        raise InputError(f"{path} has format {found}, and this version reads format {FORMAT}: use a newer Kingsley")


def _create_tables(connection: sqlite3.Connection) -> None:
    # The pragmas always write, which shows before a run that the file and its folder allow it.
    connection.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")
    for table in _TABLES:
        connection.execute(f"CREATE TABLE IF NOT EXISTS {table}")
