"""Searchers for tests: with rules of pruning turned off or up, or with an array cut short."""

import json

import numpy as np

from kingsley.game.variant import find_variant
from kingsley.kernels.core.pinning import pinned
from kingsley.kernels.search.memory import SearchMemory
from kingsley.solving.bridge.encoding import start_at
from kingsley.solving.bridge.routing import Routes
from kingsley.solving.budget import Budget
from kingsley.solving.engine import Engine
from kingsley.solving.proving.passes import Pruning

# Each array that can fill up lies at these places in a SearchMemory.
ARRAYS = {
    "nodes": ["tree.visited.nodes", "bounds.pooled.visited.nodes"],
    "trail": ["tree.trail.steps"],
    "stacks": ["store.stacks"],
    "deadlines": ["bounds.deadlines.rows"],
    "exits": ["bounds.pooled.exit_lists.exits"],
    "lists of exits": ["bounds.pooled.exit_lists.lists"],
}
EAGER_EXITS = Pruning(visits_for_exits=1)


def new_engine(game, rules, pruning=None, **budget):
    engine = Engine(find_variant(game, rules), Budget(**budget))
    engine.searcher.pruning = pruning or engine.searcher.pruning
    return engine


def report_of(searcher, search, position, max_nodes):
    searcher.nodes = 0
    return searcher.run_pass(search, start_at(position), max_nodes)


def outcome_of(searcher, search, position, max_nodes):
    return report_of(searcher, search, position, max_nodes).outcome


def how_made(file):
    with np.load(file) as stored:
        return json.loads(stored["made"].item())


def parts_of(memory):
    return SearchMemory(*(getattr(memory, name) for name in SearchMemory._fields))


def cramping(searcher, array, sizes):
    """Cuts one of the searcher's arrays to each size in turn."""

    def cut(part, path, size):
        return part._replace(**{path[0]: cut(getattr(part, path[0]), path[1:], size)}) if path else part[:size]

    whole = parts_of(searcher.memory)
    for size in sizes:
        parts = whole
        for path in ARRAYS[array]:
            parts = cut(parts, path.split("."), size)
        searcher.memory = pinned(parts)
        searcher.routes = Routes(searcher.variant, searcher.memory.tree)
        yield size
