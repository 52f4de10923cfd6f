"""A played game is the table after its moves, unless its start is asked for."""

import json

import pytest

import kingsley
from commands import records, run
from kingsley import InputError, read_position
from kingsley.web.disk_folder import DiskFolder
from kingsley.web.game_store import GameStore
from reference_data import shared_file

START = kingsley.deal(4, rules="pysol")  # It can be won, and the second turn loses it.
GAME = {"position": START.to_json(), "moves": ["s-w", "s-w"]}
AFTER = START.play("s-w").play("s-w")


def record(command, game=GAME):
    (only,) = records(run(f"{command} --file - --json", json.dumps(game)))
    return only


@pytest.mark.parametrize("command", ["solve", "hint", "solve --keep-going", "hint --keep-going"])
def test_the_answer_is_for_the_table_after_the_moves(command):
    now, at_the_start = record(command), record(f"{command} --from-start")
    assert (now["verdict"], at_the_start["verdict"]) == ("unwinnable", "winnable")
    assert now.get("warnings", []) == at_the_start.get("warnings", []) == []


@pytest.mark.parametrize("source", [GAME, json.dumps(GAME), json.dumps(GAME, indent=1).encode("utf-16")], ids=type)
def test_so_it_is_in_python(source):
    assert (read_position(source), read_position(source, from_start=True)) == (AFTER, START)


def test_the_shared_case_and_a_save():
    assert records(run(f"solve --json --file {shared_file('cases/played-game.json')}"))[0]["verdict"] == "unwinnable"
    save = shared_file("pysolfc/saves/acey-middle.pso")
    (start,) = records(run(f"solve --from-start --json --file {save}"))
    assert read_position(start) == kingsley.deal(start["seed"], rules="pysol") != read_position(save.read_bytes())


def test_a_solution_stays_at_its_position():
    assert read_position(kingsley.solve(START).to_json()) == START


def test_an_illegal_move_is_named_by_its_number():
    with pytest.raises(InputError, match="illegal move 2"):
        read_position(GAME | {"moves": ["s-w", "t1-r1"]})


def test_a_followed_game_needs_the_card_that_came_last():
    with pytest.raises(InputError, match=r"after move 1, .*face up"):
        read_position({"position": START.hidden().to_json(), "moves": ["s-w"]})


def test_grades_and_rates_measure_the_deal():
    assert record("grade") == record("grade", START.to_json()) and record("rate")["won"] == 1


@pytest.mark.parametrize(("option", "position"), [("", AFTER), ("--from-start", START)])
def test_the_page_opens_either(tmp_path, monkeypatch, option, position):
    monkeypatch.setattr("kingsley.web.server.Server.run", lambda self: None)
    run(f"play --file - {option} --no-browser --port 0 --games {tmp_path}", json.dumps(GAME))
    assert [kept.game.position for kept in GameStore(DiskFolder(tmp_path)).latest_first()] == [position]
