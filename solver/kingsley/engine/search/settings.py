"""How one search is to go. A tuple, so that no kernel can change it."""

from typing import NamedTuple

from kingsley.engine.core.jit import kernel

UNLIMITED = 0


class Settings(NamedTuple):
    selection: int  # Of moves: see core/moves.py.
    sees_stock: bool = True  # Whether the evaluation may read the stock's order.

    # The bounds.
    uses_deadlines: bool = False
    uses_pools: bool = False  # Only the depth-first search can.
    visits_for_exits: int = 0  # How many states a waste must carry to get exits. 0 turns that bound off.
    keeps_stacks: bool = False  # Whether to reuse the stacks and bounds of a beam on the same position.

    # The depth-first search.
    is_depth_first: bool = False
    defers_take_backs: bool = False  # Whether it leaves them until it has nothing else.

    # The sweep: see sweep.py.
    width: int = UNLIMITED
    expansions: int = UNLIMITED
    postpones: bool = False


@kernel
def is_beam(settings: Settings) -> bool:
    return settings.width != UNLIMITED


@kernel
def is_scored(settings: Settings) -> bool:
    """A sweep that keeps every state needs no evaluation."""
    return settings.is_depth_first or is_beam(settings)
