"""What version 1.1.0 added to the public interface, and files that it wrote. Add to it, and never take away."""

import copy
import dataclasses
import json
import pickle
import shutil
from pathlib import Path
from urllib.error import HTTPError

import pytest

import kingsley
from commands import run
from promises import (
    BUDGET,
    BUDGET_FLAGS,
    DECIDING,
    GAME_FLAGS,
    LATE,
    MOVE,
    VARIANT,
    answer,
    check,
    check_parameters,
    record,
    restore_database,
    serving,
)

SAMPLES = Path(__file__).with_name("release_1_1")  # Version 1.1.0 wrote them all, so never edit or renew one.
PLAYED, FOLLOWED = "0152f53fb877c576", "6826c29c34b26a21"
# The parameters that may be given by position, and those that are given by name.
SIGNATURES = {
    "find": ("grade='medium', count=10, first_seed=1, game='acey-and-kingsley', rules=None", ""),
    "review": ("position, moves", BUDGET),
    "hint": ("position", "alternatives=3"),
    "rate": ("", "precision=None, file=None"),
    "ladder": ("players='all'", "precision=None, file=None"),
    "compare": (
        "",
        f"rules=None, player='solver', deals=1000, first_seed=1, game='acey-and-kingsley', jobs=None, {DECIDING}, "
        "confidence=0.95, csv=None, db=None, scheduler=None, progress=False",
    ),
    "Solution": ("position, verdict, moves, nodes, seconds, reason, proof=None", ""),
    "Hint": ("move, reason, verdict, chance=None, alternatives=(), moves=(), position=None", ""),
    "Rate": (
        "game, rules, player, first_seed, deals, won, lost, undecided, low, high, confidence, nodes, seconds, "
        "unconfirmed=0",
        "",
    ),
    "Review": (
        "verdict, outcome, reason, winnable_until=None, lost_after=None, winning_moves=None, losing_move=None, "
        "better=None, foreseeable=None",
        "",
    ),
    "Comparison": ("first, second, deals, only_first, only_second, undecided, difference, low, high", ""),
}
PILES = ["s", "w", "r1", "r2", "t1", "t2", "t3", "t4", *(f"f{number}" for number in range(1, 9))]
REVIEW = {"verdict": "winnable", "outcome": "lost", "reason": str, "winnable_until": 0, "lost_after": 1}
REVIEW |= {"winning_moves": [MOVE], "losing_move": 1, "better": MOVE, "foreseeable": True}
GESTURE = {"moves": [MOVE], "source": str, "target": str}
OFFER = GESTURE | {"card": {str, None}, "text": str, "prospect": str}
SUMMARY = VARIANT | {"id": str, "title": str, "game_title": "Acey and Kingsley", "moves": int, "won": False}
FRAME = {"piles": dict.fromkeys(PILES, str), "won": False, "move": MOVE, "source": str, "target": str, "text": str}
VIEW = SUMMARY | {"frames": [FRAME | {"refilled": None, "refill": None}], "gestures": [GESTURE], "wanted": None}
VIEW |= {"layout": {"titles": dict.fromkeys(PILES, str), "sequences": [str], "builds": False}, "is_over": False}
VIEW |= {"left": [(str, int)], "note": str}


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "samples"))


@pytest.fixture
def call():
    with serving(f"617 {GAME_FLAGS}") as (send, name):
        assert name == PLAYED  # A kept game is taken up where it was left.
        yield send


@pytest.mark.parametrize("name", SIGNATURES)
def test_parameters_keep_their_names_places_and_defaults(name):
    check_parameters(name, *SIGNATURES[name])


def test_moves_are_plain_strings_and_a_position_is_its_seven_fields():
    position = kingsley.read_position(LATE)
    hint, review = kingsley.hint(position, alternatives=1), kingsley.review(position, ["s-w"])
    for moves in position.legal_moves(), kingsley.solve(position).moves, hint.moves, review.winning_moves:
        assert type(moves) is tuple
        check(moves, [MOVE])
    check([hint.move, hint.alternatives[0].move, *kingsley.solve(position).to_json()["moves"]], [MOVE])
    check(vars(hint), {"chance": 1, "alternatives": ((MOVE, 0),), "position": position})
    check([vars(review), review.to_json()], [REVIEW])
    assert position.play(move="s-w").waste == (*position.waste, "K") and hint.alternatives[0].chance == 0
    assert list(vars(position)) == ["game", "rules", "foundations", "reserves", "tableau", "waste", "stock"]
    assert dataclasses.asdict(position) == vars(position) and dataclasses.replace(position, stock=()).stock == ()
    for twin in (dataclasses.replace, copy.copy, copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))):
        assert {twin(position), kingsley.read_position(LATE)} == {position} and vars(twin(position)) == vars(position)


