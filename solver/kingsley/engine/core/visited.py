"""The transposition table: the states that a search has met, with full keys.

A slot holds the serial number of a node. Serials only grow, so raising `first_serial` empties the table.
"""

from typing import NamedTuple

import numpy as np

from kingsley.engine.core.jit import Array, Record, kernel, new_record, new_records, routine, wide
from kingsley.engine.core.state import State

NO_NODE = -1
_FIRST_SLOT_MASK = 1023  # The table grows from here, so small searches stay in the processor's cache.

NODE = np.dtype(
    [
        ("foundations", "i8"),
        ("tableau", "i8"),
        ("more_tableau", "i8"),
        ("layout", "i8"),
        ("waste", "i4"),
        ("reserves", "i2"),
        ("dealt", "i2"),
        ("step", "i4"),  # The way to the state: this step of the trail,
        ("move", "i2"),  # and then this move.
        ("score", "i2"),  # How promising it is.
    ]
)
_USE = np.dtype([("nodes", "i8"), ("first_serial", "i8"), ("slot_mask", "i8")])


class Visited(NamedTuple):
    meter: Record
    used: Record
    nodes: Array
    slots: Array


def new_visited(meter: Record, nodes: int, slots: int) -> Visited:
    """`slots` is a power of two, and larger than `nodes`."""
    return Visited(meter, new_record(_USE), new_records(NODE, nodes), np.zeros(slots, np.int64))


@kernel
def state_of(node: Record) -> State:
    waste, reserves, dealt = wide(node.waste), wide(node.reserves), wide(node.dealt)
    return State(node.foundations, node.tableau, node.more_tableau, waste, reserves, dealt, node.layout)


@kernel
def _hash(state: State) -> int:
    # The foundations follow from the other piles, or nearly. Factors are below 2^30, so that nothing overflows.
    small = state.waste * 0x2C9277B5 + state.reserves * 0x3779B97F + state.dealt * 0x1B873593
    small += (state.layout & 0xFFFFFFFF) * 0x16A09E67
    word = small ^ state.tableau ^ state.tableau >> 7 ^ state.more_tableau >> 1 ^ state.foundations >> 3
    word = (word & 0xFFFFFFFF) * 0x2545F491 + (word >> 32) * 0x3C6EF35F
    word = (word ^ word >> 29) & 0xFFFFFFFF
    return word * 0x2C1B3C6D >> 24


@kernel
def forget_states(visited: Visited) -> None:
    visited.used.first_serial += visited.used.nodes + 1
    visited.used.nodes = 0


@kernel
def shrink(visited: Visited) -> None:
    """Only for an empty table."""
    visited.used.slot_mask = _FIRST_SLOT_MASK


@kernel
def _find_slot(used: Record, nodes: Array, slots: Array, state: State) -> int:
    """The slot of this state, or the free one where it belongs."""
    slot = _hash(state) & used.slot_mask
    while slots[slot] >= used.first_serial and state_of(nodes[slots[slot] - used.first_serial]) != state:
        slot = slot + 1 & used.slot_mask
    return slot


@routine
def _grow(used: Record, nodes: Array, slots: Array) -> None:
    used.slot_mask = 2 * used.slot_mask + 1
    used.first_serial += used.nodes
    for index in range(used.nodes):
        slots[_find_slot(used, nodes, slots, state_of(nodes[index]))] = used.first_serial + index


@kernel
def visit(visited: Visited, state: State, step: int, move: int) -> tuple[int, bool]:
    """The index of the state's node, and whether it is new. A full table overruns the meter, and gives NO_NODE."""
    meter, used, nodes, slots = visited
    index = used.nodes
    if 3 * index > used.slot_mask and used.slot_mask + 1 < len(slots):
        _grow(used, nodes, slots)
    slot = _find_slot(used, nodes, slots, state)
    if slots[slot] >= used.first_serial:
        return slots[slot] - used.first_serial, False
    if index == len(nodes):
        meter.is_overrun = True
        return NO_NODE, False
    slots[slot] = used.first_serial + index
    node = nodes[index]
    node.foundations, node.tableau, node.more_tableau, node.waste, node.reserves, node.dealt, node.layout = state
    node.step, node.move = step, move
    used.nodes += 1
    return index, True
