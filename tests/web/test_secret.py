"""Other accounts on the machine cannot reach the games."""

import os
import stat
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

import kingsley
from asking import ask
from commands import run
from kingsley.game.position import table_of
from kingsley.web.private_files import kept_secret
from pages import watched_page
from playing import end, serve, shows
from processes import start, wait_until

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs the modes of files")


def is_private(path):
    return not stat.S_IMODE(path.stat().st_mode) & 0o077


def test_without_the_secret_nothing_is_read_or_changed(tmp_path):
    server, address = serve(tmp_path)
    try:
        for path in "/", "/play.js", "/api/choices", "/wrong/api/choices":
            reply = ask(address, path)
            assert reply.status == 403 and urlsplit(address).path.strip("/") not in reply.text
        body, headers = '{"game": "acey-and-kingsley", "rules": "written"}', {"Content_Type": "application/json"}
        assert ask(address, "/api/new/random", "POST", body, **headers).status == 403
        assert not list(tmp_path.glob("*.json"))
        assert ask(address, urlsplit(address).path + "api/new/random", "POST", body, **headers).status == 200
    finally:
        end(server)


def test_the_secret_and_the_games_are_in_private_files(tmp_path, monkeypatch):
    monkeypatch.setattr("click.get_app_dir", lambda name: tmp_path / name)
    monkeypatch.setattr("kingsley.web.server.Server.run", lambda self: None)
    (tmp_path / "kingsley").mkdir(0o755)  # As an earlier version left it.
    printed = [run(f"play {seed} --no-browser --port 0").stdout for seed in (1, 2)]
    secret = (tmp_path / "kingsley" / "secret").read_text().strip()
    assert len(secret) >= 22 and all(f"/{secret}/#" in text for text in printed)
    assert len(list(tmp_path.rglob("*.json"))) == 2 and all(map(is_private, tmp_path.rglob("*")))


@pytest.mark.parametrize("spoil", [lambda file: file.chmod(0o644), lambda file: file.write_bytes(b"\xff/")])
def test_a_secret_that_is_exposed_or_damaged_is_renewed(tmp_path, spoil):
    first = kept_secret(tmp_path)
    spoil(tmp_path / "secret")
    assert first != kept_secret(tmp_path) == kept_secret(tmp_path) and is_private(tmp_path / "secret")


def test_the_browsers_command_line_has_no_secret_and_then_the_plain_address_works(browser, tmp_path, monkeypatch):
    (program := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/arguments\n')
    program.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(program))
    server, arguments = start(f"play 617 --port 0 --games {tmp_path}"), tmp_path / "arguments"
    try:
        address = urlsplit(server.stdout.readline().split()[-1])
        wait_until(lambda: arguments.exists() and arguments.read_text())
        opened = arguments.read_text().strip()
        file = Path(url2pathname(urlsplit(opened).path))
        assert address.path.strip("/") not in opened and is_private(file)
        with watched_page(browser, ("file:", "http://127.0.0.1")) as page:
            bookmark = f"http://{address.netloc}/#{address.fragment}"
            page.goto(bookmark)
            expect(page.locator("p")).to_contain_text("Open the whole address that kingsley play printed")
            for way in opened, bookmark:
                page.goto(way, wait_until="commit")
                page.wait_for_url(address.geturl())
                shows(page, table_of(kingsley.deal(617)))
            assert page.context.cookies() == []
    finally:
        end(server)
    assert not file.exists()
