"""`kingsley play` keeps its games in this folder on disk, which several servers may share."""

import errno
import os
import secrets
import threading
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from kingsley.analysis.outputs import require_writable, writing
from kingsley.game.errors import InputError
from kingsley.game.language import tr, translatable
from kingsley.web.private_files import PRIVATE_FILE, PRIVATE_FOLDER, replace_privately

_LOCK_SECONDS = 10


class DiskFolder:
    """See `Folder`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._among_threads = threading.RLock()
        with writing(path):
            path.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        require_writable(path / f"{secrets.token_hex(8)}.tmp")
        self._among_servers = FileLock(path / ".lock", _LOCK_SECONDS, mode=PRIVATE_FILE)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Readers need this too, since Windows cannot replace an open file."""
        with self._among_threads:
            with writing(self._among_servers.lock_file):
                try:
                    held = self._among_servers.acquire()
                except Timeout:
                    raise InputError(
                        tr("another server is holding the games in {folder}: end it", folder=self._path)
                    ) from None
            with held:
                yield

    def place_of(self, name: str = "") -> str:
        return str(self._path / name)

    def names(self) -> Iterable[str]:
        return (path.name for path in self._path.glob("*"))

    def changed_ns(self, name: str) -> int | None:
        with suppress(OSError):
            return (self._path / name).lstat().st_mtime_ns
        return None

    def stamp(self, name: str) -> Hashable:
        status = (self._path / name).stat()
        return status.st_ino, status.st_mtime_ns, status.st_size

    def read(self, name: str) -> bytes:
        if not (path := self._path / name).is_file():  # Reading a pipe would never end.
            raise OSError(errno.EINVAL, translatable("it is not a file"))
        return path.read_bytes()

    def write(self, name: str, line: str, changed_ns: int | None = None) -> None:
        with writing(path := self._path / name):
            replace_privately(path, line)
            if changed_ns is not None:
                os.utime(path, ns=(changed_ns, changed_ns))

    def remove(self, name: str) -> None:
        with writing(path := self._path / name):
            path.unlink()
