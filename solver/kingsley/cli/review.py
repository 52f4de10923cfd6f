"""`kingsley review`"""

import json
import re
import textwrap
from collections.abc import Iterable
from typing import Any

import click

from kingsley.cli.options import budget_options, game_options, json_option, seed_argument
from kingsley.cli.progress import watched_engine
from kingsley.formats.files import checked_entries
from kingsley.formats.played_games import played_game
from kingsley.formats.reading import Entry
from kingsley.game.dealing import deal
from kingsley.game.errors import InputError
from kingsley.game.position import position_after
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.unseen import with_certain_cards
from kingsley.game.words import counted, plain
from kingsley.present.losses import explanation_text
from kingsley.solving.budget import Budget
from kingsley.solving.results import UNDECIDED


@click.command("review")
@click.argument("seed", type=seed_argument, required=False)
@click.option("--moves", metavar="MOVES", help="The moves that were played, such as 's-w r1-f2 w-t1'.")
@click.option("--file", metavar="F", help="JSON with a position and moves, or a PySolFC save; - is standard input.")
@game_options
@budget_options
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
    """Find the move that lost a game, and what would have kept the win.

    The budget is for each of the ten or so positions that it searches.
    """
    budget = Budget(**limits)
    typed = None if moves is None else re.findall(r"[^\s,;]+", re.sub(r"\s*-\s*", "-", plain(moves)))
    entries: Iterable[Entry]
    if file is not None and seed is None:
        entries = checked_entries(file, game, rules, allow_unseen=True)
    elif file is None and seed is not None and typed is not None:
        entries = [Entry(deal(seed, game or DEFAULT_GAME, rules), {"seed": str(seed)})]
    else:
        raise InputError("give either a seed and --moves, or --file")
    for entry in entries:
        start, played = played_game(entry, typed)
        from kingsley.coaching.reviews import review_by  # Late, so that bad input does not wait for Numba.

        with watched_engine(start.variant, budget) as engine:
            review = review_by(engine, start, played)
        lines = [f"{start.variant.title}: {counted(len(played), 'move')} played.", *review.reason.splitlines()]
        if review.outcome == UNDECIDED:
            lines.append("To narrow that down, add --method exact or raise --max-nodes.")
        text = "\n".join(textwrap.fill(line, 100, break_on_hyphens=False) for line in lines)
        if review.explanation:
            lost = position_after(with_certain_cards(start), played[: review.lost_after])
            text += "\n\n" + explanation_text(lost, review.explanation, review.lost_after)
        click.echo(json.dumps(entry.labels | review.to_json()) if as_json else text)
