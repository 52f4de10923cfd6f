"""Depth-first search keeps what it has proved lost from one run to the next, and nothing else."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

import kingsley
from endings import deep_endings
from kingsley.kernels.search.slices import EXHAUSTED, GAVE_UP, WON
from kingsley.solving.bridge.encoding import start_at
from kingsley.solving.proving import schedule
from kingsley.solving.proving.passes import NOTHING_PRUNED, DepthFirst, Pruning
from naive import can_be_won, late_positions
from sample_games import SETUPS, played, sized
from searching import new_engine, outcome_of

NODES = 50_000


@sized(100, 1200, [*SETUPS, ("acey-and-kingsley", "written+no-take-back+no-transfer")])
@pytest.mark.parametrize(
    "pruning", [None, pytest.param(NOTHING_PRUNED, marks=pytest.mark.exhaustive)], ids=["pruned", "plain"]
)
def test_many_short_runs_agree_with_one_long_run(game, rules, pruning, size, monkeypatch):
    monkeypatch.setattr(schedule, "_FIRST_RUN", 6)
    engine = new_engine(game, rules, pruning, method="dfs", max_nodes=NODES)
    unbroken, tally = new_engine(game, rules, Pruning(pooled_game=False)).searcher, Counter()
    middles = (played(seed, game, rules, 70 + seed % 60) for seed in range(1, size // 2))
    for position in (*islice(deep_endings(game, rules, 1), size), *middles):
        solution = engine.decide(position)
        if solution.verdict == "unwinnable" and outcome_of(unbroken, DepthFirst(), position, NODES) == WON:
            # Only in Racing Aces can the counts promise a win that real piles lack. Brute force must prove that loss.
            assert game == "racing-aces" and can_be_won(position) is False, kingsley.format_position(position)
        tally[solution.verdict] += solution.nodes > 4 * schedule._FIRST_RUN
    assert tally["winnable"] and (tally["unwinnable"] or game == "deuces-and-queens"), tally


def test_a_restart_keeps_the_take_backs_that_built_piles_leave_until_last(monkeypatch):
    monkeypatch.setattr(schedule, "_FIRST_RUN", 1)
    engine, endings = (
        new_engine("deuces-and-queens", "pysol", method="dfs"),
        late_positions("deuces-and-queens", "pysol"),
    )
    without = new_engine("deuces-and-queens", "pysol+no-take-back", max_nodes=2000)
    lost_without = (
        each for each in endings if without.decide(replace(each, rules=without.variant.rules_name)).moves is None
    )
    winnable = islice((each for each in lost_without if can_be_won(each, limit=300)), 10)
    assert [engine.decide(position).verdict for position in winnable] == ["winnable"] * 10


def test_a_restart_does_not_search_again_what_is_proved_lost():
    searcher = new_engine("acey-and-kingsley", "pysol", NOTHING_PRUNED).searcher

    def nodes_to_finish(position, half, is_same_start):
        start, searcher.nodes = start_at(position), 0
        assert searcher.run_pass(DepthFirst(half), start, NODES).outcome == GAVE_UP
        start, searcher.nodes = start if is_same_start else start_at(position), 0
        assert searcher.run_pass(DepthFirst(), start, NODES, goes_on=True).outcome == EXHAUSTED
        return searcher.nodes

    pairs = []
    for position in islice(deep_endings("acey-and-kingsley", "pysol", 1), 200):
        if outcome_of(searcher, DepthFirst(), position, NODES) == EXHAUSTED and (half := searcher.nodes // 2) > 200:
            pairs.append([nodes_to_finish(position, half, is_same_start) for is_same_start in (True, False)])
    kept, afresh = map(sum, zip(*pairs, strict=True))
    assert len(pairs) > 5 and kept < 0.9 * afresh
