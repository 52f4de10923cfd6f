"""What a search may spend on one deal."""

import math
from dataclasses import dataclass

from kingsley.game.errors import InputError
from kingsley.game.variant import Variant
from kingsley.sat.model import covers, why_not_covered

METHODS = ("auto", "dfs", "sat", "exact")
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
        require_time_limit(self.time_limit)

    @property
    def uses_engine(self) -> bool:
        return self.method != "sat"

    def uses_sat(self, variant: Variant) -> bool:
        return self.method in ("sat", "exact") and covers(variant)

    def require_method_for(self, variant: Variant) -> None:
        if not self.uses_engine and (reason := why_not_covered(variant)):
            raise InputError(reason)


def require_time_limit(limit: object) -> None:
    if limit is not None and not (isinstance(limit, int | float) and 0 < limit < math.inf):
        raise InputError(f"time-limit must be a positive number of seconds, not {limit!r}")


def require_count(name: str, value: object, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= _MAX_COUNT:
        raise InputError(f"{name} must be a whole number from {least} to 10^18, not {value!r}")


class Stopped(Exception):
    """Raised in a search whose stop event was set."""
