"""The folder of games: no game in it is lost, and none is opened in the place of another."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import kingsley
from asking import kept_games
from kingsley.web.disk_folder import DiskFolder
from kingsley.web.game_store import GameStore
from kingsley.web.games import PlayedGame
from playing import end
from processes import start

SEED = {"game": "acey-and-kingsley", "rules": "written", "seed": "55"}


def opened(client, kind, **request):
    response = client.post(f"/api/new/{kind}", **request)
    assert response.status_code == 200, response.json
    return client.get(f"/api/games/{response.json['id']}").json


def do(client, game, action, **body):
    response = client.post(f"/api/games/{game['id']}/{action}", json=body)
    assert response.status_code == 200, response.json
    return response.json


def files_in(folder):
    return [name for name in os.listdir(folder) if name != ".lock"]


def with_keys(**keys):
    return lambda file: file.write_text(json.dumps(json.loads(file.read_text()) | keys))


def replaced_by(make):
    return lambda file: (file.unlink(), make(file))


DAMAGE = {
    "a later format": with_keys(format=2),
    "cut short": lambda file: file.write_text(file.read_text()[:-30]),
    "empty": lambda file: file.write_text(""),
    "nested": lambda file: file.write_text("[" * 5000),
    "infinite": with_keys(wished=float("inf")),
    "negative": with_keys(wished=-1),
    "an empty gesture": with_keys(line=[[]]),
    "entered nowhere": with_keys(entered=[["r1", 99]]),
    "set aside": with_keys(set_aside=[[["s", 0], "Z"]]),
    "a dangling link": replaced_by(lambda file: file.symlink_to("nowhere")),
    "a link to itself": replaced_by(lambda file: file.symlink_to(file.name)),
    "a folder": replaced_by(Path.mkdir),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_file_that_cannot_be_read_is_left_alone_and_named(client, tmp_path, damage):
    old = do(client, opened(client, "seed", json=SEED), "play", moves=["s-w"])
    damage(file := tmp_path / f"{old['id']}.json")
    before = file.lstat()
    choices = client.get("/api/choices").json
    assert (kept_games(client), choices["latest"]) == ([], None) and file.name in choices["troubles"][0]
    new = opened(client, "seed", json=SEED)
    assert new["id"] != old["id"] and file.name in new["notices"][0] and "left as it is" in new["notices"][0]
    assert client.post(f"/api/games/{old['id']}/undo", json={}).status_code == 400
    do(client, new, "play", moves=["s-w", "s-w"])
    assert opened(client, "seed", json=SEED)["moves"] == 2
    assert (file.lstat().st_ino, file.lstat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_nor_is_one_that_the_system_refuses_to_read(client, tmp_path, monkeypatch):
    old = do(client, opened(client, "seed", json=SEED), "play", moves=["s-w"])
    read_bytes = Path.read_bytes

    def refuse(path):
        if path.stem == old["id"]:
            raise PermissionError(13, "Permission denied")
        return read_bytes(path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", refuse)
        assert "Permission denied" in opened(client, "seed", json=SEED)["notices"][0]
    assert client.get(f"/api/games/{old['id']}").json["moves"] == 1


def test_the_command_says_so_too(client, tmp_path):
    (file := tmp_path / f"{opened(client, 'seed', json=SEED)['id']}.json").write_text("{")
    server = start(f"play 55 --no-browser --port 0 --games {tmp_path}")
    try:
        assert file.stem not in server.stdout.readline() and file.name in server.stderr.readline()
    finally:
        end(server)


def test_two_servers_on_one_folder_lose_no_move(tmp_path, tmp_path_factory, monkeypatch):
    name = GameStore(DiskFolder(tmp_path)).add(PlayedGame("", kingsley.deal(1)))

    def turn(store):
        for _ in range(30):
            store.change(name, lambda game: game.after(("s-w",)))

    def shelf_with_a_temporary_folder_of_its_own():
        monkeypatch.setattr("tempfile.tempdir", str(tmp_path_factory.mktemp("temporary")))
        return GameStore(DiskFolder(tmp_path))

    with ThreadPoolExecutor() as servers:
        list(servers.map(turn, [shelf_with_a_temporary_folder_of_its_own() for _ in range(2)]))
    assert len(GameStore(DiskFolder(tmp_path)).get(name).moves) == 60 and files_in(tmp_path) == [f"{name}.json"]


def test_no_file_is_replaced_while_it_is_read(tmp_path, monkeypatch):
    """Windows would refuse."""
    store, read_bytes, changes = GameStore(DiskFolder(tmp_path)), Path.read_bytes, []
    name = store.add(PlayedGame("", kingsley.deal(1)))

    def read_slowly(path):
        monkeypatch.undo()
        changes.append(other.submit(store.change, name, PlayedGame.undone))
        with pytest.raises(TimeoutError):
            changes[0].result(0.2)
        changes.append("waited")
        return read_bytes(path)

    with ThreadPoolExecutor() as other:
        monkeypatch.setattr(Path, "read_bytes", read_slowly)
        assert store.get(name) == changes[0].result() and changes[1:] == ["waited"]


def test_a_full_disk_leaves_the_game_as_it_was(client, tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    game = opened(client, "seed", json=SEED)
    monkeypatch.setattr(os, "fsync", fail)
    assert "No space" in client.post(f"/api/games/{game['id']}/play", json={"moves": ["s-w"]}).json["error"]
    assert client.get(f"/api/games/{game['id']}").json == game and len(files_in(tmp_path)) == 1


@pytest.mark.parametrize("variant", [("acey-and-kingsley", "pysol"), ("deuces-and-queens", "pysol")])
@pytest.mark.parametrize("cards", ["", "7K2"])
@pytest.mark.parametrize("keys", [("position", "moves", "followed", "entered"), ("position", "moves")])
def test_a_game_that_is_saved_during_the_first_entry_opens_again(client, variant, cards, keys):
    game = opened(client, "followed", json=dict(zip(("game", "rules"), variant, strict=True)))
    for index, rank in enumerate(cards):
        game = do(client, game, "enter", pile="r1", index=index, rank=rank)
    saved = client.get(f"/api/games/{game['id']}/file").json
    again = opened(client, "file", data=json.dumps({key: saved[key] for key in keys}))
    assert [again[key] for key in ("frames", "wanted", "is_followed")] == [game["frames"], ["r1", len(cards)], True]
    if cards and "entered" in keys:
        assert do(client, again, "retract")["wanted"] == ["r1", len(cards) - 1]


def test_a_foundation_is_never_unknown(client):
    fields = kingsley.deal(1).to_json()
    fields["foundations"][0] = ["?"]
    assert "foundation 1 is face up" in client.post("/api/new/file", data=json.dumps(fields)).json["error"]


@pytest.mark.parametrize("text", [kingsley.format_position, lambda position: json.dumps(position.to_json())])
def test_a_file_opens_at_its_own_position_and_the_earlier_game_is_kept(client, text):
    first = do(client, opened(client, "file", data=text(kingsley.deal(1))), "play", moves=["s-w"] * 3)
    second = opened(client, "file", data=text(kingsley.deal(1)))
    assert (second["moves"], second["earlier"]) == (0, first["id"]) and "move 3" in second["notices"][0]
    assert opened(client, "file", data=text(kingsley.deal(1)))["id"] == second["id"]
    assert sorted(game["moves"] for game in kept_games(client)) == [0, 3]


def test_a_seed_goes_on_and_says_so_until_it_is_won(client):
    moves = kingsley.solve(kingsley.deal(55)).moves
    first = do(client, opened(client, "seed", json=SEED), "play", moves=moves[:3])
    resumed = opened(client, "seed", json=SEED)
    assert (resumed["id"], resumed["is_resumed"]) == (first["id"], True) and "move 3" in resumed["notices"][0]
    assert do(client, first, "play", moves=moves[3:])["won"]
    assert opened(client, "seed", json=SEED)["moves"] == 0 and client.get(f"/api/games/{first['id']}").json["won"]


def test_a_saved_file_keeps_the_name_of_its_game(client):
    name = 'Chez Zoé: "50%" / <b>'
    game = opened(client, "followed", json=SEED | {"title": name})
    saved = client.get(f"/api/games/{game['id']}/file")
    assert "filename*=UTF-8''kingsley-Chez-Zo%C3%A9-50-b.json" in saved.headers["Content-Disposition"]
    assert opened(client, "file", data=saved.data, query_string={"title": "download (1).json"})["title"] == name
