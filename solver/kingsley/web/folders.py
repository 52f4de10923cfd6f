"""This module says what the store needs of the place where its files are kept: a disk, or a browser's database."""

from collections.abc import Hashable, Iterable
from contextlib import AbstractContextManager
from typing import Protocol


class Folder(Protocol):
    def locked(self) -> AbstractContextManager[object]:
        """Hold the folder against everyone else who uses it. Its holder may lock it again."""

    def place_of(self, name: str = "") -> str:
        """Say where a file, or the folder, is to be found."""

    def names(self) -> Iterable[str]: ...

    def changed_ns(self, name: str) -> int | None:
        """Return when a file was last written, or None if there is nothing of that name."""

    def stamp(self, name: str) -> Hashable:
        """Return something that changes whenever the file is written. Raises OSError if it cannot be read."""

    def read(self, name: str) -> bytes:
        """Raises OSError, whose `strerror` is for `tr`."""

    def write(self, name: str, line: str, changed_ns: int | None = None) -> None:
        """The file has either its old content or all of the new, whatever happens meanwhile."""

    def remove(self, name: str) -> None: ...
