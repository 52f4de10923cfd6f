"""Every command that we advise runs as it is written."""

import html
import json
import re
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import kingsley
from commands import records, run
from kingsley.cli import main
from kingsley.game.position import position_after
from kingsley.game.verification import parse_moves
from kingsley.present.replay import Origin, next_steps
from sample_games import ending

ROOT = Path(__file__).resolve().parents[2]
AWKWARD_NAME = "Zoé's <b> $(game).txt"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr("webbrowser.open", lambda address: None)
    monkeypatch.setattr("kingsley.web.server.Server.__init__", lambda self, *_: setattr(self, "address", ""))
    monkeypatch.setattr("kingsley.web.server.Server.run", lambda self: None)
    Path(AWKWARD_NAME).write_text(kingsley.format_position(kingsley.deal(1)))
    Path("lost.txt").write_text(kingsley.format_position(kingsley.deal(7)))
    Path("won.txt").write_text(kingsley.format_position(position_after(ending("KQJ"), parse_moves(["r1-f1"] * 3))))


def ran(command, stdin=None):
    result = CliRunner().invoke(main, shlex.split(command)[1:], input=stdin, catch_exceptions=False)
    assert result.exit_code == 0, (command, result.stderr)
    return result.stdout


def advised_by_the_page(arguments, stdin=None):
    position = json.loads(ran(f"kingsley solve {arguments} --html game.html --json", stdin))["position"]
    (caption,) = re.findall(r'<div id="caption".*', Path("game.html").read_text("utf-8"))
    commands = list(map(html.unescape, re.findall("<code>([^<]*)</code>", caption)))
    assert 0 < len(commands) == caption.count("kingsley ")
    return position, commands


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        ("1 --max-nodes 1", "solve hint"),
        ("3 --max-nodes 1 --rules pysol+cells=5", "solve hint"),
        ("1 --max-nodes 1 --game racing-aces", "solve hint"),
        (f"--file {shlex.quote(AWKWARD_NAME)} --max-nodes 1", "solve hint"),
        ("--file - --max-nodes 1", "solve hint"),
        ("7", "find"),
        ("--file lost.txt", "review find"),
        ("--file won.txt", "play"),
    ],
)
def test_those_of_the_replay_page(arguments, names):
    position, commands = advised_by_the_page(arguments, Path(AWKWARD_NAME).read_text())
    assert [command.split()[1] for command in commands] == names.split()
    for command in commands:
        assert ran(command)
        if command.startswith("kingsley solve") and "--help" not in command:
            assert json.loads(ran(f"{command} --json"))["position"] == position


def test_a_lost_game_that_has_its_moves_is_sent_to_review():
    Path("played.json").write_text(json.dumps({"position": kingsley.deal(7).to_json(), "moves": ["s-w"]}))
    review, _ = next_steps(kingsley.solve(kingsley.deal(7)), Origin(file="played.json", is_played=True))[1]
    assert "1 move played" in ran(review.command)


@pytest.mark.parametrize(("line", "stdin"), [("solve --file -", "hello"), ("verify -", "hello")])
def test_those_of_error_messages(line, stdin):
    assert ran(re.search("`(kingsley .*?)`", run(line, stdin).stderr)[1])


def test_those_of_the_docs_have_known_options():
    texts = [path.read_text("utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))]
    scripts = "".join(block for text in texts for block in re.findall(r"```sh\n(.*?)```", text, re.DOTALL))
    commands = re.findall(r"\bkingsley (\w[^|>\n]*)", scripts.replace("\\\n", " "))
    for name, *arguments in (shlex.split(command, comments=True) for command in commands):
        with click.Context(main, **main.context_settings) as parent:  # A --language lasts until this ends.
            assert main.get_command(parent, name).make_context(name, arguments, parent).args == []
    assert len(commands) > 20


def test_a_hint_for_a_seed_is_that_for_its_deal():
    (record,) = records(run("hint 617 --rules pysol --json"))
    assert record == {"seed": "617"} | kingsley.hint(kingsley.deal(617, rules="pysol")).to_json()
    assert record["verdict"] == "winnable" and record["warnings"] == []
    assert [run(line).exit_code for line in ("hint", "hint 1 --file lost.txt")] == [2, 2]
