"""A priority queue of nodes: a binary heap of words, with the priority above the node's index."""

from kingsley.engine.jit import Array, Record, kernel, wide

_INDEX_BITS = 28


@kernel
def ticket(priority: int, index: int) -> int:
    return priority << _INDEX_BITS | index


@kernel
def enqueue(work: Record, queue: Array, priority: int, index: int) -> None:
    new, place = ticket(priority, index), work.queued
    work.queued += 1
    while place > 0 and queue[place - 1 >> 1] < new:
        queue[place] = queue[place - 1 >> 1]
        place = place - 1 >> 1
    queue[place] = new


@kernel
def next_in(queue: Array) -> int:
    return queue[0] & (1 << _INDEX_BITS) - 1


@kernel
def dequeue(work: Record, queue: Array) -> tuple[int, int]:
    """The highest priority and its node. Of equals, the newest comes first."""
    priority, index = queue[0] >> _INDEX_BITS, next_in(queue)
    work.queued -= 1
    size, last, place, child = work.queued, queue[work.queued], 0, 1
    while child < size:
        child += wide(child + 1 < size and queue[child + 1] > queue[child])
        if queue[child] < last:
            break
        queue[place] = queue[child]
        place, child = child, 2 * child + 1
    queue[place] = last
    return priority, index
