"""`kingsley find`"""

import json

import click

from kingsley.cli.options import game_options, json_option, seed_argument
from kingsley.cli.progress import Progress
from kingsley.game.errors import whole_number
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.variant import find_variant
from kingsley.solving.budget import deciding_budget
from kingsley.solving.results import DEFAULT_FINDS, GRADES


@click.command("find")
@click.option("--grade", type=click.Choice(GRADES, case_sensitive=False), default="medium", show_default=True)
@click.option("--count", default=DEFAULT_FINDS, metavar="N", show_default=True, help="How many deals to list.")
@click.option("--first-seed", type=seed_argument, default="1", metavar="N", show_default=True, help="Where to begin.")
@game_options
@json_option
def command(grade: str, count: int, first_seed: int, game: str | None, rules: str | None, as_json: bool) -> None:
    """List deals that can be won, and are easy, medium or hard for someone who cannot see the stock."""
    variant = find_variant(game or DEFAULT_GAME, rules)
    count = whole_number("count", count, least=1)
    from kingsley.coaching.grades import graded_seeds  # Late, so that bad input does not wait for Numba.
    from kingsley.solving.engine import borrowed_engine

    progress = Progress()
    with borrowed_engine(variant, deciding_budget(), report=progress) as engine:
        seeds = graded_seeds(engine, grade, first_seed)
        for _ in range(count):
            with progress:
                seed = next(seeds)
            text = f"Seed {seed}: {grade} and winnable ({variant.title})."
            click.echo(json.dumps({"seed": str(seed), "grade": grade}) if as_json else text)
