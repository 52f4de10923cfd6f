"""The store is the folder in which every game is kept, in a file of its own.

A file that cannot be read is never written.
"""

import json
import os
import re
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import chain, count, islice
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from kingsley.analysis.outputs import require_writable, writing
from kingsley.game.errors import InputError
from kingsley.game.language import tr, translatable
from kingsley.web.entering import wanted_place
from kingsley.web.games import PlayedGame
from kingsley.web.outcomes import Outcome, outcome_of
from kingsley.web.private_files import PRIVATE_FILE, PRIVATE_FOLDER, replace_privately
from kingsley.web.records import digest, kept_game, kept_record, played_record

_ID = re.compile(r"[0-9a-f]{16}")
_LOCK_SECONDS = 10
_MOST_COPIES = 500  # This many games of one deal are looked for. Deleting leaves gaps among their names.
_RECORD_START = "record-since"

_Stamp = tuple[str, int, int, int]  # It changes whenever a file is written.


class StoredGame(NamedTuple):
    name: str
    game: PlayedGame | None
    path: Path
    cause: str = ""  # Why there is no game, in the system's words or in ours for `tr`.

    def trouble(self) -> str:
        return tr(
            "The game in {path} cannot be read: {cause}. It is left as it is.", path=self.path, cause=tr(self.cause)
        )


class DeletedGame(NamedTuple):
    name: str
    text: str
    changed_ns: int  # The file's time gives the game its place in the list.


class GameStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._among_threads = threading.RLock()
        with writing(folder):
            folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        require_writable(folder / f"{secrets.token_hex(8)}.tmp")
        self._among_servers = FileLock(folder / ".lock", _LOCK_SECONDS, mode=PRIVATE_FILE)
        self._outcomes: dict[_Stamp, Outcome | None] = {}

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the store against other threads and servers.

        Readers need this too, since Windows cannot replace an open file.
        """
        with self._among_threads:
            with writing(self._among_servers.lock_file):
                try:
                    held = self._among_servers.acquire()
                except Timeout:
                    raise InputError(
                        tr("another server is holding the games in {folder}: end it", folder=self._folder)
                    ) from None
            with held:
                yield

    def add(self, game: PlayedGame) -> str:
        with self.locked():
            name = next(name for name in _names_for(game) if not self._has(name))
            self._write(name, game)
        return name

    def get(self, name: str) -> PlayedGame:
        if not (_ID.fullmatch(name) and self._has(name)):
            raise InputError(tr("there is no such game in {folder}", folder=self._folder))
        if (kept := self._read(name)).game is None:
            raise InputError(kept.trouble())
        return kept.game

    def change(self, name: str, change: Callable[[PlayedGame], PlayedGame]) -> PlayedGame:
        with self.locked():
            game = change(self.get(name))
            self._write(name, game)
        return game

    def delete(self, name: str) -> DeletedGame:
        with self.locked():
            self.get(name)
            with writing(path := self._path(name)):
                deleted = DeletedGame(name, path.read_text("utf-8").strip(), path.stat().st_mtime_ns)
                path.unlink()
        return deleted

    def restore(self, deleted: DeletedGame) -> str:
        """Put a game back as it was, and return its name. That is another if a new game has taken its own."""
        with self.locked():
            as_dealt = kept_game(json.loads(deleted.text)).rewound(0)
            name = next(name for name in chain([deleted.name], _names_for(as_dealt)) if not self._has(name))
            with writing(path := self._path(name)):
                replace_privately(path, deleted.text)
                os.utime(path, ns=(deleted.changed_ns, deleted.changed_ns))
        return name

    def record_start(self) -> datetime | None:
        """Return when she last reset her record."""
        with self.locked(), suppress(OSError, ValueError):
            return datetime.fromisoformat((self._folder / _RECORD_START).read_text("ascii").strip()).astimezone()
        return None

    def set_record_start(self, start: datetime | None) -> None:
        with self.locked(), writing(path := self._folder / _RECORD_START):
            replace_privately(path, start.isoformat() if start else "")

    def latest_first(self, skip: int = 0) -> Iterator[StoredGame]:
        return map(self._read, self._by_age(self._names())[skip:])

    def outcomes(self) -> list[Outcome]:
        """Return the outcome of every game that can be read. A file is read again only once it has changed."""
        with self.locked():
            known = self._outcomes
            self._outcomes = {}
            for name in self._names():
                with suppress(OSError):  # New game names a file that cannot be read.
                    stamp = _stamp_of(path := self._path(name))
                    self._outcomes[stamp] = known[stamp] if stamp in known else _outcome_in(path)
            return list(filter(None, self._outcomes.values()))

    def begun_like(self, game: PlayedGame) -> Iterator[StoredGame]:
        """Return the games that were added with the same cards and moves, latest first."""
        return map(self._read, self._by_age(islice(_names_for(game), _MOST_COPIES)))

    def _names(self) -> Iterator[str]:
        return (path.stem for path in self._folder.glob("*.json") if _ID.fullmatch(path.stem))

    def _by_age(self, names: Iterable[str]) -> list[str]:
        changed = {}
        for name in names:
            with suppress(OSError):  # There is no such file.
                changed[name] = self._path(name).lstat().st_mtime_ns
        return sorted(changed, key=lambda name: -changed[name])

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.json"

    def _has(self, name: str) -> bool:
        return os.path.lexists(self._path(name))

    def _read(self, name: str) -> StoredGame:
        path = self._path(name)
        cause = translatable("it is not a file")
        with self.locked():
            try:
                if path.is_file():
                    return StoredGame(name, kept_game(json.loads(path.read_bytes())), path)
            except OSError as error:
                cause = str(error.strerror)
            except Exception:  # Anything at all may be in a file.
                cause = translatable("it is damaged, or comes from a later version of Kingsley")
        return StoredGame(name, None, path, cause)

    def _write(self, name: str, game: PlayedGame) -> None:
        with writing(path := self._path(name)):
            replace_privately(path, json.dumps(kept_record(game)))


def _stamp_of(path: Path) -> _Stamp:
    status = path.stat()
    return path.name, status.st_ino, status.st_mtime_ns, status.st_size


def _outcome_in(path: Path) -> Outcome | None:
    if not path.is_file():
        return None
    data = path.read_bytes()
    try:
        return outcome_of(json.loads(data))
    except Exception:  # Anything at all may be in a file.
        return None


def _names_for(game: PlayedGame) -> Iterator[str]:
    """Return the same endless series for the same cards and moves. Blank deals only look alike."""
    yield (first := secrets.token_hex(8) if wanted_place(game.start) else digest(played_record(game)))
    yield from (digest([first, number]) for number in count(2))
