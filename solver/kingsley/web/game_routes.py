"""This module has the requests about a game that has begun."""

import io
import json
from collections.abc import Callable, Container
from dataclasses import replace
from datetime import datetime
from typing import Any

from flask import Blueprint, Response, abort, request, send_file
from flask.typing import ResponseReturnValue

from kingsley.coaching.refusals import why_not_picked_up, why_not_put_down
from kingsley.game.errors import InputError, whole_number
from kingsley.game.language import tr
from kingsley.game.moves import Pile, parse_pile
from kingsley.game.position import table_of
from kingsley.web.app_state import app_state, needed, optional
from kingsley.web.entering import (
    redone,
    swapped,
    undone,
    wanted_place,
    with_card,
    with_last_card,
    with_skipped_card,
    without_last_card,
)
from kingsley.web.games import Place, PlayedGame
from kingsley.web.history import streak_of, with_help_of_its_deal
from kingsley.web.new_games import from_earlier_move
from kingsley.web.records import saved_record, version_of
from kingsley.web.tasks import Job, Reply
from kingsley.web.titles import file_name, own_title, saved_title
from kingsley.web.trials import Trial, trial_at
from kingsley.web.views import game_view, trial_view

# For each question about a game, this has the field of Effort that counts it.
_KINDS_OF_HELP = {"hint": "hints", "peeking-hint": "hints", "peek": "peeks", "chart": "reviews", "review": None}

routes = Blueprint("game", __name__, url_prefix="/api")


@routes.get("/games/<name>")
def show_game(name: str) -> ResponseReturnValue:
    view = _view(name, app_state().store.get(name))
    opened_game = app_state().opened_games.get(name)
    if opened_game and opened_game.notices and opened_game.version == view["version"]:
        return view | opened_game._asdict() | {"notices": [notice() for notice in opened_game.notices]}
    return view


@routes.get("/games/<name>/file")
def saved_file(name: str) -> Response:
    game = app_state().store.get(name)
    text = json.dumps({"title": saved_title(game)} | saved_record(game)) + "\n"
    return send_file(io.BytesIO(text.encode()), "application/json", as_attachment=True, download_name=file_name(game))


@routes.post("/games/<name>/<action>")
def change_game(name: str, action: str) -> ResponseReturnValue:
    act = _ACTIONS.get(action) or abort(404)
    store = app_state().store
    now = datetime.now().astimezone()
    game = store.change(name, lambda game: with_help_of_its_deal(store, act(_as_shown(game)).played_at(now)))
    app_state().opened_games.pop(name, None)
    return _view(name, game)


def _view(name: str, game: PlayedGame) -> dict[str, Any]:
    streak = streak_of(app_state().store, game.start.variant) if game.position.is_won else None
    return game_view(name, game) | {"streak": streak}


@routes.post("/games/<name>/trial")
def show_trial(name: str) -> ResponseReturnValue:
    game = _playable(name)
    return trial_view(name, game, _trial(game))


@routes.post("/games/<name>/copy")
def copy_game(name: str) -> ResponseReturnValue:
    game = _playable(name)
    moves = _count("moves")
    tried = optional("tried", list)
    own_moves = trial_at(game, moves, tried).tried if tried else ()
    return {"id": app_state().begin(from_earlier_move(game, moves, own_moves)).id}


@routes.post("/games/<name>/why")
def why_not(name: str) -> ResponseReturnValue:
    """Say why a card cannot be picked up, or cannot be put on the `target`."""
    game = _playable(name)
    table = table_of(game.position if optional("at", int) is None else _trial(game).position)
    source = _pile("source", table.piles)
    if optional("target", str):
        return {"text": why_not_put_down(table, source, _pile("target", table.piles))}
    return {"text": why_not_picked_up(table, source, is_covered=bool(optional("is_covered", bool)))}


@routes.post("/games/<name>/ask/<question>")
def ask(name: str, question: str) -> ResponseReturnValue:
    game = _playable(name)
    return _asked(name, game, question, game) if question in _KINDS_OF_HELP else abort(404)


@routes.post("/games/<name>/ask/attempt")
def ask_about_attempt(name: str) -> ResponseReturnValue:
    game = _playable(name)
    return _asked(name, game, "attempt", _trial(game), bool(optional("peeks", bool)))


def _asked(name: str, game: PlayedGame, question: str, *arguments: object) -> ResponseReturnValue:
    """It counts as help once there is an answer. If that says that the game is lost, the game remembers."""
    store = app_state().store

    def note_help(reply: Reply) -> None:
        def with_answer(kept: PlayedGame) -> PlayedGame:
            if reply.get("lost_after") is not None and kept.start == game.start:
                lost_after = game.moves[: reply["lost_after"]]
                is_news = not game.is_known_lost or len(lost_after) < len(game.lost_after or ())
                kept = replace(kept, lost_after=lost_after) if is_news else kept
            return kept.aided(_KINDS_OF_HELP.get(question))

        if with_answer(game) != game:
            store.change(name, with_answer)

    job = Job(question, game.start.variant.names, arguments)
    lane = "review" if question == "review" else "question"
    return app_state().tasks.start(job, lane, on_answer=note_help).news()


@routes.post("/games/<name>/prepare")
def prepare(name: str) -> ResponseReturnValue:
    game = app_state().store.get(name)
    return app_state().tasks.start_chore(Job("preparation", game.start.variant.names, (game,))).news()


@routes.get("/tasks/<name>")
def task_news(name: str) -> ResponseReturnValue:
    return app_state().tasks.named(name).news()


@routes.post("/tasks/<name>/cancel")
def cancel_task(name: str) -> ResponseReturnValue:
    app_state().tasks.named(name).stop.set()
    return {}


def _playable(name: str) -> PlayedGame:
    return _fully_entered(_as_shown(app_state().store.get(name)))


def _as_shown(game: PlayedGame) -> PlayedGame:
    """A page says which version of the game it shows. Only a browser sends an origin, and a program need not say."""
    if request.origin and not request.if_match:
        abort(428, tr("This page is older than the server. Reload it: the game is kept."))
    if request.if_match and version_of(game) not in request.if_match:
        abort(412, tr("The game has changed since this page showed it."))
    return game


def _fully_entered(game: PlayedGame) -> PlayedGame:
    if wanted_place(game.position):
        raise InputError(tr("enter the card that is wanted first"))
    return game


def _trial(game: PlayedGame) -> Trial:
    return trial_at(game, needed("at", int), needed("tried", list))


def _count(key: str) -> int:
    return whole_number(key, needed(key, int), least=0)


def _pile(key: str, among: Container[Pile] | None = None) -> Pile:
    if not (pile := parse_pile(needed(key, str))) or (among is not None and pile not in among):
        raise InputError(tr("there is no card in that place"))
    return pile


def _place(prefix: str = "") -> Place:
    return _pile(f"{prefix}pile"), _count(f"{prefix}index")


_ACTIONS: dict[str, Callable[[PlayedGame], PlayedGame]] = {
    "play": lambda game: _fully_entered(game).after(needed("moves", list)),
    "undo": undone,
    "redo": lambda game: redone(_fully_entered(game)),
    "rewind": lambda game: game.rewound(_count("moves")),
    "enter": lambda game: with_card(game, _place(), needed("rank", str)),
    "amend": lambda game: with_last_card(game, needed("rank", str)),
    "insert": lambda game: with_skipped_card(game, _place(), needed("rank", str)),
    "swap": lambda game: swapped(game, _place(), _place("other_")),
    "retract": without_last_card,
    "rename": lambda game: replace(game, title=own_title(needed("title", str))),
}
