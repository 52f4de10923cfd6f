"""The store keeps every game in a file of its own, in a `Folder`.

A file that cannot be read is never written.
"""

import json
import re
import secrets
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain, count, islice
from typing import NamedTuple

from kingsley.game.errors import InputError
from kingsley.game.language import tr, translatable
from kingsley.web.entering import wanted_place
from kingsley.web.folders import Folder
from kingsley.web.games import PlayedGame
from kingsley.web.outcomes import Outcome, outcome_of
from kingsley.web.records import digest, kept_game, kept_record, played_record

GAME_FILE = re.compile(r"([0-9a-f]{16})\.json")
_MOST_COPIES = 500  # This many games of one deal are looked for. Deleting leaves gaps among their names.
_RECORD_START = "record-since"


class StoredGame(NamedTuple):
    name: str
    game: PlayedGame | None
    place: str
    changed_ns: int | None
    cause: str = ""  # Why there is no game, in the system's words or in ours for `tr`.

    def trouble(self) -> str:
        return tr(
            "The game in {path} cannot be read: {cause}. It is left as it is.", path=self.place, cause=tr(self.cause)
        )


class DeletedGame(NamedTuple):
    name: str
    text: str
    changed_ns: int | None  # The file's time gives the game its place in the list.


class GameStore:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.locked = folder.locked
        self._outcomes: dict[Hashable, Outcome | None] = {}

    def add(self, game: PlayedGame) -> str:
        with self.locked():
            name = next(name for name in _names_for(game) if not self._has(name))
            self._write(name, game)
        return name

    def get(self, name: str) -> PlayedGame:
        if not (GAME_FILE.fullmatch(file_of(name)) and self._has(name)):
            raise InputError(tr("there is no such game in {folder}", folder=self._folder.place_of()))
        if (kept := self._read(name)).game is None:
            raise InputError(kept.trouble())
        return kept.game

    def change(self, name: str, change: Callable[[PlayedGame], PlayedGame]) -> PlayedGame:
        with self.locked():
            game = change(self.get(name))
            self._write(name, game)
        return game

    def delete(self, name: str) -> DeletedGame:
        file = file_of(name)
        with self.locked():
            self.get(name)
            deleted = DeletedGame(name, self._folder.read(file).decode().strip(), self._folder.changed_ns(file))
            self._folder.remove(file)
        return deleted

    def restore(self, deleted: DeletedGame) -> str:
        """Put a game back as it was, and return its name. That is another if a new game has taken its own."""
        with self.locked():
            as_dealt = kept_game(json.loads(deleted.text)).rewound(0)
            name = next(name for name in chain([deleted.name], _names_for(as_dealt)) if not self._has(name))
            self._folder.write(file_of(name), deleted.text, deleted.changed_ns)
        return name

    def record_start(self) -> datetime | None:
        """Return when she last reset her record."""
        with self.locked(), suppress(OSError, ValueError):
            return datetime.fromisoformat(self._folder.read(_RECORD_START).decode("ascii").strip()).astimezone()
        return None

    def set_record_start(self, start: datetime | None) -> None:
        with self.locked():
            self._folder.write(_RECORD_START, start.isoformat() if start else "")

    def latest_first(self, skip: int = 0) -> Iterator[StoredGame]:
        return map(self._read, self._by_age(self._names())[skip:])

    def outcomes(self) -> list[Outcome]:
        """Return the outcome of every game that can be read. A file is read again only once it has changed."""
        with self.locked():
            known = self._outcomes
            self._outcomes = {}
            for file in map(file_of, self._names()):
                with suppress(OSError):  # New game names a file that cannot be read.
                    stamp = file, self._folder.stamp(file)
                    self._outcomes[stamp] = known[stamp] if stamp in known else _outcome_in(self._folder.read(file))
            return list(filter(None, self._outcomes.values()))

    def begun_like(self, game: PlayedGame) -> Iterator[StoredGame]:
        """Return the games that were added with the same cards and moves, latest first."""
        return map(self._read, self._by_age(islice(_names_for(game), _MOST_COPIES)))

    def _names(self) -> Iterator[str]:
        return (match[1] for match in map(GAME_FILE.fullmatch, self._folder.names()) if match)

    def _by_age(self, names: Iterable[str]) -> list[str]:
        changed = {name: time for name in names if (time := self._folder.changed_ns(file_of(name))) is not None}
        return sorted(changed, key=lambda name: -changed[name])

    def _has(self, name: str) -> bool:
        return self._folder.changed_ns(file_of(name)) is not None

    def _read(self, name: str) -> StoredGame:
        file = file_of(name)
        with self.locked():
            stored = StoredGame(name, None, self._folder.place_of(file), self._folder.changed_ns(file))
            try:
                return stored._replace(game=kept_game(json.loads(self._folder.read(file))))
            except OSError as error:
                return stored._replace(cause=str(error.strerror))
            except Exception:  # Anything at all may be in a file.
                return stored._replace(cause=translatable("it is damaged, or comes from a later version of Kingsley"))

    def _write(self, name: str, game: PlayedGame) -> None:
        self._folder.write(file_of(name), json.dumps(kept_record(game)))


def file_of(name: str) -> str:
    return f"{name}.json"


def random_name() -> str:
    return secrets.token_hex(8)


def _outcome_in(data: bytes) -> Outcome | None:
    try:
        return outcome_of(json.loads(data))
    except Exception:  # Anything at all may be in a file.
        return None


def _names_for(game: PlayedGame) -> Iterator[str]:
    """Return the same endless series for the same cards and moves. Blank deals only look alike."""
    yield (first := random_name() if wanted_place(game.start) else digest(played_record(game)))
    yield from (digest([first, number]) for number in count(2))
