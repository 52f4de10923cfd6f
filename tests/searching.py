"""Searchers for tests: with rules of pruning turned off or up, or with an array cut short."""

import json

import numpy as np

from kingsley.engine.core.pinning import pinned
from kingsley.engine.search.space import Space
from kingsley.game.variant import find_variant
from kingsley.solving.bridge.encoding import start_at
from kingsley.solving.bridge.routing import Routes
from kingsley.solving.budget import Budget
from kingsley.solving.engine import Engine
from kingsley.solving.proving.passes import Pruning

# Where each array that can fill up lies in a Space.
ARRAYS = {
    "nodes": ("tree", "visited", "nodes"),
    "trail": ("tree", "trail", "steps"),
    "stacks": ("store", "stacks"),
    "deadlines": ("bounds", "deadlines", "rows"),
    "exits": ("bounds", "pooled", "exits", "stored"),
    "lists of exits": ("bounds", "pooled", "exits", "lists"),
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


def parts_of(space):
    return Space(*(getattr(space, name) for name in Space._fields))


def with_parts(space, **parts):
    return pinned(parts_of(space)._replace(**parts))


def cramping(searcher, array, sizes):
    """Cuts one of the searcher's arrays to each size in turn."""

    def cut(part, path, size):
        return part._replace(**{path[0]: cut(getattr(part, path[0]), path[1:], size)}) if path else part[:size]

    whole = parts_of(searcher.space)
    for size in sizes:
        searcher.space = pinned(cut(whole, ARRAYS[array], size))
        searcher.routes = Routes(searcher.variant, searcher.space.tree)
        yield size
