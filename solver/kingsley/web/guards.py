"""Keeps the server to its own page: a browser lets any site send requests to this machine."""

from collections.abc import Sequence

from flask import Flask, Response, abort, request

from kingsley.formats.lines import MAX_CHARACTERS
from kingsley.game.language import tr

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
    app.after_request(_with_headers)


def _refuse_other_sites() -> None:
    is_typed_or_ours = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    if not is_typed_or_ours or request.origin not in (None, f"http://{request.host}"):
        abort(403, tr("Other sites may not use this server. Type its address into the browser."))


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
