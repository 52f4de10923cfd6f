"""A priority queue of nodes: a binary heap of tickets, which have the priority above the node's index."""

from typing import NamedTuple

import numpy as np

from kingsley.engine.core.jit import Array, Record, kernel, wide
from kingsley.engine.core.memory import new_array, new_record

_INDEX_BITS = 28
_USE = np.dtype([("tickets", "i8")])


class Queue(NamedTuple):
    used: Record
    tickets: Array


def new_queue(nodes: int) -> Queue:
    """No node is queued twice at a time, so this cannot fill up."""
    return Queue(new_record(_USE), new_array(nodes, np.int64))


@kernel
def ticket(priority: int, index: int) -> int:
    return priority << _INDEX_BITS | index


@kernel
def queued(queue: Queue) -> int:
    return queue.used.tickets


@kernel
def empty_queue(queue: Queue) -> None:
    queue.used.tickets = 0


@kernel
def enqueue(queue: Queue, priority: int, index: int) -> None:
    used, tickets = queue
    new, place = ticket(priority, index), used.tickets
    used.tickets += 1
    while place > 0 and tickets[place - 1 >> 1] < new:
        tickets[place] = tickets[place - 1 >> 1]
        place = place - 1 >> 1
    tickets[place] = new


@kernel
def next_in(queue: Queue) -> int:
    return queue.tickets[0] & (1 << _INDEX_BITS) - 1


@kernel
def dequeue(queue: Queue) -> tuple[int, int]:
    """The highest priority and its node. Of equals, the newest comes first."""
    used, tickets = queue
    priority, index = tickets[0] >> _INDEX_BITS, next_in(queue)
    used.tickets -= 1
    size, last, place, child = used.tickets, tickets[used.tickets], 0, 1
    while child < size:
        child += wide(child + 1 < size and tickets[child + 1] > tickets[child])
        if tickets[child] < last:
            break
        tickets[place] = tickets[child]
        place, child = child, 2 * child + 1
    tickets[place] = last
    return priority, index
