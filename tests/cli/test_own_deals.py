"""`rate --file` and `solve --jobs`."""

import csv
import json
import threading

import pytest

import kingsley
from commands import records, run
from kingsley.analysis.threads import in_order
from naive import late_position

IDS = ["a", 7, None, "=1+1", "pysol", ["x", 1], "two\nlines"]


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [{"id": name, **kingsley.deal(seed).to_json()} for seed, name in enumerate(IDS, 1)]
    (tmp_path / "own.jsonl").write_text(jsonl([*lines, kingsley.deal(len(IDS) + 1).to_json()]))
    return tmp_path / "own.jsonl"


def jsonl(objects):
    return "".join(json.dumps(each) + "\n" for each in objects)


def timeless(found):
    return [{key: value for key, value in each.items() if key != "seconds"} for each in found]


def test_a_file_of_seeded_deals_gives_the_rates_of_those_seeds(file):
    seeded = timeless(records(run("rate --player all --deals 8 --json")))
    for found in (
        run("rate --player all --file own.jsonl --json"),
        run("rate --player all --file - --json", file.read_text()),
    ):
        assert timeless(records(found)) == [each | {"first_seed": None} for each in seeded]
    assert "8 given positions" in run("rate --file own.jsonl").stdout


def test_the_csv_keeps_each_id_as_text(file):
    kingsley.rate(file=file, player=lambda position: None, csv="deals.csv")
    with open("deals.csv", newline="") as stream:
        assert [(row["seed"], row["id"]) for row in csv.DictReader(stream)] == [
            ("", name) for name in ("a", "7", "null", "'=1+1", "pysol", '["x", 1]', "two\nlines", "8")
        ]


@pytest.mark.parametrize("game", ["racing-aces", "deuces-and-queens"])
def test_every_player_takes_up_positions_of_the_files_own_game(file, game):
    positions = [late_position(seed, game, "pysol") for seed in range(80)]
    file.write_text(jsonl(each.to_json() for each in positions))
    *players, solver = kingsley.ladder(file=file, max_nodes=20_000)
    assert solver.won == [kingsley.solve(each, max_nodes=20_000).verdict for each in positions].count("winnable")
    assert solver.game == game and all(0 < each.won <= solver.won for each in players)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *((f"--{name} 1", name) for name in ("deals", "first-seed", "db", "scheduler", "precision")),
        ("--csv own.jsonl", "named twice"),
        ("--rules pysol", "contradicts"),
    ],
)
def test_options_that_do_not_go_with_a_file(file, options, cause):
    before, result = file.read_text(), run(f"rate --file own.jsonl {options}")
    assert result.exit_code == 2 and cause in result.stderr and file.read_text() == before


def test_positions_under_different_rules_are_not_counted_together():
    result = run("rate --file -", jsonl(kingsley.deal(1, rules=rules).to_json() for rules in (None, "no-transfer")))
    assert result.exit_code == 2 and "position 2 is Acey and Kingsley, written+no-transfer" in result.stderr


def test_jobs_change_neither_the_results_nor_their_order():
    one, three = (timeless(records(run(f"solve --file own.jsonl --jobs {jobs} --json"))) for jobs in (1, 3))
    assert one == three and [each.get("id", "none") for each in three] == [*IDS, "none"]
    assert [each["seed"] for each in records(run("solve 7 1 2 --jobs 2 --json"))] == ["7", "1", "2"]
    assert "# Id 'two\\nlines'\n" in run("solve --file own.jsonl --jobs 2").stdout


def test_the_games_before_a_bad_one_in_a_pipe_are_solved():
    second_is_done = threading.Event()

    def work(seed, stop):
        assert seed == 1 or second_is_done.wait(60)
        second_is_done.set()
        return seed

    def tasks():
        yield from (7, 1)
        raise kingsley.InputError("bad")

    done = []
    with pytest.raises(kingsley.InputError, match="bad"):
        for seed in in_order(work, tasks(), 2, lambda: None):
            done.append(seed)
    assert done == [7, 1]


def test_a_game_that_the_method_refuses_ends_the_command():
    result = run("solve 1 2 --game racing-aces --method sat --jobs 2")
    assert result.exit_code == 2 and "does not cover" in result.stderr


def test_to_json_is_what_the_commands_print():
    position = kingsley.deal(1)
    text = json.dumps(position.to_json())
    assert timeless(records(run("solve --file - --json", text))) == timeless([kingsley.solve(position).to_json()])
    assert records(run("hint --file - --json", text)) == [kingsley.hint(position).to_json()]
    assert timeless(records(run("rate --deals 3 --json"))) == timeless([kingsley.rate(deals=3).to_json()])


@pytest.mark.parametrize("name", ["\u2116\u00a01\u20132", {"Set": 1}, 2**70, None])
def test_an_id_comes_back_unchanged(name):
    text = json.dumps(kingsley.deal(1).to_json() | {"id": name}, ensure_ascii=False)
    assert records(run("solve --file - --json", text))[0]["id"] == name
