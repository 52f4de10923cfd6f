"""Batches on a real Dask scheduler and workers, each a process on the loopback address."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest

from kingsley import deal
from kingsley.analysis.win_rates import ladder, rate
from kingsley.game.errors import InputError
from kingsley.game.position import MAX_SEED
from processes import wait_until

distributed = pytest.importorskip("distributed", reason="needs the cluster extra")

from kingsley.analysis import cluster  # noqa: E402

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def has_rows(csv):
    """A batch briefly makes an empty file of this name before it connects, to check that it can."""
    with suppress(FileNotFoundError):
        return csv.stat().st_size > 0
    return False


class Dask:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start_scheduler(self):
        contact = self.folder / "scheduler.json"
        self.scheduler = self._start("scheduler", ["--port", "0", "--scheduler-file", contact])
        wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]

    def add_workers(self, count, prelude=""):
        arguments = [self.address, "--nthreads", "1", "--no-nanny", "--local-directory", self.folder]
        workers = [self._start("worker", arguments, prelude) for _ in range(count)]
        with distributed.Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(len(self.processes) - 1, timeout=120)
        return workers

    def _start(self, role, arguments, prelude=""):
        code = f"{prelude}\nfrom distributed.cli.dask_{role} import main; main()"
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        self.processes.append(subprocess.Popen([sys.executable, "-c", code, *arguments, *LOOPBACK], env=environment))
        return self.processes[-1]


@pytest.fixture
def dask(tmp_path):
    dask = Dask(tmp_path)
    try:
        dask.start_scheduler()
        yield dask
    finally:
        for process in dask.processes:
            process.kill()
            process.wait()


def test_results_equal_a_local_run(dask, tmp_path):
    here, there = tmp_path / "here.csv", tmp_path / "there.csv"
    options = {"deals": 30, "first_seed": MAX_SEED - 29, "max_nodes": 20_000, "memory": 16}
    local = ladder(["greedy", "solver"], csv=here, **options)
    dask.add_workers(1)
    remote = ladder(["greedy", "solver"], csv=there, scheduler=dask.address, **options)
    assert [replace(found, seconds=0) for found in remote] == [replace(found, seconds=0) for found in local]
    assert there.read_text() == here.read_text()


def test_given_deals_and_a_function_travel_too(dask):
    def turner(position):
        return "s-w" if position.stock and position.waste[-1:] != ("KS",) and os.getpid() != parent else None

    def counter(position):
        turns.append(position)

    parent, turns = None, []
    dask.add_workers(1)
    for player in ("greedy", turner):
        for deals in ({"seeds": [MAX_SEED, 7, 5]}, {"positions": [deal(seed).play("s-w") for seed in (3, 2, 9)]}):
            here = rate(player=player, details=True, **deals).results
            assert rate(player=player, details=True, scheduler=dask.address, **deals).results == here
    parent = os.getpid()  # It now moves only in another process.
    assert rate(player=turner, deals=5, scheduler=dask.address).nodes > 0
    with pytest.raises(InputError, match="counter cannot use a scheduler, because it keeps a state"):
        rate(player=counter, deals=5, scheduler=dask.address)


@pytest.mark.exhaustive
def test_results_are_the_same_though_a_worker_dies(dask, tmp_path):
    here, there = tmp_path / "here.csv", tmp_path / "there.csv"
    victim, _ = dask.add_workers(2)
    with ThreadPoolExecutor() as background:
        batch = background.submit(rate, player="casual", deals=60_000, csv=there, scheduler=dask.address)
        wait_until(lambda: has_rows(there) or batch.done())
        victim.kill()
        assert not batch.done()
        assert batch.result().deals == 60_000
    rate(player="casual", deals=60_000, csv=here, jobs=1)
    assert there.read_text() == here.read_text()


@pytest.mark.exhaustive
def test_workers_run_the_sat_model(dask):
    dask.add_workers(1)
    assert rate(deals=1, method="sat", scheduler=dask.address).won == 1


def test_a_scheduler_that_dies_is_named(dask, tmp_path):
    dask.add_workers(1)
    with ThreadPoolExecutor() as background:
        batch = background.submit(rate, player="casual", deals=10**7, csv=tmp_path / "a.csv", scheduler=dask.address)
        wait_until(lambda: has_rows(tmp_path / "a.csv") or batch.done())
        dask.scheduler.kill()
        with pytest.raises(InputError, match="lost the Dask scheduler"):
            batch.result()


def test_a_killed_client_frees_the_workers(dask):
    endless = "lambda _, __, stop: [time.sleep(0.01) for _ in iter(stop.is_set, True)]"
    dask.add_workers(1, f"import time, kingsley.analysis.cluster as cluster; cluster.new_player = {endless}")
    with distributed.Client(dask.address, set_as_default=False) as client:

        def is_busy():
            return any(client.run(lambda dask_worker: len(dask_worker.active_threads)).values())

        command = subprocess.Popen([sys.executable, "-m", "kingsley", "rate", "--scheduler", dask.address])
        try:
            wait_until(is_busy)
        finally:
            command.terminate()
            command.wait()
        wait_until(lambda: not is_busy())


@pytest.mark.exhaustive
def test_a_paused_worker_gives_up_its_deals_and_alone_is_named(dask, tmp_path, monkeypatch):
    def pause(dask_worker):
        dask_worker.status = distributed.Status.paused

    dask.add_workers(2, prelude="import dask; dask.config.set({'distributed.worker.memory.pause': False})")
    monkeypatch.setattr(cluster, "ANSWER_SECONDS", 2)
    with distributed.Client(dask.address, set_as_default=False) as client, ThreadPoolExecutor() as background:
        batch = background.submit(rate, player="casual", deals=30_000, csv=tmp_path / "a.csv", scheduler=dask.address)
        wait_until(lambda: has_rows(tmp_path / "a.csv") or batch.done())
        client.run(pause, workers=[min(client.nthreads())])
        assert batch.result(timeout=100).deals == 30_000
        client.run(pause)
        with pytest.raises(InputError, match="only paused workers"):
            rate(scheduler=dask.address)


def test_a_workers_own_failure_is_not_blamed_on_the_scheduler(dask):
    prelude = "import kingsley.analysis.cluster as cluster; cluster.new_player = lambda *_: open('/')"
    dask.add_workers(1, prelude)
    command = [sys.executable, "-m", "kingsley", "rate", "--scheduler", dask.address]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert ended.returncode == 2 and "a worker of" in ended.stderr and "Traceback" not in ended.stderr


def test_missing_and_unfit_workers_are_named(dask, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(InputError, match="no workers"):
        patch.setattr(cluster, "ANSWER_SECONDS", 2)
        rate(scheduler=dask.address)
    dask.add_workers(1, prelude="import kingsley._version as version; version.__version__ = '0.0.1'")
    with pytest.raises(InputError, match=r"worker at \S+ has Kingsley 0\.0\.1"):
        rate(scheduler=dask.address)


def test_a_worker_that_joins_late_checks_its_own_version():
    with pytest.raises(InputError, match=r"install version 0\.0\.1"):
        cluster._play_chunk("0.0.1", "token", None, None, None, b"")


@pytest.mark.parametrize("listening", [False, True])
def test_a_scheduler_that_does_not_answer_is_named(monkeypatch, listening):
    monkeypatch.setattr(cluster, "ANSWER_SECONDS", 0.5)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listening:
            silent.listen()
        with pytest.raises(InputError, match="no Dask scheduler answers"):
            rate(scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}")
