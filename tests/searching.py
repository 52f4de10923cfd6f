"""Searchers for tests: with rules of pruning turned off or up, or with an array cut short."""

from kingsley.engine.routing.router import new_router
from kingsley.game.variant import find_variant
from kingsley.solving.budget import Budget
from kingsley.solving.encoding import encode
from kingsley.solving.passes import Pruning
from kingsley.solving.solver import Solver

# Where each array that can fill up lies in a Space.
ARRAYS = {
    "nodes": ("tree", "visited", "nodes"),
    "trail": ("tree", "trail", "steps"),
    "stacks": ("store", "stacks"),
    "deadlines": ("bounds", "deadlines", "rows"),
    "exits": ("bounds", "exits", "stored"),
}
EAGER_EXITS = Pruning(visits_for_exits=1)


def solver_and_searcher(game, rules, pruning=None, **budget):
    solver = Solver(Budget(**budget))
    searcher = solver.searcher_for(find_variant(game, rules))
    searcher.pruning = pruning or searcher.pruning
    return solver, searcher


def outcome_of(searcher, search, position, max_nodes):
    searcher.nodes = 0
    return searcher.run_pass(search, encode(position), max_nodes)[0]


def cramping(searcher, array, sizes):
    """Cuts one of the searcher's arrays to each size in turn."""

    def cut(part, path, size):
        return part._replace(**{path[0]: cut(getattr(part, path[0]), path[1:], size)}) if path else part[:size]

    whole = searcher.space
    for size in sizes:
        searcher.space = cut(whole, ARRAYS[array], size)
        searcher.expander = searcher.expander._replace(router=new_router(searcher.space.tree))
        yield size
