"""`kingsley rate`"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from kingsley.analysis.rates import Rate
from kingsley.cli.options import batch_options, game_options, given, json_option, player_option
from kingsley.present.ladder import ladder_text
from kingsley.solving.playing.players import PLAYERS


@click.command("rate")
@game_options
@player_option("players", [*PLAYERS, "all"], "Who plays. Repeat it to compare players on the same deals.")
@click.option("--precision", type=float, metavar="P", help="Play until the interval spans at most P either way.")
@click.option("--file", metavar="F", help="Play the positions in this file, not seeds; - is standard input.")
@batch_options
@json_option
def command(as_json: bool, **options: Any) -> None:
    """Measure how often deals are won.

    The solver sees every card. The other players cannot see the order of the stock. Ctrl-C prints the result so far.
    """
    from kingsley.analysis.win_rates import ladder

    with printing_rates_if_interrupted(as_json):
        print_rates(ladder(progress=True, **given(options)), as_json)


@contextmanager
def printing_rates_if_interrupted(as_json: bool) -> Iterator[None]:
    from kingsley.analysis.batches import Interrupted

    try:
        yield
    except Interrupted as interruption:
        print_rates(interruption.rates, as_json)
        raise


def print_rates(rates: list[Rate], as_json: bool) -> None:
    if rates:
        click.echo("\n".join(json.dumps(rate.to_json()) for rate in rates) if as_json else ladder_text(rates))
