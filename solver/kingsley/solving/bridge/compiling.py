"""Gets kernels ready before any clock starts, and says so when that means compiling them."""

import os
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any

from numba.core import event

from kingsley.engine.core.caching import CACHE_FOLDER

_POLL_SECONDS = 0.1

_ready: set[Hashable] = set()
_lock = threading.Lock()
_LATER = "The result is kept." if CACHE_FOLDER else "To keep the result, set NUMBA_CACHE_DIR to a writable folder."

if hasattr(os, "register_at_fork"):  # A child that was forked during a compile would inherit locks that nobody opens.
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


class _Notice(event.Listener):
    """Numba reports a compile only when its cache has nothing to offer."""

    is_given = False

    def on_start(self, event: Any) -> None:
        if not _Notice.is_given:
            _Notice.is_given = True
            print(f"Compiling what this needs, which takes up to a minute. {_LATER}", file=sys.stderr)

    def on_end(self, event: Any) -> None:
        pass


def is_preparing() -> bool:
    return _lock.locked()


def prepare(key: Hashable, exercise: Callable[[], object]) -> None:
    """Call `exercise`, which runs some kernels, unless that has been done for this key."""
    if key in _ready:
        return
    done: Future[None] = Future()

    def work() -> None:
        try:
            with _lock, event.install_listener("numba:compile", _Notice()):
                exercise()
        except BaseException as error:
            done.set_exception(error)
        else:
            done.set_result(None)

    # LLVM cannot be interrupted, so it gets a thread of its own and this one stays free to hear Ctrl-C.
    threading.Thread(target=work, daemon=True).start()
    while not wait([done], _POLL_SECONDS).done:  # On Windows, Ctrl-C does not interrupt a wait.
        pass
    done.result()
    _ready.add(key)
