"""This is a priority queue of nodes.

It is a binary heap of integers, each with a priority in the bits above a node's index.
"""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.allocation import new_array, new_record
from kingsley.kernels.core.jit import Array, Record, int64, kernel

_INDEX_BITS = 28
_USED = np.dtype([("entries", "i8")])


class Queue(NamedTuple):
    used: Record
    heap: Array


def new_queue(nodes: int) -> Queue:
    """No node is in the queue twice at a time, so one entry for each is enough."""
    return Queue(new_record(_USED), new_array(nodes, np.int64))


@kernel
def queue_length(queue: Queue) -> int:
    return queue.used.entries


@kernel
def clear_queue(queue: Queue) -> None:
    queue.used.entries = 0


@kernel
def enqueue(queue: Queue, priority: int, index: int) -> None:
    used, heap = queue
    new = (priority << _INDEX_BITS) | index
    hole = used.entries
    used.entries += 1
    while hole > 0:
        parent = (hole - 1) >> 1
        if heap[parent] >= new:
            break
        heap[hole] = heap[parent]
        hole = parent
    heap[hole] = new


@kernel
def first_in_queue(queue: Queue) -> int:
    """Return the node with the highest priority, and leave it in the queue."""
    return queue.heap[0] & ((1 << _INDEX_BITS) - 1)


@kernel
def dequeue(queue: Queue) -> tuple[int, int]:
    """Remove the first node, and return its priority and its index. Among equals, the newest node comes first."""
    used, heap = queue
    priority = heap[0] >> _INDEX_BITS
    index = first_in_queue(queue)
    used.entries -= 1
    size = used.entries
    last = heap[size]
    hole, child = 0, 1
    while child < size:
        child += int64(child + 1 < size and heap[child + 1] > heap[child])
        if heap[child] < last:
            break
        heap[hole] = heap[child]
        hole = child
        child = 2 * hole + 1
    heap[hole] = last
    return priority, index
