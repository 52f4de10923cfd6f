"""What every search needs, the router's too: the states met, the ways to them, and those still to expand."""

from typing import NamedTuple

from kingsley.engine.core.jit import Record, kernel
from kingsley.engine.core.queue import Queue, empty_queue, new_queue
from kingsley.engine.core.trail import Trail, new_trail
from kingsley.engine.core.visited import Visited, forget_states, new_visited, shrink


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
    shrink(tree.visited)
    forget_ways(tree)
