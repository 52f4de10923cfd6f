"""A program written against version 1.0.0: every public name, flag and JSON key. Add to it, and never take away."""

import csv
import inspect
import json
import pickle
from pathlib import Path

import pytest
from click.testing import CliRunner

import kingsley
from kingsley.cli import main

BUDGET = "method='auto', max_nodes=4000000, time_limit=None, memory=512"
DECIDING = "method=None, max_nodes=None, time_limit=None, memory=512"  # The changelog has the step for this upgrade.
BATCH = (
    f"deals=1000, first_seed=1, game='acey-and-kingsley', rules=None, jobs=None, {DECIDING}, confidence=0.95, "
    "csv=None, db=None, scheduler=None, progress=False"
)
# The parameters that may be given by position, and those that are given by name.
SIGNATURES = {
    "deal": ("seed, game='acey-and-kingsley', rules=None", ""),
    "read_position": ("source, game=None, rules=None", ""),
    "format_position": ("position", ""),
    "solve": ("position", DECIDING),
    "hint": ("position", BUDGET),
    "verify": ("position, moves", ""),
    "replay_page": ("solution, title=None", ""),
    "rate": ("", f"player='solver', {BATCH}"),
    "ladder": ("players='all'", BATCH),
    "report": ("db", "confidence=0.95, csv=None"),
    "deal_results": ("db, rate", ""),
    "undecided_seeds": ("db, rate", ""),
    "plot_ladder": ("rates", ""),
    "Position": ("game, rules, foundations, reserves, tableau, waste, stock", ""),
    "Solution": ("position, verdict, moves, nodes, seconds, reason", ""),
    "Hint": ("move, reason, verdict", ""),
    "Rate": ("game, rules, player, first_seed, deals, won, lost, undecided, low, high, confidence, nodes, seconds", ""),
    "Interrupted": ("rates", ""),
}
POSITION_KEYS, RATE_KEYS = (set(SIGNATURES[name][0].split(", ")) for name in ("Position", "Rate"))
SPEED_KEYS = {"deals", "decided", "nodes", "seconds", "nodes_per_second", "deals_per_second"}
GAME_FLAGS = "--game aces-and-kings --rules pysol-manual"
BUDGET_FLAGS = "--method dfs --max-nodes 2000 --time-limit 60 --memory 16"


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, stdin=None, status=0):
    result = CliRunner().invoke(main, line.split(), input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def records(line, stdin=None, status=0):
    return [json.loads(record) for record in run(f"{line} --json", stdin, status).stdout.splitlines()]


def test_the_names_and_the_errors():
    assert {*SIGNATURES, "InputError", "NotASolution"} <= set(kingsley.__all__) <= set(dir(kingsley))
    assert issubclass(kingsley.InputError, ValueError) and issubclass(kingsley.NotASolution, ValueError)
    assert issubclass(kingsley.Interrupted, KeyboardInterrupt) and kingsley.Interrupted([]).rates == []
    assert kingsley.__version__ in run("--version").stdout


@pytest.mark.parametrize("name", SIGNATURES)
def test_parameters_keep_their_names_places_and_defaults(name):
    parameters = inspect.signature(getattr(kingsley, name)).parameters.values()
    spelled = {each: each.name + ("" if each.default is each.empty else f"={each.default!r}") for each in parameters}
    positional, named = (text.split(", ") if text else [] for text in SIGNATURES[name])
    # A parameter that had to be given may gain a default.
    in_order = [each for each in spelled if each.kind is each.POSITIONAL_OR_KEYWORD]
    assert [each.name if each.name in positional else spelled[each] for each in in_order][
        : len(positional)
    ] == positional
    assert set(named) <= set(spelled.values())
    assert all("=" in text for text in set(spelled.values()) - {*positional, *named})


def test_solving_from_python():
    position = kingsley.deal("#ms1", "acey-and-kingsley", "pysol")
    assert (position.game, position.rules) == ("acey-and-kingsley", "pysol")
    assert not position.is_won and not position.has_unseen_cards
    assert kingsley.read_position(kingsley.format_position(position)) == kingsley.read_position(position.to_json())
    solution = kingsley.solve(position)
    assert (solution.position, solution.verdict, type(solution.moves)) == (position, "winnable", tuple)
    kingsley.verify(position, solution.moves)
    with pytest.raises(kingsley.NotASolution):
        kingsley.verify(position, solution.moves[:-1])
    assert "My game" in kingsley.replay_page(solution, "My game")
    assert kingsley.hint(position).verdict == "winnable"


def test_rating_from_python():
    casual, solver = rates = kingsley.ladder(["casual", "solver"], deals=3, max_nodes=1, db="a.db")
    assert kingsley.report("a.db") == rates and casual.seeds == range(1, 4)
    assert kingsley.rate(player="casual", deals=3).to_json().keys() >= RATE_KEYS
    first, *_ = kingsley.deal_results("a.db", solver)
    assert (first.seed, first.verdict, first.nodes) == first[:3] == (1, "undecided", 1)
    assert kingsley.undecided_seeds("a.db", solver) == [1, 2, 3]
    assert kingsley.plot_ladder(rates).axes


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("game.position", "Position"),
        ("solving.results", "Solution"),
        ("solving.results", "Hint"),
        ("analysis.rates", "Rate"),
    ],
)
def test_pickles_find_their_classes(module, name):
    assert pickle.loads(f"ckingsley.{module}\n{name}\n.".encode()) is getattr(kingsley, name)


