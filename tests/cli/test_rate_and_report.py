"""The two commands as processes, so that they can be interrupted, killed and starved of disk."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import pytest

import scripted_runner

KEYS = ["game", "rules", "player", "first_seed", "deals", "won", "lost", "undecided", "low", "high", "confidence"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@pytest.fixture
def start(tmp_path):
    started = []

    def start(command, *, slow_seed=0, python=(), **options):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "SLOW_SEED": str(slow_seed)}
        arguments = [sys.executable, *python, scripted_runner.__file__, *command.split()]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(arguments, cwd=tmp_path, env=environment, **pipes, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def finish(process, status=0):
    out, err = process.communicate(timeout=120)
    assert process.returncode == status, err
    assert "Traceback" not in err
    return out, err


def records(process, status=0):
    return [json.loads(line) | {"seconds": 0} for line in finish(process, status)[0].splitlines()]


def wait_for_rows(db, count):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(f"{db.as_uri()}?mode=ro", uri=True)) as reader:
            if reader.execute("SELECT count(*) FROM results").fetchone()[0] >= count:
                return
        time.sleep(0.02)
    pytest.fail(f"{db} never held {count} results")


def test_rate_and_report_print_the_same_records(start):
    printed = records(start(f"rate --player solver --player casual --first-seed {10**19} --deals 9 --db a.db --json"))
    assert [list(record) for record in printed] == [[*KEYS, "nodes", "seconds"]] * 2
    assert printed[0]["first_seed"] == str(10**19)
    assert records(start("report a.db --json")) == printed


def test_results_go_to_standard_output_and_progress_to_standard_error(start):
    out, err = finish(start("rate --player all --deals 30 --max-nodes 100 --db a.db"))
    assert "The solver sees every card" in out
    assert "30/30" in err and "30/30" not in out
    assert finish(start("report a.db"))[0].endswith("written rules:\n10 20 30\n")


def test_report_draws_a_plot_and_checks_its_outputs_first(start, tmp_path):
    finish(start("rate --player all --deals 30 --db a.db"))
    assert ".png or .svg" in finish(start("report a.db --csv a.csv --plot a.gif"), status=2)[1]
    assert "named twice" in finish(start("report a.db --csv a.db"), status=2)[1]
    assert os.listdir(tmp_path) == ["a.db"]
    finish(start("report a.db --plot a.svg"))
    assert "quoted 5%" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(("command", "status"), [("rate --help", 0), ("report --help", 0), ("report absent.db", 2)])
def test_help_and_errors_load_nothing_heavy(start, command, status):
    imported = {
        line.split()[-1] for line in finish(start(command, python=["-X", "importtime"]), status)[1].splitlines()
    }
    assert "click" in imported
    assert not imported & {"numba", "numpy", "matplotlib", "distributed"}


@posix_only
def test_ctrl_c_and_report_count_only_the_seeds_before_an_unfinished_deal(start, tmp_path):
    process = start("rate --deals 500 --jobs 2 --db a.db --csv a.csv --json", slow_seed=101)
    wait_for_rows(tmp_path / "a.db", 499)
    expected = records(start("rate --deals 100 --json"))
    assert records(start("report a.db --json")) == expected
    process.send_signal(signal.SIGINT)
    assert records(process, status=130) == expected
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 1 + 100


def test_a_killed_run_resumes(start, tmp_path):
    command = "rate --deals 60000 --jobs 2 --json"
    process = start(f"{command} --db a.db", slow_seed=50_000)
    wait_for_rows(tmp_path / "a.db", 1)
    process.kill()
    process.wait()
    assert records(start("report a.db --json"))[0]["deals"] < 50_000
    assert records(start(f"{command} --db a.db")) == records(start(command))


@posix_only
def test_a_run_resumes_after_the_disk_was_full(start):
    import resource

    command = "rate --deals 60000 --json"
    cramped = start(f"{command} --db a.db", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**6,) * 2))
    assert "make room on the disk" in finish(cramped, status=2)[1]
    assert 0 < records(start("report a.db --json"))[0]["deals"] < 60_000
    assert records(start(f"{command} --db a.db")) == records(start(command))


def test_processes_that_share_a_file_lose_nothing(start):
    parts = ["--deals 30000", "--deals 30000 --first-seed 10001", "--deals 40000 --player casual"]
    for process in [start(f"rate {part} --db a.db") for part in parts]:
        finish(process)
    assert records(start("report a.db --json")) == records(
        start("rate --deals 40000 --player casual --player solver --json")
    )
