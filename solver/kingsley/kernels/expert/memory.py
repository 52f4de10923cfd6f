"""This is all the memory of the expert and the master."""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.allocation import new_array, new_record, new_records
from kingsley.kernels.core.board import MAX_RESERVES, MAX_STOCK
from kingsley.kernels.core.jit import Array, Record
from kingsley.kernels.core.moves import MOVE_LIST
from kingsley.kernels.core.pinning import pinned
from kingsley.kernels.core.stacks import StackStore, new_stack_store
from kingsley.kernels.core.state import one_in_reserve
from kingsley.kernels.core.tree import Tree, new_meter, new_tree
from kingsley.kernels.core.visited import NODE, Visited, new_visited
from kingsley.kernels.expert.evaluation import Evaluator, new_evaluator

MAX_PLANS, MAX_DEPTH, KEPT_TURNS = 64, 12, 1 << 13
_NODES = 1 << 20  # A game touches few of them. The router borrows them too.

_TRIAL = np.dtype(
    [
        ("next_card", "f8"),  # This is the plan's chance, as the mean over the cards that could come next.
        # For each later card, this is what the chance rose by, summed over the rollouts.
        ("gains", "f8", (MAX_DEPTH,)),
        ("chance", "f8"),  # This is the estimate from both.
    ]
)


class ExpertMemory(NamedTuple):
    meter: Record
    tree: Tree
    store: StackStore
    evaluator: Evaluator
    move_list: Record
    waits_at: Array  # This has each node's parent by a move that can wait. For a plan, it has the plan itself.
    best_in_reach: Array  # This has the best node that each plan keeps in reach.
    pool_nodes: Array  # This caches each pool's node, by the waste's length and the reserves.
    plans: Array  # These are copies of the best plans' nodes, which outlive the search of the turn.
    trials: Array  # Each of those plans has one.
    later_turns: Visited  # These are the first states of the later turns that have been searched.
    later_plans: Array  # For each of those, this has a copy of the best plan's node.


def new_expert_memory(weights: Array) -> ExpertMemory:
    meter = new_meter()
    memory = ExpertMemory(
        meter=meter,
        tree=new_tree(meter, _NODES, slots=2 * _NODES, steps=4 * _NODES),
        store=new_stack_store(meter, _NODES),
        evaluator=new_evaluator(weights),
        move_list=new_record(MOVE_LIST),
        waits_at=new_array(_NODES, np.int32),
        best_in_reach=new_array(_NODES, np.int32),
        pool_nodes=new_array((MAX_STOCK + 1, one_in_reserve(MAX_RESERVES)), np.int32),
        plans=new_records(NODE, MAX_PLANS),
        trials=new_records(_TRIAL, MAX_PLANS),
        later_turns=new_visited(new_meter(), KEPT_TURNS, slots=4 * KEPT_TURNS),
        later_plans=new_records(NODE, KEPT_TURNS),
    )
    return pinned(memory)
