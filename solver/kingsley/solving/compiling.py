"""Gets kernels ready before any clock starts, and says so when that means compiling them."""

import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any

from numba.core import event

_ready: set[Hashable] = set()
_lock = threading.Lock()


class _Notice(event.Listener):
    """Numba reports a compile only when its cache has nothing to offer."""

    is_given = False

    def on_start(self, event: Any) -> None:
        if not _Notice.is_given:
            _Notice.is_given = True
            print("Compiling the engine. This takes up to a minute, and only the first time.", file=sys.stderr)

    def on_end(self, event: Any) -> None:
        pass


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
    done.result()
    _ready.add(key)
