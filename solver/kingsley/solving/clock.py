"""The time that one deal takes, and the moments at which its search can be stopped or watched."""

import math
import threading
import time
from collections.abc import Callable

from kingsley.solving.budget import Stopped

Report = Callable[[str], None]  # Is told what the search is doing, many times a second.


class Clock:
    def __init__(self, stop: threading.Event | None = None, report: Report | None = None) -> None:
        self._stop, self._report = stop, report
        self.start(None)

    def start(self, time_limit: float | None) -> None:
        self._started, self._limit = time.perf_counter(), time_limit or math.inf

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    def has_run_out(self, activity: str) -> bool:
        """A search asks this many times a second. Raises Stopped once the stop event is set."""
        if self._stop and self._stop.is_set():
            raise Stopped
        if self._report:
            self._report(activity)
        return self.seconds > self._limit
