"""A sweep is given a model of what moves cost. These are the kernels that such a model implements.

With FreeMoves, any win will do. With MoveCosts, in routing/shortest_beam.py, the sweep looks for a short one.
"""

from typing import Any, NamedTuple

from kingsley.kernels.core.jit import Array, Record, generic, implements, int64, kernel
from kingsley.kernels.core.layouts import Layout
from kingsley.kernels.core.state import ANY_LAYOUT, State
from kingsley.kernels.core.visited import Visited
from kingsley.kernels.kinds.interface import Kind


class Cost(NamedTuple):
    """It says what the way to a state has cost."""

    moves: int  # These are real moves, with the transfers.
    layout: Layout  # They left the foundations like this.


class Arrival(NamedTuple):
    """This is a state that a sweep has just reached: by this step of the trail, then this move, and at this cost."""

    state: State
    step: int
    move: int
    cost: Cost


class FreeMoves(NamedTuple):
    """Moves cost nothing. A state is worth its score, and the first way to it is as good as any."""


CostModel = Any
SKIPPED = -1  # In place of a number of moves, this says that a move is not worth making.


@generic
def cost_of(model: CostModel, index: int) -> Cost:
    """Return the cost of the cheapest known way to a node."""


@generic
def worth_of(model: CostModel, nodes: Array, index: int) -> int:
    """Return the number by which a node is ranked among those of its layer."""


@generic
def begin_expanding(model: CostModel, index: int) -> None:
    """Get ready to price the moves of a node."""


@generic
def cost_after(model: CostModel, board: Record, index: int, move: int) -> Cost:
    """Return the cost of the way through the node and on by this move. Its `moves` may be SKIPPED."""


@generic
def screen_arrival(model: CostModel, kind: Kind, board: Record, arrival: Arrival) -> tuple[bool, State]:
    """Return whether the arrival is cheap enough to keep, and its state as the table should store it."""


@generic
def record_arrival(
    model: CostModel, kind: Kind, board: Record, visited: Visited, arrival: Arrival, index: int, is_new: bool
) -> bool:
    """Note the arrival at a node that has its score. Returns whether the node has to be queued for expanding."""


@implements(cost_of, FreeMoves)
@kernel
def _cost_of(model: FreeMoves, index: int) -> Cost:
    return Cost(0, ANY_LAYOUT)


@implements(worth_of, FreeMoves)
@kernel
def _worth_of(model: FreeMoves, nodes: Array, index: int) -> int:
    return int64(nodes[index].score)


@implements(begin_expanding, FreeMoves)
@kernel
def _begin_expanding(model: FreeMoves, index: int) -> None:
    """Free moves need no preparing."""


@implements(cost_after, FreeMoves)
@kernel
def _cost_after(model: FreeMoves, board: Record, index: int, move: int) -> Cost:
    return Cost(0, ANY_LAYOUT)


@implements(screen_arrival, FreeMoves)
@kernel
def _screen_arrival(model: FreeMoves, kind: Kind, board: Record, arrival: Arrival) -> tuple[bool, State]:
    return True, arrival.state


@implements(record_arrival, FreeMoves)
@kernel
def _record_arrival(
    model: FreeMoves, kind: Kind, board: Record, visited: Visited, arrival: Arrival, index: int, is_new: bool
) -> bool:
    return is_new
