"""Every thread of ours is started here."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from typing import TypeVar

POLL_SECONDS = 0.1  # On Windows, Ctrl-C does not interrupt an endless wait.

T = TypeVar("T")


def in_background(work: Callable[[], T]) -> Future[T]:
    """Run the work in a new thread, which speaks the caller's language.

    The thread is a daemon, unlike an executor's. Compiling cannot be interrupted, and must not delay an exit.
    """
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    return result


def is_done_soon(future: Future[T]) -> bool:
    """Wait a moment for a future, and tell whether it is done."""
    return bool(wait([future], POLL_SECONDS).done)


def result_of(future: Future[T], while_waiting: Callable[[], object] = lambda: None) -> T:
    """Wait for a future in a way that Ctrl-C can interrupt on every system."""
    while not is_done_soon(future):
        while_waiting()
    return future.result()
