"""By default a deal is decided: the search and the SAT model take turns, under caps that are counted."""

import psutil
import pytest

import kingsley
from kingsley.game.variant import find_variant
from kingsley.solving import budget
from kingsley.solving.batch_play import BatchPlayer
from kingsley.solving.budget import Budget, deciding_budget
from kingsley.solving.engine import Engine
from kingsley.solving.playing.players import PLAYERS
from kingsley.solving.proving import model_turns

STRICTEST = "written+no-take-back+no-transfer+no-reserve-parking"
LOST_FOR_THE_MODEL = 1_000_086  # Under the strictest rules, no search proves this loss.
STALLS_THE_MODEL = kingsley.deal(1_002_087, rules="pysol")


@pytest.fixture
def slices(monkeypatch):
    """The conflicts that the model has had after each of its slices."""
    conflicts, run_slice = [], model_turns.ModelProcess.run_slice

    def counted(process):
        reply = run_slice(process)
        conflicts.append(process.conflicts)
        return reply

    monkeypatch.setattr(model_turns.ModelProcess, "run_slice", counted)
    yield conflicts
    assert not [child for child in psutil.Process().children() if "kingsley.sat.prover" in child.cmdline()]


@pytest.mark.parametrize(
    ("options", "method", "nodes", "conflicts"),
    [
        ({}, "exact", 100_000_000, 2_000_000),
        ({"time_limit": 5, "memory": 64}, "exact", 100_000_000, 2_000_000),
        ({"max_nodes": 7}, "auto", 7, float("inf")),
        ({"method": "auto"}, "auto", 4_000_000, float("inf")),
        ({"method": "exact"}, "exact", 4_000_000, float("inf")),
        ({"method": "dfs", "max_nodes": 7}, "dfs", 7, float("inf")),
    ],
)
def test_what_the_options_mean(options, method, nodes, conflicts):
    chosen = deciding_budget(**options)
    assert (chosen.method, chosen.node_cap, chosen.conflict_cap) == (method, nodes, conflicts)


def test_the_model_gets_its_turn_long_before_the_nodes_are_spent(slices):
    solution = kingsley.solve(kingsley.deal(LOST_FOR_THE_MODEL, rules=STRICTEST))
    assert (solution.verdict, solution.proof) == ("unwinnable", "sat")
    assert slices and solution.nodes < 2_000_000


def test_max_nodes_alone_never_asks_the_model(slices):
    solution = kingsley.solve(kingsley.deal(LOST_FOR_THE_MODEL, rules=STRICTEST), max_nodes=700_000)
    assert (solution.verdict, solution.nodes, slices) == ("undecided", 700_000, [])


def test_the_search_goes_on_after_a_turn_of_the_model(slices, monkeypatch):
    alone = kingsley.solve(STALLS_THE_MODEL, method="auto")
    monkeypatch.setattr(model_turns, "_HEAD_START", 0)
    in_turns = kingsley.solve(STALLS_THE_MODEL)
    assert slices and (in_turns.verdict, in_turns.nodes, in_turns.moves) == ("winnable", alone.nodes, alone.moves)


def test_the_caps_end_a_deal_undecided(slices, monkeypatch):
    monkeypatch.setattr(budget, "DECIDING_NODES", 5000)
    monkeypatch.setattr(budget, "DECIDING_CONFLICTS", 1)
    solution = kingsley.solve(STALLS_THE_MODEL)
    assert (solution.verdict, solution.nodes, slices) == ("undecided", 5000, [2000])
    assert solution.reason.endswith("limit of work, so the game may be either. The next step is --method exact.")


def test_without_a_model_the_search_goes_on_past_the_nodes_of_a_method(monkeypatch):
    monkeypatch.setattr(budget, "DEFAULT_MAX_NODES", 100)
    position = kingsley.deal(1, "deuces-and-queens")
    assert [kingsley.solve(position, method=method).verdict for method in ("exact", None)] == ["undecided", "winnable"]


def test_a_database_of_a_bounded_run_is_finished(tmp_path):
    options = {"rules": STRICTEST, "first_seed": LOST_FOR_THE_MODEL - 1, "deals": 3, "db": tmp_path / "rates.db"}
    assert kingsley.rate(max_nodes=100_000, **options).undecided > 0
    finished = kingsley.rate(**options)
    assert (finished.won, finished.lost, finished.undecided) == (2, 1, 0)


def test_grade_and_compare_decide():
    assert kingsley.grade(kingsley.deal(LOST_FOR_THE_MODEL, rules=STRICTEST)).verdict == "unwinnable"
    comparison = kingsley.compare(rules=["written", STRICTEST], first_seed=LOST_FOR_THE_MODEL, deals=1)
    assert (comparison.undecided, comparison.second.lost) == (0, 1)


@pytest.mark.parametrize("max_nodes", [200, 100_000])
@pytest.mark.parametrize(
    "setup", [("acey-and-kingsley", "written"), ("aces-and-kings", "written+cells=3+no-take-back")]
)
def test_a_chunk_gives_the_results_of_single_deals(setup, max_nodes):
    player = BatchPlayer(Engine(find_variant(*setup), Budget(max_nodes=max_nodes)), PLAYERS["solver"], uses_chunks=True)
    seeds = [*range(31_950, 32_050), 10**20 - 1]
    wins = player.win_easy_deals(seeds)
    assert 10 < len(wins) < len(seeds)
    assert wins == [player.play(result.seed) for result in wins]


def test_a_chunk_counts_no_win_that_the_referee_refuses():
    player = BatchPlayer(Engine(find_variant(), Budget()), PLAYERS["solver"], uses_chunks=True)
    assert player.win_easy_deals(range(1, 11))
    player._easy_deals._workbench.table.no_transfer = True
    assert not player.win_easy_deals(range(1, 11))


# The SAT model has decided these deals, which are among the hardest of some thousands for the search.
HARD_DEALS = {
    "written": ([1_008_476], [1_035_069]),
    "pysol": ([1_000_093, 1_000_216, 1_002_087], [1_001_796, 1_002_126]),
    "wikipedia": ([1_000_033, 1_000_093, 1_000_195, 1_000_216, 1_000_221, 1_000_292], [1_000_267, 1_000_381]),
}


@pytest.mark.exhaustive
@pytest.mark.parametrize("rules", HARD_DEALS)
def test_the_search_agrees_with_the_model_on_hard_deals(rules):
    for verdict, seeds in zip(("winnable", "unwinnable"), HARD_DEALS[rules], strict=True):
        for seed in seeds:
            assert (
                kingsley.solve(kingsley.deal(seed, rules=rules), max_nodes=40_000_000, memory=2000).verdict == verdict
            )


@pytest.mark.exhaustive
def test_the_model_decides_a_deal_that_stalls_the_pooled_search(slices):
    assert kingsley.solve(kingsley.deal(1_001_969, rules="pysol")).verdict == "unwinnable" and slices
