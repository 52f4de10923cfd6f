"""`kingsley grade`"""

from typing import Any

import click

from kingsley.cli.games import Games, title_from
from kingsley.cli.options import budget_options, game_options, json_option, seed_argument
from kingsley.cli.progress import watched_engine
from kingsley.formats.json_output import json_line
from kingsley.solving.budget import deciding_budget


@click.command("grade")
@click.argument("seeds", metavar="[SEED]...", type=seed_argument, nargs=-1)
@click.option("--file", metavar="F", help="Text, JSON or a PySolFC save; - is standard input.")
@game_options
@budget_options
@json_option
def command(
    seeds: tuple[int, ...], file: str | None, game: str | None, rules: str | None, as_json: bool, **limits: Any
) -> None:
    """Say whether deals can be won, and how hard they are for someone who cannot see the stock.

    Give seeds, or a file with every card. A played game is graded as it was dealt.
    """
    budget = deciding_budget(**limits)
    games = Games(seeds, file, game, rules, from_start=True, keep_going=False, as_json=as_json)
    for entry in games.entries(budget, allow_unseen=False):
        from kingsley.coaching.grades import grade_by  # Late, so that bad input does not wait for Numba.

        position = entry.position
        with watched_engine(position.variant, budget) as engine:
            graded = grade_by(engine, position)
        title = title_from(entry.labels) or f"Line {entry.line}"
        kind = " and ".join(filter(None, [graded.grade, graded.verdict]))
        text = f"{title}: {kind}, harder than {graded.percentile}% of deals ({position.variant.title})."
        click.echo(json_line(graded.to_json() | entry.labels) if as_json else text)
