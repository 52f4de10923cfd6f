"""Callers share a few solvers, whatever the number of their threads."""

import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import kingsley
from kingsley.game.variant import variant_of
from kingsley.solving import solver
from kingsley.solving.budget import Budget
from kingsley.solving.solver import borrowed_solver


def test_many_threads_get_a_solver_each_and_few_are_kept():
    threads = 3 * solver._MAX_SPARES
    all_have_one = threading.Barrier(threads, timeout=120)

    def work(seed):
        with borrowed_solver(Budget(max_nodes=5000)) as own:
            all_have_one.wait()
            return id(own), weakref.ref(own), own.solve(kingsley.deal(seed)).moves

    with ThreadPoolExecutor(threads) as pool:
        identities, references, lines = zip(*pool.map(work, range(1, threads + 1)), strict=True)
        assert sum(reference() is not None for reference in references) == solver._MAX_SPARES
    assert len(set(identities)) == threads
    assert list(lines) == [kingsley.solve(kingsley.deal(seed + 1), max_nodes=5000).moves for seed in range(threads)]


def test_a_solver_that_has_touched_much_memory_is_not_kept():
    for nodes, is_kept in ((1000, True), (2 * solver._LIGHT_NODES, False)):
        with borrowed_solver(Budget("dfs", nodes)) as own:
            assert own.solve(kingsley.deal(1_000_025, rules="pysol")).nodes == nodes
        assert (own in solver._spares) == is_kept


def test_a_spare_is_not_used_with_other_memory():
    kingsley.solve(kingsley.deal(1))
    with borrowed_solver(Budget(memory=8)) as own:
        assert own.searcher_for(variant_of(kingsley.deal(1))).space.tree.visited.nodes.nbytes < 8 * 10**6
