"""This module has what a route has at hand: the things that last from one request to the next, and the fields of this
one.
"""

from dataclasses import dataclass, field
from typing import TypeVar

from flask import current_app, request

from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.variant import Variant, find_variant
from kingsley.web.game_store import DeletedGame, GameStore
from kingsley.web.new_games import NewGame, OpenedGame, open_game
from kingsley.web.tasks import Tasks

T = TypeVar("T")


@dataclass
class AppState:
    store: GameStore
    tasks: Tasks
    language: str | None = None  # It comes before the browser's.
    opened_games: dict[str, OpenedGame] = field(default_factory=dict)
    deleted_games: dict[str, DeletedGame] = field(default_factory=dict)  # They can be put back until the server ends.

    def begin(self, new: NewGame) -> OpenedGame:
        opened_game = open_game(self.store, new)
        self.opened_games[opened_game.id] = opened_game
        return opened_game


def app_state() -> AppState:
    return current_app.extensions["state"]


def needed(key: str, kind: type[T]) -> T:
    if (value := optional(key, kind)) is None:
        raise InputError(tr("the request needs {key}", key=repr(key)))
    return value


def optional(key: str, kind: type[T]) -> T | None:
    return value if isinstance(body := request.get_json(), dict) and isinstance(value := body.get(key), kind) else None


def named_variant() -> Variant:
    return find_variant(needed("game", str), needed("rules", str))
