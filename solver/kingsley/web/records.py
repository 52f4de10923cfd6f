"""This module has a game as JSON: the file that is kept, and the one that is saved. docs/formats.md describes both."""

import hashlib
import json
from dataclasses import replace
from datetime import datetime
from typing import Any

from kingsley.game.cards import RANK_OF
from kingsley.game.errors import InputError, whole_number
from kingsley.game.language import tr
from kingsley.game.moves import names_of
from kingsley.game.position import Position, piles_of
from kingsley.game.unseen import check_partly_entered
from kingsley.game.verification import parse_moves
from kingsley.game.words import quoted
from kingsley.web.games import Effort, Place, PlayedGame

_FORMAT = 1


def played_record(game: PlayedGame) -> dict[str, Any]:
    return {"position": game.start.to_json(), "moves": names_of(game.moves)}


def saved_record(game: PlayedGame) -> dict[str, Any]:
    """Return what `review --file` and `play --file` read."""
    entered = list(map(named, game.entered))
    return played_record(game) | ({"followed": True, "entered": entered} if game.is_followed else {})


def kept_record(game: PlayedGame) -> dict[str, Any]:
    record = {"format": _FORMAT, "title": game.title, "followed": False, "entered": [], **saved_record(game)}
    set_aside = [(named(place), card) for place, card in game.set_aside]
    record |= {"line": list(map(names_of, game.line)), "wished": game.gestures_not_undone, "set_aside": set_aside}
    begun = game.begun and game.begun.isoformat()
    was_won = game.was_won or game.position.is_won
    return record | {
        "begun": begun,
        "unaided": game.is_unaided,
        "won": was_won,
        "effort": game.effort and game.effort._asdict(),
        "last_played": game.last_played and game.last_played.isoformat(),
        "lost_after": None if game.lost_after is None else names_of(game.lost_after),
    }


def check_format(record: Any) -> None:
    if record["format"] != _FORMAT:
        raise ValueError("another format")


def kept_game(record: Any) -> PlayedGame:
    """Read a kept game. Any flaw raises an error, so that a game which opens can also be played."""
    check_format(record)
    start = Position(**{key: _tuples(value) for key, value in record["position"].items()})
    check_partly_entered(start)
    line = tuple(tuple(parse_moves(gesture)) for gesture in record["line"])
    gestures_not_undone = whole_number("wished", record["wished"], least=0)
    cards = dict(_tuples(record.get("set_aside", [])))
    if not (all(line) and all(card in RANK_OF for card in cards.values())):
        raise ValueError("not a gesture, or not a card")
    entered = places_in(start, record["entered"])
    set_aside = tuple(zip(places_in(start, list(cards)), cards.values(), strict=True))
    game = PlayedGame(
        str(record["title"]), start, line, gestures_not_undone, bool(record["followed"]), entered, set_aside
    )
    effort, lost_after = record.get("effort"), record.get("lost_after")
    return replace(
        game,
        begun=time_in(record, "begun"),
        is_unaided=bool(record.get("unaided")),
        was_won=bool(record["won"]) if "won" in record else game.position.is_won,
        effort=effort and Effort(float(effort["seconds"]), *(int(effort[kind]) for kind in Effort._fields[1:])),
        last_played=time_in(record, "last_played"),
        lost_after=None if lost_after is None else tuple(parse_moves(lost_after)),
    )


def time_in(record: Any, key: str) -> datetime | None:
    time = datetime.fromisoformat(record[key]) if record.get(key) else None
    return time.astimezone() if time and time.tzinfo is None else time


def named(place: Place) -> tuple[str, int]:
    return str(place[0]), place[1]


def places_in(start: Position, listed: object) -> tuple[Place, ...]:
    places = [(pile, index) for pile, cards in piles_of(start).items() for index in range(len(cards))]
    names = list(map(named, places))
    if not (isinstance(listed, list) and all(_tuples(name) in names for name in listed)):
        raise InputError(tr("the entered cards must be a list of piles and indexes, not {value}", value=quoted(listed)))
    return tuple(places[names.index(_tuples(name))] for name in listed)


def version_of(game: PlayedGame) -> str:
    """It changes with all that a page shows or can act on, and tells nothing of the stock."""
    return digest([game.position.hidden().to_json(), game.line, game.gestures_not_undone, game.entered])


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
