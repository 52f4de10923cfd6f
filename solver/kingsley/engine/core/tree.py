"""What every search needs, the router's too: a meter, the states met, the ways to them, and those still to expand."""

from typing import NamedTuple

import numpy as np

from kingsley.engine.core.jit import Record, kernel
from kingsley.engine.core.memory import new_record
from kingsley.engine.core.queue import Queue, empty_queue, new_queue
from kingsley.engine.core.trail import Trail, new_trail
from kingsley.engine.core.visited import FIRST_SLOT_MASK, Visited, forget_states, new_visited

NO_LIMIT = 1 << 62

_METER = np.dtype(  # The one record that all parts of a search share.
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
    """The trail stays."""
    forget_states(tree.visited)
    empty_queue(tree.queue)


@kernel
def forget_ways(tree: Tree) -> None:
    """Make ready for a new search. The states stay."""
    empty_queue(tree.queue)
    tree.trail.used.steps = tree.visited.meter.is_overrun = 0


@kernel
def clear_tree(tree: Tree) -> None:
    forget_states(tree.visited)
    tree.visited.used.slot_mask = FIRST_SLOT_MASK
    forget_ways(tree)
