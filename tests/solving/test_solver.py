import threading
from dataclasses import replace

import numpy as np
import pytest

import kingsley
from kingsley.game.moves import parse_move
from kingsley.solving.bridge.encoding import start_at
from kingsley.solving.budget import Budget, Stopped
from kingsley.solving.engine import Engine
from kingsley.solving.proving.proofs import Win
from naive import can_be_won, late_position
from sample_games import SETUPS, ending, played
from searching import new_engine, parts_of

HARD = kingsley.deal(70_008_454, rules="pysol")  # No quick search settles it.


@pytest.mark.parametrize(("game", "rules"), SETUPS)
def test_whole_deals_are_won_on_real_piles(game, rules):
    solutions = [kingsley.solve(kingsley.deal(seed, game, rules), max_nodes=100_000) for seed in range(1, 9)]
    wins = [solution for solution in solutions if solution.verdict == "winnable"]
    assert len(wins) >= 4
    for solution in wins:
        kingsley.verify(solution.position, solution.moves)


@pytest.mark.parametrize(("game", "rules"), SETUPS)
def test_the_methods_never_disagree_in_the_middle_of_a_game(game, rules):
    engines = [new_engine(game, rules, method=method, max_nodes=30_000) for method in ("auto", "dfs")]
    verdicts = [
        {engine.decide(played(seed, game, rules, 4 * seed)).verdict for engine in engines} for seed in range(1, 26)
    ]
    assert {"winnable", "unwinnable"} not in verdicts
    assert {"winnable"} in verdicts


def test_a_won_position_needs_no_moves():
    won = ending("")
    won = replace(won, foundations=(won.foundations[1], *won.foundations[1:]))
    solution = kingsley.solve(won)
    assert (solution.verdict, solution.moves) == ("winnable", ())


@pytest.mark.parametrize("method", ["auto", "dfs"])
@pytest.mark.parametrize(("limit", "word"), [({"max_nodes": 500}, "nodes"), ({"time_limit": 1e-4}, "time")])
def test_a_spent_budget_is_undecided(method, limit, word):
    solution = kingsley.solve(HARD, method=method, **limit)
    assert (solution.verdict, solution.moves) == ("undecided", None) and word in solution.reason
    assert solution.nodes <= limit.get("max_nodes", 10**6)


def test_the_arrays_fit_the_memory_given():
    def size(part):
        return sum(map(size, part)) if isinstance(part, tuple) else part.nbytes

    for megabytes in (8, 100, 512):
        searcher = new_engine("acey-and-kingsley", "written", memory=megabytes).searcher
        taken = (
            size(parts_of(searcher.memory))
            + size(searcher.routes.router.transfers)
            - size(searcher.memory.scorer.weights)
            - size(searcher.memory.bounds.pooled.visited)  # It is the same table as the tree's.
        )
        assert 0.9 * megabytes < taken / 10**6 <= megabytes


def test_a_larger_budget_keeps_every_verdict_move_and_node():
    small, large = (new_engine(*SETUPS[1], max_nodes=nodes) for nodes in (8000, 60_000))
    deals = [kingsley.deal(seed, rules="pysol") for seed in range(1, 61)]
    before = [small.decide(deal) for deal in deals]
    after = [large.decide(deal) for deal in reversed(deals)][::-1]  # What was solved before must not matter.
    decided = [(a, b) for a, b in zip(before, after, strict=True) if a.verdict != "undecided"]
    assert 30 < len(decided) < sum(solution.verdict != "undecided" for solution in after)
    assert all((a.verdict, a.moves, a.nodes) == (b.verdict, b.moves, b.nodes) for a, b in decided)


def test_the_time_limit_leaves_out_a_search_that_is_compiled_on_the_way(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("time.perf_counter", lambda: now[0])
    monkeypatch.setattr("kingsley.solving.proving.searcher.prepare_kernel", lambda *_: now.__setitem__(0, now[0] + 60))
    decision = new_engine(*HARD.variant.names, max_nodes=50_000, time_limit=1).decide(HARD)
    assert now[0] == 120 and (decision.nodes, decision.seconds) == (50_000, 0)


def test_a_search_can_be_stopped():
    stop = threading.Event()
    stop.set()
    with pytest.raises(Stopped):
        Engine(HARD.variant, Budget(), stop).decide(HARD)


def test_a_line_that_does_not_win_is_never_reported():
    with pytest.raises(AssertionError):
        Win(ending("KQJ"), [parse_move("r1-f1")])


@pytest.mark.parametrize("endings", [500, pytest.param(1500, marks=pytest.mark.exhaustive)])
def test_a_win_that_only_the_counts_allow_is_not_taken_on_trust(endings):
    """In Racing Aces, after a long foundation has overtaken a short one."""
    engine, verdicts = new_engine("racing-aces", "pysol"), set()
    for seed in range(endings):
        position = late_position(seed, "racing-aces", "pysol")
        line = engine.search(start_at(position), Budget(max_nodes=10**5))
        if isinstance(line, np.ndarray) and engine.searcher.routes.real_moves(position, line) is None:
            verdict, winnable = engine.decide(position).verdict, can_be_won(position, limit=500)
            assert winnable is None or verdict == ("winnable" if winnable else "unwinnable")
            verdicts.add(verdict)
    assert verdicts >= {"winnable", "unwinnable"}


def test_bad_input_is_refused_before_any_search():
    deal = kingsley.deal(1)
    with pytest.raises(kingsley.InputError, match="missing"):
        kingsley.solve(replace(deal, stock=deal.stock[1:]))
    with pytest.raises(kingsley.InputError, match="hint"):
        kingsley.solve(replace(deal, stock=("?",) * len(deal.stock)))
    for option in ({"method": "bfs"}, {"max_nodes": 0}, {"memory": 1}, {"time_limit": float("nan")}):
        with pytest.raises(kingsley.InputError):
            kingsley.solve(deal, **option)


def test_a_real_win_far_from_the_one_that_the_counts_promise_is_found():
    assert kingsley.solve(late_position(2005, "racing-aces", "pysol"), max_nodes=200_000).verdict == "winnable"
