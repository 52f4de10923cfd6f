"""What version 1.3.0 added to the public interface, and files that it wrote. Add to it, and never take away.

browser/test_release_1_3_site.py does the same for the site.
"""

import copy
import csv
import json
import pickle
import shutil
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import kingsley
from commands import records, run
from promises import (
    DECIDING,
    GAME_FLAGS,
    LATE,
    MOVE,
    VARIANT,
    check,
    check_parameters,
    record,
    restore_database,
    serving,
)

SAMPLES = Path(__file__).with_name("release_1_3")  # Version 1.3.0 wrote them all, so never edit or renew one.
LOST, WON = "api/games/16c6f78676d5d499", "api/games/531d17abfe258469"
ENVIRONMENT = "kingsley.gym:Kingsley-v0"
GIVEN_DEALS = "seeds=None, positions=None, details=False"
SIGNATURES = {
    "deal": ("seed=None", "pack=None"),
    "read_position": ("source", "from_start=False"),
    "hint": ("position", "blind=False"),
    "chances": ("positions", ""),
    "playouts": ("position, player='expert', games=100", f"jobs=None, {DECIDING}, confidence=0.95, details=False"),
    "rate": ("", GIVEN_DEALS),
    "ladder": ("players='all'", GIVEN_DEALS),
    "compare": ("", GIVEN_DEALS),
}
AUTO_ACTIONS = {"s-w", "w-f", "w-t", "r1-f", "r2-f", "r1-t", "r2-t", "t1-f", "t2-f", "t3-f", "t4-f"}
OBSERVATION_PARTS = {"foundations", "home", "in_stock", "t1", "t2", "t3", "t4", "r1", "r2", "w"}
PLAYED = json.dumps({"position": kingsley.deal(617).to_json(), "moves": ["s-w"]})


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "samples"))


@pytest.mark.parametrize("name", SIGNATURES)
def test_parameters_keep_their_names_places_and_defaults(name):
    check_parameters(name, *SIGNATURES[name])


def test_a_played_game_is_taken_after_its_moves_or_from_its_start():
    assert kingsley.read_position(PLAYED) == kingsley.deal(617).play("s-w")
    assert record("solve --file -", PLAYED)["position"]["waste"] == ["2S"]
    assert record("solve --file - --from-start", PLAYED)["position"]["waste"] == []
    check(record("hint --file - --from-start --blind", PLAYED), {"move": MOVE, "chance": float})
    assert "--from-start" in run("play -h").stdout


def test_packs():
    dealt = record(f"deal 617 --pack {GAME_FLAGS}")
    check(dealt, VARIANT | {"seed": "617", "pack": [str]})
    ways = kingsley.deal(pack=dealt["pack"]), kingsley.deal(pack=" ".join(dealt["pack"])), kingsley.read_position(dealt)
    assert set(ways) == {kingsley.deal(617)}


def test_grades_in_bulk():
    lines = f"{{}}\n{json.dumps(kingsley.deal(617).to_json() | {'id': 'mine'})}\n"
    bad, good = records(run("grade --file - --json --keep-going --jobs 2 --csv grades.csv", lines), 2)
    check((bad, good), ({"line": 1, "error": str}, {"id": "mine", "level": str}))
    (row,) = csv.DictReader(Path("grades.csv").read_text().splitlines())
    check(row, VARIANT | {"id": "mine", "line": "2", "verdict": "winnable", "level": good["level"]})
    assert {"seed", "percentile", "grade"} <= set(row)


def test_the_pieces_of_a_player():
    position = kingsley.deal(617)
    assert set(position.hidden().stock) == {"?"}
    assert position.reshuffled(0) != position and position.reshuffled(0).hidden() == position.hidden()
    chances = kingsley.chances([position, position.hidden()])
    assert isinstance(chances, np.ndarray) and 0 < chances[0] == chances[1] < 1
    check(vars(kingsley.hint(position, blind=True)), {"move": MOVE, "verdict": None, "chance": float})
    assert kingsley.playouts(position, "greedy", 5).deals == 5


