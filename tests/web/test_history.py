"""Her record, the names and dates of her games, and the deal of the day."""

import json
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import kingsley
from asking import answer, begin, kept_games
from kingsley.web import game_store
from sample_games import ending

VARIANT = {"game": "acey-and-kingsley", "rules": "written"}
FRENCH = {"Accept-Language": "fr-CA,fr;q=0.9,en;q=0.5"}


def new(client, kind, **body):
    return f"/api/games/{client.post(f'/api/new/{kind}', json=VARIANT | body).json['id']}"


def test_the_record_counts_wins_and_knows_which_had_help(client):
    def record():
        counts = client.get("/api/record").json
        written = [row for row in counts["rows"] if "written" in row["title"]]
        return [[each["played"], each["won"], each["unaided"]] for each in [counts["all"], *written]]

    unplayed, alone, helped = (
        new(client, "seed", seed="1"),
        begin(client, ending("KQJ")),
        begin(client, ending("KQJ", "pysol")),
    )
    answer(client, f"{alone}/prepare")
    answer(client, f"{helped}/ask/hint")
    assert record() == [[0, 0, 0]]
    for game in alone, helped:
        client.post(f"{game}/play", json={"moves": ["r1-f1"] * 3})
    assert record() == [[2, 2, 1], [1, 1, 1]]
    answer(client, f"{alone}/ask/review")
    client.post(f"{alone}/rewind", json={"moves": 0})
    answer(client, f"{alone}/ask/hint")
    begin(client, ending("KQJ").play("r1-f1"), ["r1-f1"] * 2)  # Nobody knows how a file's moves were found.
    client.post(f"{unplayed}/play", json={"moves": ["s-w"]})
    assert record() == [[4, 3, 1], [3, 2, 1]]


def test_games_of_version_1_1_are_listed_with_dates_and_left_as_they_are(client, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "release_1_1" / "games", tmp_path, dirs_exist_ok=True)
    before = {file: file.read_bytes() for file in tmp_path.glob("*.json")}
    recent = kept_games(client, FRENCH)
    assert {game["title"] for game in recent} == {"Donne n°\u00a0617", "Ma partie"} and all(
        game["date"] for game in recent
    )
    for game in (f"/api/games/{each['id']}" for each in recent):
        assert totals(client) == (2, 0, 0)
        assert "chances" in answer(client, f"{game}/ask/review")
    assert {file: file.read_bytes() for file in tmp_path.glob("*.json")} == before


def test_an_older_game_that_was_won_stays_won(client, tmp_path):
    game = begin(client, ending("KQJ"), ["r1-f1"] * 3)
    record = json.loads((file := tmp_path / f"{game[-16:]}.json").read_text())
    file.write_text(json.dumps({key: record[key] for key in record.keys() - {"won", "unaided", "begun"}}))
    assert totals(client) == (1, 1, 0)
    client.post(f"{game}/undo", json={})
    assert totals(client) == (1, 1, 0)


def test_a_followed_game_has_its_date_or_her_name_for_it(client):
    dated, named = new(client, "followed"), new(client, "followed", title=" At  the {lake} ")
    assert client.get(dated).json["title"].startswith("My game of ")
    assert client.get(dated, headers=FRENCH).json["title"].startswith("Ma partie du ")
    assert client.get(named, headers=FRENCH).json["title"] == "At the {lake}"
    assert client.post(f"{dated}/rename", json={"title": "x" * 999}).json["title"] == "x" * 80
    for game in kept_games(client):
        assert abs(datetime.now(UTC) - datetime.fromisoformat(game["date"])) < timedelta(hours=1)


@pytest.mark.parametrize("rules", ["written", "pysol"])
def test_the_deal_of_the_day_is_the_first_winnable_one_of_its_date(client, rules):
    firsts = []
    for day in range(1, 16):
        seed = int(answer(client, "/api/daily", **VARIANT | {"rules": rules, "day": f"2027-01-{day:02}"})["seed"])
        seeds = range(20270100_000 + 1000 * day, seed + 1)
        verdicts = [kingsley.solve(kingsley.deal(each, rules=rules), method="exact").verdict for each in seeds]
        assert verdicts == ["unwinnable"] * (len(seeds) - 1) + ["winnable"]
        firsts.append(len(seeds) == 1)
    assert rules == "written" or not all(firsts)
    assert client.get(new(client, "seed", seed=str(seed), day="2027-01-15")).json["title"] == "Deal of Jan 15, 2027"


