"""JAX starts threads that a fork would copy badly, so it runs only in processes of its own."""

import signal
import subprocess
import sys
import time
from collections import Counter

import numpy as np
import pytest
from click.testing import CliRunner

import kingsley
from kingsley.game.variant import RESTRICTIONS, find_variant
from kingsley.kernels.players.self_play import NO_FEATURE, Samples
from kingsley.kernels.scoring.evaluation import SCORE_PER_LOGIT
from kingsley.kernels.scoring.network import quantized
from kingsley.solving.playing import strategies
from kingsley.solving.weights import FOLDER, nearest_file
from kingsley.solving.weights.files import EXPERT, SOLVER, read_calibration, read_weights
from kingsley.training import __main__ as command
from kingsley.training.calibrating import Turns, calibrate, fitted_correction
from kingsley.training.games import SelfPlay, targets_from
from kingsley.training.mixtures import drawn, relatives_of
from kingsley.training.recipes import Recipe, Stage
from searching import how_made

NAME, SOLVERS = "expert.acey-and-kingsley.written", "solver.acey-and-kingsley.written"


def shipped(name):
    return read_weights(FOLDER / f"{name}.npz", name.partition(".")[0])


def round_of(name, number, jobs=1, **stage):
    """It is played by the package's weights."""
    stage = Stage(1, **stage)
    return SelfPlay(Recipe(name, (stage,)), shipped(name), jobs).play_round(stage, number, shipped(name))


def python(*arguments, **options):
    return subprocess.Popen([sys.executable, *map(str, arguments)], text=True, stderr=subprocess.PIPE, **options)


def train(folder, *options):
    return python("-m", "kingsley.training", *options, "--out", folder, "--checkpoints", folder / "checkpoints")


def finish(process):
    errors = process.communicate()[1]
    assert process.returncode == 0, errors
    return errors


def test_a_target_blends_the_later_values_and_the_reward():
    values, no_rivals = np.array([0.9, 0.2, 0.6]), np.zeros(3, bool)
    assert targets_from(values, no_rivals, 1.0, 0.5) == pytest.approx([0.5, 0.8, 1.0])
    assert targets_from(values, no_rivals, 0.0, 0.0) == pytest.approx([0.2, 0.6, 0.0])


def test_a_rivals_target_differs_by_what_it_had_gained_after_the_next_card():
    values, is_rival = np.array([0.9, 0.1, 0.2, 0.6]), np.array([False, True, False, False])
    assert targets_from(values, is_rival, 1.0, 0.5) == pytest.approx([0.5, 0.4, 0.8, 1.0])


def test_shuffling_keeps_each_rival_behind_its_own_row():
    code = """
import numpy as np
from kingsley.training.learning import shuffled_rows
is_rival = np.array([0, 1, 0, 0, 1, 0, 1] * 9, bool)
order = shuffled_rows(is_rival, np.random.default_rng(1)).tolist()
assert sorted(order) == list(range(63)) != order
assert all(order[order.index(row) - 1] == row - 1 for row in np.flatnonzero(is_rival))
"""
    finish(python("-c", code))


def test_the_correction_is_fitted_to_how_often_games_are_won():
    random, true_weights = np.random.default_rng(1), np.array([0.5, -0.3, 0.0])
    terms, logits = random.normal(size=(100_000, 3)), random.normal(size=100_000)
    results = random.random(100_000) < 1 / (1 + np.exp(-logits - terms @ true_weights))
    assert fitted_correction(Turns(terms, logits, results)) == pytest.approx(true_weights, abs=0.03)


def test_the_fit_of_the_correction_holds_where_the_network_is_sure_and_wrong():
    results = np.arange(10_000) % 2
    (weight,) = fitted_correction(Turns(np.ones((10_000, 1)), np.full(10_000, 8.0), results))
    assert weight == pytest.approx(-8, abs=0.2)


def test_the_correction_does_not_depend_on_the_jobs():
    recipe = Recipe(NAME, (), calibration_games=12)
    one, two = (calibrate(recipe, shipped(NAME), jobs) for jobs in (1, 2))
    assert np.array_equal(one, two) and one.any() and one.shape == read_calibration(FOLDER / f"{NAME}.npz").shape


@pytest.mark.parametrize("name", [NAME, SOLVERS])
def test_a_round_depends_on_its_number_and_not_on_the_jobs(name):
    one, two, next_one = (round_of(name, number, jobs, games_per_round=40) for jobs, number in ((1, 0), (2, 0), (2, 1)))
    assert all(map(np.array_equal, one.samples, two.samples)) and one.share_won == two.share_won > 0.2
    assert not np.array_equal(one.samples.features[:100], next_one.samples.features[:100])
    assert np.mean(one.samples.features[:, -1] == NO_FEATURE) > 0.95 and (one.samples.features[:, :50] >= 0).all()


@pytest.mark.parametrize("name", [NAME, SOLVERS])
def test_the_fitted_network_is_the_one_that_the_engine_runs(name, tmp_path):
    """Without decay, a state's target is the engine's own value of the next. The rest is rounding."""
    samples, _ = round_of(name, 0, games_per_round=1, trace_decay=0)
    samples = Samples(*(column[~samples.is_rival] for column in samples))
    np.savez(tmp_path / "samples.npz", *samples)
    code = """
import sys, numpy as np
from kingsley.kernels.players.self_play import Samples
from kingsley.solving.weights import FOLDER
from kingsley.solving.weights.files import read_weights
from kingsley.training.fitting import network_of
from kingsley.training.learning import Learner
from kingsley.training.recipes import Recipe
recipe = Recipe(sys.argv[1], ())
weights = np.rint(512 * read_weights(FOLDER / f"{recipe.name}.npz", recipe.network)) / 512
np.save(sys.argv[3], Learner(network_of(recipe), weights).logits(Samples(*np.load(sys.argv[2]).values())))
"""
    finish(python("-c", code, name, tmp_path / "samples.npz", tmp_path / "logits.npy"))
    chances = 1 / (1 + np.exp(-np.load(tmp_path / "logits.npy")))
    assert chances[1:] == pytest.approx(samples.values[:-1], abs=2 / SCORE_PER_LOGIT) and np.ptp(chances) > 0.1


