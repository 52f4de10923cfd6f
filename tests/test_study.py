"""The stored study, its two scripts and its notebooks."""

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
import plan
import reproduce
import study
from sample_games import SETUPS

NOTEBOOKS = Path(study.__file__).parent
RULE_SETS = ["written", "pysol-manual", "pysol"]  # Each allows every game that the next one does.
SOLVER_RUNS = [rate for rate in study.rates() if rate.player == "solver"]


def test_the_stored_runs_are_those_of_the_plan():
    assert len(study.records(study.RATES)) == len(study.letters()) == len(plan.RUNS)
    assert [(r.game, r.rules, r.player, r.deals) for r in study.rates()] == plan.RUNS
    assert {rate.first_seed for rate in study.rates()} == {plan.FIRST_SEED}


@pytest.mark.parametrize(("game", "rules"), SETUPS)
def test_no_deal_of_a_plain_rule_set_is_undecided(game, rules):
    assert study.rate(rules, "solver", game).undecided == 0


def test_the_stored_totals_are_those_of_the_stored_verdicts():
    listed = {study.name_of(record): record["undecided_seeds"] for record in study.records(study.RATES)}
    for rate in study.rates():
        name = study.name_of(vars(rate))
        assert (rate.won, rate.lost, rate.undecided) == tuple(map(study.letters()[name].count, "wl?"))
        assert listed[name] == list(map(str, study.seeds_with("?", rate)))


def test_the_stored_differences_are_those_of_the_stored_verdicts():
    assert len(study.differences()) == len(plan.DIFFERENCES)
    for one, other in plan.DIFFERENCES:
        stored = study.difference((one.rules, one.player), (other.rules, other.player))
        pairs = list(zip(study.verdicts(stored.first).values(), study.verdicts(stored.second).values(), strict=True))
        assert (stored.only_first, stored.only_second) == (pairs.count(("w", "l")), pairs.count(("l", "w")))
        assert (stored.deals, stored.undecided) == (min(one.deals, other.deals), sum("?" in pair for pair in pairs))


@pytest.mark.parametrize(("rules", "count"), plan.LOSSES_CHECKED.items())
def test_the_checked_losses_are_stored_as_lost_and_were_confirmed(rules, count):
    checks = {int(each["seed"]): each["valid"] for each in study.records(study.LOSSES) if each["rules"] == rules}
    assert list(checks.values()) == [True] * count
    assert set(checks) <= set(study.seeds_with("l", study.rate(rules, "solver")))


def allows_every_game_of(one, other):
    (base, *options), (other_base, *other_options) = one.rules.split("+"), other.rules.split("+")
    added = set(other_options) - set(options)
    is_stricter = set(options) <= set(other_options) and added <= set(plan.RESTRICTIONS)
    return one.game == other.game and RULE_SETS.index(base) <= RULE_SETS.index(other_base) and is_stricter


def test_no_deal_that_is_proved_lost_was_won_by_a_player_or_under_stricter_rules():
    rates = study.rates()
    pairs = [pair for pair in product(SOLVER_RUNS, rates) if allows_every_game_of(*pair)]
    assert len(pairs) > len(rates)
    for one, other in pairs:
        letters = (study.letters()[study.name_of(vars(rate))] for rate in (one, other))
        assert ("l", "w") not in zip(*letters, strict=False), (one, other)


@pytest.mark.parametrize(("game", "rules"), dict.fromkeys(run[:2] for run in plan.RUNS))
def test_playing_a_stretch_again_gives_the_stored_results(game, rules):
    runs = list(filter(study.is_played_alike, study.rates(game, rules)))
    assert {rate.player for rate in runs} >= {"casual", "greedy", "solver"}
    for rate in runs:
        confirmed = check.agreements(rate, check.play_again(rate, 8, random.Random(1)))
        assert confirmed >= (1 if rate.player == "solver" else 8)


@pytest.mark.parametrize(("game", "rules"), [(rate.game, rate.rules) for rate in SOLVER_RUNS if rate.lost])
def test_the_search_proves_a_sample_of_the_losses_again(game, rules):
    lost = study.seeds_with("l", study.rate(rules, "solver", game))
    seeds = random.Random(1).sample(lost, min(20, len(lost)))
    verdicts = [kingsley.solve(kingsley.deal(seed, game, rules), max_nodes=100_000).verdict for seed in seeds]
    assert "winnable" not in verdicts and verdicts.count("unwinnable") >= 0.4 * len(seeds)


def test_the_check_names_a_seed_that_is_stored_wrongly(monkeypatch):
    rate = replace(study.rate("written", "solver"), deals=3)
    again = check.play_again(rate, 3, random.Random(1))
    assert check.agreements(rate, again) == 3
    monkeypatch.setitem(study.letters(), study.name_of(vars(rate)), "w?l")
    with pytest.raises(click.ClickException, match=rf"\[{plan.FIRST_SEED + 2}\]"):
        check.agreements(rate, again)


@pytest.fixture
def small_study(tmp_path, monkeypatch):
    """An empty folder of results, and a plan of three runs."""
    runs = [plan.Run(plan.GAME, "written", player, 60) for player in ("casual", "greedy", "solver")]
    monkeypatch.setattr(study, "FOLDER", tmp_path)
    monkeypatch.setattr(reproduce, "RUNS", runs)
    monkeypatch.setattr(reproduce, "PARTS", {"written": runs[:2], "pysol": runs[2:]})
    monkeypatch.setattr(reproduce, "DIFFERENCES", [(runs[2], runs[1])])
    monkeypatch.setattr(reproduce, "LOSSES_CHECKED", {"written": 1})
    study.letters.cache_clear()
    yield
    study.letters.cache_clear()


def test_reproducing_part_by_part_gives_the_start_of_the_stored_results(request, tmp_path):
    stored = dict(study.letters())
    request.getfixturevalue("small_study")
    for part in ("written", "pysol", "losses"):
        assert CliRunner().invoke(reproduce.main, [part, "--work", str(tmp_path / "work")]).exit_code == 0
        assert len(study.differences()) == (part != "written")
    study.letters.cache_clear()
    assert len(study.letters()) == 3 and all(stored[name][:60] == again for name, again in study.letters().items())
    assert [each["valid"] for each in study.records(study.LOSSES)] == [True]
    assert [each["play_version"] for each in study.records(study.RATES)] == [1, 1, None]


@pytest.mark.parametrize("name", ["1-is-it-5-percent", "2-how-the-search-works"])
def test_the_notebooks_run_and_are_stored_with_their_output(name, monkeypatch):
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    assert sum(bool(cell.get("outputs")) for cell in notebook.cells) >= 4
    monkeypatch.setenv("STUDY_SMALL", "1")
    monkeypatch.setenv("PYTHONPATH", str(NOTEBOOKS.parent / "solver"))
    NotebookClient(notebook, resources={"metadata": {"path": NOTEBOOKS}}).execute()
