"""The moves that led to a search's nodes. They outlive the nodes, which a sweep forgets after each layer."""

from typing import NamedTuple

import numpy as np

from kingsley.engine.core.jit import Array, Record, kernel, routine, wide
from kingsley.engine.core.memory import new_record, new_records
from kingsley.engine.core.moves import NO_MOVE

START, NOT_KEPT = -1, -2  # Steps that are not on the trail. A full trail loses ways to states, but no states.
NO_LINE = -1

STEP = np.dtype([("previous", "i4"), ("move", "i2")])
_USE = np.dtype([("steps", "i8")])


class Trail(NamedTuple):
    used: Record
    steps: Array


def new_trail(steps: int) -> Trail:
    return Trail(new_record(_USE), new_records(STEP, steps))


@kernel
def step_after(trail: Trail, step: int, move: int) -> int:
    """Put a move on the trail, and return its step."""
    used, steps = trail
    if move == NO_MOVE:
        return step
    if used.steps == len(steps) or step == NOT_KEPT:
        return NOT_KEPT
    steps[used.steps].previous, steps[used.steps].move = step, move
    used.steps += 1
    return used.steps - 1


@kernel
def step_of(trail: Trail, node: Record) -> int:
    """Put the move that led to this node on the trail, and return its step."""
    node.step, node.move = step_after(trail, wide(node.step), wide(node.move)), NO_MOVE
    return wide(node.step)


@routine
def write_line(trail: Trail, node: Record, line: Array) -> int:
    """Write the moves that lead to a node, and return their number, or NO_LINE if they were not kept or do not fit."""
    last = step = step_of(trail, node)
    length = 0
    while step >= 0:
        step, length = wide(trail.steps[step].previous), length + 1
    if step == NOT_KEPT or length > len(line):
        return NO_LINE
    for place in range(length - 1, -1, -1):
        line[place], last = trail.steps[last].move, wide(trail.steps[last].previous)
    return length
