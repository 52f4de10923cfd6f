"""This module keeps out whoever lacks the secret: other accounts on this machine, and other devices in the network."""

import logging
import secrets
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.utils import redirect

from kingsley.game.language import ENGLISH, speaking, tr
from kingsley.web.guards import PAGE_PATHS
from kingsley.web.languages import asked_language
from kingsley.web.refusals import refusal


class Gate:
    """It serves an application under a secret first part of the path, and nothing else.

    A cookie would be sent to every other server on the same machine too.
    """

    def __init__(self, app: WSGIApplication, secret: str, is_shared: bool, language: str | None = None) -> None:
        self._app = app
        self._secret = secret
        self._is_shared = is_shared
        self._language = language
        logging.getLogger("waitress").addFilter(self._without_secret)  # It names the path of a request that fails.

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        offered, slash, path = environ["PATH_INFO"].removeprefix("/").partition("/")
        if not secrets.compare_digest(offered.encode(), self._secret.encode()):
            return self._refusal(Request(environ))(environ, start_response)
        if not slash:  # The page's own addresses are relative.
            return redirect(f"/{self._secret}/")(environ, start_response)
        return self._app(environ | {"SCRIPT_NAME": f"/{self._secret}", "PATH_INFO": f"/{path}"}, start_response)

    def _refusal(self, request: Request) -> Response:
        with speaking(self._language or asked_language(request) or ENGLISH):
            if self._is_shared:
                advice = tr("This link is not the one that the server printed. Scan its code again.")
                return refusal(request, advice, 403)
            advice = tr("Open the whole address that kingsley play printed. It holds the key to your games.")
            return refusal(request, advice, 403, tries_known_secret=request.path in PAGE_PATHS)

    def _without_secret(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = record.getMessage().replace(self._secret, "..."), None
        return True
