"""The requests that the playing page makes."""

import io
import json
from functools import partial
from importlib.resources import files
from itertools import islice, tee
from typing import Any, TypeVar

from flask import Blueprint, Flask, Response, abort, current_app, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from kingsley.formats.reading import read_game_to_play
from kingsley.game.dealing import parse_seed
from kingsley.game.errors import InputError, whole_number
from kingsley.game.moves import parse_pile
from kingsley.game.rules import GAMES, RULES
from kingsley.game.variant import MAX_CELLS, PRESETS, RESTRICTIONS, Variant, find_variant
from kingsley.web.beginnings import Beginning, Opening, followed_game, from_entry, from_seed, open_game
from kingsley.web.entering import redone, swapped, undone, wanted_place, with_card, with_last_card, without_last_card
from kingsley.web.games import Game, Place
from kingsley.web.guards import guard
from kingsley.web.questions import QUESTIONS, winnable_seed
from kingsley.web.records import saved_record, version_of
from kingsley.web.shelf import Shelf
from kingsley.web.tasks import Tasks
from kingsley.web.views import game_view, summary_of

T = TypeVar("T")

_RECENT_GAMES, _LONGEST_TITLE = 20, 80
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}  # Windows may have its own ideas.
_FILES = {file.name: file for part in ("present", "web") for file in (files("kingsley") / part / "page").iterdir()}

routes = Blueprint("play", __name__)


def new_app(shelf: Shelf, tasks: Tasks) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions.update(shelf=shelf, tasks=tasks, openings={})
    app.json.sort_keys = False  # type: ignore[attr-defined]  # Piles and games have an order of their own.
    guard(app)
    app.register_blueprint(routes)
    app.register_error_handler(InputError, lambda error: ({"error": str(error)}, 400))
    app.register_error_handler(HTTPException, lambda error: ({"error": error.description}, error.code))
    return app


def begin(app: Flask, beginning: Beginning) -> Opening:
    opening = open_game(app.extensions["shelf"], beginning)
    app.extensions["openings"][opening.id] = opening
    return opening


def _shelf() -> Shelf:
    return current_app.extensions["shelf"]


def _tasks() -> Tasks:
    return current_app.extensions["tasks"]


def _field(key: str, kind: type[T]) -> T:
    if not (isinstance(body := request.get_json(), dict) and isinstance(value := body.get(key), kind)):
        raise InputError(f"the request needs {key!r}")
    return value


def _variant() -> Variant:
    return find_variant(_field("game", str), _field("rules", str))


@routes.get("/")
@routes.get("/<name>")
def own_file(name: str = "play.html") -> Response:
    kind = _TYPES.get(name.rpartition(".")[2])
    return Response(_FILES[name].read_bytes(), mimetype=kind) if kind and name in _FILES else abort(404)


@routes.get("/api/choices")
def choices() -> ResponseReturnValue:
    games = {
        name: {
            "title": game.title,
            "rules": [*(rules.name for rules in game.rule_sets), *PRESETS],
            "cells": list(range(1, MAX_CELLS + 1)) if game.has_cells else [],
            "usual_cells": game.usual_tableau_piles,
        }
        for name, game in GAMES.items()
    }
    every, newest = tee(_shelf().latest_first())
    recent = islice((summary_of(name, game) for name, game, _ in every if game), _RECENT_GAMES)
    kept = list(islice(newest, _RECENT_GAMES))
    return {
        "games": games,
        "meanings": {name: each.meaning for named in (RULES, PRESETS) for name, each in named.items()},
        "restrictions": {name: each.meaning for name, each in RESTRICTIONS.items()},
        "recent": list(recent),
        "troubles": [each.trouble for each in kept if each.trouble],
        "latest": kept[0].name if kept and kept[0].game else None,
    }


@routes.post("/api/new/<kind>")
def new_game(kind: str) -> ResponseReturnValue:
    if kind == "file":
        beginning = _uploaded()
    elif kind == "seed":
        beginning = from_seed(_variant(), parse_seed(_field("seed", str)))
    else:
        beginning = Beginning(followed_game(_variant())) if kind == "followed" else abort(404)
    return {"id": begin(current_app, beginning).id}


def _uploaded() -> Beginning:
    """A game and rules that are only suggested give way to the file's own."""
    game, rules, suggested = request.args.get("game"), request.args.get("rules"), None
    if game and "suggested" in request.args:
        suggested = find_variant(game, rules)
        game = rules = None
    entry = read_game_to_play(io.BytesIO(request.get_data()), game, rules, suggested)
    return from_entry(entry, request.args.get("title", "My position")[:_LONGEST_TITLE], suggested)


@routes.post("/api/find")
def find_deal() -> ResponseReturnValue:
    return _tasks().start(_variant(), partial(winnable_seed, grade=_field("grade", str))).news()


@routes.get("/api/games/<name>")
def show_game(name: str) -> ResponseReturnValue:
    view, opening = game_view(name, _shelf().get(name)), current_app.extensions["openings"].get(name)
    return view | (opening._asdict() if opening and opening.notices and opening.version == view["version"] else {})


@routes.get("/api/games/<name>/file")
def saved_file(name: str) -> Response:
    text = json.dumps(saved_record(_shelf().get(name))) + "\n"
    headers = {"Content-Disposition": f"attachment; filename=kingsley-{name}.json"}  # The shelf has checked the name.
    return Response(text, mimetype="application/json", headers=headers)


@routes.post("/api/games/<name>/<action>")
def change_game(name: str, action: str) -> ResponseReturnValue:
    act = _ACTIONS.get(action) or abort(404)
    game = _shelf().change(name, lambda game: act(_as_shown(game)))
    current_app.extensions["openings"].pop(name, None)
    return game_view(name, game)


@routes.post("/api/games/<name>/ask/<question>")
def ask(name: str, question: str) -> ResponseReturnValue:
    answer, game = QUESTIONS.get(question) or abort(404), _fully_entered(_as_shown(_shelf().get(name)))
    return _tasks().start(game.start.variant, lambda engine: answer(engine, game)).news()


@routes.get("/api/tasks/<name>")
def task_news(name: str) -> ResponseReturnValue:
    return _tasks().named(name).news()


@routes.post("/api/tasks/<name>/cancel")
def cancel_task(name: str) -> ResponseReturnValue:
    _tasks().named(name).stop.set()
    return {}


def _as_shown(game: Game) -> Game:
    """A page says which version of the game it shows. Only a browser sends an origin, and a program need not say."""
    if request.origin and not request.if_match:
        abort(428, "This page is older than the server. Reload it: the game is kept.")
    if request.if_match and version_of(game) not in request.if_match:
        abort(412, "The game has changed since this page showed it.")
    return game


def _fully_entered(game: Game) -> Game:
    if wanted_place(game.position):
        raise InputError("enter the card that is wanted first")
    return game


def _count(key: str) -> int:
    return whole_number(key, _field(key, int), least=0)


def _place(prefix: str = "") -> Place:
    if not (pile := parse_pile(_field(f"{prefix}pile", str))):
        raise InputError("there is no card in that place")
    return pile, _count(f"{prefix}index")


_ACTIONS: dict[str, Any] = {
    "play": lambda game: _fully_entered(game).after(_field("moves", list)),
    "undo": undone,
    "redo": lambda game: redone(_fully_entered(game)),
    "rewind": lambda game: game.rewound(_count("moves")),
    "enter": lambda game: with_card(game, _place(), _field("rank", str)),
    "amend": lambda game: with_last_card(game, _field("rank", str)),
    "swap": lambda game: swapped(game, _place(), _place("other_")),
    "retract": without_last_card,
}
