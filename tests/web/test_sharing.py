"""`play --share`, on loopback addresses alone."""

import io
import json
import logging
import re
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import psutil
import pytest
import segno
from playwright.sync_api import expect

import kingsley
from asking import ask
from commands import run
from kingsley.game.position import table_of
from kingsley.web import sharing
from kingsley.web.gate import Gate
from kingsley.web.guards import MAX_REQUEST_BYTES
from pages import TINY_PHONE, watched_page
from playing import end, shows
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


def test_each_address_has_a_secret_of_its_own_and_no_other_address_listens(shared):
    address, link = shared["address"], shared["link"]
    own_path, shared_path = urlsplit(address).path, urlsplit(link).path
    assert ask(address, own_path).status == 200 and ask(address, own_path, Host=HOST).status == 400
    assert ask(address, shared_path).status == ask(link, own_path).status == 403
    listening = [each.laddr.ip for each in shared["process"].net_connections() if each.status == "LISTEN"]
    assert sorted(listening) == ["127.0.0.1", HOST]


def test_her_phone_plays_the_same_game_and_sends_no_referrer(shared, browser):
    with watched_page(browser, shared["link"].partition("#")[0], viewport=TINY_PHONE) as phone:
        referrers = []
        phone.on("request", lambda request: referrers.append(request.headers.get("referer")))
        phone.goto(shared["link"])
        shows(phone, table_of(kingsley.deal(617)))
        phone.click("[data-pile=t1] .card")
        expect(phone.locator("#details")).to_contain_text("move 1")
        kept = ask(shared["address"], urlsplit(shared["address"]).path + "api/games")
        assert json.loads(kept.text)["games"][0]["moves"] == 1
        phone.keyboard.press("u")
        shows(phone, table_of(kingsley.deal(617)))
        assert referrers and not any(referrers)


def test_the_secret_is_kept_out_of_the_log(caplog):
    caplog.set_level(logging.ERROR, "waitress")  # An earlier command with --scheduler has turned logging off.
    Gate(lambda environ, start_response: [], "the-secret", is_shared=True)
    logging.getLogger("waitress").error("Exception while serving %s", "/the-secret/api/choices")
    assert "/api/choices" in caplog.text and "the-secret" not in caplog.text


@pytest.mark.parametrize("crowded", [["address"], ["link"], ["address", "link"]])
def test_idle_connections_lock_nobody_out(shared, crowded):
    with ExitStack() as idle:
        for parts in (urlsplit(shared[key]) for key in crowded):
            for number in range(150):
                connection = idle.enter_context(socket.create_connection((parts.hostname, parts.port), timeout=30))
                connection.sendall(b"GET / HT" * (number % 2))  # Every other one stops in the middle of a request.
        for address in shared["address"], shared["link"]:
            assert ask(address, urlsplit(address).path).status == 200


def test_an_old_link_gets_a_page_that_a_phone_can_read(shared, browser):
    with watched_page(browser, f"http://{HOST}", viewport=TINY_PHONE, locale="fr-FR") as phone:
        assert phone.goto(shared["link"].replace(urlsplit(shared["link"]).path, "/old/")).status == 403
        expect(phone.locator("p")).to_contain_text("Scannez de nouveau")
        expect(phone.locator("p")).to_have_css("font-size", "18px")
        expect(phone.locator("[name=viewport]")).to_have_attribute("content", re.compile("width=device-width"))


def test_after_a_restart_her_phone_is_told_to_scan_the_new_code(shared, browser, tmp_path):
    command = f"play 617 --share {HOST} --no-browser --json --games {tmp_path} --port"
    server = start(f"{command} 0")
    try:
        link = json.loads(server.stdout.readline())["link"]
        with watched_page(browser, f"http://{HOST}") as phone:
            phone.goto(link)
            shows(phone, table_of(kingsley.deal(617)))
            end(server)
            phone.keyboard.press("Space")
            expect(phone.locator(".error")).to_contain_text("kingsley play --share again and scan its new code")
            server = start(f"{command} {urlsplit(link).port}")
            server.stdout.readline()
            phone.keyboard.press("Space")
            expect(phone.locator(".error")).to_have_text(re.compile(r"^This link .* Scan its code again\.$"))
    finally:
        end(server)


def test_a_code_that_cannot_be_printed_is_left_out(shared, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    server = start(f"play --share {HOST} --no-browser --port 0 --games {tmp_path}")
    lines = [server.stdout.readline() for _ in range(4)]
    end(server)
    assert lines[1].startswith(f"On your phone, open http://{HOST}:") and lines[3] == "Ctrl-C ends the server.\n"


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
