"""This module gets kernels ready outside of any timed work, and says so when that means compiling them."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any

import numba
from numba.core import event

from kingsley.game.language import tr
from kingsley.game.rules import Game
from kingsley.kernels.core.caching import CACHE_FOLDER
from kingsley.solving.background import in_background, result_of

_OBJECTS_PER_COLLECTION = 100_000


_ready: set[Hashable] = set()
_lock = threading.Lock()

if hasattr(os, "register_at_fork"):  # A child that was forked during a compile would inherit locks that nobody opens.
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


class _Notice(event.Listener):
    """Numba reports a compile only when its cache has nothing to offer."""

    is_given = False

    def on_start(self, event: Any) -> None:
        if not _Notice.is_given:
            _Notice.is_given = True
            advice = tr("To keep the result, set NUMBA_CACHE_DIR to a writable folder.")
            later = tr("The result is kept.") if CACHE_FOLDER else advice
            print(tr("Compiling what this needs, which takes up to a minute."), later, file=sys.stderr)

    def on_end(self, event: Any) -> None:
        pass


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """Numba makes millions of objects that last, and Python would look through them again and again."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def is_preparing() -> bool:
    return _lock.locked()


def prepare(key: Hashable, exercise: Callable[[], object]) -> None:
    """Call `exercise`, which makes Numba load or compile some kernels, unless that has been done for this key."""
    if key in _ready:
        return

    def work() -> None:
        with _lock, event.install_listener("numba:compile", _Notice()), _fewer_collections():
            exercise()

    result_of(in_background(work))  # LLVM cannot be interrupted, and this thread must stay free to hear Ctrl-C.
    _ready.add(key)


def prepare_kernel(entry: Any, game: Game, *arguments: object) -> None:
    """Load or compile an entry for a game, and for arguments like these, without running it."""
    if not numba.config.DISABLE_JIT:
        prepare((entry, game), lambda: entry.compile(tuple(map(numba.typeof, arguments))))
