"""The transposition table has a node for each key that a search has met. Each search packs its own keys.

Nodes lie in an array, in the order in which they were met. A hash table with linear probing finds them. Its slots hold
serial numbers, which only ever grow, so raising `first_serial` empties the table without touching it.
"""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.allocation import new_array, new_record, new_records
from kingsley.kernels.core.jit import Array, Record, kernel, routine

NO_NODE = -1
FIRST_SLOT_MASK = 1023  # The table grows from here, so that small searches stay in the processor's cache.
_LOW_HALF = 0xFFFFFFFF

Key = tuple[int, int, int, int, int]
KEY_FIELD = "key", "i8", (5,)

NODE = np.dtype(
    [
        KEY_FIELD,
        ("step", "i4"),  # This step of the trail leads to the node's parent.
        ("move", "i2"),  # This move leads from there to the node.
        ("score", "i2"),
    ]
)
_USED = np.dtype([("nodes", "i8"), ("first_serial", "i8"), ("slot_mask", "i8")])


class Visited(NamedTuple):
    meter: Record
    used: Record
    nodes: Array
    slots: Array


def new_visited(meter: Record, nodes: int, slots: int) -> Visited:
    """`slots` must be a power of two, and larger than `nodes`."""
    return Visited(meter, new_record(_USED), new_records(NODE, nodes), new_array(slots, np.int64))


@kernel
def key_in(node: Record) -> Key:
    return node.key[0], node.key[1], node.key[2], node.key[3], node.key[4]


@kernel
def _hash(key: Key) -> int:
    # The factors are below 2^30, and the last word is below 2^52, so that nothing overflows.
    first, second, third, fourth, last = key
    word = (last & _LOW_HALF) * 0x2C9277B5 + (last >> 32) * 0x3779B97F + (fourth & _LOW_HALF) * 0x16A09E67
    word ^= second ^ (second >> 7) ^ (third >> 1) ^ (first >> 3)
    word = (word & _LOW_HALF) * 0x2545F491 + (word >> 32) * 0x3C6EF35F
    word = (word ^ (word >> 29)) & _LOW_HALF
    return (word * 0x2C1B3C6D) >> 24


@kernel
def forget_states(visited: Visited) -> None:
    visited.used.first_serial += visited.used.nodes + 1
    visited.used.nodes = 0


@kernel
def _find_slot(used: Record, nodes: Array, slots: Array, key: Key) -> int:
    """Return the slot of this key, or the free slot where it belongs."""
    slot = _hash(key) & used.slot_mask
    while slots[slot] >= used.first_serial and key_in(nodes[slots[slot] - used.first_serial]) != key:
        slot = (slot + 1) & used.slot_mask
    return slot


@routine
def _double_the_slots(used: Record, nodes: Array, slots: Array) -> None:
    used.slot_mask = 2 * used.slot_mask + 1
    used.first_serial += used.nodes
    for index in range(used.nodes):
        slots[_find_slot(used, nodes, slots, key_in(nodes[index]))] = used.first_serial + index


@kernel
def find_or_add(visited: Visited, key: Key) -> tuple[int, bool]:
    """Return the index of the key's node, and whether it is new. A full table overruns the meter, and gives NO_NODE."""
    meter, used, nodes, slots = visited
    index = used.nodes
    is_crowded = 3 * index > used.slot_mask
    if is_crowded and used.slot_mask + 1 < len(slots):
        _double_the_slots(used, nodes, slots)

    slot = _find_slot(used, nodes, slots, key)
    if slots[slot] >= used.first_serial:
        return slots[slot] - used.first_serial, False
    if index == len(nodes):
        meter.is_overrun = True
        return NO_NODE, False

    slots[slot] = used.first_serial + index
    node = nodes[index]
    node.key[0], node.key[1], node.key[2], node.key[3], node.key[4] = key
    used.nodes += 1
    return index, True


@kernel
def visit(visited: Visited, key: Key, step: int, move: int) -> tuple[int, bool]:
    """Do as `find_or_add` does, and note the way to a new node."""
    index, is_new = find_or_add(visited, key)
    if is_new:
        visited.nodes[index].step = step
        visited.nodes[index].move = move
    return index, is_new
