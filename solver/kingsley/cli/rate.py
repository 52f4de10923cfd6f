"""`kingsley rate`"""

import json
from typing import Any

import click

from kingsley.analysis.rates import DEFAULT_DEALS, Rate
from kingsley.cli.options import budget_options, confidence_option, csv_option, game_options, json_option
from kingsley.game.rules import DEFAULT_GAME
from kingsley.present.ladder import ladder_text
from kingsley.solving.players import PLAYERS, SOLVER


@click.command("rate")
@game_options
@click.option("--deals", default=DEFAULT_DEALS, metavar="N", show_default=True, help="How many deals to play.")
@click.option("--first-seed", default="1", metavar="N", show_default=True, help="The seed of the first deal.")
@click.option(
    "--player",
    "players",
    type=click.Choice([*PLAYERS, "all"], case_sensitive=False),
    multiple=True,
    default=[SOLVER.name],
    show_default=True,
    help="Who plays. Repeat it to compare players on the same deals.",
)
@click.option("--jobs", type=int, metavar="N", help="Deals played at once on this machine. [default: one a core]")
@budget_options
@confidence_option
@csv_option
@click.option("--db", metavar="FILE", help="Keep results in this SQLite file, and play only what it lacks.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
@json_option
def command(game: str | None, as_json: bool, **options: Any) -> None:
    """Measure how often deals are won.

    The solver sees every card. The other players cannot see the order of the stock. Ctrl-C prints the result so far.
    """
    from kingsley.analysis.batches import Interrupted, ladder

    try:
        print_rates(ladder(game=game or DEFAULT_GAME, progress=True, **options), as_json)
    except Interrupted as interruption:
        print_rates(interruption.rates, as_json)
        raise


def print_rates(rates: list[Rate], as_json: bool) -> None:
    if rates:
        click.echo("\n".join(json.dumps(rate.to_json()) for rate in rates) if as_json else ladder_text(rates))
