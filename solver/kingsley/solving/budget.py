"""A budget says what a search may spend on one deal. A clock times the search, reports on it, and can stop it."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from kingsley.game.errors import InputError, number_between, whole_number
from kingsley.game.language import tr
from kingsley.game.variant import Variant
from kingsley.sat.model import is_available, why_unavailable

METHODS = ("auto", "dfs", "sat", "exact")
DEFAULT_MAX_NODES = 4_000_000
DECIDING_NODES = 100_000_000  # The default budget ends the search after this many nodes,
DECIDING_CONFLICTS = 2_000_000  # and the SAT model after this many conflicts.
DEFAULT_MEMORY = 512
MIN_MEMORY = 8


@dataclass(frozen=True)
class Budget:
    method: str = "auto"
    max_nodes: int = DEFAULT_MAX_NODES
    time_limit: float | None = None  # Seconds.
    memory: int = DEFAULT_MEMORY  # Megabytes for the search's arrays.
    decides: bool = False  # The search goes on to the cap for deciding. `max_nodes` then limits only other work.

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"unknown method {self.method!r}: choose from {', '.join(METHODS)}")
        vars(self).update(  # The class is frozen, so its fields cannot be assigned.
            max_nodes=whole_number("max-nodes", self.max_nodes, least=1),
            memory=whole_number("memory", self.memory, least=MIN_MEMORY),
            time_limit=checked_time_limit(self.time_limit),
        )

    @property
    def node_cap(self) -> int:
        return DECIDING_NODES if self.decides else self.max_nodes

    @property
    def conflict_cap(self) -> float:
        return DECIDING_CONFLICTS if self.decides else math.inf

    @property
    def uses_search(self) -> bool:
        return self.method != "sat"

    def uses_sat(self, variant: Variant) -> bool:
        return self.method in ("sat", "exact") and is_available(variant)

    def require_method_for(self, variant: Variant) -> None:
        """Raise InputError if the method is the SAT model alone, and that cannot play this variant here."""
        if not self.uses_search and (reason := why_unavailable(variant)):
            raise InputError(reason)


def deciding_budget(
    method: str | None = None,
    max_nodes: int | None = None,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
) -> Budget:
    """Return a budget that goes on until the deal is decided, unless the user has chosen a method or the nodes."""
    if method is None and max_nodes is None:
        return Budget("exact", DEFAULT_MAX_NODES, time_limit, memory, decides=True)
    method = "auto" if method is None else method
    return Budget(method, DEFAULT_MAX_NODES if max_nodes is None else max_nodes, time_limit, memory)


def checked_time_limit(limit: object) -> float | None:
    if limit is None:
        return None
    return number_between("time-limit", limit, 0, math.inf, tr("a positive number of seconds"))


class Stopped(Exception):
    """A search raises this when its stop event is set."""


Report = Callable[[str], None]  # A search tells it what it is doing, many times a second, in words for `tr`.


class Clock:
    def __init__(self, stop: threading.Event | None = None, report: Report | None = None) -> None:
        self.stop = stop
        self.report = report
        self.start(None)

    def start(self, time_limit: float | None) -> None:
        self._started = time.perf_counter()
        self._limit = time_limit or math.inf

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    def leave_out(self, seconds: float) -> None:
        """Do not count this many seconds, which went on compiling."""
        self._started += seconds

    def has_run_out(self, activity: str) -> bool:
        """Report the activity, and tell whether the time is up. Raises Stopped if the stop event is set."""
        if self.stop and self.stop.is_set():
            raise Stopped
        if self.report:
            self.report(activity)
        return self.seconds > self._limit
