"""`play --share`, on loopback addresses alone."""

import io
import json
import logging
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
import segno
from playwright.sync_api import expect

import kingsley
from commands import run
from kingsley.game.position import table_of
from kingsley.web import sharing
from kingsley.web.guards import MAX_REQUEST_BYTES
from pages import TINY_PHONE, watched_page
from playing import click, end, shows
from processes import start

HOST = "127.0.0.2"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    try:
        socket.create_server((HOST, 0)).close()
    except OSError:
        pytest.skip(f"this machine has no {HOST}")
    server = start(f"play 617 --share {HOST} --no-browser --json --port 0 --games {tmp_path_factory.mktemp('games')}")
    yield json.loads(server.stdout.readline()) | {"process": psutil.Process(server.pid)}
    end(server)


def ask(address, path, method="GET", body=None, **headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=30)
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    reply = connection.getresponse()
    reply.text = reply.read().decode()
    connection.close()
    return reply


def test_nothing_is_served_without_the_secret(shared):
    link, secret = shared["link"], urlsplit(shared["link"]).path.strip("/")
    assert len(secret) >= 22
    for start_of_path in "", "/" + secret[:-1], f"/{secret}x", f"/x/{secret}", "/%C3%A9":
        for path in "/", "/play.js", "/api/choices", f"/?{secret}":
            for host in HOST, "127.0.0.1", "localhost":
                reply = ask(link, start_of_path + path, Host=host)
                assert reply.status == 403 and "Scan its code" in reply.text
    assert ask(link, f"/{secret}/api/choices").status == 200
    assert ask(link, f"/{secret}").headers["Location"] == f"/{secret}/"


def test_the_guards_hold_behind_it(shared):
    link, path = shared["link"], urlsplit(shared["link"]).path
    assert ask(link, path).headers["Referrer-Policy"] == "no-referrer"
    assert [ask(link, path, Host=host).status for host in ("cards.example", "localhost")] == [400, 400]
    assert (
        ask(link, path, Origin="http://cards.example").status
        == ask(link, path, Sec_Fetch_Site="cross-site").status
        == 403
    )
    assert ask(link, f"{path}api/new/file", "POST", b" " * (MAX_REQUEST_BYTES + 1)).status == 413


def test_this_machine_is_served_as_before_and_no_other_address_listens(shared):
    assert ask(shared["address"], "/").status == 200 and ask(shared["address"], "/", Host=HOST).status == 400
    listening = [each.laddr.ip for each in shared["process"].net_connections() if each.status == "LISTEN"]
    assert sorted(listening) == ["127.0.0.1", HOST]


def test_her_phone_plays_the_same_game_and_sends_no_referrer(shared, browser):
    with watched_page(browser, shared["link"].partition("#")[0], viewport=TINY_PHONE) as phone:
        referrers = []
        phone.on("request", lambda request: referrers.append(request.headers.get("referer")))
        phone.goto(shared["link"])
        shows(phone, table_of(kingsley.deal(617)))
        click(phone, "t1-f1")
        expect(phone.locator("#details")).to_contain_text("move 1")
        assert json.loads(ask(shared["address"], "/api/choices").text)["recent"][0]["moves"] == 1
        phone.keyboard.press("u")
        shows(phone, table_of(kingsley.deal(617)))
        assert referrers and not any(referrers)


def test_the_secret_is_kept_out_of_the_log(caplog):
    caplog.set_level(logging.ERROR, "waitress")  # An earlier command with --scheduler has turned logging off.
    gate = sharing.Gate(lambda environ, start_response: [])
    logging.getLogger("waitress").error("Exception while serving %s", f"/{gate.secret}/api/choices")
    assert "/api/choices" in caplog.text and gate.secret not in caplog.text


def test_the_link_is_printed_with_its_code_and_a_warning(shared, tmp_path, monkeypatch):
    monkeypatch.setattr(sharing, "_outward_address", lambda: HOST)
    monkeypatch.setattr("kingsley.web.server.Server.run", lambda self: None)
    first, second = (run(f"play --share 617 --no-browser --port 0 --games {tmp_path}").stdout for _ in range(2))
    link, other = (text.splitlines()[1].rpartition(" ")[2] for text in (first, second))
    segno.make_qr(link).terminal(code := io.StringIO(), compact=True)
    assert link.startswith(f"http://{HOST}:") and "#" in link and code.getvalue() in first
    assert "not encrypted" in first and urlsplit(link).path != urlsplit(other).path


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("0.0.0.0", "no other device"),
        ("127.0.0.1", "no other device"),
        ("phone", "IPv4"),
        ("", "not in a local network"),
    ],
)
def test_an_address_that_will_not_do_is_refused_before_anything_listens(monkeypatch, tmp_path, address, cause):
    monkeypatch.setattr(sharing, "_outward_address", lambda: "1.2.3.4")
    monkeypatch.delattr(socket, "create_server")
    result = run(f"play --no-browser --games {tmp_path} --share {address}")
    assert result.exit_code == 2 and cause in result.stderr
