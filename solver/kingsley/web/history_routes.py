"""This module has the requests about all the kept games: their list, the record and the calendar."""

from datetime import datetime

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.words import quoted
from kingsley.web.app_state import app_state, named_variant, optional
from kingsley.web.history import days_played, page_of_games, record_of

routes = Blueprint("history", __name__, url_prefix="/api")


@routes.get("/games")
def list_games() -> ResponseReturnValue:
    return page_of_games(app_state().store, skip=max(request.args.get("skip", 0, type=int), 0))


@routes.post("/games/<name>/delete")
def delete_game(name: str) -> ResponseReturnValue:
    state = app_state()
    state.deleted_games[name] = state.store.delete(name)
    return {}


@routes.post("/games/<name>/restore")
def restore_game(name: str) -> ResponseReturnValue:
    state = app_state()
    with state.store.locked():
        if name not in state.deleted_games:
            raise InputError(tr("that game can no longer be brought back"))
        restored = state.store.restore(state.deleted_games[name])
        del state.deleted_games[name]
    return {"id": restored}


@routes.get("/record")
def show_record() -> ResponseReturnValue:
    return record_of(app_state().store)


@routes.post("/record/reset")
def reset_record() -> ResponseReturnValue:
    """No game is changed. The answer says when the record began before, which is all that it takes to undo this."""
    store = app_state().store
    earlier_start = store.record_start()
    store.set_record_start(datetime.now().astimezone())
    return record_of(store) | {"earlier_start": earlier_start and earlier_start.isoformat()}


@routes.post("/record/restore")
def restore_record() -> ResponseReturnValue:
    text = optional("start", str)
    try:
        start = datetime.fromisoformat(text).astimezone() if text else None
    except (ValueError, OverflowError):
        raise InputError(tr("{text} is not a date", text=quoted(text))) from None
    app_state().store.set_record_start(start)
    return record_of(app_state().store)


@routes.post("/days")
def show_days() -> ResponseReturnValue:
    variant = named_variant()
    return {"title": variant.title, "days": days_played(app_state().store, variant)}