def test_a_preset_keeps_its_name_beside_other_options(client):
    view = client.get(new(client, "random", rules="no-transfer+wikipedia+cells=1")).json
    assert view["rules_title"] == "wikipedia+cells=1+no-transfer rules"


def test_a_seed_that_looks_like_a_range_brings_the_warning_in_the_pages_language(client):
    game = new(client, "seed", seed="1-100")
    assert client.get(game).json["notices"] == ["'1-100' was read as the one deal 1100."]
    assert "un seul numéro" in client.get(game, headers=FRENCH).json["notices"][0]
    assert "notices" not in client.get(new(client, "seed", seed="12,345")).json


def test_the_page_grades_a_whole_deal_without_telling_whether_it_can_be_won(client):
    assert answer(client, f"{begin(client, kingsley.deal(1))}/prepare")["grade"] == "medium"
    assert answer(client, f"{begin(client, kingsley.deal(7))}/prepare")["grade"] == "hard"
    assert (
        answer(client, f"{begin(client, ending('KQJ'))}/prepare")
        == answer(client, f"{new(client, 'followed')}/prepare")
        == {}
    )


def totals(client):
    return tuple(client.get("/api/record").json["all"].values())[:3]


def win(client, game, seed):
    assert client.post(f"{game}/play", json={"moves": kingsley.solve(kingsley.deal(seed)).moves}).json["won"]


def test_a_deal_counts_once_however_often_it_is_opened_or_copied(client):
    game = begin(client, ending("KQJ"), ["r1-f1"])
    client.post(f"{game}/play", json={"moves": ["r1-f1"] * 2})
    again = begin(client, ending("KQJ"), ["r1-f1"])
    client.post(f"{again}/play", json={"moves": ["r1-f1"] * 2})
    client.post(f"{game}/copy", json={"moves": 2})
    assert len(kept_games(client)) == 3 and totals(client) == (1, 1, 0)


def test_so_does_a_followed_game_whose_copy_has_seen_more_of_the_stock(client):
    game = begin(client, kingsley.deal(617).hidden(), ["t1-f1", "t2-f2"])
    copy = f"/api/games/{client.post(f'{game}/copy', json={'moves': 1}).json['id']}"
    client.post(f"{copy}/play", json={"moves": ["s-w"]})
    assert client.post(f"{copy}/enter", json={"pile": "w", "index": 0, "rank": "9"}).status_code == 200
    assert totals(client) == (1, 0, 0)


@pytest.mark.parametrize("is_helped_first", [True, False])
def test_a_seed_is_won_without_help_only_if_it_had_none_before(client, is_helped_first):
    for is_helped in is_helped_first, not is_helped_first:
        game = new(client, "seed", seed="617")
        if is_helped:
            answer(client, f"{game}/ask/hint")
        win(client, game, 617)
    assert totals(client) == (1, 1, not is_helped_first)


def test_help_in_another_game_of_the_deal_is_help(client):
    first = new(client, "seed", seed="617")
    client.post(f"{first}/play", json={"moves": ["s-w"]})
    answer(client, f"{begin(client, kingsley.deal(617))}/ask/peek")
    client.post(f"{first}/undo", json={})
    win(client, first, 617)
    assert totals(client) == (1, 1, 0)


def test_so_it_is_in_the_files_of_an_earlier_version(client, tmp_path):
    for day, is_unaided in (1, False), (2, True):
        win(client, game := new(client, "seed", seed="617"), 617)
        record = json.loads((file := tmp_path / f"{game[-16:]}.json").read_text())
        file.write_text(json.dumps(record | {"unaided": is_unaided, "begun": f"2026-12-0{day}T12:00:00+01:00"}))
    assert totals(client) == (1, 1, 0)


def test_the_record_replays_no_game_and_reads_only_the_files_that_changed(client, tmp_path, monkeypatch):
    games = [begin(client, kingsley.deal(seed), ["s-w"]) for seed in range(1, 21)]
    read, replayed, read_bytes, kept_game = [], [], Path.read_bytes, game_store.kept_game
    monkeypatch.setattr(Path, "read_bytes", lambda path: (read.append(path.stem), read_bytes(path))[1])
    monkeypatch.setattr(game_store, "kept_game", lambda record: (replayed.append(record), kept_game(record))[1])
    assert totals(client) == (20, 0, 0) and not replayed
    (tmp_path / f"{games[1][-16:]}.json").write_text("{")
    (tmp_path / f"{games[2][-16:]}.json").unlink()
    read.clear()
    assert totals(client) == (18, 0, 0) and read == [games[1][-16:]]


