"""What a search may spend on one deal."""

import math
from dataclasses import dataclass

from kingsley.game.errors import InputError

METHODS = ("auto", "dfs")
DEFAULT_MAX_NODES = 4_000_000
DEFAULT_MEMORY = 512
MIN_MEMORY = 8
_MAX_COUNT = 10**18  # Counters are 64-bit words.


@dataclass(frozen=True)
class Budget:
    method: str = "auto"
    max_nodes: int = DEFAULT_MAX_NODES
    time_limit: float | None = None  # Seconds.
    memory: int = DEFAULT_MEMORY  # Megabytes for the search's arrays.

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"unknown method {self.method!r}: choose from {', '.join(METHODS)}")
        require_count("max-nodes", self.max_nodes, least=1)
        require_count("memory", self.memory, least=MIN_MEMORY)
        limit = self.time_limit
        if limit is not None and not (isinstance(limit, int | float) and 0 < limit < math.inf):
            raise InputError(f"time-limit must be a positive number of seconds, not {limit!r}")


def require_count(name: str, value: object, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= _MAX_COUNT:
        raise InputError(f"{name} must be a whole number from {least} to 10^18, not {value!r}")


class Stopped(Exception):
    """Raised in a search whose stop event was set."""
