import shlex
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from kingsley._version import __version__
from kingsley.analysis import store
from kingsley.analysis.database import Database
from kingsley.analysis.rates import Series
from kingsley.analysis.reports import convergence, deal_results, report, undecided_seeds
from kingsley.analysis.win_rates import ladder, rate
from kingsley.cli import main
from kingsley.game.errors import InputError
from kingsley.game.position import MAX_SEED
from kingsley.solving.budget import Budget
from kingsley.solving.playing.players import PLAYERS
from kingsley.solving.results import DealResult
from scripted_runner import scripted_result

SOLVER = Series("acey-and-kingsley", "written", "solver")
HARD_SEEDS = [10, 20, 30]


def untimed(*rates):
    return [replace(found, seconds=0) for found in rates]


def execute(db, sql):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(sql).fetchall()


def played_by(script, **options):
    script.played.clear()
    rate(**options)
    return sorted(script.played)


def test_more_deals_extend_a_run(script, db):
    rate(deals=30, db=db)
    assert played_by(script, deals=30, db=db) == []
    assert played_by(script, deals=12_000, db=db) == list(range(31, 12_001))
    assert untimed(*report(db)) == untimed(rate(deals=12_000))
    assert untimed(rate(deals=5, db=db)) == untimed(rate(deals=5))


def test_a_csv_includes_reused_results(script, db, tmp_path):
    rate(deals=30, first_seed=20, db=db)
    rate(deals=60, db=db, csv=tmp_path / "resumed.csv")
    rate(deals=60, csv=tmp_path / "unbroken.csv")
    report(db, csv=tmp_path / "report.csv")
    assert len({(tmp_path / f"{name}.csv").read_text() for name in ("resumed", "unbroken", "report")}) == 1


@pytest.mark.parametrize(
    ("change", "retried"),
    [
        ({}, []),
        ({"max_nodes": 99}, []),
        ({"time_limit": 4}, []),
        ({"memory": 32}, []),
        ({"max_nodes": 101}, HARD_SEEDS),
        ({"time_limit": 6}, HARD_SEEDS),
        ({"time_limit": None}, HARD_SEEDS),
        ({"memory": 128}, HARD_SEEDS),
        ({"method": "dfs"}, HARD_SEEDS),
    ],
)
def test_only_a_larger_budget_retries_and_only_the_undecided(script, db, change, retried):
    options = {"deals": 30, "db": db, "max_nodes": 100, "time_limit": 5, "memory": 64}
    rate(**options)
    assert played_by(script, **options | change) == retried
    assert played_by(script, **options | change) == []


@pytest.mark.parametrize(("time_limit", "is_retried"), [(None, True), (5, False)])
def test_a_deal_whose_sat_process_died_is_played_again(script, db, time_limit, is_retried):
    options = {"deals": 30, "db": db, "max_nodes": 100, "method": "exact", "time_limit": time_limit}
    rate(**options)
    assert played_by(script, **options) == HARD_SEEDS * is_retried


def test_each_result_records_its_budget_and_version(script, db):
    assert undecided_seeds(db, rate(deals=30, db=db, max_nodes=100)) == HARD_SEEDS
    assert untimed(rate(deals=30, db=db, max_nodes=5000)) == untimed(rate(deals=30, max_nodes=5000))
    query = "SELECT max_nodes, version, count(*) FROM results JOIN sittings ON id = sitting GROUP BY id"
    assert execute(db, query) == [(100, __version__, 27), (5000, __version__, 3)]


def test_games_rules_players_and_distant_seeds_stay_apart(script, db):
    expected = [
        rate(db=db, deals=4, player="casual"),
        rate(db=db, deals=5),
        rate(db=db, deals=6, first_seed=MAX_SEED - 5),
        rate(db=db, deals=7, rules="pysol"),
        rate(db=db, deals=8, game="aces-and-kings"),
    ]
    assert len(script.played) == 4 + 5 + 6 + 7 + 8
    assert report(db) == expected
    assert list(deal_results(db, expected[2])) == [scripted_result("solver", seed) for seed in expected[2].seeds]


def test_another_version_keeps_proofs_and_retries_the_undecided(script, db, monkeypatch):
    rate(deals=30, db=db, max_nodes=100)
    monkeypatch.setattr(store, "__version__", "99.0")
    assert played_by(script, deals=30, db=db, max_nodes=100) == HARD_SEEDS


def test_another_version_adds_to_a_players_results_only_if_its_play_is_the_same(script, db, monkeypatch):
    rate(deals=20, db=db, player="expert")
    monkeypatch.setattr(store, "__version__", "99.0")
    assert played_by(script, deals=22, db=db, player="expert") == [21, 22]
    before = db.read_bytes()[100:]  # The header counts write transactions.
    monkeypatch.setitem(PLAYERS, "expert", replace(PLAYERS["expert"], play_version=99))
    with pytest.raises(InputError, match=f"expert from Kingsley {__version__}"):
        ladder(deals=40, db=db)
    assert db.read_bytes()[100:] == before


