"""`--method sat`, `--method exact`, `verify --losses` and `solve --cnf`, as a user runs them."""

import json
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Glucose4

import kingsley
from commands import records, run
from endings import FALSE_LOSSES, LOST_BY_LINKS
from kingsley.cli import progress
from kingsley.solving.engine import Engine
from sample_games import ending

WON, LOST, UNCOVERED = FALSE_LOSSES[0], LOST_BY_LINKS[0], kingsley.deal(1, "racing-aces")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, position in {"won": WON, "lost": LOST, "uncovered": UNCOVERED}.items():
        Path(name).write_text(kingsley.format_position(position))


def claims_of_loss(*positions, verdict="unwinnable"):
    return "\n".join(json.dumps({"position": each.to_json(), "verdict": verdict, "moves": None}) for each in positions)


@pytest.mark.parametrize(
    ("options", "verdict", "proof"),
    [
        ("won --method sat", "winnable", None),
        ("won --method exact --max-nodes 1", "winnable", None),
        ("lost", "unwinnable", "search"),
        ("lost --method exact", "unwinnable", "search"),
        ("lost --method sat", "unwinnable", "sat"),
        ("lost --method exact --max-nodes 1", "unwinnable", "sat"),
        ("lost --max-nodes 1", "undecided", None),
        ("uncovered --method exact --max-nodes 1", "undecided", None),
    ],
)
def test_a_solution_says_who_proved_it(options, verdict, proof):
    solved = run(f"solve --json --file {options}")
    assert [(record["verdict"], record["proof"]) for record in records(solved)] == [(verdict, proof)]
    assert run("verify -", solved.stdout).exit_code == 0


def test_the_sat_model_needs_no_engine_and_repeats_itself(monkeypatch):
    monkeypatch.delattr(Engine, "searcher")
    first, second = (kingsley.solve(WON, method="sat") for _ in range(2))
    assert first.moves and (first.moves, first.nodes) == (second.moves, 0)
    assert kingsley.rate(file="won", method="sat").won == 1


@pytest.mark.parametrize("command", ["solve --file uncovered", "hint --file uncovered", "rate --game racing-aces"])
def test_sat_is_refused_for_a_game_that_the_model_does_not_cover(command):
    result = run(f"{command} --method sat")
    assert result.exit_code == 2 and "does not cover Racing Aces" in result.stderr


@pytest.mark.parametrize("command", ["solve 1", "solve 1 --json", "hint --file won", "rate --deals 1"])
def test_an_undecided_answer_names_the_exact_method(command):
    assert "--method exact" in " ".join(run(f"{command} --max-nodes 1").stdout.split())


@pytest.mark.parametrize("command", ["solve 1", "rate --deals 1"])
def test_the_exact_method_is_not_offered_where_it_is_the_same_as_auto(command):
    output = run(f"{command} --game racing-aces --max-nodes 1").stdout
    assert "--max-nodes" in output and "exact" not in output


@pytest.mark.exhaustive
def test_the_exact_method_finishes_a_stored_run():
    run_options = "rate --deals 6 --first-seed 5 --jobs 2 --db runs.db --json --max-nodes 180"
    (before,), (after,) = records(run(run_options)), records(run(f"{run_options} --method exact"))
    truth = kingsley.rate(deals=6, first_seed=5)
    assert before["undecided"] and (after["won"], after["lost"], after["undecided"]) == (truth.won, truth.lost, 0)
    assert records(run("report runs.db --json"))[0]["undecided"] == 0


def test_verify_proves_losses_again_only_when_asked():
    claims = claims_of_loss(LOST, UNCOVERED) + "\n" + claims_of_loss(WON, verdict="lost")
    assert [check["valid"] for check in records(run("verify - --json", claims))] == [None, None, None]
    assert [check["valid"] for check in records(run("verify - --json --losses", claims))] == [True, None, None]


def test_verify_exposes_a_false_loss():
    (check,) = records(run("verify - --json --losses", claims_of_loss(WON)), status=1)
    assert check["valid"] is False and "wins it in" in check["reason"]


def test_verify_leaves_a_loss_open_when_time_runs_out():
    (check,) = records(run("verify - --json --losses --time-limit 0.01", claims_of_loss(kingsley.deal(1))))
    assert check["valid"] is None and "out of time" in check["reason"]
    assert [run(f"verify - {bad}", "").exit_code for bad in ("--time-limit 1", "--losses --time-limit 0")] == [2, 2]


@pytest.mark.parametrize("method", ["auto", "sat"])
def test_another_solver_refutes_the_written_formula(method):
    assert records(run(f"solve --file lost --cnf f.cnf --json --method {method}"))[0]["proof"] == "sat"
    formula = CNF(from_file="f.cnf")
    assert f"\np cnf {formula.nv} {len(formula.clauses)}\n" in Path("f.cnf").read_text()
    with Glucose4(bootstrap_with=formula.clauses) as solver:
        assert not solver.solve()


def test_no_formula_is_written_without_a_loss():
    Path("f.cnf").write_text("kept")
    result = run("solve --file - --cnf f.cnf", kingsley.format_position(ending("KQJ")))
    assert result.exit_code == 0 and "Wrote nothing" in result.stderr and Path("f.cnf").read_text() == "kept"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("1 2 --cnf f", "one game"),
        ("--file lost --cnf lost", "overwrite"),
        ("1 --cnf f --html f", "named twice"),
        ("1 --cnf absent/f", "cannot write"),
        ("--file uncovered --cnf f", "does not cover"),
    ],
)
def test_a_formula_that_cannot_be_written_is_refused_before_any_search(options, cause):
    result = run(f"solve {options}")
    assert result.exit_code == 2 and cause in result.stderr and not Path("f").exists()


@pytest.mark.parametrize(
    "command", ["solve --file lost --method sat", "hint --file lost --method sat", "verify - --losses"]
)
def test_only_a_long_search_shows_progress(command, monkeypatch):
    for quiet_seconds, lines in ((10**6, 0), (0, 1)):
        monkeypatch.setattr(progress, "_QUIET_SECONDS", quiet_seconds)
        result = run(f"{command} --json", claims_of_loss(LOST))
        assert len(records(result)) == 1 and result.stderr.count("Solving the SAT model: 0 s") == lines
