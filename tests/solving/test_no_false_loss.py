"""`auto` as users get it, on positions long enough to reach every pass, against a search with nothing pruned."""

from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

import kingsley
from endings import deep_endings, played_endings
from kingsley.engine.state import EVERY
from kingsley.game.reading import read_positions
from kingsley.solving.budget import Budget
from kingsley.solving.schedule import Pass
from kingsley.solving.solver import Solver
from sample_games import SETUPS

with Path(__file__).with_name("false_losses.txt").open("rb") as stream:
    FALSE_LOSSES = list(read_positions(stream))
NODES, DEEP = 50_000, 600


def unpruned_solver(game, rules):
    solver = Solver(Budget("dfs", 2 * NODES))
    searcher = solver.searcher_for(game, rules)
    searcher.uses_deadlines = searcher.uses_pools = False
    run = searcher.run
    searcher.run = lambda each, *arguments, **options: run(each._replace(style=EVERY), *arguments, **options)
    return solver


def second_opinions(game, rules, positions):
    """Counts "winnable", "undecided", and each loss as "confirmed", "unchecked" or "false"."""
    auto, reference, tally = Solver(Budget(max_nodes=NODES)), unpruned_solver(game, rules), Counter()
    words = {"unwinnable": "confirmed", "undecided": "unchecked", "winnable": "false"}
    for position in positions:
        solution = auto.decide(position)
        if solution.verdict == "winnable":
            kingsley.verify(position, solution.moves)
        tally[words[reference.decide(position).verdict] if solution.verdict == "unwinnable" else solution.verdict] += 1
    return tally


@pytest.mark.parametrize("position", FALSE_LOSSES, ids=range(len(FALSE_LOSSES)))
def test_a_win_that_no_beam_finds_is_found(position):
    kingsley.verify(position, kingsley.solve(position).moves)
    hint = kingsley.hint(position)
    assert hint.verdict == "winnable" and hint.move


@pytest.mark.parametrize(("game", "rules"), SETUPS)
@pytest.mark.parametrize(("deep", "played"), [(DEEP, 100), pytest.param(8000, 2000, marks=pytest.mark.exhaustive)])
def test_no_loss_is_false(game, rules, deep, played):
    positions = [*islice(deep_endings(game, rules, 1), deep), *islice(played_endings(game, rules, 1), played)]
    tally = second_opinions(game, rules, positions)
    print(game, rules, dict(tally))
    assert not tally["false"] and tally["winnable"] >= deep / 4, tally
    assert tally["confirmed"] > 4 * tally["unchecked"] or game == "deuces-and-queens", tally


@pytest.mark.parametrize("rules", ["written", "pysol"])
@pytest.mark.parametrize("array", ["nodes", "trail", "stacks", "deadlines", "exits"])
def test_no_verdict_changes_when_an_array_overflows(rules, array):
    """The whole schedule and the router, which shares the arrays."""
    solver, verdicts = Solver(Budget(max_nodes=20_000, memory=64)), Counter()
    positions = [*islice(deep_endings("acey-and-kingsley", rules, 1), 40), kingsley.deal(1, rules=rules)]
    searcher = solver.searcher_for("acey-and-kingsley", rules)
    searcher.visits_for_exits, whole = 1, searcher.space
    truths = [solver.decide(position).verdict for position in positions]
    for size in (2, 8, 25, 60):
        searcher.space = whole._replace(**{array: getattr(whole, array)[:size]})
        verdicts.update((truth, solver.decide(each).verdict) for truth, each in zip(truths, positions, strict=True))
    assert not verdicts["winnable", "unwinnable"] and not verdicts["unwinnable", "winnable"]
    has_array = array != "exits" or rules != "written"
    assert bool(verdicts["winnable", "undecided"]) == has_array


def test_these_endings_catch_a_beam_that_is_taken_for_a_proof(monkeypatch):
    monkeypatch.setattr(Pass, "can_prove", True)
    assert {kingsley.solve(position).verdict for position in FALSE_LOSSES} == {"unwinnable"}
    for setup in (("acey-and-kingsley", "pysol"), ("deuces-and-queens", "pysol")):
        assert second_opinions(*setup, islice(deep_endings(*setup, 1), DEEP))["false"], setup
