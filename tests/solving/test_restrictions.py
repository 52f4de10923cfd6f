"""The restrictions against each other, and the states of no-transfer against real piles."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, islice

import pytest

import kingsley
from endings import deep_endings
from kingsley.game.variant import RESTRICTIONS
from kingsley.solving.budget import Budget
from kingsley.solving.proving.passes import NOTHING_PRUNED
from kingsley.solving.proving.provers import prove_without_restrictions
from sample_games import ending
from searching import new_engine

SUBSETS = [frozenset(names) for size in range(len(RESTRICTIONS) + 1) for names in combinations(RESTRICTIONS, size)]
BASES = [("acey-and-kingsley", "written"), ("aces-and-kings", "pysol"), ("acey-and-kingsley", "written+cells=2")]


def costs(positions, max_nodes):
    """Checks that more restrictions never win more, and counts the wins that each one takes away."""
    engines, taken = {}, Counter()
    for position in positions:
        verdicts = {}
        for names in SUBSETS:
            rules = "+".join([position.rules, *names])
            engines[names] = engines.get(names) or new_engine(position.game, rules, max_nodes=max_nodes, memory=64)
            verdicts[names] = engines[names].decide(replace(position, rules=rules)).verdict
        for fewer, more in combinations(SUBSETS, 2):
            pair = (verdicts[fewer], verdicts[more]) if fewer < more else None
            assert pair != ("unwinnable", "winnable"), (position, fewer, more)
            if pair == ("winnable", "unwinnable") and len(more - fewer) == 1:
                taken.update(more - fewer)
    return taken


@pytest.mark.parametrize(("game", "rules"), BASES)
@pytest.mark.parametrize("endings", [80, pytest.param(1000, marks=pytest.mark.exhaustive)])
def test_no_ending_is_won_under_a_restriction_and_lost_without_it(game, rules, endings):
    assert set(costs(islice(deep_endings(game, rules, 1), endings), 30_000)) == set(RESTRICTIONS)


@pytest.mark.parametrize("deals", [20, pytest.param(150, marks=pytest.mark.exhaustive)])
def test_nor_is_a_deal(deals):
    assert costs((kingsley.deal(seed, rules="written+cells=1") for seed in range(1, deals + 1)), 30_000)


@pytest.mark.parametrize("rules", ["written+no-transfer", "written+cells=1+no-transfer", "pysol+cells=2+no-transfer"])
@pytest.mark.parametrize("endings", [100, pytest.param(1500, marks=pytest.mark.exhaustive)])
def test_states_with_any_layout_change_no_verdict(rules, endings):
    """The reference keeps every real layout, and prunes nothing."""
    game, tally = "acey-and-kingsley", Counter()
    reference = new_engine(game, rules, NOTHING_PRUNED, method="dfs", max_nodes=50_000)
    searcher = reference.searcher
    searcher.board.transfers_by_cell = False
    engine = new_engine(game, rules, max_nodes=50_000)
    assert engine.searcher.board.transfers_by_cell
    for position in islice(deep_endings(game, rules, 1), endings):
        verdicts = {engine.decide(position).verdict, reference.decide(position).verdict}
        assert verdicts != {"winnable", "unwinnable"}, position
        tally[verdicts.pop() if len(verdicts) == 1 else None] += 1
    assert tally["winnable"] >= endings / 50 and tally["unwinnable"] >= endings / 10, tally


def test_a_card_that_only_the_counts_can_play_may_still_be_parked():
    """Playing the 9 takes shifts through the one cell, and once it is taken back nothing can shift again."""
    start = ending(reversed("9678TJQK5432A"), "written+cells=1+no-transfer")
    up, down = start.foundations[1], start.foundations[4]
    position = replace(start, foundations=(up[:5], up, up, up, down[:8], down, down, down), tableau=((),))
    assert kingsley.solve(position).moves[0] == "r1-t1"


@pytest.mark.parametrize("rules", ["written+no-take-back", "pysol+no-transfer+no-reserve-parking"])
def test_the_exact_method_decides_what_the_search_leaves_open_under_restrictions(rules):
    position = ending("KQJ", rules)
    assert "--method exact" in kingsley.solve(position, max_nodes=1).reason
    assert kingsley.solve(position, method="exact", max_nodes=1).verdict == "winnable"


@pytest.mark.parametrize(("game", "rules"), [("acey-and-kingsley", "wikipedia"), ("racing-aces", "wikipedia")])
def test_the_unrestricted_game_is_proved_lost_only_if_it_is_though_it_borrows_used_memory(game, rules):
    engine, answers = new_engine(game, rules, max_nodes=100_000), set()
    for position in islice(deep_endings(game, rules, 1), 60):
        verdict = engine.decide(position, Budget(max_nodes=300)).verdict
        proof = prove_without_restrictions(engine.searcher, position, engine.budget)
        free = kingsley.solve(replace(position, rules=position.variant.rules.name), max_nodes=100_000).verdict
        assert bool(proof) == (free == "unwinnable"), position
        answers.add((verdict, free))
    assert {("undecided", "winnable"), ("unwinnable", "winnable"), ("unwinnable", "unwinnable")} <= answers
