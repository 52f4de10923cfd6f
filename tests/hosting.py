"""A plain web server for the site, which `make site` must have written."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest

SITE = Path(__file__).resolve().parents[1] / "build" / "site"
FOLDER = "/some/folder/"
STARTS = {"timeout": 120_000}  # Several browsers may share two cores.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}


def site_files():
    if not SITE.exists():
        pytest.skip("the site has not been built: run `make site`")
    files = {path.relative_to(SITE).as_posix(): path.read_bytes() for path in SITE.rglob("*") if path.is_file()}
    return files | {"owner.html": b"<!doctype html><title>Another page</title><link rel=icon href=data:,>"}


class Host(ThreadingHTTPServer):
    """It is as unhelpful as a server may be: it compresses nothing, lets nothing be cached, and knows three types."""

    request_queue_size = 128

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = files
        self.sent = []
        self.pauses = {}  # A file named here stops halfway, until its event is set.
        self.is_down = False
        self.address = f"http://127.0.0.1:{self.server_port}{FOLDER}"

    def handle_error(self, request, client_address):
        """Browsers drop connections as they please."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.server.is_down:
            return
        name = urlsplit(self.path).path.removeprefix(FOLDER) or "index.html"
        if (content := self.server.files.get(name)) is None:
            return self.send_error(404)
        self.server.sent.append((name, len(content)))
        self.send_response(200)
        self.send_header("Content-Type", _TYPES.get(Path(name).suffix, "application/octet-stream"))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        half = len(content) // 2
        self.wfile.write(content[:half])
        if name in self.server.pauses:
            self.server.pauses[name].wait(120)
        self.wfile.write(content[half:])

    def log_message(self, *arguments):
        pass


@contextmanager
def hosted():
    with Host(site_files()) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def path_of(host, name):
    """The path of a file in the version's own folder."""
    (path,) = (path for path in host.files if path.endswith(f"/{name}"))
    return path


def put_before(host, name, script):
    """Change what a browser does in a worker, where no test can reach it."""
    host.files[path_of(host, name)] = script.encode() + host.files[path_of(host, name)]


def only_in_chromium(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("Playwright can do this only in Chromium")
