"""The transposition table: a node for each key that a search has met. What a key's words mean is up to its owner.

A slot holds the serial number of a node. Serials only grow, so raising `first_serial` empties the table.
"""

from typing import NamedTuple

import numpy as np

from kingsley.engine.core.jit import Array, Record, kernel, routine
from kingsley.engine.core.memory import new_array, new_record, new_records

NO_NODE = -1
FIRST_SLOT_MASK = 1023  # The table grows from here, so small searches stay in the processor's cache.

Key = tuple[int, int, int, int, int]

NODE = np.dtype(
    [
        ("key", "i8", (5,)),
        ("step", "i4"),  # The way to the node: this step of the trail,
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
    return Visited(meter, new_record(_USE), new_records(NODE, nodes), new_array(slots, np.int64))


@kernel
def _key_in(node: Record) -> Key:
    return node.key[0], node.key[1], node.key[2], node.key[3], node.key[4]


@kernel
def _hash(key: Key) -> int:
    # Factors are below 2^30, and the last word below 2^52, so that nothing overflows.
    first, second, third, fourth, last = key
    small = (last & 0xFFFFFFFF) * 0x2C9277B5 + (last >> 32) * 0x3779B97F + (fourth & 0xFFFFFFFF) * 0x16A09E67
    word = small ^ second ^ second >> 7 ^ third >> 1 ^ first >> 3
    word = (word & 0xFFFFFFFF) * 0x2545F491 + (word >> 32) * 0x3C6EF35F
    word = (word ^ word >> 29) & 0xFFFFFFFF
    return word * 0x2C1B3C6D >> 24


@kernel
def forget_states(visited: Visited) -> None:
    visited.used.first_serial += visited.used.nodes + 1
    visited.used.nodes = 0


@kernel
def _find_slot(used: Record, nodes: Array, slots: Array, key: Key) -> int:
    """The slot of this key, or the free one where it belongs."""
    slot = _hash(key) & used.slot_mask
    while slots[slot] >= used.first_serial and _key_in(nodes[slots[slot] - used.first_serial]) != key:
        slot = slot + 1 & used.slot_mask
    return slot


@routine
def _grow(used: Record, nodes: Array, slots: Array) -> None:
    used.slot_mask = 2 * used.slot_mask + 1
    used.first_serial += used.nodes
    for index in range(used.nodes):
        slots[_find_slot(used, nodes, slots, _key_in(nodes[index]))] = used.first_serial + index


@kernel
def visit(visited: Visited, key: Key, step: int, move: int) -> tuple[int, bool]:
    """The index of the key's node, and whether it is new. A full table overruns the meter, and gives NO_NODE."""
    meter, used, nodes, slots = visited
    index = used.nodes
    if 3 * index > used.slot_mask and used.slot_mask + 1 < len(slots):
        _grow(used, nodes, slots)
    slot = _find_slot(used, nodes, slots, key)
    if slots[slot] >= used.first_serial:
        return slots[slot] - used.first_serial, False
    if index == len(nodes):
        meter.is_overrun = True
        return NO_NODE, False
    slots[slot] = used.first_serial + index
    node = nodes[index]
    node.key[0], node.key[1], node.key[2], node.key[3], node.key[4] = key
    node.step, node.move = step, move
    used.nodes += 1
    return index, True
