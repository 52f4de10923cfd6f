"""The SAT model's process, when things go wrong."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import kingsley
from kingsley.sat.process import ModelProcess
from kingsley.solving.budget import Budget, Stopped
from kingsley.solving.engine import Engine
from processes import start, wait_until

SLOW = kingsley.deal(10_000_444, rules="pysol")  # Some seconds' work.
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's control of processes")


def provers_of(parent):
    return [child for child in parent.children() if is_alive(child) and "kingsley.sat.prover" in child.cmdline()]


def is_alive(process):
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


def busy_prover_of(parent):
    wait_until(lambda: provers_of(parent))
    (prover,) = provers_of(parent)
    wait_until(lambda: prover.cpu_times().user > 0.5)
    return prover


def solve_slow_deal_and(interfere, stop=None):
    with ThreadPoolExecutor() as background:
        solution = background.submit(Engine(SLOW.variant, Budget("sat"), stop).solve, SLOW)
        interfere(busy_prover_of(psutil.Process()))
        return solution.result().to_solution()


@pytest.fixture(autouse=True)
def no_prover_is_left():
    yield
    assert not provers_of(psutil.Process())


def test_the_time_limit_ends_it():
    solution = kingsley.solve(SLOW, method="sat", time_limit=0.2)
    assert (solution.verdict, solution.proof) == ("undecided", None) and "out of time" in solution.reason


def test_the_stop_event_ends_it():
    stop = threading.Event()
    with pytest.raises(Stopped):
        solve_slow_deal_and(lambda prover: stop.set(), stop)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_process_leaves_the_game_undecided(ending):
    solution = solve_slow_deal_and(lambda prover: prover.send_signal(ending))
    assert (solution.verdict, solution.proof) == ("undecided", None) and "was killed" in solution.reason


@on_linux
def test_a_process_without_memory_leaves_the_game_undecided():
    solution = solve_slow_deal_and(lambda prover: prover.rlimit(psutil.RLIMIT_AS, (prover.memory_info().vms,) * 2))
    assert (solution.verdict, solution.proof) == ("undecided", None) and "memory" in solution.reason


@pytest.mark.parametrize(
    ("last_words", "status", "reason"),
    [
        ("cannot allocate memory for thread-local data: ABORT", 127, "ran out of memory"),
        ("OSError: [Errno 12] Cannot allocate memory", 1, "ran out of memory"),
        ("MemoryError", 1, "ran out of memory"),
        ("Fatal error in a library", 127, "was killed"),
        ("\n", 1, "was killed"),  # As on Windows, after the lines by which it checks on its parent.
    ],
)
def test_each_way_of_dying_leaves_the_game_undecided(last_words, status, reason, tmp_path, monkeypatch):
    (tmp_path / "pysat.py").write_text(f"import os; os.write(2, {last_words.encode()}); os._exit({status})")
    monkeypatch.syspath_prepend(tmp_path)
    solution = kingsley.solve(SLOW, method="sat")
    assert solution.verdict == "undecided" and reason in solution.reason


def test_on_windows_it_has_a_process_group_of_its_own(monkeypatch):
    def refuse(*_, creationflags=0, **__):
        raise LookupError(creationflags)

    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    with pytest.raises(LookupError, match=str(0x200)):
        ModelProcess(SLOW)


def test_a_fault_in_the_process_is_not_taken_for_an_answer(tmp_path, monkeypatch):
    (tmp_path / "pysat.py").write_text("raise ImportError('a broken installation')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(RuntimeError, match="a broken installation"):
        kingsley.solve(SLOW, method="sat")


@on_linux
@pytest.mark.parametrize("command", ["solve 10000444", "rate --first-seed 10000444 --deals 1"])
@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_the_process_does_not_outlive_the_command(command, ending, status):
    with start(f"{command} --rules pysol --method sat", start_new_session=True) as process:
        prover = busy_prover_of(psutil.Process(process.pid))
        prover.suspend()  # So that it cannot end by itself.
        os.killpg(process.pid, ending)  # As a terminal sends Ctrl-C.
        output, errors = process.communicate()
    wait_until(lambda: not is_alive(prover))
    assert (process.returncode, output) == (status, "") and "Traceback" not in errors


def test_the_process_loads_nothing_of_the_engine():
    code = "import kingsley.sat.prover, sys; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[1] for name in modules if name.startswith("kingsley.")} <= {"sat", "game", "_version"}
    assert "kingsley.sat.model" in modules and "numba" not in modules