def test_finding_and_a_function_as_a_player():
    def turner(position):
        assert type(position) is kingsley.Position and set(position.stock) <= {"?"}
        return "s-w" if "s-w" in position.legal_moves() else None

    check(kingsley.find("easy", 1), (int,))
    comparison = kingsley.compare(player=[turner, "casual"], deals=1, jobs=1)
    for rate in comparison.first, kingsley.rate(player=turner, deals=1), *kingsley.ladder([turner], deals=1):
        assert (rate.player, rate.lost, rate.nodes) == ("turner", 1, len(kingsley.deal(1).stock))


def test_solve_and_verify_a_loss():
    lost = json.dumps({"id": "mine", "position": kingsley.read_position(LATE).play("s-w").to_json()})
    solved = record("solve --file - --method exact --jobs 2", lost)
    check(solved, {"id": "mine", "verdict": "unwinnable", "moves": None, "proof": {"search", "sat"}})
    assert record("solve --file - --method sat --cnf a.cnf", lost)["proof"] == "sat"
    assert "p cnf" in Path("a.cnf").read_text()
    check(record("verify - --losses --time-limit 60", json.dumps(solved)), {"line": 1, "valid": True, "reason": str})


def test_hint_review_and_find():
    hinted = record("hint --file - --alternatives 1", LATE)
    check(hinted, VARIANT | {"chance": 1, "moves": [MOVE], "alternatives": ({"move": MOVE, "chance": 0},)})
    check(hinted["sizes"], dict(zip(PILES, [1, 21, 0, 0, 1, 1, 1, 1, 13, 3, 13, 13, 5, 5, 13, 13], strict=True)))
    check(record(f"review --file - --moves s-w {GAME_FLAGS} {BUDGET_FLAGS}", LATE), REVIEW)
    check(record("review 1 --moves s-w"), {"seed": "1", "outcome": "still-winnable", "better": None})
    for grade in "easy", "medium", "hard":
        check(record(f"find --grade {grade} --count 1 --first-seed 2 {GAME_FLAGS}"), {"seed": str, "grade": grade})


def test_rate_compare_and_bench():
    check(record("rate --player casual --precision 0.3"), {"deals": int})
    check(record("rate --player casual --file - --csv a.csv", LATE), {"first_seed": None, "deals": 1})
    assert "id" in Path("a.csv").read_text().splitlines()[0].split(",")
    flags = f"--deals 2 --first-seed 7 --jobs 1 --confidence 0.9 --csv b.csv --db b.db {GAME_FLAGS} {BUDGET_FLAGS}"
    compared = record(f"compare --player casual --rules written+no-transfer {flags}")
    check(compared, {"first": {"first_seed": "7", "rules": str}, "second": {"player": "casual"}, "deals": 2})
    check(compared, dict.fromkeys(["only_first", "only_second", "undecided"], int))
    check(compared, dict.fromkeys(["difference", "low", "high"], float))
    assert "scheduler must be" in run("compare --player casual --player greedy --scheduler=").stderr
    result, times = record("bench --rounds 1 --compare bench.json"), {"cpu_seconds": float, "cpu_rounds": (float,)}
    check(result, times | {"control_seconds": float, "methods": {"auto": times, "dfs": times}})
    change = {"same_nodes": bool, "nodes_ratio": float, "time_ratio": float, "time_ratio_range": (float, float)}
    check(result["comparison"], dict.fromkeys(["auto", "dfs", "total"], change | {"change": "noise unknown"}))
    assert "--file" in run("play -h").stdout


def test_a_solution_a_position_and_a_played_game_open():
    assert record("verify solution.json")["valid"] is True
    rules = "pysol+cells=3+no-take-back+no-transfer+no-reserve-parking"
    assert kingsley.read_position(Path("position.txt").read_text()) == kingsley.deal(1, rules=rules)
    check(record("review --file played.json"), {"outcome": "still-winnable", "winnable_until": 3})


