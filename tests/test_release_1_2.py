"""What version 1.2.0 added to the public interface, and files that it wrote. Add to it, and never take away."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

import kingsley
from commands import records, run
from promises import (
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

SAMPLES = Path(__file__).with_name("release_1_2")  # Version 1.2.0 wrote them all, so never edit or renew one.
WON, FOLLOWED = "api/games/16c6f78676d5d499", "api/games/ee9fb852d7676e7f"
WIKIPEDIA = "refilled+no-take-back+no-reserve-parking+no-waste-parking"
SIGNATURES = {
    "grade": ("position", DECIDING),
    "solve": ("position", "shortest=False, furthest=False"),
    "Grade": ("verdict, percentile, grade", ""),
    "Solution": ("position, verdict, moves, nodes, seconds, reason, proof=None, at_least=None, furthest=None", ""),
    "Hint": ("move, reason, verdict, chance=None, alternatives=(), moves=(), position=None, warnings=()", ""),
}
LOST = kingsley.read_position(LATE).play("s-w")
EXPLANATION = {"text": str, "cards": [{"card": "8", "pile": "w", "index": 20}]}
POINT = {"number": 1, "move": "s-w", "kind": "mistake", "is_losing": True, "better": [MOVE]}
POINT |= dict.fromkeys(["before", "expected", "after", "best"], float)
REVIEW = {"explanation": EXPLANATION, "chances": (float, float), "turning_points": (POINT,)}
GRADE = {"verdict": "winnable", "percentile": int, "grade": {str, None}}
TALLY = {"played": int, "won": 1, "unaided": 1}


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "samples"))


@pytest.mark.parametrize("name", SIGNATURES)
def test_parameters_keep_their_names_places_and_defaults(name):
    check_parameters(name, *SIGNATURES[name])


def test_short_wins_and_explained_losses():
    check(record("solve --file - --shortest --max-nodes 20000", LATE), {"at_least": int, "explanation": None})
    solved = record("solve --file - --furthest --language en", kingsley.format_position(LOST))
    check(solved, {"at_least": None, "explanation": EXPLANATION, "furthest": {"moves": list, "cards_left": 26}})
    check(record("verify - --losses", json.dumps(solved)), {"valid": True, "checker": {"pool", "sat"}})


def test_hints_reviews_and_grades():
    check(record("hint 617 --language fr"), {"move": MOVE, "warnings": list})
    check(record("review --file - --moves s-w --language fr", LATE), REVIEW)
    check(record(f"grade 617 {GAME_FLAGS} {BUDGET_FLAGS}"), GRADE | {"seed": "617"})
    check([record("grade --file -", LATE), vars(kingsley.grade(kingsley.deal(617)))], [GRADE])


@pytest.mark.parametrize("command", ["hint", "solve"])
def test_keeping_going(command):
    bad, good = records(run(f"{command} --file - --json --keep-going", f"{{}}\n{json.dumps(LOST.to_json())}\n"), 2)
    check((bad, good), ({"line": 1, "error": str}, {"verdict": "unwinnable"}))


def test_the_list_of_rules():
    listed = records(run("rules --json --game acey-and-kingsley --language en"))
    check(listed, [{"kind": {"rule set", "preset", "option"}, "name": str, "meaning": str, "source": {str, None}}])
    assert {"refilled", "wikipedia", "no-waste-parking"} <= {each["name"] for each in listed}
    assert all(flag in run("play -h").stdout for flag in ("--share", "--language"))


def test_a_position_in_french_and_a_database_open():
    assert kingsley.read_position(Path("position.txt").read_bytes()) == kingsley.deal(617, rules="wikipedia")
    restore_database("results.sql", "a.db")
    stored = {(rate.rules, rate.player, rate.won, rate.lost, rate.nodes) for rate in kingsley.report("a.db")}
    assert stored == {("refilled", "expert", 1, 2, 63894), (WIKIPEDIA, "solver", 2, 1, 2352)}


def test_pickles_open():
    grade, solution, review = pickle.loads(Path("values.pickle").read_bytes())
    assert grade == kingsley.Grade("winnable", 37, None) and solution.position == LOST
    check(vars(solution.furthest), {"moves": tuple, "cards_left": 26})
    check([vars(solution.explanation), vars(review.explanation)], [{"text": str, "cards": tuple}])
    check([vars(review.turning_points[0])], [POINT])
    check(review.to_json(), REVIEW)


def test_kept_games_open_and_the_new_routes_answer():
    with serving("617") as (call, _):
        check(call("api/record"), {"all": TALLY, "rows": [TALLY]})
        check(call(WON), {"title": "Late", "moves": 1, "version": str, "can_redo": True})
        check(call(f"{FOLLOWED}/redo", {}), {"title": "Mine", "moves": 1, "wanted": None})
        check(call(FOLLOWED)["frames"], [{"piles": {"w": "2"}}])
        check(call(f"{FOLLOWED}/rename", {"title": "Ours"}), {"title": "Ours"})
        check(call(f"{FOLLOWED}/amend", {"rank": "3"})["frames"], [{"piles": {"w": "3"}}])
        places = {"pile": "t3", "index": 0, "other_pile": "t4", "other_index": 0}
        check(call(f"{FOLLOWED}/swap", places)["frames"], [{"piles": {"t3": "5", "t4": "J"}}])
        tried = {"at": 0, "tried": ["s-w"]}
        check(call(f"{WON}/trial", tried), {"trial": tried})
        check(answer(call, f"{WON}/ask/attempt", tried | {"peeks": True}), {"is_good": False, "text": str})
        check(answer(call, f"{WON}/ask/review", {}), {"summary": str, "chances": [float], "points": list})
        check(call(f"{WON}/why", {"source": "t1", "target": "f1"}), {"text": str})
        check(answer(call, f"{WON}/prepare", {}), {})
        check([call(f"{WON}/copy", {"moves": 1}), call("api/new/random", VARIANT)], [{"id": str}])
        check(answer(call, "api/daily", VARIANT | {"day": "2026-12-30"}), {"seed": "20261230000"})
        lessons = [{"picture": str, "text": str}]
        check(call("api/lessons", VARIANT), {"title": str, "goal": str, "lessons": lessons, "tips": lessons})
