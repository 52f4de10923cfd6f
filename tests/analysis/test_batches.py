import csv
import os
import signal
import threading
import time
from dataclasses import replace

import pytest

from kingsley.analysis import batches, dispatch, workers
from kingsley.analysis.batches import Interrupted
from kingsley.analysis.intervals import wilson_high, wilson_low
from kingsley.analysis.outputs import CsvFile
from kingsley.analysis.win_rates import ladder, rate
from kingsley.game.errors import InputError
from kingsley.game.position import MAX_SEED
from kingsley.game.variant import find_variant
from kingsley.solving.batch_play import BatchPlayer
from kingsley.solving.budget import Budget
from kingsley.solving.engine import Engine
from kingsley.solving.playing.players import PLAYERS
from scripted_runner import ScriptedRunner


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_undecided_deals_widen_the_interval_and_are_not_losses(script):
    found = rate(deals=300, max_nodes=100, confidence=0.9)
    assert (found.deals, found.won, found.lost, found.undecided) == (300, 180, 90, 30)
    assert (found.low, found.high) == (wilson_low(180, 300, 0.9), wilson_high(210, 300, 0.9))
    assert found.nodes == 270 * 10 + 30 * 100


def test_a_ladder_plays_each_player_once_weakest_first(script):
    assert [found.player for found in ladder(["solver", "casual", "solver"], deals=3)] == ["casual", "solver"]
    assert [found.player for found in ladder(deals=3)] == ["casual", "greedy", "expert", "solver"]


def test_a_game_gets_its_own_default_rules(script):
    assert rate(game="racing-aces", deals=1).rules == "pysol"


def test_the_engine_gives_the_same_results_for_any_jobs(tmp_path):
    options = {"deals": 24, "first_seed": 31_990, "max_nodes": 20_000, "memory": 16}
    one, three = (ladder(jobs=jobs, csv=tmp_path / f"{jobs}.csv", **options) for jobs in (1, 3))
    assert [replace(found, seconds=0) for found in one] == [replace(found, seconds=0) for found in three]
    assert rows(tmp_path / "1.csv") == rows(tmp_path / "3.csv")
    runner = BatchPlayer(Engine(find_variant(), Budget(max_nodes=20_000, memory=16)), PLAYERS["solver"])
    stored = [(int(row["seed"]), row["verdict"], int(row["nodes"])) for row in rows(tmp_path / "3.csv")[-24:]]
    assert stored == [runner.play(seed) for seed in one[-1].seeds]


def test_every_other_deal_is_played_during_a_slow_one(script, tmp_path):
    script.slow_seed, script.released = 3, lambda: len(script.played) == 29_999
    rate(deals=30_000, jobs=2, csv=tmp_path / "deals.csv")
    assert script.played[-1] == 3
    assert [int(row["seed"]) for row in rows(tmp_path / "deals.csv")] == list(range(1, 30_001))


def test_play_runs_only_so_far_ahead_of_a_slow_deal(script, monkeypatch):
    monkeypatch.setattr(dispatch, "PAGE", 10)
    monkeypatch.setattr(dispatch, "LEAD_PER_JOB", 50)
    release = time.monotonic() + 0.6
    script.slow_seed, script.released = 1, lambda: time.monotonic() > release
    assert rate(deals=500, jobs=2).deals == 500
    assert script.played.index(1) < 100


def test_an_interruption_cannot_part_the_totals_from_the_csv(script, tmp_path, monkeypatch):
    write = CsvFile.write

    def write_and_interrupt(*arguments):
        write(*arguments)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(CsvFile, "write", write_and_interrupt)
    script.slow_seed = 40
    with pytest.raises(Interrupted) as caught:
        rate(deals=100, jobs=2, csv=tmp_path / "deals.csv")
    assert 0 < caught.value.rates[0].deals == len(rows(tmp_path / "deals.csv")) < 40


def test_a_failure_in_a_thread_ends_the_batch_and_its_threads(script, monkeypatch):
    def fail(self, seed, position):
        raise RuntimeError("a win did not replay")

    monkeypatch.setattr(ScriptedRunner, "play", fail)
    before = set(threading.enumerate())
    with pytest.raises(RuntimeError, match="did not replay"):
        rate(jobs=3)
    assert all("_work" not in thread.name for thread in set(threading.enumerate()) - before)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"deals": 0}, "deals"),
        ({"deals": 2.5}, "deals"),
        ({"first_seed": 0}, "seed"),
        ({"first_seed": MAX_SEED, "deals": 2}, "last seed"),
        ({"game": "klondike"}, "klondike"),
        ({"game": "racing-aces", "rules": "written"}, "written"),
        ({"player": "all"}, "ladder"),
        ({"jobs": 0}, "jobs"),
        ({"jobs": workers.MAX_JOBS + 1}, "jobs"),
        ({"max_nodes": 0}, "max-nodes"),
        ({"confidence": 95}, "confidence"),
        ({"confidence": float("nan")}, "confidence"),
        ({"scheduler": ""}, "scheduler"),
        ({"db": "missing/results.db"}, "missing"),
        ({"db": "."}, "not a file"),
        ({"db": "-"}, "file name"),
        ({"db": "old.csv"}, "named twice"),
        ({"csv": "missing/deals.csv"}, "missing"),
        ({"csv": "."}, "cannot write"),
        ({"csv": "-"}, "file name"),
    ],
)
def test_bad_input_is_refused_before_anything_is_played_or_written(script, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_text("kept")
    with pytest.raises(InputError, match=cause):
        rate(**{"csv": "old.csv"} | options)
    assert not script.played
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.csv": "kept"}


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_csv_that_fills_the_disk_is_named(script):
    with pytest.raises(InputError, match="cannot write /dev/full"):
        rate(csv="/dev/full")


def test_a_scheduler_needs_the_extra(monkeypatch):
    monkeypatch.setattr(batches, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"kingsley\[cluster\]"):
        rate(scheduler="tcp://127.0.0.1:0")


def test_the_progress_names_a_deal_that_keeps_the_totals_waiting(script, monkeypatch):
    shown = []
    monkeypatch.setattr(dispatch, "_LONG_DEAL_SECONDS", 1)
    monkeypatch.setattr(dispatch.tqdm, "set_postfix_str", lambda bar, text, refresh: shown.append(text))
    script.slow_seed, script.released = 3, lambda: any(shown)
    assert rate(deals=10, jobs=2, progress=True).deals == 10
    assert next(filter(None, shown)).startswith("deal 3: ") and shown[0] == shown[-1] == ""
