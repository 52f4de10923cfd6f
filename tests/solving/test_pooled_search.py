"""The pooled search on whole deals and middle games, where exits are many and passes take over from each other."""

from collections import Counter
from itertools import count

import pytest

import kingsley
from endings import LOST_BY_LINKS
from kingsley import deal
from kingsley.game.moves import names_of
from kingsley.game.position import position_after
from kingsley.game.rules import GAMES, TWO_WAYS
from kingsley.kernels.search.slices import EXHAUSTED, GAVE_UP, ONLY_POOLED, WON
from kingsley.solving.bridge.encoding import start_at
from kingsley.solving.proving.passes import NOTHING_PRUNED, Beam, DepthFirst, Pooled, Pruning
from sample_games import ALL_SETUPS, sized
from searching import new_engine, outcome_of, report_of

SETUPS = [setup for setup in ALL_SETUPS if GAMES[setup[0]].sequences == TWO_WAYS]
NODES = 20_000


def outcome_in_short_runs(searcher, position):
    """Beams in between make it go on from the exits alone, and a run after a run from its table too."""
    start, searcher.nodes = start_at(position), 0
    for run in count(1):
        outcome = searcher.run_pass(Pooled(7 * run**2), start, NODES, goes_on=True).outcome
        if outcome != GAVE_UP or searcher.nodes >= NODES:
            return outcome
        if run % 3 == 0 and searcher.run_pass(Beam(1, 2, restart=run), start, NODES, goes_on=True).outcome == WON:
            return WON


@sized(40, 600, SETUPS)
def test_no_position_on_a_real_win_is_lost(game, rules, size):
    """The wins come from beams that use no bound."""
    blind, searcher = new_engine(game, rules, NOTHING_PRUNED).searcher, new_engine(game, rules).searcher
    outcomes = Counter()
    for seed in range(90_001, 90_001 + 100 * size):
        if (line := report_of(blind, Beam(6, 60), position := deal(seed, game, rules), 10**6).line) is not None:
            moves = blind.routes.real_moves(position, line)
            searcher.pruning = Pruning(visits_for_exits=(1, 20, 250)[seed % 3])
            for later in (position, position_after(position, moves[: seed % 100])):
                outcomes.update([outcome_of(searcher, Pooled(), later, NODES), outcome_in_short_runs(searcher, later)])
        if outcomes.total() >= 2 * size:
            break
    assert not outcomes[EXHAUSTED] and outcomes[WON] + outcomes[ONLY_POOLED] >= size / 2, outcomes


@sized(60, 600, [setup for setup in SETUPS if "no-" not in setup[1]])
def test_its_answer_does_not_depend_on_how_it_runs_and_its_wins_are_real(game, rules, size):
    searcher, outcomes = new_engine(game, rules).searcher, Counter()
    for position in (deal(seed, game, rules) for seed in range(91_001, 91_001 + size)):
        searcher.pruning = Pruning()
        report = report_of(searcher, Pooled(), position, NODES)
        if report.outcome == WON:
            kingsley.verify(position, names_of(searcher.routes.real_moves(position, report.line)))
        searcher.pruning = Pruning(visits_for_exits=3)
        assert {report.outcome, outcome_in_short_runs(searcher, position)} != {WON, EXHAUSTED}, position
        outcomes[report.outcome] += 1
    assert outcomes[WON] + outcomes[EXHAUSTED] > size / 2 and outcomes[ONLY_POOLED] <= size / 10, outcomes


def test_locks_prove_losses_that_free_swaps_would_win():
    searcher = new_engine("acey-and-kingsley", "written").searcher
    positions = [*map(deal, (70_000_312, 70_017_335, 70_018_647, 70_024_182)), *LOST_BY_LINKS[:2]]
    assert {outcome_of(searcher, Pooled(), position, NODES) for position in positions} == {EXHAUSTED}


@pytest.mark.parametrize(("rules", "size"), [("written", 1000), ("written+no-transfer", 20)])
def test_a_pooled_win_without_real_cells_is_left_to_the_other_passes(rules, size):
    engine = new_engine("acey-and-kingsley", rules, max_nodes=NODES)
    deals = (deal(seed, rules=rules) for seed in range(1, size + 1))
    left = [each for each in deals if outcome_of(engine.searcher, Pooled(), each, NODES) == ONLY_POOLED]
    assert Counter(engine.decide(each).verdict for each in left)["winnable"] > len(left) / 2 > 1


@pytest.mark.parametrize("rules", ["written+no-transfer", "pysol+no-transfer"])
def test_the_exits_that_a_pooled_win_leaves_lose_no_real_win(rules):
    """The search for real cells overwrites the table, so the next pass keeps only the stacks and their exits."""
    blind = new_engine("acey-and-kingsley", rules, NOTHING_PRUNED).searcher
    searcher = new_engine("acey-and-kingsley", rules, Pruning(visits_for_exits=1)).searcher
    exits_used = searcher.memory.bounds.pooled.exit_lists.used
    outcomes = Counter()
    for position in (deal(seed, rules=rules) for seed in range(92_001, 92_121)):
        if report_of(blind, Beam(6, 60), position, 10**6).line is None:
            continue
        for next_pass in Pooled(NODES, restart=1), DepthFirst(NODES):
            start, searcher.nodes = start_at(position), 0
            if searcher.run_pass(Pooled(), start, NODES).outcome == ONLY_POOLED:
                exits = exits_used.exits
                outcomes[searcher.run_pass(next_pass, start, 2 * NODES, goes_on=True).outcome] += 1
                assert exits_used.exits >= exits > 1
    assert not outcomes[EXHAUSTED] and outcomes[WON] + outcomes[ONLY_POOLED] >= 10, outcomes
