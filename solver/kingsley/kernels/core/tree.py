"""Every search needs a tree: the states that it has met, the ways to them, and a queue of those still to expand.

It also needs a meter, which counts the nodes that it spends. All the parts of one search share that.
"""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.allocation import new_record
from kingsley.kernels.core.jit import Record, kernel
from kingsley.kernels.core.queue import Queue, clear_queue, new_queue
from kingsley.kernels.core.trail import Trail, new_trail
from kingsley.kernels.core.visited import FIRST_SLOT_MASK, Visited, forget_states, new_visited

NO_LIMIT = 1 << 62

_METER = np.dtype(
    [
        ("nodes_spent", "i8"),
        ("max_nodes", "i8"),
        ("is_overrun", "i8"),  # An array or the budget has run out. The search then ends, and proves nothing.
    ]
)


def new_meter() -> Record:
    meter = new_record(_METER)
    meter.max_nodes = NO_LIMIT
    return meter


@kernel
def spend_node(meter: Record) -> None:
    if meter.nodes_spent < meter.max_nodes:
        meter.nodes_spent += 1
    else:
        meter.is_overrun = True


class Tree(NamedTuple):
    visited: Visited
    trail: Trail
    queue: Queue


def new_tree(meter: Record, nodes: int, slots: int, steps: int) -> Tree:
    return Tree(new_visited(meter, nodes, slots), new_trail(steps), new_queue(nodes))


@kernel
def forget_nodes(tree: Tree) -> None:
    """Forget the states and the queue, and keep the trail."""
    forget_states(tree.visited)
    clear_queue(tree.queue)


@kernel
def restart_tree(tree: Tree) -> None:
    """Make the tree ready for a new search, and keep the states."""
    clear_queue(tree.queue)
    tree.trail.used.steps = 0
    tree.visited.meter.is_overrun = False


@kernel
def clear_tree(tree: Tree) -> None:
    """Make the tree ready for a new search, and keep nothing."""
    forget_states(tree.visited)
    tree.visited.used.slot_mask = FIRST_SLOT_MASK
    restart_tree(tree)
