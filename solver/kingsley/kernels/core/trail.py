"""The trail remembers the moves that led to a search's nodes, even after a sweep has forgotten the nodes themselves.

Each step is a move and a link to the step before it. A node keeps its own last move until it gets a child, so the many
nodes that are never expanded take no room here.
"""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.allocation import new_record, new_records
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.moves import NO_MOVE

START = -1  # This stands for the step before the first move.
NOT_KEPT = -2  # This stands for a step that did not fit. A full trail loses the way to a state, but not the state.
NO_LINE = -1

STEP = np.dtype([("previous", "i4"), ("move", "i2")])
_USED = np.dtype([("steps", "i8")])


class Trail(NamedTuple):
    used: Record
    steps: Array


def new_trail(steps: int) -> Trail:
    return Trail(new_record(_USED), new_records(STEP, steps))


@kernel
def add_step(trail: Trail, previous: int, move: int) -> int:
    """Put a move on the trail, and return its step."""
    used, steps = trail
    if move == NO_MOVE:
        return previous
    if used.steps == len(steps) or previous == NOT_KEPT:
        return NOT_KEPT
    steps[used.steps].previous = previous
    steps[used.steps].move = move
    used.steps += 1
    return used.steps - 1


@kernel
def step_of(trail: Trail, node: Record) -> int:
    """Return the step that leads to this node, after putting the node's last move on the trail."""
    node.step = add_step(trail, int64(node.step), int64(node.move))
    node.move = NO_MOVE
    return int64(node.step)


@routine
def write_line(trail: Trail, node: Record, line: Array) -> int:
    """Write the moves that lead to a node, and return their number, or NO_LINE if they were not kept or do not fit."""
    last = step_of(trail, node)
    step, length = last, 0
    while step >= 0:
        step = int64(trail.steps[step].previous)
        length += 1
    if step == NOT_KEPT or length > len(line):
        return NO_LINE

    step = last
    for index in range(length - 1, -1, -1):
        line[index] = trail.steps[step].move
        step = int64(trail.steps[step].previous)
    return length
