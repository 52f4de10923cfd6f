"""All the memory of one search is allocated here, once, within the user's limit. It is reused, and never cleared."""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.bounds.deadlines import heights_limit, new_deadlines
from kingsley.kernels.bounds.exit_lists import EXIT, bytes_per_list, new_exit_lists
from kingsley.kernels.bounds.interface import Bounds
from kingsley.kernels.bounds.pooled import new_pooled_game
from kingsley.kernels.core.allocation import new_record, new_records
from kingsley.kernels.core.jit import Array, Record
from kingsley.kernels.core.moves import MOVE_LIST
from kingsley.kernels.core.pinning import pinned
from kingsley.kernels.core.stacks import DEADLINE_LEVELS, STACK, StackStore, new_stack_store
from kingsley.kernels.core.trail import STEP
from kingsley.kernels.core.tree import Tree, new_meter, new_tree
from kingsley.kernels.core.visited import NODE
from kingsley.kernels.scoring.evaluation import Scorer, new_scorer

MAX_WIDTH = 1024  # A beam keeps at most this many states of a layer.

_MAX_MEGABYTES = 32_000  # More would outgrow the indexes.
_FIXED_BYTES = 800_000  # The pooled game's frames and scratch, and a beam's survivors, take no more.
_MEMORY_PER_NODE = 160  # What a node does not take itself goes to the hash slots, the trail, the stacks and the bounds.

_NODE_MARK = np.dtype([("last_run", "i2"), ("is_lost", "u1")])
_BYTES_PER_NODE = NODE.itemsize + _NODE_MARK.itemsize + 8 + 2  # It also has a queue entry, and the router's count.
_DEPTH_FIRST_PROGRESS = np.dtype(
    [
        ("run", "i8"),  # This many runs before this one have left their states in the table.
        ("previewed", "i8"),  # This many states of the present layer were expanded before choosing one.
        ("has_safe_state", "i8"),  # A state of the present layer has reached the safe score.
        ("deepest_layer", "i8"),
    ]
)
_SWEEP_PROGRESS = np.dtype(
    [
        ("expanded", "i8"),  # This many states of the present layer have been expanded.
        ("has_safe_state", "i8"),
        ("dropped_states", "i8"),
    ]
)
_SURVIVOR = np.dtype([("index", "i8"), ("state", NODE), ("worth", "i8"), ("moves", "i8"), ("layout", "i8")])
_POOLED_ROOT = np.dtype([("foundations", "i8"), ("cells", "i8"), ("waste", "i8")])


class DepthFirstMemory(NamedTuple):
    progress: Record
    marks: Array  # It has one for each node.


class SweepMemory(NamedTuple):
    progress: Record
    survivors: Array  # These states go on to the next layer.


class SearchMemory(NamedTuple):
    meter: Record
    tree: Tree
    store: StackStore
    bounds: Bounds
    scorer: Scorer
    move_list: Record  # It holds the moves of the state that is being expanded.
    depth_first: DepthFirstMemory
    sweep: SweepMemory
    pooled_root: Record


def new_search_memory(megabytes: int, reserve_count: int, weights: Array) -> SearchMemory:
    """Allocate arrays that take at most this much memory together."""
    size = min(megabytes, _MAX_MEGABYTES) * 10**6 - _FIXED_BYTES
    most_slots = size // 7 // 8  # Slots have eight bytes, and take up to a seventh of the memory.
    slots = 1 << (most_slots.bit_length() - 1)
    nodes = min(size // _MEMORY_PER_NODE, slots * 3 // 4)
    sixteenth = (size - 8 * slots - _BYTES_PER_NODE * nodes) // 16  # The other arrays share the rest.

    meter = new_meter()
    tree = new_tree(meter, nodes, slots, steps=2 * sixteenth // STEP.itemsize)
    store = new_stack_store(meter, 3 * sixteenth // STACK.itemsize)
    deadlines = new_deadlines(3 * sixteenth // (DEADLINE_LEVELS * heights_limit(reserve_count)), reserve_count)
    exit_lists = new_exit_lists(
        sixteenth // bytes_per_list(reserve_count), 7 * sixteenth // EXIT.itemsize, reserve_count
    )
    memory = SearchMemory(
        meter=meter,
        tree=tree,
        store=store,
        bounds=Bounds(deadlines, new_pooled_game(tree.visited, exit_lists)),
        scorer=new_scorer(weights),
        move_list=new_record(MOVE_LIST),
        depth_first=DepthFirstMemory(new_record(_DEPTH_FIRST_PROGRESS), new_records(_NODE_MARK, nodes)),
        sweep=SweepMemory(new_record(_SWEEP_PROGRESS), new_records(_SURVIVOR, MAX_WIDTH)),
        pooled_root=new_record(_POOLED_ROOT),
    )
    return pinned(memory)
