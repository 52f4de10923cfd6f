"""How one search is to go. A tuple, so that no kernel can change it."""

from typing import NamedTuple

from kingsley.engine.core.jit import kernel
from kingsley.engine.scoring.evaluation import MAX_SCORE

UNLIMITED = 0
NEVER_SAFE = MAX_SCORE + 1
# What a search can take over from the last one on the same position: stacks with their bounds, and lost states too.
KEEPS_NOTHING, KEEPS_STACKS, KEEPS_LOSSES = range(3)


class Settings(NamedTuple):
    selection: int  # Of moves: see core/moves.py.
    safe_score: int = NEVER_SAFE  # Once a state scores this much, the search looks no further for a better one.

    restart: int = 0  # See scoring/evaluation.py.
    keeps: int = KEEPS_NOTHING
    expansions: int = UNLIMITED  # In each layer: all that a beam makes, and those before a depth-first search chooses.

    # The bounds.
    uses_deadlines: bool = False
    uses_pools: bool = False  # Only the depth-first search can.
    visits_for_exits: int = 0  # How many states a waste must carry there to get exits.

    is_pooled: bool = False  # Whether this is the search of pooled.py.

    # The depth-first search.
    is_depth_first: bool = False
    defers_take_backs: bool = False  # Whether it leaves them until it has nothing else.

    # The sweep: see sweep.py.
    width: int = UNLIMITED


@kernel
def is_beam(settings: Settings) -> bool:
    return settings.width != UNLIMITED


@kernel
def is_scored(settings: Settings) -> bool:
    """A sweep that keeps every state needs no evaluation."""
    return settings.is_depth_first or is_beam(settings)
