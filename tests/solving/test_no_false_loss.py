"""`auto` as users get it, on positions long enough to reach every pass, against a search with nothing pruned."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import islice

import pytest

import kingsley
from endings import FALSE_LOSSES, SIZES, deep_endings, played_endings, topped_up
from kingsley.game.moves import names_of
from kingsley.game.position import table_of
from kingsley.kernels.search.slices import EXHAUSTED
from kingsley.sat.model import covers
from kingsley.sat.prover import decide
from kingsley.solving.proving import proofs
from kingsley.solving.proving.passes import NOTHING_PRUNED, Beam, Pass, Pruning
from sample_games import sized
from searching import new_engine

NODES, DEEP, PLAYED = 50_000, 600, 300


def endings_of(game, rules, deep, played):
    return [*islice(deep_endings(game, rules, 1), deep), *islice(played_endings(game, rules, 1), played)]


@lru_cache(maxsize=2)
def unpruned(game, rules):
    return new_engine(game, rules, NOTHING_PRUNED, method="dfs", max_nodes=2 * NODES)


def opinion_on_loss(position):
    verdict = unpruned(*position.variant.names).decide(position).verdict
    if verdict == "undecided" and "+no-transfer" in position.rules:  # Counts make far fewer states than layouts do.
        freer = replace(position, rules=position.rules.replace("+no-transfer", ""))
        verdict = "unwinnable" if unpruned(*freer.variant.names).decide(freer).verdict == "unwinnable" else verdict
    if verdict == "undecided" and position.variant.restrictions and covers(position.variant):
        return "confirmed" if decide(position).moves is None else "false"  # Its free cells make too many states.
    return {"unwinnable": "confirmed", "undecided": "unchecked", "winnable": "false"}[verdict]


def second_opinions(game, rules, positions, pruning=None):
    """Counts "winnable", "undecided", and each loss as "confirmed", "unchecked" or "false"."""
    auto, tally = new_engine(game, rules, pruning, max_nodes=NODES), Counter()
    for position in positions:
        solution = auto.decide(position)
        if solution.verdict == "winnable":
            kingsley.verify(position, names_of(solution.moves))
        tally[opinion_on_loss(position) if solution.verdict == "unwinnable" else solution.verdict] += 1
    return tally


@pytest.mark.parametrize("position", FALSE_LOSSES, ids=range(len(FALSE_LOSSES)))
def test_a_win_that_no_beam_finds_is_found(position):
    kingsley.verify(position, kingsley.solve(position).moves)
    hint = kingsley.hint(position)
    assert hint.verdict == "winnable" and hint.move


@sized(DEEP, 8000)
def test_no_loss_is_false(game, rules, size):
    longest = 30 if "no-transfer" in rules else max(SIZES)  # Real layouts leave the reference only the shorter ones.
    deep = (each for each in deep_endings(game, rules, 1) if table_of(each).cards_left <= longest)
    positions = [*topped_up(deep, size, wins=size // 4, losses=0), *islice(played_endings(game, rules, 1), size // 4)]
    tally = second_opinions(game, rules, positions)
    for _ in range(3):  # One lost game of the expert's can bring dozens of endings that are too long for the reference.
        if tally["confirmed"] <= 4 * tally["unchecked"] and game != "deuces-and-queens":
            tally += second_opinions(game, rules, list(islice(deep, size)))
    print(game, rules, dict(tally))
    assert not tally["false"] and tally["winnable"] >= size // 4, tally
    # Built piles have no pruning to check, and can be shifted in so many ways that hardly an ending is proved lost.
    assert tally["confirmed"] > 4 * tally["unchecked"] or game == "deuces-and-queens", tally


@pytest.mark.parametrize(
    ("rules", "passes"),
    [("pysol", {"Beam", "Pooled"}), ("pysol+no-transfer", {"Beam", "restart", "Pooled", "DepthFirst"})],
)
def test_these_endings_reach_every_pass_and_the_exits(rules, passes, monkeypatch):
    setup = "acey-and-kingsley", rules
    engine = new_engine(*setup, max_nodes=NODES)
    searcher = engine.searcher
    run_pass, exhausted, exits = searcher.run_pass, set(), set()

    def watched(search, *arguments, **options):
        report = run_pass(search, *arguments, **options)
        if report.outcome == EXHAUSTED:
            exhausted.add("restart" if isinstance(search, Beam) and search.restart else type(search).__name__)
            exits.add(searcher.memory.bounds.pooled.exit_lists.used.exits)
        return report

    monkeypatch.setattr(searcher, "run_pass", watched)
    for position in endings_of(*setup, DEEP, PLAYED):
        engine.decide(position)
    assert exhausted >= passes and max(exits) > 1


def test_these_endings_catch_a_beam_that_is_taken_for_a_proof(monkeypatch):
    monkeypatch.setattr(proofs, "CompleteSearch", Pass)  # The rule of version 1.0.0.
    assert "unwinnable" in {kingsley.solve(position).verdict for position in FALSE_LOSSES}
    only_beams_first = Pruning(pooled_game=False)  # The pooled search wins many before a beam can run out of states.
    decisions = (new_engine(*each.variant.names, only_beams_first).decide(each) for each in FALSE_LOSSES)
    assert {decision.verdict for decision in decisions} == {"unwinnable"}
    for setup in (("acey-and-kingsley", "pysol"), ("deuces-and-queens", "pysol")):
        assert second_opinions(*setup, islice(deep_endings(*setup, 1), DEEP), only_beams_first)["false"], setup
