"""JAX starts threads that a fork would copy badly, so it runs only in processes of its own."""

import signal
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import kingsley
from kingsley.engine.players.self_play import NO_ROW
from kingsley.engine.scoring.evaluation import SCORE_PER_LOGIT
from kingsley.engine.scoring.network import quantized
from kingsley.solving.playing import strategies
from kingsley.solving.weights import FOLDER
from kingsley.solving.weights.files import read_weights
from kingsley.training import __main__ as command
from kingsley.training.games import SelfPlay, targets_from
from kingsley.training.recipes import Recipe
from searching import how_made

NAME = "expert.aces-and-kings.written"
SHORT = Recipe(NAME, 40, games_per_round=40)


def python(*arguments, **options):
    return subprocess.Popen([sys.executable, *map(str, arguments)], text=True, stderr=subprocess.PIPE, **options)


def train(folder, *options):
    return python("-m", "kingsley.training", *options, "--out", folder, "--checkpoints", folder / "checkpoints")


def finish(process):
    errors = process.communicate()[1]
    assert process.returncode == 0, errors
    return errors


def test_a_target_blends_the_later_values_and_the_reward():
    values = np.array([0.9, 0.2, 0.6])
    assert targets_from(values, 1.0, 0.5) == pytest.approx([0.5, 0.8, 1.0])
    assert targets_from(values, 0.0, 0.0) == pytest.approx([0.2, 0.6, 0.0])


def test_a_round_depends_on_its_number_and_not_on_the_jobs():
    weights = read_weights(FOLDER / f"{NAME}.npz")
    one, two, next_one = (SelfPlay(SHORT, weights, jobs).play_round(n, weights) for jobs, n in ((1, 0), (2, 0), (2, 1)))
    assert all(map(np.array_equal, one.samples, two.samples)) and one.share_won == two.share_won > 0.2
    assert not np.array_equal(one.samples.features[:100], next_one.samples.features[:100])
    assert (one.samples.features[:, -1] == NO_ROW).all() and (one.samples.features[:, :50] < NO_ROW).all()


def test_the_fitted_network_is_the_one_that_the_engine_runs(tmp_path):
    """Without decay, a state's target is the engine's own value of the next."""
    weights = read_weights(file := FOLDER / f"{NAME}.npz")
    samples, _ = SelfPlay(replace(SHORT, games_per_round=1, trace_decay=0), weights, 1).play_round(0, weights)
    np.savez(tmp_path / "samples.npz", *samples[:2])
    code = """
import sys, jax.numpy as jnp, numpy as np
from kingsley.solving.weights.files import read_weights
from kingsley.training.learning import logits
np.save(sys.argv[3], logits(jnp.asarray(read_weights(sys.argv[1])), *np.load(sys.argv[2]).values()))
"""
    finish(python("-c", code, file, tmp_path / "samples.npz", tmp_path / "logits.npy"))
    chances = 1 / (1 + np.exp(-np.load(tmp_path / "logits.npy")))
    assert chances[1:] == pytest.approx(samples.values[:-1], abs=5 / SCORE_PER_LOGIT) and np.ptp(chances) > 0.1


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_run_that_is_killed_goes_on_to_the_same_weights(tmp_path):
    options = NAME, "--games", 2000
    finish(train(whole := tmp_path / "whole", *options))
    with train(parts := tmp_path / "parts", *options, "--jobs", 1) as process:
        while process.poll() is None and not list(parts.glob("checkpoints/*.npz")):
            time.sleep(0.02)
        process.send_signal(signal.SIGKILL)
    assert not list(parts.glob("*.npz"))
    assert "0/4" not in finish(train(parts, *options))
    weights, resumed = (read_weights(folder / f"{NAME}.npz") for folder in (whole, parts))
    assert np.array_equal(weights, resumed) and not list(parts.glob("checkpoints/*.npz"))
    made = how_made(whole / f"{NAME}.npz")
    assert (made["games"], made["from"]) == (2000, None) and "JAX" in made["by"]


def test_fitting_brings_the_values_to_their_targets():
    code = f"""
import sys, jax, numpy as np
from kingsley.solving.weights import FOLDER
from kingsley.solving.weights.files import read_weights
from kingsley.training.games import SelfPlay
from kingsley.training.learning import Learner, logits
from kingsley.training.recipes import Recipe
teacher, random = read_weights(FOLDER / "{NAME}.npz"), np.random.default_rng(1)
seen, unseen = (SelfPlay(Recipe("{NAME}", 1, trace_decay=0), teacher, 2).play_round(n, teacher)[0] for n in (0, 1))
learner = Learner(random.normal(0, 0.02, teacher.shape).astype(np.float32))
for _ in range(3):
    learner.learn(seen, random.permutation(len(seen.values)), 256, 0.002)
chances = jax.nn.sigmoid(logits(jax.numpy.asarray(learner.weights), *unseen[:2]))
print(np.mean((chances - unseen.values) ** 2) / np.var(unseen.values), file=sys.stderr)
"""
    assert float(finish(python("-c", code)).split()[-1]) < 0.6


@pytest.mark.exhaustive
def test_a_network_learns_the_game_from_nothing(tmp_path, monkeypatch):
    finish(train(tmp_path, NAME, "--games", 20_000))
    monkeypatch.setattr(strategies, "weights_for", lambda *_: quantized(read_weights(tmp_path / f"{NAME}.npz")))
    assert kingsley.rate(game="aces-and-kings", player="expert", deals=300).won > 200  # `greedy` wins a tenth.


def test_rules_with_options_start_from_their_rule_set(tmp_path):
    name, parent = "expert.acey-and-kingsley.written+cells=3", "expert.acey-and-kingsley.written"
    finish(train(tmp_path, name, "--games", 30))
    change = read_weights(tmp_path / f"{name}.npz") - read_weights(FOLDER / f"{parent}.npz")
    assert how_made(tmp_path / f"{name}.npz")["from"] == parent and 0 < np.abs(change).max() < 0.05


def test_a_wrong_name_or_a_missing_library_gets_a_message(monkeypatch):
    assert f"\n{NAME}\n" in CliRunner().invoke(command.main, ["expert.klondike"]).stderr
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    assert "[train]" in CliRunner().invoke(command.main, [NAME]).stderr
