"""`kingsley deal`"""

import json

import click

from kingsley.cli.options import game_options, json_option, seed_argument
from kingsley.formats.text_format import format_pack, format_position
from kingsley.game.dealing import seeded_pack, seeded_position
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.variant import find_variant


@click.command("deal")
@click.argument("seeds", metavar="SEED...", type=seed_argument, nargs=-1, required=True)
@game_options
@click.option("--pack", "as_pack", is_flag=True, help="Print every card in dealing order, in place of the piles.")
@json_option
def command(seeds: tuple[int, ...], game: str | None, rules: str | None, as_pack: bool, as_json: bool) -> None:
    """Print the opening position of each seed.

    With --rules pysol, seed N is PySolFC's game number N. What this prints can be edited and given to `solve --file`
    or `hint --file`.
    """
    variant = find_variant(game or DEFAULT_GAME, rules)
    for index, seed in enumerate(seeds):
        record: dict[str, object]
        if as_pack:
            pack = seeded_pack(variant.game, seed)
            record = {"game": variant.game.name, "rules": variant.rules_name, "pack": pack}
            text = format_pack(variant, pack)
        else:
            position = seeded_position(variant, seed)
            record = {"position": position.to_json()}
            text = format_position(position)
        if as_json:
            click.echo(json.dumps({"seed": str(seed)} | record))
        else:
            click.echo(("\n" if index else "") + f"# Seed {seed}\n{text}")
