"""`kingsley play`"""

import json
import threading
import webbrowser
from pathlib import Path

import click

from kingsley.cli.options import game_options, json_option, seed_argument
from kingsley.formats.files import STANDARD_STREAM, opened
from kingsley.formats.reading import read_game_to_play
from kingsley.game.errors import InputError
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.variant import find_variant

_DEFAULT_PORT = 8617  # Always the same, so that an open page finds a restarted server.


@click.command("play")
@click.argument("seed", type=seed_argument, required=False)
@click.option("--file", metavar="F", help="A position, a saved game or a PySolFC save; - is standard input.")
@game_options
@click.option(
    "--port", type=click.IntRange(0, 65535), default=_DEFAULT_PORT, metavar="N", show_default=True, help="0 picks one."
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option("--games", metavar="FOLDER", help="Where games are kept. [default: with your other programs' settings]")
@json_option
def command(
    seed: int | None,
    file: str | None,
    game: str | None,
    rules: str | None,
    port: int,
    no_browser: bool,
    games: str | None,
    as_json: bool,
) -> None:
    """Play in the browser with the solver beside you, or have it follow a game with real cards.

    With no seed or file, the page takes up your last game, or offers a new one.
    """
    from kingsley.web.beginnings import from_entry, from_seed  # Late, so that `--help` does not wait for them.
    from kingsley.web.shelf import Shelf

    first, place = None, ""
    if file is not None and seed is not None:
        raise InputError("give a seed or --file, not both")
    if file is not None:
        with opened(file) as stream:
            title = "My position" if file == STANDARD_STREAM else Path(file).name
            first = from_entry(read_game_to_play(stream, game, rules), title)
    elif seed is not None:
        first = from_seed(find_variant(game or DEFAULT_GAME, rules), seed)
    elif game or rules:
        place = "#new/" + "/".join(find_variant(game or DEFAULT_GAME, rules).names)
    shelf = Shelf(Path(click.get_app_dir("kingsley"), "games") if games is None else Path(games))
    from kingsley.web.server import Server  # Late, so that bad input does not wait for Numba.

    server = Server(shelf, port)
    if first:
        opening = server.begin(first)
        place = f"#{opening.id}"
        for notice in opening.notices:
            click.echo(notice, err=True)
    address = server.address + place
    click.echo(json.dumps({"address": address}) if as_json else f"The page is at {address}\nCtrl-C ends the server.")
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()  # A text browser would block.
    server.run()
