"""A game as JSON: the file that is kept, and the one that is saved. docs/formats.md describes both."""

import hashlib
import json
from typing import Any

from kingsley.game.arguments import whole_number
from kingsley.game.cards import RANK_OF
from kingsley.game.errors import InputError
from kingsley.game.position import Position
from kingsley.game.table import Table
from kingsley.game.unseen import check_partly_entered, with_stock_unseen
from kingsley.game.verification import parse_moves
from kingsley.game.words import quoted
from kingsley.web.games import Game, Place

_FORMAT = 1


def played_record(game: Game) -> dict[str, Any]:
    return {"position": game.start.to_json(), "moves": list(game.moves)}


def saved_record(game: Game) -> dict[str, Any]:
    """What `review --file` and `play --file` read."""
    return played_record(game) | ({"followed": True, "entered": game.entered} if game.is_followed else {})


def kept_record(game: Game) -> dict[str, Any]:
    record = {"format": _FORMAT, "title": game.title, **played_record(game), "line": game.line, "wished": game.wished}
    return record | {"followed": game.is_followed, "entered": game.entered, "set_aside": game.set_aside}


def kept_game(record: Any) -> Game:
    """Raises for any flaw, so that a game which opens can also be played."""
    if record["format"] != _FORMAT:
        raise ValueError("another format")
    start = Position(**{key: _tuples(value) for key, value in record["position"].items()})
    check_partly_entered(start)
    line, wished = tuple(map(parse_moves, record["line"])), whole_number("wished", record["wished"], least=0)
    set_aside = dict(_tuples(record.get("set_aside", [])))
    if not (all(line) and all(card in RANK_OF for card in set_aside.values())):
        raise ValueError("not a gesture, or not a card")
    entered, _ = places_in(start, record["entered"]), places_in(start, list(set_aside))
    return Game(str(record["title"]), start, line, wished, bool(record["followed"]), entered, tuple(set_aside.items()))


def places_in(start: Position, listed: object) -> tuple[Place, ...]:
    places = [(name, index) for name, pile in Table(start).piles.items() for index in range(len(pile))]
    if not (isinstance(listed, list) and all(_tuples(place) in places for place in listed)):
        raise InputError(f"the entered cards must be a list of piles and indexes, not {quoted(listed)}")
    return tuple((name, int(index)) for name, index in listed)


def version_of(game: Game) -> str:
    """It changes with all that a page shows or can act on, and tells nothing of the stock."""
    return digest([with_stock_unseen(game.position).to_json(), game.line, game.wished, game.entered])


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
