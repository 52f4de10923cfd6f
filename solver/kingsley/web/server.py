"""Serves the playing page to this machine alone."""

import errno
import logging
import socket

from waitress.server import create_server

from kingsley.game.errors import InputError
from kingsley.web.beginnings import Beginning, Opening
from kingsley.web.guards import MAX_REQUEST_BYTES
from kingsley.web.routes import begin, new_app
from kingsley.web.shelf import Shelf
from kingsley.web.tasks import Tasks

_LOOPBACK = "127.0.0.1"


class Server:
    """It listens once it is made, and answers once it runs."""

    def __init__(self, shelf: Shelf, port: int) -> None:
        try:
            listener = socket.create_server((_LOOPBACK, port))  # Waitress's own would share a port on Windows.
        except OSError as error:
            reported = str(error.strerror).partition(" (while")[0].rstrip(".")  # os.strerror lacks Windows' codes.
            cause = "it is already in use" if error.errno == errno.EADDRINUSE else reported
            raise InputError(f"cannot listen on port {port}: {cause}. Choose another with --port") from None
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns of every request that has to wait.
        self.address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        self._tasks = Tasks()
        self._app = new_app(shelf, self._tasks)
        self._server = create_server(self._app, sockets=[listener], max_request_body_size=2 * MAX_REQUEST_BYTES)

    def begin(self, beginning: Beginning) -> Opening:
        return begin(self._app, beginning)

    def run(self) -> None:
        """Until Ctrl-C."""
        try:
            self._server.run()
        finally:
            self._tasks.stop()
