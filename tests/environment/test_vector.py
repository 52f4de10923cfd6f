"""The environment for many games, against the one for a single game."""

import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import kingsley

ID = "kingsley.gym:Kingsley-v0"
EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "learn.py"


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rules": "pysol+cells=2", "stock": "seen"},
        {"transfers": "manual", "max_episode_steps": 90},
        {"game": "racing-aces"},
        {"game": "deuces-and-queens"},
    ],
)
def test_each_game_steps_and_starts_anew_as_a_single_one(options):
    envs, singles = gymnasium.make_vec(ID, 5, **options), [gymnasium.make(ID, **options) for _ in range(5)]
    generator = np.random.default_rng(1)
    observations, info = envs.reset(seed=1)
    steps = [observations, np.zeros(5), np.zeros(5, bool), np.zeros(5, bool)]
    actions, has_ended, games = None, np.ones(5, bool), 0
    for _ in range(700):
        assert steps[0] in envs.observation_space and np.array_equal(envs.action_masks(), info["action_mask"])
        for number, env in enumerate(singles):
            if has_ended[number]:
                observation, own_info = env.reset(options={"deal": envs.deals[number]})
                expected = [observation, 0, False, False]
                games += 1
            else:
                *expected, own_info = env.step(actions[number])
            assert all(np.array_equal(own, each[number]) for own, each in zip(expected, steps, strict=True))
            assert np.array_equal(own_info["action_mask"], info["action_mask"][number])
        has_ended = steps[2] | steps[3]
        actions = (generator.random(info["action_mask"].shape) + 0.9 * info["action_mask"]).argmax(axis=1)
        *steps, info = envs.step(actions)
    assert games >= 15


def test_gymnasiums_wrappers_count_the_wins():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec(ID, 256), buffer_length=10_000)
    _, info = envs.reset(seed=1)
    preference = np.array([3 if "-f" in name else 2 if "-t" in name else 1 for name in envs.unwrapped.action_names])
    for _ in range(1000):
        info = envs.step((preference * info["action_mask"]).argmax(axis=1))[4]
    assert set(envs.return_queue) == {0, 1} and 0.03 < np.mean(envs.return_queue) < 0.15


def test_results_and_actions_are_not_overwritten():
    envs, actions = gymnasium.make_vec(ID, 3, max_episode_steps=1), np.zeros(3, np.int64)
    observations, info = envs.reset(seed=1)
    copies = observations.copy(), info["action_mask"].copy()
    for _ in range(3):
        envs.step(actions)
    assert np.array_equal(observations, copies[0]) and np.array_equal(info["action_mask"], copies[1])
    assert not actions.any()


def test_deals_can_be_seeded_chosen_and_renewed_in_part():
    envs = gymnasium.make_vec(ID, 3)
    assert np.array_equal(envs.reset(seed=4)[0], envs.reset(seed=4)[0]) and len(set(envs.deals)) == 3
    chosen = envs.reset(options={"deal": [617, 10**20 - 1, np.int64(3)]})[0]
    assert (envs.reset(options={"deal": 617})[0] == chosen[0]).all()
    turned = envs.step([0, 0, 0])[0]
    renewed = envs.reset(options={"deal": 3, "reset_mask": np.array([False, True, False])})[0]
    assert np.array_equal(renewed, [turned[0], chosen[2], turned[2]]) and list(envs.deals) == [617, 3, 617]


def test_wrong_arguments_are_input_errors():
    envs = gymnasium.make_vec(ID, 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset()
    for actions in [0], [0, 11], [-1, 0], [0.0, 0.0], 0, None, [[0, 0]], [0, [0]]:
        with pytest.raises(kingsley.InputError, match="2 whole numbers from 0 to 10"):
            envs.step(actions)
    for options in {"deal": [1]}, {"deal": [1, 0]}, {"reset_mask": [1, 0]}, {"deals": 1}:
        with pytest.raises(kingsley.InputError):
            envs.reset(options=options)
    for options in {"num_envs": 0}, {"max_episode_steps": 0}, {"render_mode": "ansi"}:
        with pytest.raises(kingsley.InputError):
            gymnasium.make_vec(ID, **options)


def run_example(folder, *options):
    ended = subprocess.run([sys.executable, EXAMPLE, *options], cwd=folder, capture_output=True, text=True)
    assert ended.returncode == 0 and (folder / "learning.png").stat().st_size, ended.stderr
    return ended.stdout


def test_the_example_runs(tmp_path):
    assert "of 3 unseen deals" in run_example(tmp_path, "--updates", "100", "--deals", "3")


@pytest.mark.exhaustive
def test_the_example_learns_to_beat_greedy(tmp_path):
    assert "interval of +" in run_example(tmp_path)
