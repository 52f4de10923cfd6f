"""The memory of one search: each part's records and arrays, which are allocated once and never cleared."""

from typing import NamedTuple

import numpy as np

from kingsley.engine.bounds.deadlines import heights_span, new_deadlines
from kingsley.engine.bounds.exits import EXIT_BYTES, list_bytes, new_exits
from kingsley.engine.bounds.interface import Bounds
from kingsley.engine.bounds.pooled import new_pooled_game
from kingsley.engine.core.jit import Array, Record
from kingsley.engine.core.memory import new_array, new_record
from kingsley.engine.core.moves import MOVE_LIST
from kingsley.engine.core.pinning import pinned
from kingsley.engine.core.stacks import LEVELS, STACK, StackStore, new_stack_store
from kingsley.engine.core.trail import STEP
from kingsley.engine.core.tree import Tree, new_meter, new_tree
from kingsley.engine.core.visited import NODE
from kingsley.engine.scoring.evaluation import Scorer, new_scorer

_MAX_MEGABYTES = 32_000  # More would outgrow the indexes.
_FIXED_BYTES = 700_000  # The pooled game's questions and scratch.
_BYTES_PER_NODE = NODE.itemsize + 13  # With its ticket and run, its pooled answer and the router's count.
_MEMORY_PER_NODE = 160  # The rest goes to slots, the trail, stacks and bounds.

_PROGRESS = np.dtype(
    [
        ("is_safe", "i8"),  # Whether a state of the present layer has reached the safe score.
        ("stuck_waste", "i8"),  # The waste of the best state in the deepest layer that had any.
        ("start", "i8", (3,)),  # For the pooled search: the first state's foundations, tableau and waste.
        # For the depth-first search:
        ("run", "i8"),  # How many searches before it have left their states in the table.
        ("glances", "i8"),
        ("deepest_layer", "i8"),
        # For sweeps:
        ("expanded", "i8"),  # Nodes of the present layer.
        ("old_nodes", "i8"),  # Of the layer before, of which so many have had their next card:
        ("turned", "i8"),
        ("lowest_ticket", "i8"),  # The worst of them that goes on.
        ("dropped_states", "i8"),
    ]
)


class Space(NamedTuple):
    meter: Record
    tree: Tree
    store: StackStore
    bounds: Bounds
    scorer: Scorer
    move_list: Record  # The moves of the state in hand.
    progress: Record
    runs: Array  # For each node of the depth-first search.


def new_space(megabytes: int, reserve_count: int, weights: Array) -> Space:
    """Arrays that take at most this much memory together."""
    size = min(megabytes, _MAX_MEGABYTES) * 10**6 - _FIXED_BYTES
    slots = 1 << (size // 7 // 8).bit_length() - 1
    nodes = min(size // _MEMORY_PER_NODE, slots * 3 // 4)
    sixteenth, meter = (size - 8 * slots - _BYTES_PER_NODE * nodes) // 16, new_meter()
    space = Space(
        meter=meter,
        tree=new_tree(meter, nodes, slots, steps=2 * sixteenth // STEP.itemsize),
        store=new_stack_store(meter, 3 * sixteenth // STACK.itemsize),
        bounds=Bounds(
            new_deadlines(3 * sixteenth // (LEVELS * heights_span(reserve_count)), reserve_count),
            new_pooled_game(
                nodes, new_exits(sixteenth // list_bytes(reserve_count), 7 * sixteenth // EXIT_BYTES, reserve_count)
            ),
        ),
        scorer=new_scorer(weights),
        move_list=new_record(MOVE_LIST),
        progress=new_record(_PROGRESS),
        runs=new_array(nodes, np.int16),
    )
    return pinned(space)
