"""Serving other devices: the address for them, and the secret that they need."""

import logging
import secrets
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.utils import redirect

from kingsley.game.errors import InputError
from kingsley.game.language import ENGLISH, LANGUAGES, speaking, tr
from kingsley.game.words import quoted

LOOPBACK = "127.0.0.1"
_ELSEWHERE = "192.0.2.1", 9  # Set aside for examples.


def address_to_share(given: str) -> str:
    """Without one, that in the local network."""
    try:
        address = IPv4Address(given or _outward_address())
    except ValueError:
        raise InputError(
            tr("--share takes an IPv4 address of this machine, such as 192.168.1.20, not {text}", text=quoted(given))
        ) from None
    if address.is_unspecified or address.is_multicast or str(address) == LOOPBACK:
        raise InputError(tr("no other device can open {address}: give --share without an address", address=address))
    if not (given or address.is_private):
        raise InputError(
            tr(
                "{address} is not in a local network: if you mean to share there, name it after --share",
                address=address,
            )
        )
    return str(address)


def _outward_address() -> str:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_ELSEWHERE)  # This only looks up a route. Nothing is sent.
        except OSError:
            raise InputError(tr("this machine seems to be in no network: give its address after --share")) from None
        return probe.getsockname()[0]


class Gate:
    """Serves an application under a secret first part of the path, and nothing else.

    A cookie would be sent to every other server on the same machine too.
    """

    def __init__(self, app: WSGIApplication) -> None:
        self._app, self.secret = app, secrets.token_urlsafe(16)
        logging.getLogger("waitress").addFilter(self._without_secret)  # It names the path of a request that fails.

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        offered, slash, path = environ["PATH_INFO"].removeprefix("/").partition("/")
        if not secrets.compare_digest(offered.encode(), self.secret.encode()):
            return _refusal(Request(environ))(environ, start_response)
        if not slash:  # The page's own addresses are relative.
            return redirect(f"/{self.secret}/")(environ, start_response)
        return self._app(environ | {"SCRIPT_NAME": f"/{self.secret}", "PATH_INFO": f"/{path}"}, start_response)

    def _without_secret(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = record.getMessage().replace(self.secret, "..."), None
        return True


def _refusal(request: Request) -> Response:
    with speaking(request.accept_languages.best_match(LANGUAGES, ENGLISH)):
        return Response(tr("This link is not the one that the server printed. Scan its code again."), 403)