def test_a_slower_process_never_undoes_a_verdict_or_a_larger_budget(db):
    with closing(Database(db, writable=True)) as database:
        large, small = (store.SeriesStore(database, SOLVER, Budget(max_nodes=nodes), 1) for nodes in (900, 5))
        kept = [DealResult(1, "winnable", 70), DealResult(2, "undecided", 900)]
        large.save(kept, 0)
        small.save([DealResult(1, "undecided", 5), DealResult(2, "undecided", 5)], 0)
        assert large.reusable(range(1, 3)) == kept


def test_convergence_follows_the_beginnings_of_a_run(script, db):
    whole = rate(deals=5000, db=db, max_nodes=100)
    steps = convergence(db, whole)
    assert len(steps) < 400
    assert untimed(steps[99], steps[-1]) == untimed(rate(deals=steps[99].deals, max_nodes=100), whole)


@pytest.fixture
def old_db(db):
    """As version 1.0.0 left it."""
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(Path(__file__).with_name("format_1.sql").read_text())
    return db


def test_a_database_of_format_1_opens_untouched(old_db):
    before = old_db.read_bytes()
    casual, solver = report(old_db)
    assert (casual.player, casual.first_seed, casual.won, casual.lost) == ("casual", MAX_SEED - 1, 1, 1)
    assert (solver.won, solver.lost, undecided_seeds(old_db, solver), solver.seconds) == (1, 1, [3], 1.5)
    assert (casual.unconfirmed, solver.unconfirmed, old_db.read_bytes()) == (0, 1, before)


def test_a_loss_from_1_0_0_is_proved_again_once_and_corrected(script, old_db):
    execute(old_db, "UPDATE results SET verdict = 'unwinnable' WHERE verdict = 'undecided'")
    assert played_by(script, deals=2, db=old_db) == [2]
    assert [(found.won, found.lost, found.unconfirmed) for found in report(old_db)[1:]] == [(2, 1, 1)]
    assert played_by(script, deals=4, db=old_db) == [3, 4]
    assert played_by(script, deals=4, db=old_db) == []
    assert untimed(report(old_db)[1]) == [replace(*untimed(rate(deals=4)), nodes=150)]


def test_a_loss_from_1_0_0_that_the_budget_cannot_prove_becomes_undecided(script, old_db):
    assert undecided_seeds(old_db, rate(deals=2, db=old_db, max_nodes=5)) == [2]
    assert played_by(script, deals=2, db=old_db) == [2]


@pytest.mark.parametrize("as_json", [False, True])
def test_a_report_gives_the_command_that_confirms_old_losses(script, old_db, as_json):
    command = ["report", str(old_db), *["--json"] * as_json]
    printed = CliRunner().invoke(main, command)
    warning = printed.stderr if as_json else printed.stdout
    assert "written rules: 1 of 1." in warning and as_json == ('"unconfirmed": 1' in printed.stdout)
    assert CliRunner().invoke(main, shlex.split(warning.splitlines()[-1])[1:]).exit_code == 0
    assert "nconfirmed" not in CliRunner().invoke(main, command).output


def test_a_players_run_from_1_0_0_is_extended_until_its_play_changes(script, old_db, monkeypatch):
    options = {"player": "casual", "first_seed": MAX_SEED - 2, "deals": 3, "db": old_db}
    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"casual from Kingsley 1\.0\.0"):
        patch.setitem(PLAYERS, "casual", replace(PLAYERS["casual"], play_version=2))
        rate(**options)
    assert played_by(script, **options) == [MAX_SEED - 2]


def make_newer(db):
    Database(db, writable=True).close()
    execute(db, "PRAGMA user_version = 2")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda db: db.write_text("\n"), "not a Kingsley database"),
        (lambda db: db.write_text("seed,verdict\n" * 50), "not a Kingsley database"),
        (lambda db: execute(db, "CREATE TABLE results (seed)"), "not a Kingsley database"),
        (make_newer, "format 2"),
    ],
)
def test_a_foreign_or_newer_file_is_refused_untouched(script, db, make, cause):
    make(db)
    before = db.read_bytes()
    for use in (report, lambda db: rate(db=db, csv=db.with_suffix(".csv"))):
        with pytest.raises(InputError, match=cause):
            use(db)
    assert [path.read_bytes() for path in db.parent.iterdir()] == [before]


@pytest.mark.parametrize("damage", ["results SET verdict = '=1+1'", "series SET player = '=1+1'"])
def test_unknown_words_in_a_database_never_reach_a_spreadsheet(script, db, damage):
    rate(deals=3, db=db)
    execute(db, f"UPDATE {damage}")
    with pytest.raises(InputError, match=r"=1\+1"):
        report(db, csv=db.with_suffix(".csv"))
    assert list(db.parent.iterdir()) == [db]


def test_a_truncated_database_is_named(script, db):
    rate(deals=3000, db=db)
    db.write_bytes(db.read_bytes()[:30_000])
    with pytest.raises(InputError, match="malformed"):
        report(db)


def test_a_report_creates_no_database(db):
    with pytest.raises(InputError, match="no such file"):
        report(db)
    assert not db.exists()
