"""Each array and limit, set so low that it is reached. Lists of alternatives are in kernels/test_bounds.py."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

import kingsley
from endings import deep_endings
from kingsley.kernels.search.slices import EXHAUSTED, OVERRUN
from kingsley.solving.bridge.routing import Routes
from kingsley.solving.proving import searcher as searcher_module
from kingsley.solving.proving.passes import DepthFirst, Pooled, Pruning
from searching import ARRAYS, EAGER_EXITS, cramping, new_engine, outcome_of

GAME = "acey-and-kingsley"


@pytest.fixture(scope="module")
def winnable_deals():
    deals = [kingsley.deal(seed, rules="pysol") for seed in range(1, 7)]
    return [deal for deal in deals if kingsley.solve(deal, max_nodes=100_000).moves]


@pytest.mark.parametrize(
    ("array", "search"),
    [(array, search) for array in ARRAYS if array != "trail" for search in (DepthFirst(), Pooled())],
)
def test_no_full_array_passes_for_a_proof(winnable_deals, array, search):
    searcher = new_engine(GAME, "pysol", EAGER_EXITS, memory=64).searcher
    sizes = cramping(searcher, array, (2, 3, 5, 20, 60))
    outcomes = {outcome_of(searcher, search, deal, 50_000) for _ in sizes for deal in winnable_deals}
    assert OVERRUN in outcomes and EXHAUSTED not in outcomes


@pytest.mark.parametrize("rules", ["written", "pysol"])
@pytest.mark.parametrize("array", ARRAYS)
def test_no_verdict_changes_when_an_array_overflows(rules, array):
    """The whole schedule, and the router, which shares the arrays."""
    engine = new_engine(GAME, rules, EAGER_EXITS, max_nodes=20_000, memory=64)
    searcher = engine.searcher
    positions = [*islice(deep_endings(GAME, rules, 1), 40), kingsley.deal(1, rules=rules)]
    truths, verdicts = [engine.decide(position).verdict for position in positions], Counter()
    for _ in cramping(searcher, array, (2, 8, 25, 60)):
        verdicts.update((truth, engine.decide(each).verdict) for truth, each in zip(truths, positions, strict=True))
    assert not verdicts["winnable", "unwinnable"] and not verdicts["unwinnable", "winnable"]
    assert verdicts["winnable", "undecided"] or verdicts["unwinnable", "undecided"]


@pytest.mark.parametrize(("rules", "method"), [("written", "dfs"), ("pysol", "dfs"), ("pysol", "auto")])
def test_forgetting_deadlines_to_make_room_changes_no_verdict(rules, method):
    engine = new_engine(GAME, rules, Pruning(visits_for_exits=100), method=method, max_nodes=20_000)
    searcher = engine.searcher
    rows, truths = 70, {}  # Enough for the longest waste, so the search goes on.
    for deal in (kingsley.deal(seed, rules=rules) for seed in range(1, 41)):
        verdict = engine.decide(deal).verdict
        if verdict != "undecided" and searcher.memory.bounds.deadlines.used.rows > rows:
            truths[deal] = verdict
    assert len(truths) >= 5
    for _ in cramping(searcher, "deadlines", [rows]):
        assert {deal: engine.decide(deal).verdict for deal in truths} == truths


def test_a_full_table_is_undecided():
    solution = kingsley.solve(kingsley.deal(70_008_454, rules="pysol"), method="dfs", memory=8, max_nodes=10**8)
    assert solution.verdict == "undecided" and "memory" in solution.reason


def test_a_lost_trail_is_neither_a_win_nor_a_proof():
    engine = new_engine(GAME, "written", method="dfs", max_nodes=50_000)
    searcher = engine.searcher
    assert engine.decide(kingsley.deal(1)).verdict == "winnable"
    assert [engine.decide(kingsley.deal(1)).verdict for _ in cramping(searcher, "trail", [20])] == ["undecided"]


@pytest.mark.parametrize("method", ["auto", "dfs"])
def test_a_line_too_long_to_keep_is_neither_a_win_nor_a_proof(method, monkeypatch):
    monkeypatch.setattr(searcher_module, "_MAX_LINE", 20)
    assert new_engine(GAME, "written", method=method, max_nodes=50_000).solve(kingsley.deal(1)).verdict == "undecided"


def test_a_router_that_gives_up_loses_no_game(monkeypatch):
    engine = new_engine(GAME, "written", max_nodes=20_000)
    positions = [each for each in islice(deep_endings(GAME, "written", 1), 12) if engine.decide(each).moves]
    routed = Routes.routed
    monkeypatch.setattr(Routes, "routed", lambda *arguments: routed(*arguments, max_nodes=5))
    for max_nodes, verdict in ((200, "undecided"), (10**6, "winnable")):  # Move by move, it gets there in the end.
        budget = replace(engine.budget, max_nodes=max_nodes)
        assert {engine.decide(position, budget).verdict for position in positions} == {verdict}


@pytest.mark.parametrize("rules", ["written", "pysol"])
def test_a_budget_that_ends_at_any_node_changes_no_verdict(rules):
    engine = new_engine(GAME, rules, EAGER_EXITS, max_nodes=300)
    endings = islice(deep_endings(GAME, rules, 1), 40)
    solutions = [solution for solution in map(engine.decide, endings) if solution.moves]
    cuts = [(each, replace(engine.budget, max_nodes=n)) for each in solutions for n in range(1, each.nodes + 2)]
    verdicts = {engine.decide(each.position, budget).verdict for each, budget in cuts}
    assert verdicts == {"winnable", "undecided"}
