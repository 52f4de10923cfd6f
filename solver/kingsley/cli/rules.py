"""`kingsley rules`"""

import json

import click

from kingsley.cli.options import game_options, json_option, language_option
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.variant import find_variant
from kingsley.present.rule_list import rule_entries, rules_text


@click.command("rules")
@game_options
@language_option()
@json_option
def command(game: str | None, rules: str | None, as_json: bool) -> None:
    """List the rule sets, presets and options, and find those of your game.

    With --game, list only those that the game has. With --rules, explain only that name.
    """
    entries = rule_entries(find_variant(game or DEFAULT_GAME, rules), is_whole_list=rules is None)
    click.echo("\n".join(json.dumps(each._asdict()) for each in entries) if as_json else rules_text(entries))
