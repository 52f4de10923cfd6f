"""This module shows on standard error that a long search is still at work."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kingsley.game.language import tr, translatable
from kingsley.game.variant import Variant
from kingsley.solving.budget import Budget

if TYPE_CHECKING:
    from kingsley.solving.engine import Engine

_THINKING = translatable("Thinking")
_QUIET_SECONDS = 3
_SECONDS_BETWEEN_LOG_LINES = 10


class Progress:
    """This is a search's `report`. Each `with` block is one piece of work, whose time counts from its first report."""

    def __enter__(self) -> "Progress":
        self._started: float | None = None
        self._due = _QUIET_SECONDS
        self._width = 0
        return self

    def __call__(self, activity: str) -> None:
        self._started = self._started or time.monotonic()
        if (seconds := int(time.monotonic() - self._started)) < self._due:
            return
        text = tr("{activity}: {seconds} s so far. Ctrl-C stops.", activity=tr(activity), seconds=seconds)
        if sys.stderr.isatty():
            self._due, self._width = seconds + 1, max(self._width, len(text))
            print(text.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        else:
            self._due = seconds + _SECONDS_BETWEEN_LOG_LINES
            print(text, file=sys.stderr)

    def __exit__(self, *error: object) -> None:
        if self._width:
            print(" " * self._width, end="\r", file=sys.stderr, flush=True)


@contextmanager
def watched_engine(variant: Variant, budget: Budget) -> Iterator["Engine"]:
    from kingsley.solving.engine import borrowed_engine  # Late, so that bad input does not wait for Numba.

    # A player has no use for the names of the searches.
    with Progress() as progress, borrowed_engine(variant, budget, report=lambda _: progress(_THINKING)) as engine:
        yield engine
