"""This module serves the playing page to this machine, and on request to other devices."""

import errno
import logging
import socket
from typing import Any, cast

from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer

from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.web.app import new_app
from kingsley.web.app_state import AppState
from kingsley.web.game_store import GameStore
from kingsley.web.gate import Gate
from kingsley.web.guards import MAX_REQUEST_BYTES
from kingsley.web.new_games import NewGame, OpenedGame
from kingsley.web.private_files import new_secret
from kingsley.web.sharing import LOOPBACK
from kingsley.web.tasks import Tasks
from kingsley.web.thread_solver import ThreadSolver

_MOST_IDLE = 80  # Connections, for each address. macOS allows a process 256 open files.
_MOST_CONNECTIONS = 2 * _MOST_IDLE + 60


class _Listener(TcpWSGIServer):
    """It makes room for a new connection by closing the one that has been idle longest."""

    def handle_accept(self) -> None:
        super().handle_accept()
        channels = cast(dict[int, HTTPChannel], self.active_channels)  # Its type stub is wrong.
        idle = list(filter(_is_idle, channels.values()))
        if len(idle) > _MOST_IDLE:
            min(idle, key=lambda channel: channel.last_activity).will_close = True


def _is_idle(channel: HTTPChannel) -> bool:
    return not (channel.requests or channel.total_outbufs_len or channel.will_close)


class Server:
    """It listens once it is made, and answers once it runs."""

    def __init__(
        self, store: GameStore, port: int, secret: str, shared_host: str | None = None, language: str | None = None
    ) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns of every request that has to wait.
        self._state = AppState(store, Tasks(ThreadSolver()), language)
        self._channels = dict[int, Any]()
        self.address = self._listen(port, secret)
        if shared_host:  # This secret travels unencrypted, so it is another, and is not kept.
            self.link = self._listen(port, new_secret(), shared_host)

    def _listen(self, port: int, secret: str, shared_host: str | None = None) -> str:
        """Listen on a port, and return the page's address."""
        host = shared_host or LOOPBACK
        try:
            listener = socket.create_server((host, port))  # Waitress's own would share a port on Windows.
        except OSError as error:
            raise InputError(_cannot_listen(host, port, error)) from None
        self._server = _Listener(
            Gate(new_app(self._state, shared_host), secret, bool(shared_host), self._state.language),
            self._channels,  # With one map of channels, running either server runs both.
            _sock=listener,
            bind_socket=False,
            max_request_body_size=2 * MAX_REQUEST_BYTES,
            connection_limit=_MOST_CONNECTIONS,
        )
        return f"http://{host}:{listener.getsockname()[1]}/{secret}/"

    def begin(self, new: NewGame) -> OpenedGame:
        return self._state.begin(new)

    def run(self) -> None:
        """Answer requests until Ctrl-C."""
        try:
            self._server.run()
        finally:
            self._state.tasks.stop()


def _cannot_listen(host: str, port: int, error: OSError) -> str:
    if error.errno == errno.EADDRNOTAVAIL:
        return tr("cannot share on {address}: it is not an address of this machine", address=host)
    reported = str(error.strerror).partition(" (while")[0].rstrip(".")  # os.strerror lacks Windows' codes.
    cause = tr("it is already in use") if error.errno == errno.EADDRINUSE else reported
    return tr("cannot listen on port {port}: {cause}. Choose another with --port", port=port, cause=cause)
