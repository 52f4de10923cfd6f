"""The stored study, its scripts and its notebooks."""

import random
from dataclasses import replace
from itertools import product
from pathlib import Path

import click
import nbformat
import pytest
from click.testing import CliRunner
from nbclient import NotebookClient

import check
import kingsley
import loss_checks
import plan
import reproduce
import runs
import study
import tips
from kingsley.game.variant import RESTRICTIONS
from kingsley.present.tips import tips as offered_tips
from promises import LATE

NOTEBOOKS = Path(study.__file__).parent
RULE_SETS = ["written", "refilled", "pysol-manual", "pysol"]  # Each allows every game that the next one does.
SMALL = [plan.Run(plan.GAME, "written", player, 60) for player in ("casual", "greedy", tips.ALL, "solver")]
SOLVER_RUNS = [rate for rate in study.rates() if rate.player == "solver"]


def test_the_stored_runs_are_those_of_the_plan_with_todays_players_and_no_deal_undecided():
    assert set(study.records()) == set(study.letters()) == {run.name for run in plan.RUNS}
    assert [run for run in plan.RUNS if not study.is_up_to_date(run)] == []
    assert {study.rate_of(run).first_seed for run in plan.RUNS} == {plan.FIRST_SEED}


def test_the_stored_totals_are_those_of_the_stored_verdicts():
    for run in plan.RUNS:
        rate = study.rate_of(run)
        assert (rate.won, rate.lost, rate.undecided) == tuple(map(study.letters()[run.name].count, "wl?"))
        assert (rate.low, rate.high) == pytest.approx(study.interval(rate.won, rate.deals))


def test_a_difference_is_what_compare_gives():
    stored = study.difference(plan.run_of("written", "greedy"), plan.run_of("written", "casual")._replace(deals=900))
    played = kingsley.compare(player=["greedy", "casual"], deals=900, first_seed=plan.FIRST_SEED)
    assert replace(stored, first=played.first, second=played.second) == played
    assert (stored.first.won, stored.second.won) == (played.first.won, played.second.won)


@pytest.mark.parametrize(("run", "count"), plan.LOSSES_CHECKED.items())
def test_the_planned_losses_were_taken_and_none_is_contradicted(run, count):
    checks = study.loss_checks(run)
    assert sorted(checks) == sorted(loss_checks.sample_of_losses(run, count))
    assert len(checks) == (count or study.rate_of(run).lost)
    assert set(checks.values()) <= {loss_checks.POOL, loss_checks.SAT, loss_checks.SAT_ALONE}


def allows_every_game_of(one, other):
    (base, *options), (other_base, *other_options) = one.rules.split("+"), other.rules.split("+")
    added = set(other_options) - set(options)
    is_stricter = set(options) <= set(other_options) and added <= set(RESTRICTIONS)
    return one.game == other.game and RULE_SETS.index(base) <= RULE_SETS.index(other_base) and is_stricter


def test_no_deal_that_is_proved_lost_was_won_by_a_player_or_under_stricter_rules():
    rates = list(map(study.rate_of, plan.RUNS))
    pairs = [pair for pair in product(SOLVER_RUNS, rates) if allows_every_game_of(*pair)]
    assert len(pairs) > len(rates)
    for one, other in pairs:
        letters = (study.letters()[study.name_of(vars(rate))] for rate in (one, other))
        assert ("l", "w") not in zip(*letters, strict=False), (one, other)


@pytest.mark.parametrize(("game", "rules"), plan.LADDERS)
def test_playing_a_stretch_again_gives_the_stored_results(game, rules):
    for run in (run for run in plan.RUNS if run[:2] == (game, rules)):
        confirmed = runs.agreements(run, check.play_again(run, 8, random.Random(1)))
        assert confirmed >= (1 if run.player == "solver" else 8)


@pytest.mark.parametrize("run", plan.PARTS["tips"], ids=lambda run: run.name)
def test_a_rule_of_thumb_wins_its_stored_wins_again(run):
    """Wins are too rare for a short stretch to show that the play has changed."""
    for seed in study.seeds_with("w", study.rate_of(run))[:6]:
        assert runs.played(run._replace(deals=1), seed)[1] == "w"


@pytest.mark.parametrize("rules", ["written", "pysol"])
def test_without_a_rule_of_thumb_the_play_is_as_good_as_greedys(rules):
    difference = study.difference(plan.run_of(rules, tips.NONE), plan.run_of(rules, "greedy"))
    assert difference.low < 0 < difference.high


@pytest.mark.parametrize("rules", ["written", "pysol"])
def test_the_page_offers_just_the_rules_of_thumb_that_help(rules):
    gains = {tip: study.difference(plan.run_of(rules, tip), plan.run_of(rules, tips.NONE)) for tip in tips.TIPS}
    assert set(offered_tips(kingsley.deal(1, rules=rules).variant)) == {tip for tip in gains if gains[tip].low > 0}


@pytest.mark.parametrize(
    ("rules", "left_out"),
    [
        ("written+no-transfer", {tips.MEETING}),
        ("written+no-take-back", {tips.LIFTING}),
        ("written+no-reserve-parking", set()),
        ("written+no-waste-parking", set()),
        ("written+no-reserve-parking+no-waste-parking", {tips.DIGGING}),
    ],
)
def test_no_rule_of_thumb_is_offered_that_needs_a_forbidden_move(rules, left_out):
    assert set(offered_tips(kingsley.deal(1, rules=rules).variant)) == set(tips.TIPS) - left_out