def test_deal_solve_hint_and_verify():
    [dealt] = records(f"deal 1 {GAME_FLAGS}")
    assert dealt["seed"] == "1" and dealt["position"].keys() >= POSITION_KEYS
    [solved] = records(f"solve --file - --html game.html {GAME_FLAGS} {BUDGET_FLAGS}", json.dumps(dealt))
    assert solved.keys() >= {"seed", "position", "verdict", "moves", "nodes", "seconds", "reason"}
    assert (solved["seed"], solved["position"]) == (None, dealt["position"]) and Path("game.html").exists()
    [hinted] = records(f"hint --file - {GAME_FLAGS} {BUDGET_FLAGS}", json.dumps(dealt))
    assert hinted.keys() >= {"move", "reason", "verdict"}
    [won] = records("solve 1")
    checks = records("verify -", "\n".join(map(json.dumps, [won, dealt, won | {"moves": []}])), status=1)
    assert [(check["line"], check["valid"], bool(check["reason"])) for check in checks] == [
        (1, True, True),
        (2, None, True),
        (3, False, True),
    ]


def test_rate_and_report():
    rated = records(
        f"rate --deals 2 --first-seed 7 --player all --player casual --jobs 1 --confidence 0.9 --csv a.csv --db a.db "
        f"{GAME_FLAGS} {BUDGET_FLAGS}"
    )
    assert {"casual", "greedy", "expert", "solver"} <= {record["player"] for record in rated}
    assert all(record.keys() >= RATE_KEYS and record["first_seed"] == "7" for record in rated)
    assert records("report a.db --confidence 0.9 --csv b.csv --plot a.png") == rated
    assert Path("a.csv").read_text() == Path("b.csv").read_text() and Path("a.png").exists()
    columns = next(csv.reader(Path("a.csv").read_text().splitlines()))
    assert columns[:6] == ["game", "rules", "player", "seed", "verdict", "nodes"]
    assert "scheduler must be an address" in run("rate --scheduler=", status=2).stderr


def test_bench():
    [result] = records("bench --deals 1")
    assert result.keys() >= SPEED_KEYS | {"compile_seconds", "methods"}
    assert all(result["methods"][method].keys() >= SPEED_KEYS for method in ("auto", "dfs"))


@pytest.mark.parametrize("command", ["", "deal", "solve", "hint", "verify", "rate", "report", "bench"])
def test_help(command):
    assert run(f"{command} -h").stdout == run(f"{command} --help").stdout != ""
