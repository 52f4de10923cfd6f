"""`kingsley hint`"""

from typing import Any

import click

from kingsley.cli.games import Games, keep_going_option
from kingsley.cli.options import (
    bounded_budget_options,
    from_start_option,
    game_options,
    given,
    json_option,
    language_option,
    seed_argument,
)
from kingsley.cli.progress import watched_engine
from kingsley.formats.json_output import json_line
from kingsley.present.solution import hint_text
from kingsley.solving.budget import Budget
from kingsley.solving.results import DEFAULT_ALTERNATIVES


@click.command("hint")
@click.argument("seeds", metavar="[SEED]...", type=seed_argument, nargs=-1)
@click.option("--file", metavar="F", help="Text, JSON or a PySolFC save; - is standard input.")
@from_start_option
@game_options
@bounded_budget_options
@click.option("--alternatives", default=DEFAULT_ALTERNATIVES, metavar="N", show_default=True, help="Next best moves.")
@click.option("--blind", is_flag=True, help="Do not use the order of the stock, though the input has it.")
@keep_going_option
@language_option()
@json_option
def command(
    seeds: tuple[int, ...],
    file: str | None,
    from_start: bool,
    game: str | None,
    rules: str | None,
    alternatives: int,
    blind: bool,
    keep_going: bool,
    as_json: bool,
    **limits: Any,
) -> None:
    """Suggest the next move, and say why, with the chance of winning and the next best moves.

    Give a seed, for its opening position, or a file. With every card known, the solver answers. Write `Stock: 31 cards`
    for a stock that you have not seen, and `Waste: ? 9C` for a waste of which you see the top: the answer is then
    advice, not proof.
    """
    budget = Budget(**given(limits))
    games = Games(seeds, file, game, rules, from_start, keep_going, as_json)
    for entry in games.entries(budget, allow_unseen=True):
        from kingsley.coaching.hints import hint_by  # Late, so that bad input does not wait for Numba.

        with watched_engine(entry.position.variant, budget) as engine:
            answer = hint_by(engine, entry.position, alternatives, blind)
        seen = answer.position or entry.position
        click.echo(json_line(entry.labels | answer.to_json()) if as_json else hint_text(answer, seen))
    games.finish()