def play_deals(client, results, first_seed=1):
    """Each letter is a deal that she wins or leaves."""
    for seed, result in enumerate(results, first_seed):
        game = new(client, "seed", seed=str(seed))
        win(client, game, seed) if result == "w" else client.post(f"{game}/play", json={"moves": ["s-w"]})
    return game


@pytest.mark.parametrize(("results", "streak", "best"), [("wwlw", 1, 2), ("lwwl", 2, 2), ("wll", 0, 1), ("l", 0, 0)])
def test_a_streak_ends_once_she_leaves_a_deal_for_another(client, results, streak, best):
    play_deals(client, results)
    client.post(f"{new(client, 'seed', seed='1', rules='pysol')}/play", json={"moves": ["s-w"]})
    (row,) = (row for row in client.get("/api/record").json["rows"] if "written" in row["title"])
    assert (row["played"], row["won"], row["streak"], row["best"]) == (len(results), results.count("w"), streak, best)


def test_a_reset_changes_no_game_and_can_be_undone(client, tmp_path):
    won = play_deals(client, "lw")
    before = {file: file.read_bytes() for file in tmp_path.glob("*.json")}
    reset = client.post("/api/record/reset", json={}).json
    assert totals(client) == (0, 0, 0) and {file: file.read_bytes() for file in tmp_path.glob("*.json")} == before
    client.post(f"{won}/undo", json={})  # An old win does not count again.
    assert client.get(play_deals(client, "w", first_seed=3)).json["streak"] == 1 and totals(client) == (1, 1, 1)
    client.post("/api/record/restore", json={"start": reset["earlier_start"]})
    assert totals(client) == (3, 2, 2)


def test_every_game_is_listed_a_page_at_a_time(client):
    games = [new(client, "seed", seed=str(seed)) for seed in range(1, 46)]
    pages = [client.get(f"/api/games?skip={skip}").json for skip in (0, 20, 40)]
    assert [page["has_more"] for page in pages] == [True, True, False]
    assert sorted(f"/api/games/{game['id']}" for page in pages for game in page["games"]) == sorted(games)


def test_a_deleted_game_is_gone_and_comes_back_as_it_was(client, tmp_path):
    game = play_deals(client, "l")
    file = tmp_path / f"{game[-16:]}.json"
    before = file.read_bytes(), file.stat().st_mtime_ns
    client.post(f"{game}/delete", json={})
    assert not list(tmp_path.glob("*.json")) and client.get(game).status_code == 400 and totals(client) == (0, 0, 0)
    client.post(f"{game}/restore", json={})
    assert (file.read_bytes(), file.stat().st_mtime_ns) == before
    assert "no longer" in client.post(f"{game}/restore", json={}).json["error"]


def test_a_game_that_comes_back_overwrites_none_and_a_gap_hides_none(client):
    first = play_deals(client, "l")
    client.post(f"{first}/delete", json={})
    assert new(client, "seed", seed="1") == first
    restored = client.post(f"{first}/restore", json={}).json["id"]
    assert sorted(game["moves"] for game in kept_games(client)) == [0, 1]
    client.post(f"{first}/delete", json={})
    assert new(client, "seed", seed="1").endswith(restored)


def test_a_file_that_cannot_be_read_is_not_deleted(client, tmp_path):
    (file := tmp_path / f"{'a' * 16}.json").write_text("{")
    assert client.post(f"/api/games/{file.stem}/delete", json={}).status_code == 400 and file.exists()
    assert "cannot be read" in client.get("/api/games").json["games"][0]["trouble"]


def test_the_calendar_knows_which_days_she_has_won(client):
    win(client, new(client, "seed", seed="1", day="2026-12-01"), 1)
    client.post(f"{new(client, 'seed', seed='2', day='2026-12-02')}/play", json={"moves": ["s-w"]})
    new(client, "seed", seed="3", day="2026-12-03")
    assert client.post("/api/days", json=VARIANT).json["days"] == {"2026-12-01": True, "2026-12-02": False}
    assert client.post("/api/days", json=VARIANT | {"rules": "pysol"}).json["days"] == {}


def test_rules_have_french_names_on_the_french_page(client):
    view = client.get(new(client, "random", rules="written+cells=3+no-transfer"), headers=FRENCH).json
    assert view["rules_title"].replace("\u00a0", " ") == "règles « cases libres, 3 cases, sans transfert »"
