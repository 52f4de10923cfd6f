"""The site keeps its games in this copy of a browser's database. storage.js brings each up to date with the other."""

import time
from collections.abc import Hashable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from kingsley.game.language import tr, translatable
from kingsley.web.game_store import GAME_FILE, file_of, random_name

_NS_PER_MS = 10**6


class File(NamedTuple):
    text: str
    changed_ms: int


class MemoryFolder:
    """See `Folder`. What the database has refused stays here, and is offered to it again."""

    def __init__(self) -> None:
        self._files: dict[str, File] = {}
        self._stored: dict[str, File] = {}  # As the database last had them.
        self._touched: set[str] = set()
        self._latest_ms = 0

    def unstored(self) -> dict[str, File | None]:
        """Return the files that the database lacks, and None for each that it should delete."""
        return {name: self._files.get(name) for name in self._touched}

    def note_stored(self) -> None:
        self._stored = dict(self._files)
        self._touched.clear()

    def take_in(self, stored: dict[str, File]) -> None:
        """Catch up with other tabs. A game that both have changed is kept twice."""
        ours = self.unstored()
        self._files = dict(stored)
        self._touched.clear()
        for name, file in ours.items():
            if stored.get(name) in (self._stored.get(name), None):
                self._put(name, file)
            elif file and GAME_FILE.fullmatch(name):
                self._put(file_of(random_name()), file)
        self._stored = stored

    def locked(self) -> AbstractContextManager[object]:
        """Each request is served within one transaction of the database."""
        return nullcontext()

    def place_of(self, name: str = "") -> str:
        return tr("this browser ({name})", name=name) if name else tr("this browser")

    def names(self) -> Iterable[str]:
        return list(self._files)

    def changed_ns(self, name: str) -> int | None:
        return self._files[name].changed_ms * _NS_PER_MS if name in self._files else None

    def stamp(self, name: str) -> Hashable:
        return self._files.get(name)

    def read(self, name: str) -> bytes:
        if name not in self._files:
            raise FileNotFoundError(None, translatable("it is not a file"))
        return self._files[name].text.encode(errors="replace")

    def write(self, name: str, line: str, changed_ns: int | None = None) -> None:
        self._latest_ms = max(time.time_ns() // _NS_PER_MS, self._latest_ms + 1)  # Some browsers blur the clock.
        self._put(name, File(line + "\n", self._latest_ms if changed_ns is None else changed_ns // _NS_PER_MS))

    def remove(self, name: str) -> None:
        self._put(name, None)

    def _put(self, name: str, file: File | None) -> None:
        self._touched.add(name)
        if file:
            self._files[name] = file
        else:
            self._files.pop(name, None)
