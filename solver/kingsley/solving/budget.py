"""What a search may spend on one deal."""

import math
from dataclasses import dataclass

from kingsley.game.arguments import number_between, whole_number
from kingsley.game.errors import InputError
from kingsley.game.variant import Variant
from kingsley.sat.model import covers, why_not_covered

METHODS = ("auto", "dfs", "sat", "exact")
DEFAULT_MAX_NODES = 4_000_000
DEFAULT_MEMORY = 512
MIN_MEMORY = 8


@dataclass(frozen=True)
class Budget:
    method: str = "auto"
    max_nodes: int = DEFAULT_MAX_NODES
    time_limit: float | None = None  # Seconds.
    memory: int = DEFAULT_MEMORY  # Megabytes for the search's arrays.

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"unknown method {self.method!r}: choose from {', '.join(METHODS)}")
        vars(self).update(  # The class is frozen.
            max_nodes=whole_number("max-nodes", self.max_nodes, least=1),
            memory=whole_number("memory", self.memory, least=MIN_MEMORY),
            time_limit=checked_time_limit(self.time_limit),
        )

    @property
    def uses_engine(self) -> bool:
        return self.method != "sat"

    def uses_sat(self, variant: Variant) -> bool:
        return self.method in ("sat", "exact") and covers(variant)

    def require_method_for(self, variant: Variant) -> None:
        if not self.uses_engine and (reason := why_not_covered(variant)):
            raise InputError(reason)


def checked_time_limit(limit: object) -> float | None:
    return None if limit is None else number_between("time-limit", limit, 0, math.inf, "a positive number of seconds")


class Stopped(Exception):
    """Raised in a search whose stop event was set."""
