"""Serves the playing page to this machine, and on request to other devices."""

import errno
import logging
import socket
from typing import Any
from wsgiref.types import WSGIApplication

from waitress.server import create_server

from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.web.app import new_app
from kingsley.web.beginnings import Beginning, Opening
from kingsley.web.desk import Desk
from kingsley.web.guards import MAX_REQUEST_BYTES
from kingsley.web.sharing import LOOPBACK, Gate
from kingsley.web.shelf import Shelf


class Server:
    """It listens once it is made, and answers once it runs."""

    def __init__(self, shelf: Shelf, port: int, shared_host: str | None = None, language: str | None = None) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns of every request that has to wait.
        self._desk, self._channels = Desk(shelf, language), dict[int, Any]()
        self.address = self._listen(new_app(self._desk), LOOPBACK, port)
        if shared_host:  # The socket decides who needs the secret, since a request can claim any host.
            gate = Gate(new_app(self._desk, hosts=[shared_host]))
            self.link = f"{self._listen(gate, shared_host, port)}{gate.secret}/"

    def _listen(self, app: WSGIApplication, host: str, port: int) -> str:
        try:
            listener = socket.create_server((host, port))  # Waitress's own would share a port on Windows.
        except OSError as error:
            raise InputError(_cannot_listen(host, port, error)) from None
        # With one map of channels, running either server runs both.
        self._server = create_server(
            app, self._channels, sockets=[listener], max_request_body_size=2 * MAX_REQUEST_BYTES
        )
        return f"http://{host}:{listener.getsockname()[1]}/"

    def begin(self, beginning: Beginning) -> Opening:
        return self._desk.begin(beginning)

    def run(self) -> None:
        """Until Ctrl-C."""
        try:
            self._server.run()
        finally:
            self._desk.tasks.stop()


def _cannot_listen(host: str, port: int, error: OSError) -> str:
    if error.errno == errno.EADDRNOTAVAIL:
        return tr("cannot share on {address}: it is not an address of this machine", address=host)
    reported = str(error.strerror).partition(" (while")[0].rstrip(".")  # os.strerror lacks Windows' codes.
    cause = tr("it is already in use") if error.errno == errno.EADDRINUSE else reported
    return tr("cannot listen on port {port}: {cause}. Choose another with --port", port=port, cause=cause)
