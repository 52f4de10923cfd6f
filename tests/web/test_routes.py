"""The server's answers and its guards, without a browser."""

import os
import re
import socket
import threading

import psutil
import pytest

import kingsley
from asking import answer, begin, kept_games
from commands import run
from kingsley.game.variant import find_variant
from kingsley.solving.budget import Stopped
from kingsley.web import questions
from kingsley.web.guards import MAX_REQUEST_BYTES
from kingsley.web.tasks import Job, Tasks
from kingsley.web.thread_solver import ThreadSolver
from processes import start
from sample_games import ending, played

SEED_1 = {"game": "acey-and-kingsley", "rules": "written", "seed": "1"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8617", "Origin": "http://127.0.0.1:8617", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "cards.example"}, 400),
        ({"Host": "localhost.cards.example", "Origin": "http://localhost.cards.example"}, 400),
        ({"Origin": "http://cards.example"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_other_sites_and_host_names_are_refused(client, tmp_path, headers, status):
    assert client.post("/api/new/seed", json=SEED_1, headers=headers).status_code == status
    assert client.get("/api/choices", headers=headers).status_code == status
    assert any(tmp_path.iterdir()) == (status == 200)


LINK = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate", "Sec-Fetch-Dest": "document"}


def test_a_link_from_another_site_opens_the_page_and_nothing_else(client):
    assert 'id="table"' in client.get("/", headers=LINK).text
    assert client.get("/", headers=LINK | {"Sec-Fetch-Dest": "iframe"}).status_code == 403
    assert client.post("/api/new/seed", json=SEED_1, headers=LINK).status_code == 403
    refused = client.get("/api/choices", headers=LINK)
    assert (refused.status_code, refused.mimetype) == (403, "text/html") and "Other sites may not" in refused.text


@pytest.mark.parametrize("path", ["/api/new/seed", "/api/new/file", "/api/lessons", "{}/play", "{}/trial"])
@pytest.mark.parametrize("body", ["[" * 200_000, '{"moves":' * 50_000, "[" * 900 + "]" * 900], ids=len)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_deep_nesting_is_a_bad_request(client, path, body, encoding):
    game = begin(client, kingsley.deal(1))
    reply = client.post(path.format(game), data=body.encode(encoding), content_type="application/json")
    assert reply.status_code == 400 and reply.json["error"]


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("fr-FR,en-US;q=0.7,en;q=0.3", "fr"),
        ("en-GB,fr;q=0.5", "en"),
        ("de,FR-ca;q=0.8,en;q=0.6", "fr"),
        ("en;q=0.2,fr;q=0.9", "fr"),
        ("fr,en-US", "fr"),
        ("en,fr-FR", "en"),
        ("fr;q=0,de", "en"),
        ("*", "en"),
        ("", "en"),
    ],
)
def test_the_language_is_the_first_in_her_order_that_we_have(client, accepted, language):
    assert f'<html lang="{language}">' in client.get("/", headers={"Accept-Language": accepted}).text


def test_a_request_has_a_limit(client):
    assert client.post("/api/new/file", data=b" " * (MAX_REQUEST_BYTES + 1)).status_code == 413


@pytest.mark.parametrize(
    "path", ["/routes.py", "/..%2froutes.py", "/page/play.js", "/replay.html", "/static/play.js", "/api/games/.."]
)
def test_it_serves_no_file_but_its_own(client, path):
    assert client.get(path).status_code in (400, 404) and client.get("/play.js").mimetype == "text/javascript"


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/api/new/seed", SEED_1 | {"seed": "one"}, "number of a deal"),
        ("/api/new/seed", SEED_1 | {"rules": "house"}, "house"),
        ("/api/new/seed", [], "needs 'game'"),
        ("/api/new/file", "Reserve", "line 1"),
        ("/api/find", SEED_1 | {"grade": "fiendish"}, "easy, medium or hard"),
        ("{}/play", {"moves": ["s-w", "t1-r1"]}, "illegal move 2"),
        ("{}/play", {"moves": []}, "no move"),
        ("{}/play", {"moves": [1]}, "must be a list"),
        ("{}/rewind", {"moves": -1}, "moves"),
        ("{}/enter", {"pile": "r1", "index": 0, "rank": "A"}, "being followed"),
        ("{}/swap", {"pile": "r1", "index": 0, "other_pile": "r1", "other_index": 1}, "being followed"),
        ("{}/amend", {"rank": "T"}, "no card has been entered"),
        ("{}/trial", {"at": 1, "tried": []}, "from 0 to 0"),
        ("{}/trial", {"at": 0, "tried": ["t1-r1"]}, "illegal move 1"),
        ("{}/ask/attempt", {"at": 0, "tried": []}, "nothing is decided"),
        ("{}/why", {"source": "r9"}, "no card in that place"),
        ("{}/rename", {"title": 7}, "needs 'title'"),
        ("/api/daily", SEED_1 | {"day": "today"}, "not a date"),
        ("/api/games/0123456789abcdef/undo", {}, "no such game"),
        ("/api/tasks/0/cancel", {}, "cancelled"),
    ],
)
def test_a_bad_request_names_its_cause_and_changes_nothing(client, path, body, cause):
    game = begin(client, kingsley.deal(1), ["s-w"])
    before, response = client.get(game).json, client.post(path.format(game), json=body)
    assert response.status_code == 400 and cause in response.json["error"] and client.get(game).json == before


