"""`--method sat`, `--method exact`, `verify --losses` and `solve --cnf`, as a user runs them."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Glucose4

import kingsley
from commands import records, run
from endings import FALSE_LOSSES, LOST_BY_LINKS, deep_ending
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


@pytest.mark.parametrize("command", ["solve 1", "solve 1 --json", "rate --deals 1"])
def test_an_undecided_answer_names_the_exact_method(command):
    assert "--method exact" in " ".join(run(f"{command} --max-nodes 1").stdout.split())


def test_an_undecided_hint_names_the_command_that_decides():
    assert "`kingsley solve` goes on" in run("hint --file won --max-nodes 1").stdout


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


def test_verify_asks_the_pooled_game_first_and_says_who_confirmed_a_loss():
    checks = records(run("verify - --json --losses", claims_of_loss(kingsley.deal(7), LOST, UNCOVERED)))
    assert [(check["valid"], check["checker"]) for check in checks] == [(True, "pool"), (True, "sat"), (None, None)]
    assert records(run("verify - --json --losses", run("solve --file won --json").stdout))[0]["checker"] is None


def test_verify_goes_on_to_the_sat_model_when_the_pooled_game_takes_too_long(monkeypatch):
    claim = claims_of_loss(deep_ending(5, "acey-and-kingsley", "written"))
    assert records(run("verify - --json --losses", claim))[0]["checker"] == "pool"
    monkeypatch.setattr("kingsley.solving.proving.verify_loss._CHECKER_STATES", 0)
    assert records(run("verify - --json --losses", claim))[0]["checker"] == "sat"


@pytest.mark.parametrize("rules", [WON.rules, "written+no-transfer", "written+no-take-back+no-transfer", "wikipedia"])
def test_verify_exposes_a_false_loss(rules):
    position = WON if rules == WON.rules else ending("KQJ", rules)
    (check,) = records(run("verify - --json --losses", claims_of_loss(position)), status=1)
    assert (check["valid"], check["checker"]) == (False, None) and "wins it in" in check["reason"]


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


@pytest.mark.exhaustive
@pytest.mark.skipif(not shutil.which("cadical"), reason="needs the program cadical")
@pytest.mark.parametrize("game", ["7", "80000537 --rules written+no-transfer", "80000267 --rules wikipedia"])
def test_cadical_refutes_the_formula_of_a_whole_deal(game):
    assert records(run(f"solve {game} --cnf f.cnf --json"))[0]["verdict"] == "unwinnable"
    refuted = subprocess.run(
        ["cadical", "-q", "--lrat", "--no-binary", "f.cnf", "f.lrat"], capture_output=True, text=True
    )
    assert (refuted.returncode, refuted.stdout) == (20, "s UNSATISFIABLE\n") and Path("f.lrat").stat().st_size


def test_the_legend_names_the_right_variables():
    """Without its links, this loss has a solution, in which the legend's counts must add up."""
    run("solve --file lost --cnf f.cnf")
    lines = [line[2:] for line in Path("f.cnf").read_text().splitlines() if line.startswith("c ")]
    legend = {name: literals for name, _, literals in (line.rpartition(": ") for line in lines)}
    first_link = min(int(legend[name].split()[0]) for name in legend if name.startswith("link from"))
    clauses = [clause for clause in CNF(from_file="f.cnf").clauses if max(map(abs, clause)) < first_link]
    with Glucose4(bootstrap_with=clauses) as solver:
        assert solver.solve()
        true = set(solver.get_model())

    def value(name):
        return sum(int(literal) in true for literal in legend[name].split())

    assert lines.count(f"card 0 is {LOST.waste[0]}, number 1 of the waste, from its bottom") == 1
    parts = "in the cells", "on rising foundations", "on falling foundations"
    pools = [name for name in legend if "in the pool after" in name]
    assert pools and all(
        value(name) == sum(value(name.replace("in the pool", part)) for part in parts) for name in pools
    )


def test_exact_uses_what_the_game_without_restrictions_proves():
    position = deep_ending(181, "racing-aces", "pysol+no-transfer")
    assert kingsley.solve(position, max_nodes=1000).verdict == "undecided"
    assert kingsley.solve(kingsley.deal(1, *position.variant.names), max_nodes=1, method="exact").verdict == "undecided"
    solution = kingsley.solve(position, max_nodes=1000, method="exact")
    assert (solution.verdict, solution.proof) == ("unwinnable", "search") and "without the restr" in solution.reason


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
        assert len(records(result)) == 1 and result.stderr.count(": 0 s so far") == lines