def test_results_as_data():
    by_seed = kingsley.rate(seeds=iter([9, 7]), details=True)
    check(by_seed.results, ({"seed": 9, "verdict": "winnable", "nodes": int}, {"seed": 7, "verdict": "unwinnable"}))
    assert (by_seed.share, list(by_seed.seeds)) == (0.5, [9, 7])
    check(kingsley.rate(positions=[kingsley.deal(9)], details=True).results, ({"id": 1, "verdict": "winnable"},))
    assert kingsley.compare(player=["solver", "casual"], seeds=[9, 7]).deals == 2


def test_the_master_plays_only_when_it_is_named():
    check(record("rate --player master --deals 1 --first-seed 7"), {"player": "master", "lost": 1})
    assert [rate.player for rate in kingsley.ladder("all", deals=1)] == ["casual", "greedy", "expert", "solver"]


def test_a_player_of_your_own_takes_jobs():
    assert kingsley.rate(player=lambda position: None, deals=3, jobs=2).lost == 3


def test_the_environment():
    env = gymnasium.make(ENVIRONMENT, **VARIANT, transfers="auto", stock="hidden", render_mode="ansi")
    observation, info = env.reset(options={"deal": 617})
    game = env.unwrapped
    assert (game.deal, game.position) == (617, kingsley.deal(617))
    assert (set(game.action_names), set(game.observation_parts)) == (AUTO_ACTIONS, OBSERVATION_PARTS)
    assert list(info["action_mask"]) == list(game.action_masks()) and "Reserve 1" in env.render()
    twin = copy.deepcopy(env)
    observation, reward, terminated, truncated, info = env.step(game.action_names.index("s-w"))
    assert (observation[game.observation_parts["w"]][0], reward, terminated, truncated) == (2, 0, False, False)
    assert (list(game.moves), list(twin.unwrapped.moves)) == (["s-w"], [])


def test_the_environments_other_options():
    env = gymnasium.make(ENVIRONMENT, transfers="manual", stock="seen", render_mode="rgb_array", max_episode_steps=1)
    env.reset(options={"position": kingsley.read_position(LATE)})
    game = env.unwrapped
    assert game.deal is None and "s" in game.observation_parts and "f1-f5" in game.action_names
    assert env.render().ndim == 3
    *_, truncated, _ = env.step(game.action_names.index("s-w"))
    assert truncated


def test_many_games_at_once():
    envs = gymnasium.make_vec(ENVIRONMENT, num_envs=2, rules="pysol")
    envs.reset(options={"deal": [617, 618]})
    envs.reset(options={"deal": 619, "reset_mask": np.array([False, True])})
    observations, *_, info = envs.step(np.full(2, envs.action_names.index("s-w")))
    assert list(envs.deals) == [617, 619] and len(observations) == len(info["action_mask"]) == 2


def test_a_pack_and_a_database_open():
    assert kingsley.read_position(Path("pack.txt").read_bytes()) == kingsley.deal(617, rules="pysol")
    restore_database("results.sql", "a.db")
    stored = {(rate.player, rate.won, rate.lost, rate.nodes) for rate in kingsley.report("a.db")}
    assert stored == {("expert", 1, 2, 182707), ("master", 1, 2, 1921231), ("solver", 2, 1, 854)}


def test_pickles_open():
    grade, rate, solution = pickle.loads(Path("values.pickle").read_bytes())
    assert (grade.percentile, grade.level) == (37, "fairly easy")
    assert (rate.share, list(rate.seeds), [row["seed"] for row in rate.results]) == (0.5, [9, 7], [9, 7])
    assert solution.verdict == "unwinnable" and solution.explanation.text


def test_kept_games_open_with_their_effort_and_their_record():
    with serving("617") as (call, _):
        assert len(call("api/games")["games"]) == 3
        check(call("api/record"), {"all": {"played": 2, "won": 1, "unaided": 0, "streak": 1}})  # One is from before.
        check(call(LOST), {"title": "Lost", "moves": 1, "is_lost": True, "effort": {"hints": 0, "peeks": 1}})
        check(call(WON), {"title": "Won", "moves": 27, "effort": {"seconds": 2.74, "hints": 1, "reviews": 0}})
