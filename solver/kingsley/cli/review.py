"""`kingsley review`"""

import re
from collections.abc import Iterable
from typing import Any

import click

from kingsley.cli.options import (
    bounded_budget_options,
    game_options,
    given,
    json_option,
    language_option,
    seed_argument,
)
from kingsley.cli.progress import watched_engine
from kingsley.formats.files import checked_entries
from kingsley.formats.json_output import json_line
from kingsley.formats.packs import deal
from kingsley.formats.played_games import played_game
from kingsley.formats.reading import Entry
from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.words import plain
from kingsley.solving.budget import Budget


@click.command("review")
@click.argument("seed", type=seed_argument, required=False)
@click.option("--moves", metavar="MOVES", help="The moves that were played, such as 's-w r1-f2 w-t1'.")
@click.option("--file", metavar="F", help="JSON with a position and moves, or a PySolFC save; - is standard input.")
@game_options
@bounded_budget_options
@language_option()
@json_option
def command(
    seed: int | None,
    moves: str | None,
    file: str | None,
    game: str | None,
    rules: str | None,
    as_json: bool,
    **limits: Any,
) -> None:
    """Find the move that lost a game and those where its chances fell most, and tell mistakes from luck.

    The budget is for each of the ten or so positions that it searches. A game with unseen cards is reviewed by its
    chances alone.
    """
    budget = Budget(**given(limits))
    typed = None if moves is None else re.findall(r"[^\s,;]+", re.sub(r"\s*-\s*", "-", plain(moves)))
    entries: Iterable[Entry]
    if file is not None and seed is None:
        entries = checked_entries(file, game, rules, allow_unseen=True, from_start=True)
    elif file is None and seed is not None and typed is not None:
        entries = [Entry(deal(seed, game or DEFAULT_GAME, rules), {"seed": str(seed)})]
    else:
        raise InputError(tr("give either a seed and --moves, or --file"))
    for entry in entries:
        start, played = played_game(entry, typed)
        from kingsley.coaching.reviews import review_by  # Late, so that bad input does not wait for Numba.
        from kingsley.present.reviews import review_text

        with watched_engine(start.variant, budget) as engine:
            review = review_by(engine, start, played)
        click.echo(json_line(entry.labels | review.to_json()) if as_json else review_text(start, played, review))
