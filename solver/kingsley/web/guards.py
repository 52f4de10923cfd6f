"""This module keeps the server to its own page: a browser lets any site send requests to this machine."""

from collections.abc import Sequence

from flask import Flask, Response, abort, request

from kingsley.formats.json_records import is_nested_too_deeply
from kingsley.formats.lines import MAX_CHARACTERS
from kingsley.game.language import tr
from kingsley.web.refusals import is_navigation

PAGE_PATHS = "/", "/play.html"
MAX_REQUEST_BYTES = 2 * MAX_CHARACTERS  # A file at its limit, in UTF-16.

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def guard(app: Flask, hosts: Sequence[str]) -> None:
    app.config.update(TRUSTED_HOSTS=list(hosts), MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    app.before_request(_refuse_other_sites)
    app.before_request(_refuse_deep_nesting)
    app.after_request(_with_headers)


def _refuse_other_sites() -> None:
    """A link to the page is let through: loading it changes nothing, and the other site cannot see it."""
    if request.path in PAGE_PATHS and is_navigation(request):
        return
    is_typed_or_ours = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    if not is_typed_or_ours or request.origin not in (None, f"http://{request.host}"):
        abort(403, tr("Other sites may not use this server. Type its address into the browser."))


def _refuse_deep_nesting() -> None:
    if request.is_json and is_nested_too_deeply(request.get_data(as_text=True)):
        abort(400, tr("the request is nested too deeply"))


def _with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
