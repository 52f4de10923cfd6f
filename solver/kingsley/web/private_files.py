"""This module has files that other accounts on this machine cannot read: the server's secret, and the page that hands
it to a browser.

Windows ignores the modes. There, the folder of settings lies in the user's profile, which is private already.
"""

import html
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from kingsley.analysis.outputs import writing

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
_OPEN_TO_OTHERS = 0o077
_SECRET = re.compile(rb"[A-Za-z0-9_-]{22,}")


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def kept_secret(settings: Path) -> str:
    """Return the same secret at each start, so that open pages and bookmarks go on working.

    One that others could read is renewed.
    """
    path = settings / "secret"
    with writing(path):
        settings.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        settings.chmod(PRIVATE_FOLDER)  # The games of earlier versions lie below it, in files that all can read.
        with FileLock(settings / "secret.lock", mode=PRIVATE_FILE):
            if not (_is_private(path) and _SECRET.fullmatch(path.read_bytes().strip())):
                replace_privately(path, new_secret())
            return path.read_text("ascii").strip()


@contextmanager
def forwarding_page(settings: Path, address: str) -> Iterator[str]:
    """Yield the address of a file that leads on to `address`.

    A browser's command line is public, so it gets this one.
    """
    path = settings / f"open-{secrets.token_hex(4)}.html"
    with writing(path):
        replace_privately(path, f'<!doctype html><meta http-equiv="refresh" content="0;url={html.escape(address)}">')
    try:
        yield path.absolute().as_uri()
    finally:
        path.unlink(missing_ok=True)


def replace_privately(path: Path, line: str) -> None:
    """The file has either its old content or all of the new, whatever happens meanwhile."""
    draft = path.with_name(f"{secrets.token_hex(8)}.tmp")
    try:
        with open(draft, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, PRIVATE_FILE)) as file:
            print(line, file=file, flush=True)
            os.fsync(file.fileno())  # Or a power cut could leave an empty file in its place.
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _is_private(path: Path) -> bool:
    return path.is_file() and (os.name == "nt" or not path.stat().st_mode & _OPEN_TO_OTHERS)
