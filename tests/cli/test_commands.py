"""`deal`, `solve`, `hint` and `verify`, as a user runs them."""

import json
import os
from pathlib import Path

import pytest

from commands import records, run
from kingsley import deal
from kingsley._version import __version__
from kingsley.cli import COMMANDS
from kingsley.formats.reading import read_position
from kingsley.formats.text_format import format_position
from processes import start
from sample_games import ending

WINNABLE = format_position(ending("KQJ"))
UNSEEN = format_position(deal(1)).partition("Stock:")[0] + "Stock: ?"
CLAIM = {"position": ending("KQJ").to_json(), "verdict": "winnable", "moves": ["r1-f1"] * 3}

# Every foundation is complete or waits for a 3, and the 3s are buried.
LOST = """
Game: Deuces and Queens
Foundations: 2 A A A K K K K
Reserve 1: 3 4 5 6 8 9 T J Q K A 7
Reserve 2: -
Reserve 3: -
Tableau: - - - -
Waste: -
Stock: -
"""


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_help_and_version():
    assert all(f"  {name} " in run("--help").stdout for name in COMMANDS)
    assert __version__ in run("--version").stdout


def test_deal():
    assert read_position(run("deal #ms617 --game Racing_Aces").stdout) == deal(617, "racing-aces")
    assert records(run("deal 1 2 --rules pysol --json")) == [
        {"seed": str(seed), "position": deal(seed, rules="pysol").to_json()} for seed in (1, 2)
    ]


def test_what_solve_prints_passes_verify():
    solved = run("solve --file - --json", WINNABLE + "\n" + WINNABLE)
    assert [(record["seed"], record["verdict"]) for record in records(solved)] == [(None, "winnable")] * 2
    verified = run("verify -", solved.stdout)
    assert (verified.exit_code, verified.stdout.splitlines()[-1]) == (0, "2 valid, 0 failed, 0 skipped.")


def test_solve_in_words_and_as_a_page():
    result = run("solve --file - --html game.html", WINNABLE)
    assert "Move J from reserve 1 to foundation 1, on T." in result.stdout
    assert "Winnable in 3 moves" in Path("game.html").read_text(encoding="utf-8")


def test_a_spent_budget_is_a_verdict():
    [record] = records(run("solve 1 --max-nodes 1 --json"))
    assert (record["seed"], record["verdict"], record["moves"]) == ("1", "undecided", None)
    assert "--max-nodes 10" in run("solve 1 --max-nodes 1").stdout


def test_hint_proves_with_every_card_and_advises_without():
    [known] = records(run("hint --file - --json", WINNABLE))
    assert (known["move"], known["verdict"]) == ("r1-f1", "winnable")
    [lost] = records(run("hint --file - --json", LOST))
    assert (lost["move"], lost["verdict"]) == (None, "unwinnable")
    [advice] = records(run("hint --file - --json", UNSEEN))
    assert advice.keys() == {"move", "reason", "chance", "moves", "alternatives", "game", "rules", "sizes", "warnings"}
    assert run("hint --file -", UNSEEN).stdout.startswith(advice["move"])


def test_verify_checks_every_record_and_fails_if_one_does():
    result = run("verify -", "\n".join(map(json.dumps, [CLAIM | {"moves": ["r1-f2"]}, CLAIM])))
    assert result.exit_code == 1
    assert "line 1: FAILED: move 1, r1-f2: f2 does not accept J" in result.stdout
    assert "line 2: valid" in result.stdout


@pytest.mark.parametrize(
    ("line", "stdin", "cause"),
    [
        ("deal 1 0", None, "bad seed '0'"),
        ("deal 1 --game klondike", None, "unknown game"),
        ("solve", None, "either seeds or --file"),
        ("solve 1 --file -", WINNABLE, "either seeds or --file"),
        ("solve 1 --game racing-aces --rules written", None, "no 'written' rules"),
        ("solve 1 --max-nodes 0", None, "max-nodes"),
        ("solve 1 --time-limit nan", None, "time-limit"),
        ("solve 1 --html nowhere/game.html", None, "cannot write"),
        ("solve 1 --html .", None, "cannot write"),
        ("solve 1 2 --html game.html", None, "one game"),
        ("solve --file absent.txt", None, "cannot read absent.txt"),
        ("solve --file - --rules pysol", WINNABLE, "contradicts"),
        ("solve --file -", UNSEEN, "`hint`"),
        ("solve --file -", WINNABLE + "\n" + WINNABLE.replace("K Q J", "K Q"), "line 12"),
        ("hint --file .", None, "cannot read"),
        ("hint --file -", "", "empty"),
        ("verify -", WINNABLE, "expected JSON"),
    ],
    ids=lambda value: str(value)[:32],
)
def test_bad_input_is_refused_before_any_result(line, stdin, cause):
    result = run(line, stdin)
    assert (result.exit_code, result.stdout, os.listdir()) == (2, "", [])
    assert cause in result.stderr


def test_the_page_never_replaces_the_position():
    Path("game").write_text(WINNABLE)
    assert run("solve --file game --html game").exit_code == 2
    assert Path("game").read_text() == WINNABLE


@pytest.mark.parametrize(
    ("line", "status"),
    [("--help", 0), ("deal 1", 0), ("verify claim", 0), ("solve --file unseen", 2), ("hint --file absent", 2)],
)
def test_quick_commands_load_no_heavy_library(line, status):
    Path("claim").write_text(json.dumps(CLAIM))
    Path("unseen").write_text(UNSEEN)
    process = start(line, "-X", "importtime")
    imported = {report.rpartition("|")[2].strip() for report in process.communicate()[1].splitlines()}
    assert process.returncode == status
    assert imported & {"click", "numba", "numpy", "matplotlib"} == {"click"}


def test_ctrl_c(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("kingsley.cli.deal.seeded_position", interrupt)
    assert run("deal 1").exit_code == 130


def test_a_closed_pipe_ends_the_command_quietly():
    with start("deal" + " 1" * 500) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)
