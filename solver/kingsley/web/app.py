"""This module has the playing page as a Flask application: its files, its language and its routes."""

from functools import partial
from importlib.resources import files

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from kingsley.game.errors import InputError
from kingsley.game.language import ENGLISH, LANGUAGES, speaking
from kingsley.present.pages import rendered
from kingsley.web import game_routes, history_routes, new_game_routes
from kingsley.web.app_state import AppState, app_state
from kingsley.web.guards import PAGE_PATHS, guard
from kingsley.web.languages import asked_language, language_names
from kingsley.web.refusals import refusal
from kingsley.web.sharing import LOOPBACK

_TYPES = {"css": "text/css", "js": "text/javascript"}  # Windows may have its own ideas.
PAGE_FILES = {file.name: file for part in ("present", "web") for file in (files("kingsley") / part / "page").iterdir()}


class _App(Flask):
    def full_dispatch_request(self) -> Response:
        with speaking(_language(), is_for_a_page=True):
            return super().full_dispatch_request()


def new_app(state: AppState, shared_host: str | None = None) -> Flask:
    app = _App(__name__, static_folder=None)
    app.extensions["state"] = state
    app.json.sort_keys = False  # type: ignore[attr-defined]  # Piles and games have an order of their own.
    guard(app, [shared_host] if shared_host else [LOOPBACK, "localhost"])
    page = partial(_page, is_shared=bool(shared_host))
    for path in PAGE_PATHS:
        app.add_url_rule(path, "page", page)
    app.add_url_rule("/<name>", view_func=_own_file)
    app.register_blueprint(new_game_routes.routes)
    app.register_blueprint(game_routes.routes)
    app.register_blueprint(history_routes.routes)
    app.register_error_handler(InputError, lambda error: refusal(request, str(error), 400))
    app.register_error_handler(HTTPException, lambda error: refusal(request, error.description, error.code))
    return app


def _language() -> str:
    """A page that has loaded names its own language in each request, so that another tab's switch does not mix two."""
    asked = asked_language(request)
    chosen = [request.cookies.get("kingsley-language"), app_state().language]
    order = [asked, *chosen] if request.path.startswith("/api/") else [*chosen, asked]
    return next((language for language in order if language and language in LANGUAGES), ENGLISH)


def _page(is_shared: bool) -> str:
    return rendered("web/page/play.html", languages=language_names(), is_shared=is_shared, folder="")


def _own_file(name: str) -> Response:
    kind = _TYPES.get(name.rpartition(".")[2])
    return Response(PAGE_FILES[name].read_bytes(), mimetype=kind) if kind and name in PAGE_FILES else abort(404)
