"""`kingsley deal`"""

import json

import click

from kingsley.cli.options import game_options, json_option, seed_argument
from kingsley.formats.text_format import format_position
from kingsley.game.dealing import deal
from kingsley.game.rules import DEFAULT_GAME


@click.command("deal")
@click.argument("seeds", metavar="SEED...", type=seed_argument, nargs=-1, required=True)
@game_options
@json_option
def command(seeds: tuple[int, ...], game: str | None, rules: str | None, as_json: bool) -> None:
    """Print the opening position of each seed.

    With --rules pysol, seed N is PySolFC's game number N. What this prints can be edited and given to `solve --file`
    or `hint --file`.
    """
    for index, seed in enumerate(seeds):
        position = deal(seed, game or DEFAULT_GAME, rules)
        if as_json:
            click.echo(json.dumps({"seed": str(seed), "position": position.to_json()}))
        else:
            click.echo(("\n" if index else "") + f"# Seed {seed}\n{format_position(position)}")
