"""What goes wrong outside the program ends in one line and status 2, with nothing lost."""

import json
import os
import random
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

import kingsley
from commands import records, run
from kingsley.analysis import database
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.proving import searcher
from sample_games import ending


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.txt").write_text(kingsley.format_position(ending("KQJ")))


def command(line, **options):
    return subprocess.run([sys.executable, "-m", "kingsley", *line.split()], stderr=subprocess.PIPE, **options)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("line", ["deal 1", "verify won.json", "--help"])
def test_output_on_a_full_disk(line):
    Path("won.json").write_text(run("solve --file game.txt --json").stdout)
    with open("/dev/full", "w") as full:
        ended = command(line, stdout=full)
    assert (ended.returncode, ended.stderr) == (2, b"Error: cannot write the output: No space left on device\n")


@pytest.mark.parametrize("line", ["solve 1", "hint --file game.txt", "verify lost.json --losses"])
@pytest.mark.parametrize(
    ("failure", "words"),
    [
        ("raise OSError('Could not load libllvmlite.so')", "Error: Could not load libllvmlite.so"),
        ("raise OSError('Could not load it') from OSError('x.so: failed to map segment')", "Error: out of memory"),
        ("raise ImportError('x.so: failed to map segment from shared object')", "Error: out of memory"),
        ("raise OSError(24, 'Too many open files')", "Error: Too many open files"),
    ],
)
def test_a_failure_of_the_system_is_blamed_on_neither_the_output_nor_the_input(line, failure, words):
    Path("lost.json").write_text(json.dumps({"position": kingsley.deal(7).to_json(), "verdict": "unwinnable"}))
    Path("numba.py").write_text(failure)  # The working folder comes first on the path.
    ended = command(line, text=True)
    assert ended.returncode == 2 and ended.stderr.startswith(words) and ended.stderr.count("\n") == 1


def test_the_wait_for_the_compiler_wakes_to_hear_ctrl_c(monkeypatch):
    """On Windows, nothing interrupts a wait that has no timeout."""
    waits, wait, has_woken = [], threading.Condition.wait, threading.Event()

    def watched(condition, timeout=None):
        if threading.current_thread() is waiter and timeout is not None:
            waits.append(timeout)
            if len(waits) > 1:
                has_woken.set()
        return wait(condition, timeout)

    waiter = threading.current_thread()
    monkeypatch.setattr(threading.Condition, "wait", watched)
    prepare(object(), lambda: has_woken.wait(10))
    assert has_woken.is_set() and max(waits) < 1


def test_output_in_windows_1252():
    record = run("solve --file game.txt --json").stdout.replace('"r1-f1"', '"\\u2663"', 1)
    options = {"input": record.encode(), "stdout": subprocess.PIPE, "env": os.environ | {"PYTHONIOENCODING": "cp1252"}}
    ended = command("verify -", **options)
    assert b"0 valid, 1 failed" in ended.stdout and not ended.stderr


@pytest.mark.parametrize("line", ["solve 1 --memory 777", "rate --deals 1 --memory 777"])
def test_tables_that_cannot_be_allocated(line, monkeypatch):
    allocate = searcher.new_search_memory
    monkeypatch.setattr(
        searcher, "new_search_memory", lambda size, *rest: bytes(2**62) if size == 777 else allocate(size, *rest)
    )
    result = run(line)
    assert result.exit_code == 2 and "777 MB for a search: lower --memory" in result.stderr


@pytest.mark.parametrize("line", ["rate --deals 1 --csv", "report other.db --csv", "solve 1 --html"])
def test_no_output_overwrites_a_database(line):
    for name in ("kept.db", "other.db"):
        kingsley.rate(player="casual", deals=3, db=name)
    before, result = Path("kept.db").read_bytes(), run(f"{line} kept.db")
    assert result.exit_code == 2 and "is a database" in result.stderr and Path("kept.db").read_bytes() == before


@pytest.mark.parametrize("line", ["solve --file - --html game.txt", "rate --file - --csv game.txt"])
def test_nor_the_file_that_standard_input_comes_from(line):
    before = Path("game.txt").read_text()
    with open("game.txt") as game:
        assert command(line, stdin=game).returncode == 2
    assert Path("game.txt").read_text() == before


def test_a_damaged_seed_is_noticed():
    whole, chance = kingsley.rate(player="casual", deals=400, db="a.db"), random.Random(1)
    data = Path("a.db").read_bytes()
    for seed in chance.sample(range(2, 400), 30):
        Path("b.db").write_bytes(data.replace(b"%020d" % seed, b"%020d" % chance.choice([seed + 1, seed + 1000, 0])))
        with pytest.raises(kingsley.InputError, match="damaged"):
            kingsley.report("b.db")
    assert kingsley.report("a.db")[0].won == whole.won


def test_waiting_for_a_lock_is_announced(monkeypatch, capsys):
    kingsley.rate(player="casual", deals=3, db="a.db")
    monkeypatch.setattr(database, "_QUIET_SECONDS", 0)
    with closing(sqlite3.connect("a.db", check_same_thread=False, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        threading.Timer(0.5, other.rollback).start()
        assert kingsley.report("a.db")
    assert capsys.readouterr().err.count("Waiting for another program to unlock a.db") == 1


@pytest.mark.parametrize(
    ("path", "uri"), [(r"\\host\share\a b.db", "file:////host/share/a%20b.db"), (r"C:\a.db", "file:///C:/a.db")]
)
def test_a_windows_path_becomes_a_uri_without_a_host(path, uri):
    assert database._uri(PureWindowsPath(path)) == uri


@pytest.mark.parametrize(
    ("text", "seed", "warns"), [("1-1000", 11000, True), ("1,2", 12, True), ("1,000", 1000, False)]
)
def test_a_seed_that_looks_like_several_keeps_its_meaning(text, seed, warns):
    result = run(f"deal {text} --json")
    assert records(result)[0]["seed"] == str(seed) and (f"one seed {seed}" in result.stderr) == warns


@pytest.mark.parametrize("name", ["game.txt", "missing.pso"])
def test_a_file_in_place_of_a_seed(name):
    result = run(f"solve {name}")
    assert result.exit_code == 2 and "--file" in result.stderr
