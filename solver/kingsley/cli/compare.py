"""`kingsley compare`"""

import json
from typing import Any

import click

from kingsley.cli.options import RULES_HELP, batch_options, game_option, given, json_option, player_option
from kingsley.cli.rate import printing_rates_if_interrupted
from kingsley.formats.spelling import parse_rules_name
from kingsley.solving.playing.players import PLAYERS


@click.command("compare")
@game_option
@click.option("--rules", type=parse_rules_name, metavar="RULES", multiple=True, help=RULES_HELP)
@player_option("player", list(PLAYERS), "Who plays.")
@batch_options
@json_option
def command(rules: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Say whether two win rates really differ.

    Give --rules twice, or --player twice. Both play the same seeds, and the difference gets an interval.
    """
    from kingsley.analysis.comparisons import compare
    from kingsley.present.comparison import comparison_text

    with printing_rates_if_interrupted(as_json):
        comparison = compare(rules=rules or None, progress=True, **given(options))
    click.echo(json.dumps(comparison.to_json()) if as_json else comparison_text(comparison))