@pytest.mark.parametrize(("game", "rules"), [(rate.game, rate.rules) for rate in SOLVER_RUNS if rate.lost])
def test_the_search_proves_a_sample_of_the_losses_again(game, rules):
    lost = study.seeds_with("l", study.rate(rules, "solver", game))
    if rules.endswith(plan.ALL_THREE):  # Most other losses took the SAT model, so a short search says nothing of them.
        lost = sorted(set(lost) & set(study.seeds_with("l", study.rate(rules.split("+")[0], "solver"))))
    seeds = random.Random(1).sample(lost, min(20, len(lost)))
    verdicts = [kingsley.solve(kingsley.deal(seed, game, rules), max_nodes=100_000).verdict for seed in seeds]
    assert "winnable" not in verdicts and verdicts.count("unwinnable") >= 0.4 * len(seeds)


def test_the_check_names_a_seed_that_is_stored_wrongly(monkeypatch):
    run = plan.run_of("written", "solver")._replace(deals=3)
    again = check.play_again(run, 3, random.Random(1))
    assert runs.agreements(run, again) == 3
    monkeypatch.setitem(study.letters(), run.name, "w?l" + study.letters()[run.name][3:])
    with pytest.raises(click.ClickException, match=rf"\[{plan.FIRST_SEED + 2}\]"):
        runs.agreements(run, again)


@pytest.fixture
def small_study(tmp_path, monkeypatch):
    """Gives a way to run `reproduce.py`, with an empty folder of results and a small plan."""
    monkeypatch.setattr(study, "FOLDER", tmp_path)
    monkeypatch.setattr(reproduce, "PARTS", {"written": SMALL[:3], "pysol": SMALL[3:]})
    monkeypatch.setattr(reproduce, "LOSSES_CHECKED", {SMALL[-1]: None})
    study.letters.cache_clear()
    yield lambda line: CliRunner().invoke(reproduce.main, [*line.split(), "--work", str(tmp_path / "work")])
    study.letters.cache_clear()


def test_reproducing_part_by_part_gives_the_start_of_the_stored_results(request):
    stored = study.letters()
    reproduced = request.getfixturevalue("small_study")
    assert reproduced("written").stdout.count("of 60 won") == 3
    assert reproduced("--missing").stdout.count("of 60 won") == 1
    assert study.letters() == {run.name: stored[run.name][:60] for run in SMALL}
    lost = study.seeds_with("l", study.rate_of(SMALL[-1]))
    assert lost and study.loss_checks(SMALL[-1]) == dict.fromkeys(lost, loss_checks.POOL)
    assert [study.records()[run.name]["play_version"] for run in SMALL] == [1, 1, None, None]


def test_a_false_loss_stops_the_study_and_is_not_overwritten(small_study, monkeypatch):
    assert small_study("pysol").exit_code == 0
    false = "l" + study.letters()[SMALL[-1].name][1:]
    study.store_run(study.rate_of(SMALL[-1]), false)
    assert f"contradict the stored results: [{plan.FIRST_SEED}]" in small_study("pysol").stderr
    assert study.letters()[SMALL[-1].name] == false
    almost_won = kingsley.read_position(LATE)  # The SAT model would take seconds over the whole deal.
    monkeypatch.setattr(kingsley, "deal", lambda *_: almost_won)
    assert "stored as lost, and can be won" in small_study("losses").stderr
    assert study.loss_checks(SMALL[-1])[plan.FIRST_SEED] == loss_checks.CONTRADICTED


def test_a_loss_that_the_model_confirms_is_checked_only_if_the_search_proves_it_too(monkeypatch):
    answer = {"valid": True, "checker": "sat"}
    assert loss_checks._outcome(kingsley.deal(617), answer) == loss_checks.CONTRADICTED
    assert loss_checks._outcome(kingsley.deal(7), answer) == loss_checks.SAT
    monkeypatch.setattr(loss_checks, "LONG_SEARCH", {"max_nodes": 100})
    assert loss_checks._outcome(kingsley.deal(1_000_138), answer) == loss_checks.SAT_ALONE


@pytest.mark.parametrize(
    ("taken", "unchecked", "most_false"),
    [(1000, 0, 0), (1000, 2, 2), (100, 0, 37.0), (100, 2, 70.0)],  # Wilson's upper limits are 3.70% and 7.00%.
)
def test_unchecked_losses_and_those_outside_a_sample_stay_in_doubt(taken, unchecked, most_false, monkeypatch):
    run = plan.run_of("pysol", "solver")
    rate = replace(study.rate_of(run), lost=1000)
    outcomes = [loss_checks.SAT_ALONE] * unchecked + [loss_checks.SAT] + [loss_checks.POOL] * taken
    monkeypatch.setattr(study, "rate_of", lambda run: rate)
    monkeypatch.setattr(study, "loss_checks", lambda run: dict(enumerate(outcomes[:taken])))
    assert loss_checks.most_false_losses(run) == pytest.approx(most_false, abs=0.05)


@pytest.mark.parametrize("name", ["1-is-it-5-percent", "2-how-the-search-works", "3-rules-of-thumb"])
def test_the_notebooks_run_and_are_stored_with_their_output(name, monkeypatch):
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    assert sum(bool(cell.get("outputs")) for cell in notebook.cells) >= 3
    monkeypatch.setenv("STUDY_SMALL", "1")
    monkeypatch.setenv("PYTHONPATH", str(NOTEBOOKS.parent / "solver"))
    NotebookClient(notebook, resources={"metadata": {"path": NOTEBOOKS}}).execute()