def test_a_database_opens_and_resumes():
    restore_database("results.sql", "a.db")
    assert {(rate.rules, rate.player, rate.won, rate.lost, rate.nodes) for rate in kingsley.report("a.db")} == {
        ("written", "expert", 3, 0, 85934),
        ("written", "solver", 3, 0, 2638),
        ("written+no-transfer", "casual", 0, 3, 408),
    }
    assert kingsley.rate(player="casual", rules="written+no-transfer", first_seed=7, deals=4, db="a.db").deals == 4
    with pytest.raises(kingsley.InputError, match="plays differently"):
        kingsley.rate(player="expert", first_seed=7, deals=4, db="a.db")


def test_pickles_open():
    position, solution, hint, review, comparison = values = pickle.loads(Path("values.pickle").read_bytes())
    names = ["Position", "Solution", "Hint", "Review", "Comparison"]
    assert list(map(type, values)) == [getattr(kingsley, name) for name in names]
    assert position == solution.position == hint.position == kingsley.read_position(LATE)
    kingsley.verify(position, solution.moves)
    check(hint.to_json(), {"move": "w-f5", "alternatives": ({"move": "s-w", "chance": 0},), "sizes": {"w": 21}})
    check(review.to_json(), REVIEW)
    check(comparison.to_json(), {"first": {"player": "casual", "lost": 3}, "second": {"nodes": 547}, "deals": 3})


def test_kept_games_open_and_go_on(call):
    played, followed, choices = f"api/games/{PLAYED}", f"api/games/{FOLLOWED}", call("api/choices")
    check(call("api/games"), {"games": (SUMMARY, SUMMARY)})
    check(choices, {"restrictions": {"no-take-back": str, "no-transfer": str}})
    check(choices["games"]["acey-and-kingsley"], {"title": str, "rules": [str], "cells": [int], "usual_cells": 4})
    check(call(played), VIEW | {"title": "Deal 617", "moves": 3, "can_redo": True, "is_followed": False})
    saved = json.loads(Path("played.json").read_text())
    check(call(f"{played}/file"), {"position": dict, "moves": tuple(saved["moves"])})
    for game in call(f"{played}/file"), saved:
        assert kingsley.read_position(game, from_start=True) == kingsley.deal(617)  # The changelog's upgrade step.
    assert [call(f"{played}/redo", {})["frames"][-1]["move"] for _ in range(2)] == ["r2-t2", "s-w"]
    assert (call(f"{played}/undo", {})["moves"], call(f"{played}/rewind", {"moves": 1})["moves"]) == (4, 1)
    check(call(f"api/games/{call('api/new/file', saved)['id']}"), VIEW | {"moves": 3})
    check(call(followed), VIEW | {"moves": 1, "can_redo": False, "is_followed": True})
    check(call(followed)["frames"], [{"piles": {"w": "2", "r1": "K 5 4 K 2 9 8 6 J 9 7 7 T", "t3": "J"}}])
    assert [call(f"{followed}/retract", {})["wanted"] for _ in range(2)] == [["w", 0], ["t4", 0]]
    assert call(f"{followed}/enter", {"pile": "t4", "index": 0, "rank": "5"})["wanted"] == ["w", 0]


def test_new_games_and_questions(call):
    assert call("") == "text/html"
    check(call("api/new/seed", VARIANT | {"seed": "617"}), {"id": PLAYED})
    assert call(f"api/games/{call('api/new/followed', VARIANT)['id']}")["wanted"] == ["r1", 0]
    late = "api/games/" + call("api/new/file?title=Late", kingsley.read_position(LATE).to_json())["id"]
    for question in "hint", "peeking-hint":
        check(answer(call, f"{late}/ask/{question}", {}), {"text": str, "offers": [OFFER], "lost_after": None})
    check(call(f"{late}/play", {"moves": ["s-w"]}), {"title": "Late", "moves": 1})
    check(answer(call, f"{late}/ask/peek", {}), {"text": str, "is_winnable": False, "lost_after": 1})
    check(answer(call, f"{late}/ask/review", {}), {"text": str})
    check(answer(call, "api/find", VARIANT | {"grade": "medium"}), {"seed": str})
    with pytest.raises(HTTPError) as refusal:  # Only a slow task tells its name. A missing route would not give 400.
        call("api/tasks/unknown/cancel", {})
    with refusal.value as reply:
        check((reply.code, json.load(reply)), (400, {"error": str}))