@pytest.mark.parametrize("rules", ["written", "pysol"])
def test_the_expert_practises_under_every_option_and_only_where_its_network_serves(rules):
    own, random = find_variant(rules_name=rules), np.random.default_rng(1)
    counts = Counter(drawn(random, own, relatives_of(own), Stage(1)) for _ in range(5000))
    assert counts.most_common(1)[0][0] == own
    assert {nearest_file(variant, EXPERT).stem for variant in counts} == {f"expert.acey-and-kingsley.{rules}"}
    assert {variant.tableau_piles for variant in counts} == set(range(1, 7))
    assert len({variant.restrictions for variant in counts}) >= 15 and len({variant.game for variant in counts}) == 2
    named = [f"{rules}+no-take-back+no-transfer+no-reserve-parking"]
    named += ["cells=1"] if rules == "written" else ["wikipedia", "refilled"]
    assert all(counts[find_variant(rules_name=name)] > 100 for name in named)


def test_a_stage_can_practise_each_option_by_itself():
    own, random = find_variant(rules_name="written"), np.random.default_rng(1)
    usual, single = (
        Counter(drawn(random, own, [own], Stage(1, single_share=share)) for _ in range(5000)) for share in (0, 0.2)
    )
    for variant in (find_variant(rules_name=f"written+{name}") for name in RESTRICTIONS):
        assert single[variant] > 2 * usual[variant] > 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.exhaustive
def test_a_run_that_is_killed_goes_on_to_the_same_weights(tmp_path):
    options = NAME, "--games", 2000
    finish(train(whole := tmp_path / "whole", *options))
    with train(parts := tmp_path / "parts", *options, "--jobs", 1) as process:
        while process.poll() is None and not list(parts.glob("checkpoints/*.npz")):
            time.sleep(0.02)
        process.send_signal(signal.SIGKILL)
    assert not list(parts.glob("*.npz"))
    assert "| 0/" not in finish(train(parts, *options)).partition("its chances")[0]
    weights, resumed = (read_weights(folder / f"{NAME}.npz", EXPERT) for folder in (whole, parts))
    assert np.array_equal(weights, resumed) and not list(parts.glob("checkpoints/*.npz"))
    made = how_made(whole / f"{NAME}.npz")
    assert (made["games"], made["from"]) == (2000, None) and "JAX" in made["by"]
    assert np.array_equal(*(read_calibration(folder / f"{NAME}.npz") for folder in (whole, parts)))


@pytest.mark.parametrize("name", [NAME, pytest.param(SOLVERS, marks=pytest.mark.exhaustive)])
def test_fitting_brings_the_values_to_their_targets(name, tmp_path):
    for number in (0, 1):
        np.savez(tmp_path / f"{number}.npz", *round_of(name, number, 2, trace_decay=0).samples)
    code = """
import sys, jax, numpy as np
from kingsley.kernels.players.self_play import Samples
from kingsley.training.fitting import network_of
from kingsley.training.learning import Learner, shuffled_rows
from kingsley.training.recipes import Recipe
network, random = network_of(Recipe(sys.argv[1], ())), np.random.default_rng(1)
seen, unseen = (Samples(*np.load(f"{sys.argv[2]}/{number}.npz").values()) for number in (0, 1))
learner = Learner(network, network.random_weights(random))
for _ in range(3):
    learner.learn(seen, shuffled_rows(seen.is_rival, random), 256, 0.002)
chances = jax.nn.sigmoid(learner.logits(unseen))
print(np.mean((chances - unseen.values) ** 2) / np.var(unseen.values), file=sys.stderr)
"""
    assert float(finish(python("-c", code, name, tmp_path)).split()[-1]) < 0.6


@pytest.mark.exhaustive
def test_a_network_learns_the_game_from_nothing(tmp_path, monkeypatch):
    finish(train(tmp_path, NAME, "--games", 20_000))
    weights = quantized(read_weights(tmp_path / f"{NAME}.npz", EXPERT))
    monkeypatch.setattr(strategies, "weights_for", lambda *_: weights)
    assert kingsley.rate(player="expert", deals=300).won > 200  # `greedy` wins one in fourteen.


def test_the_solvers_rules_with_options_start_from_their_rule_set(tmp_path):
    name = f"{SOLVERS}+no-take-back+no-transfer"
    finish(train(tmp_path, name, "--games", 30))
    change = read_weights(tmp_path / f"{name}.npz", SOLVER) - shipped(SOLVERS)
    assert how_made(tmp_path / f"{name}.npz")["from"] == SOLVERS and 0 < np.abs(change).max() < 0.05


def test_a_wrong_name_or_a_missing_library_gets_a_message(monkeypatch):
    assert f"\n{NAME}\n" in CliRunner().invoke(command.main, ["expert.klondike"]).stderr
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    assert "[train]" in CliRunner().invoke(command.main, [NAME]).stderr
