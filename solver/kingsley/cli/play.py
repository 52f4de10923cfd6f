"""`kingsley play`"""

import io
import json
import webbrowser
from contextlib import ExitStack
from pathlib import Path

import click

from kingsley.cli.options import from_start_option, game_options, json_option, language_option, seed_argument
from kingsley.cli.output import can_print
from kingsley.formats.files import STANDARD_STREAM, opened
from kingsley.formats.reading import read_game_to_play
from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.variant import find_variant
from kingsley.solving.background import in_background

_DEFAULT_PORT = 8617  # Always the same, so that an open page finds a restarted server.


@click.command("play")
@click.argument("seed", type=seed_argument, required=False)
@click.option("--file", metavar="F", help="A position, a saved game or a PySolFC save; - is standard input.")
@from_start_option
@game_options
@click.option(
    "--port", type=click.IntRange(0, 65535), default=_DEFAULT_PORT, metavar="N", show_default=True, help="0 picks one."
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option("--games", metavar="FOLDER", help="Where games are kept. [default: with your other programs' settings]")
@click.option(
    "--share",
    is_flag=False,
    flag_value="",
    metavar="[ADDRESS]",
    help="Also serve your phone, on this address of the machine. [default: that in the local network]",
)
@language_option("Of the page and the terminal. [default: the browser's, and en]", is_passed=True)
@json_option
def command(
    seed: int | None,
    file: str | None,
    from_start: bool,
    game: str | None,
    rules: str | None,
    port: int,
    no_browser: bool,
    games: str | None,
    share: str | None,
    language: str | None,
    as_json: bool,
) -> None:
    """Play in the browser with the solver beside you, or have it follow a game with real cards.

    With no seed or file, the page takes up your last game, or offers a new one.
    """
    from kingsley.web.disk_folder import DiskFolder
    from kingsley.web.game_store import GameStore
    from kingsley.web.new_games import from_entry, from_seed  # Late, so that `--help` does not wait for them.
    from kingsley.web.private_files import forwarding_page, kept_secret
    from kingsley.web.sharing import address_to_share
    from kingsley.web.titles import TYPED_TITLE

    first, place = None, ""
    if share and share.isdecimal() and seed is None:  # As in `play --share 617`.
        seed = seed_argument(share)
        share = ""
    host = None if share is None else address_to_share(share)
    if file is not None and seed is not None:
        raise InputError(tr("give a seed or --file, not both"))
    if file is not None:
        with opened(file) as stream:
            title = TYPED_TITLE if file == STANDARD_STREAM else Path(file).name
            first = from_entry(read_game_to_play(stream, game, rules), title, from_start=from_start)
    elif seed is not None:
        first = from_seed(find_variant(game or DEFAULT_GAME, rules), seed)
    elif game or rules:
        game_name, rules_name = find_variant(game or DEFAULT_GAME, rules).names
        place = f"#new/{game_name}/{rules_name}" if rules else f"#new/{game_name}"
    settings = Path(click.get_app_dir("kingsley"))
    secret = kept_secret(settings)
    store = GameStore(DiskFolder(settings / "games" if games is None else Path(games)))
    from kingsley.web.server import Server  # Late, so that bad input does not wait for Numba.

    server = Server(store, port, secret, host, language)
    if first:
        opened_game = server.begin(first)
        place = f"#{opened_game.id}"
        for notice in opened_game.notices:
            click.echo(notice(), err=True)
    address = server.address + place
    link = server.link + place if host else None
    if as_json:
        click.echo(json.dumps({"address": address} | ({"link": link} if link else {})))
    else:
        lines = [tr("The page is at {address}", address=address), *(_invitation(link) if link else ())]
        click.echo("\n".join([*lines, tr("Ctrl-C ends the server.")]))
    with ExitStack() as cleanup:
        if not no_browser:
            page = cleanup.enter_context(forwarding_page(settings, address))
            in_background(lambda: webbrowser.open(page))  # A text browser would block.
        server.run()


def _invitation(link: str) -> list[str]:
    import segno

    segno.make_qr(link).terminal(code := io.StringIO(), compact=True)
    warning = tr(
        "Whoever has this link can see and change your games. It is not encrypted: use a network that you trust."
    )
    if not can_print(code.getvalue()):
        return [tr("On your phone, open {link}", link=link), warning]
    rows = [click.style(row, fg="bright_white", bg="black") for row in code.getvalue().splitlines()]  # In any theme.
    return [tr("On your phone, scan the code or open {link}", link=link), *rows, warning]
