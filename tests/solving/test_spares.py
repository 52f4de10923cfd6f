"""Callers share a few engines, whatever the number of their threads."""

import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import kingsley
from kingsley.game.variant import find_variant
from kingsley.solving import engine
from kingsley.solving.budget import Budget
from kingsley.solving.engine import borrowed_engine
from kingsley.solving.playing.strategies import Expert
from sample_games import played

WRITTEN, PYSOL = find_variant(), find_variant(rules_name="pysol")


def borrowed(variant, **budget):
    with borrowed_engine(variant, Budget(**budget)) as own:
        return own


def test_many_threads_get_an_engine_each_and_few_are_kept():
    engine._spares.clear()  # Other tests may still refer to theirs.
    threads = 3 * engine._MAX_SPARES
    all_have_one = threading.Barrier(threads, timeout=120)

    def work(seed):
        with borrowed_engine(WRITTEN, Budget(max_nodes=5000)) as own:
            all_have_one.wait()
            return id(own), weakref.ref(own), own.solve(kingsley.deal(seed)).to_solution().moves

    with ThreadPoolExecutor(threads) as pool:
        identities, references, lines = zip(*pool.map(work, range(1, threads + 1)), strict=True)
        assert sum(reference() is not None for reference in references) == engine._MAX_SPARES
    assert len(set(identities)) == threads
    assert list(lines) == [kingsley.solve(kingsley.deal(seed + 1), max_nodes=5000).moves for seed in range(threads)]


def test_the_oldest_spare_is_gone_before_a_new_engine_takes_memory():
    engine._spares.clear()
    oldest, *others = (weakref.ref(borrowed(WRITTEN, memory=8 + more)) for more in range(engine._MAX_SPARES))
    with borrowed_engine(PYSOL, Budget()):
        assert oldest() is None and all(other() for other in others)


def test_an_engine_that_has_reviewed_is_freed_without_a_garbage_collection():
    """A browser never gives memory back, so there the next engine must get this one's."""
    gc.disable()
    try:
        engine._spares.clear()
        assert kingsley.review(kingsley.deal(4, rules="pysol"), ["s-w"] * 4).turning_points
        used = weakref.ref(engine._spares.pop())
        assert used() is None
    finally:
        gc.enable()


def test_the_memory_of_a_large_search_is_given_back():
    for nodes, is_kept in ((1000, True), (2 * engine._MAX_NODES_KEPT, False)):
        with borrowed_engine(PYSOL, Budget("dfs", nodes)) as own:
            assert own.solve(kingsley.deal(70_008_454, rules="pysol")).nodes == nodes
            searcher = weakref.ref(own.searcher)
        assert (searcher() is not None) == is_kept


def test_a_spare_serves_only_its_own_variant_and_memory():
    first = borrowed(WRITTEN)
    assert borrowed(PYSOL).variant == PYSOL
    assert borrowed(WRITTEN, memory=8).searcher.memory.tree.visited.nodes.nbytes < 8 * 10**6
    assert borrowed(WRITTEN, max_nodes=1) is first


def test_hints_share_an_expert_and_do_not_depend_on_those_before(monkeypatch):
    positions = [played(seed, *WRITTEN.names, 30).hidden() for seed in range(1, 6)]
    hints = list(map(kingsley.hint, positions))
    monkeypatch.delattr(Expert, "__init__")
    assert list(map(kingsley.hint, positions[::-1])) == hints[::-1]