def test_only_a_peek_depends_on_the_stock(client):
    position = played(3, "acey-and-kingsley", "written", 30)
    other = kingsley.Position(**vars(position) | {"stock": position.stock[::-1]})
    first, second = begin(client, position), begin(client, other)
    assert client.get(first).json | {"id": 0} == client.get(second).json | {"id": 0}
    assert answer(client, f"{first}/ask/hint") == answer(client, f"{second}/ask/hint")
    assert "no way of playing wins" in answer(client, f"{begin(client, kingsley.deal(7))}/ask/peek")["text"]
    assert "still unseen" in answer(client, f"{begin(client, position.hidden())}/ask/peek")["error"]


def test_the_same_deal_is_taken_up_where_it_was_left(client):
    game = f"/api/games/{client.post('/api/new/seed', json=SEED_1).json['id']}"
    client.post(f"{game}/play", json={"moves": ["s-w"]})
    assert game.endswith(client.post("/api/new/seed", json=SEED_1).json["id"]) and client.get(game).json["moves"] == 1


def test_a_damaged_game_is_named_and_hides_no_other(client, tmp_path):
    game, _ = begin(client, kingsley.deal(1)), begin(client, ending("KQJ"))
    (file := tmp_path / f"{game[-16:]}.json").write_text(file.read_text()[:-30])
    assert "damaged" in client.get(game).json["error"] and len(kept_games(client)) == 1


@pytest.fixture
def job_for(monkeypatch):
    def job(work):
        monkeypatch.setitem(questions._ANSWERS, repr(work), work)
        return Job(repr(work), find_variant().names, ())

    return job


def test_a_new_question_stops_the_last(job_for):
    stopped, tasks = threading.Event(), Tasks(ThreadSolver())

    def work(engine):
        try:
            while not stopped.wait(0.01):
                engine.check_in("Counting")
        except Stopped:
            stopped.set()

    assert "task" in tasks.start(job_for(work)).news()
    tasks.start(job_for(lambda engine: None))
    assert stopped.wait(30)


def test_one_engine_answers_question_after_question(job_for):
    tasks = Tasks(ThreadSolver())
    first, second = (tasks.start(job_for(lambda engine: engine))._result.result(30) for _ in range(2))
    assert first is second


def test_it_listens_on_loopback_only(tmp_path):
    server = start(f"play 617 --no-browser --port 0 --games {tmp_path}")
    try:
        line = server.stdout.readline()
        (listener,) = (each.laddr for each in psutil.Process(server.pid).net_connections())
    finally:
        server.kill()
        server.communicate()
    (file,) = tmp_path.glob("*.json")
    assert listener.ip == "127.0.0.1" and re.search(rf"http://127.0.0.1:{listener.port}/[\w-]+/#{file.stem}", line)


def test_a_port_in_use_is_a_clear_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(f"play --no-browser --games {tmp_path} --port {taken.getsockname()[1]}")
    assert result.exit_code == 2 and "already in use" in result.stderr and "--port" in result.stderr


def test_a_failure_to_listen_keeps_the_words_that_windows_gave(tmp_path, monkeypatch):
    def refuse(address):
        raise OSError(10013, f"The access is forbidden (while attempting to bind on address {address})")

    monkeypatch.setattr(socket, "create_server", refuse)
    assert "nknown error" in os.strerror(10013)
    assert "port 8617: The access is forbidden. Choose" in run(f"play --no-browser --games {tmp_path}").stderr


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("play", {"moves": ["s-w"]}),
        ("enter", {"pile": "w", "index": 0, "rank": "7"}),
        *((action, {"moves": 0}) for action in ("undo", "redo", "rewind", "retract", "ask/hint")),
    ],
)
def test_a_page_must_say_which_position_it_shows(client, action, body):
    game = begin(client, kingsley.deal(1).play("s-w").hidden())
    shown = {"If-Match": client.get(game).json["version"], "Origin": "http://localhost"}
    now = client.post(f"{game}/enter", json={"pile": "w", "index": 0, "rank": "9"}, headers=shown).json
    assert now["frames"][-1]["piles"]["w"] == "9"
    for headers, status in [(shown, 412), ({"Origin": "http://localhost"}, 428)]:
        assert client.post(f"{game}/{action}", json=body, headers=headers).status_code == status
    assert client.get(game).json == now
