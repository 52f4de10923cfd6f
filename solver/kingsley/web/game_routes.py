"""The requests about a game that has begun."""

import io
import json
from collections.abc import Callable, Container
from dataclasses import replace
from functools import partial

from flask import Blueprint, Response, abort, request, send_file
from flask.typing import ResponseReturnValue

from kingsley.coaching.refusals import why_not_picked_up, why_not_put_down
from kingsley.game.errors import InputError, whole_number
from kingsley.game.language import tr
from kingsley.game.moves import Pile, parse_pile
from kingsley.game.position import table_of
from kingsley.solving.engine import Engine
from kingsley.web.beginnings import from_earlier_move
from kingsley.web.desk import desk, needed, optional
from kingsley.web.entering import redone, swapped, undone, wanted_place, with_card, with_last_card, without_last_card
from kingsley.web.games import Game, Place
from kingsley.web.history import record_of, with_help_of_its_deal
from kingsley.web.questions import QUESTIONS, attempt, preparation
from kingsley.web.records import saved_record, version_of
from kingsley.web.tasks import Work
from kingsley.web.titles import file_name, own_title, saved_title
from kingsley.web.views import game_view, visit_view
from kingsley.web.visits import Visit, visit_to

routes = Blueprint("game", __name__, url_prefix="/api")


@routes.get("/games/<name>")
def show_game(name: str) -> ResponseReturnValue:
    view, opening = game_view(name, desk().shelf.get(name)), desk().openings.get(name)
    if opening and opening.notices and opening.version == view["version"]:
        return view | opening._asdict() | {"notices": [notice() for notice in opening.notices]}
    return view


@routes.get("/games/<name>/file")
def saved_file(name: str) -> Response:
    game = desk().shelf.get(name)
    text = json.dumps({"title": saved_title(game)} | saved_record(game)) + "\n"
    return send_file(io.BytesIO(text.encode()), "application/json", as_attachment=True, download_name=file_name(game))


@routes.get("/games/<name>/record")
def show_record(name: str) -> ResponseReturnValue:
    return record_of(desk().shelf, desk().shelf.get(name).start.variant)


@routes.post("/games/<name>/<action>")
def change_game(name: str, action: str) -> ResponseReturnValue:
    act, shelf = _ACTIONS.get(action) or abort(404), desk().shelf
    game = shelf.change(name, lambda game: with_help_of_its_deal(shelf, act(_as_shown(game))))
    desk().openings.pop(name, None)
    return game_view(name, game)


@routes.post("/games/<name>/visit")
def show_visit(name: str) -> ResponseReturnValue:
    game = _playable(name)
    return visit_view(name, game, _visit(game))


@routes.post("/games/<name>/copy")
def copy_game(name: str) -> ResponseReturnValue:
    game, moves, tried = _playable(name), _count("moves"), optional("tried", list)
    own_moves = visit_to(game, moves, tried).tried if tried else ()
    return {"id": desk().begin(from_earlier_move(game, moves, own_moves)).id}


@routes.post("/games/<name>/why")
def why_not(name: str) -> ResponseReturnValue:
    """Of a card that is picked up, or that is put on a `target`."""
    game = _playable(name)
    table = table_of(game.position if optional("at", int) is None else _visit(game).position)
    source = _pile("source", table.piles)
    if optional("target", str):
        return {"text": why_not_put_down(table, source, _pile("target", table.piles))}
    return {"text": why_not_picked_up(table, source, is_covered=bool(optional("is_covered", bool)))}


@routes.post("/games/<name>/ask/<question>")
def ask(name: str, question: str) -> ResponseReturnValue:
    answer, game = QUESTIONS.get(question) or abort(404), _playable(name)
    return _asked(name, game, lambda engine: answer(engine, game))


@routes.post("/games/<name>/ask/attempt")
def ask_about_attempt(name: str) -> ResponseReturnValue:
    game = _playable(name)
    return _asked(name, game, partial(attempt, visit=_visit(game), peeks=bool(optional("peeks", bool))))


def _asked(name: str, game: Game, work: Work) -> ResponseReturnValue:
    """It counts as help once there is an answer."""
    shelf = desk().shelf

    def answer(engine: Engine) -> object:
        reply = work(engine)
        if game.aided() != game:
            shelf.change(name, Game.aided)
        return reply

    return desk().tasks.start(game.start.variant, answer).news()


@routes.post("/games/<name>/prepare")
def prepare(name: str) -> ResponseReturnValue:
    game = desk().shelf.get(name)
    return desk().tasks.start_chore(game.start.variant, partial(preparation, game=game)).news()


@routes.get("/tasks/<name>")
def task_news(name: str) -> ResponseReturnValue:
    return desk().tasks.named(name).news()


@routes.post("/tasks/<name>/cancel")
def cancel_task(name: str) -> ResponseReturnValue:
    desk().tasks.named(name).stop.set()
    return {}


def _playable(name: str) -> Game:
    return _fully_entered(_as_shown(desk().shelf.get(name)))


def _as_shown(game: Game) -> Game:
    """A page says which version of the game it shows. Only a browser sends an origin, and a program need not say."""
    if request.origin and not request.if_match:
        abort(428, tr("This page is older than the server. Reload it: the game is kept."))
    if request.if_match and version_of(game) not in request.if_match:
        abort(412, tr("The game has changed since this page showed it."))
    return game


def _fully_entered(game: Game) -> Game:
    if wanted_place(game.position):
        raise InputError(tr("enter the card that is wanted first"))
    return game


def _visit(game: Game) -> Visit:
    return visit_to(game, needed("at", int), needed("tried", list))


def _count(key: str) -> int:
    return whole_number(key, needed(key, int), least=0)


def _pile(key: str, among: Container[Pile] | None = None) -> Pile:
    if not (pile := parse_pile(needed(key, str))) or (among is not None and pile not in among):
        raise InputError(tr("there is no card in that place"))
    return pile


def _place(prefix: str = "") -> Place:
    return _pile(f"{prefix}pile"), _count(f"{prefix}index")


_ACTIONS: dict[str, Callable[[Game], Game]] = {
    "play": lambda game: _fully_entered(game).after(needed("moves", list)),
    "undo": undone,
    "redo": lambda game: redone(_fully_entered(game)),
    "rewind": lambda game: game.rewound(_count("moves")),
    "enter": lambda game: with_card(game, _place(), needed("rank", str)),
    "amend": lambda game: with_last_card(game, needed("rank", str)),
    "swap": lambda game: swapped(game, _place(), _place("other_")),
    "retract": without_last_card,
    "rename": lambda game: replace(game, title=own_title(needed("title", str))),
}
