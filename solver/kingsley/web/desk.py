"""What a route has at hand: the things that last from one request to the next, and the fields of this one."""

from dataclasses import dataclass, field
from typing import TypeVar

from flask import current_app, request

from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.variant import Variant, find_variant
from kingsley.web.beginnings import Beginning, Opening, open_game
from kingsley.web.shelf import Shelf
from kingsley.web.tasks import Tasks

T = TypeVar("T")


@dataclass
class Desk:
    shelf: Shelf
    language: str | None = None  # It comes before the browser's.
    tasks: Tasks = field(default_factory=Tasks)
    openings: dict[str, Opening] = field(default_factory=dict)

    def begin(self, beginning: Beginning) -> Opening:
        opening = open_game(self.shelf, beginning)
        self.openings[opening.id] = opening
        return opening


def desk() -> Desk:
    return current_app.extensions["desk"]


def needed(key: str, kind: type[T]) -> T:
    if (value := optional(key, kind)) is None:
        raise InputError(tr("the request needs {key}", key=repr(key)))
    return value


def optional(key: str, kind: type[T]) -> T | None:
    return value if isinstance(body := request.get_json(), dict) and isinstance(value := body.get(key), kind) else None


def named_variant() -> Variant:
    return find_variant(needed("game", str), needed("rules", str))
