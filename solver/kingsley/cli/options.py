"""This module has options that several commands share."""

import logging
import os
import re
from collections.abc import Callable
from typing import Any

import click

from kingsley.analysis.intervals import DEFAULT_CONFIDENCE
from kingsley.analysis.rates import DEFAULT_DEALS
from kingsley.formats.spelling import parse_game_name, parse_rules_name
from kingsley.game.dealing import parse_seed, seed_warning
from kingsley.game.errors import InputError
from kingsley.game.language import ENGLISH, LANGUAGES, speaking, tr
from kingsley.game.rules import DEFAULT_GAME, GAMES, RULES
from kingsley.game.variant import OPTIONS, PRESETS
from kingsley.game.words import quoted
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, METHODS

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

RULES_HELP = (
    f"{', '.join([*RULES, *PRESETS])}, and then any of +{', +'.join(OPTIONS)}: see `kingsley rules`."
    " [default: written where the game has such rules, else pysol]"
)


def seed_argument(text: str) -> int:
    try:
        seed = parse_seed(text)
    except InputError:
        if os.path.isfile(text) or re.search(r"[/\\]|\.[a-z]+$", text, re.IGNORECASE):
            raise InputError(tr("{text} is not a seed: a file is given with --file", text=quoted(text))) from None
        raise
    if warning := seed_warning(text):
        click.echo(tr("Warning: {warning}", warning=warning), err=True)
    return seed


def _without_dask_logs(context: click.Context, parameter: click.Parameter, address: str | None) -> str | None:
    """Dask logs a traceback for each failure that we report in a line."""
    if address is not None:
        logging.disable()
    return address


def _speak(context: click.Context, parameter: click.Parameter, language: str | None) -> str | None:
    """It lasts as long as the whole command line, so that an error is in that language too."""
    context.find_root().with_resource(speaking(language or ENGLISH))
    return language


def language_option(words: str = "The language of sentences. [default: en]", *, is_passed: bool = False) -> Decorator:
    kind = click.Choice(LANGUAGES, case_sensitive=False)
    return click.option("--language", type=kind, is_eager=True, callback=_speak, expose_value=is_passed, help=words)


def _together(*options: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


game_option = click.option(
    "--game", type=parse_game_name, metavar="GAME", help=f"{', '.join(GAMES)}. [default: {DEFAULT_GAME}]"
)
game_options = _together(game_option, click.option("--rules", type=parse_rules_name, metavar="RULES", help=RULES_HELP))

time_limit_option = click.option(
    "--time-limit", type=float, metavar="S", help="Seconds for one deal. Results then vary between runs."
)


def _budget_options(default_method: str, default_nodes: str) -> Decorator:
    """An option that is left out is None, and these words say what that means."""
    return _together(
        click.option(
            "--method",
            type=click.Choice(METHODS, case_sensitive=False),
            help="auto picks among the searches; dfs is the depth-first search alone; sat is the SAT model alone; exact"
            f" is auto and sat in turns, and goes on until it decides. [default: {default_method}]",
        ),
        click.option(
            "--max-nodes",
            type=int,
            metavar="N",
            help=f"Positions that the search may visit for one deal. [default: {default_nodes}]",
        ),
        time_limit_option,
        click.option(
            "--memory",
            default=DEFAULT_MEMORY,
            metavar="MB",
            show_default=True,
            help="Megabytes for the arrays of one search.",
        ),
    )


budget_options = _budget_options(
    "go on until the deal is decided, or with --max-nodes, auto", f"{DEFAULT_MAX_NODES} with --method"
)
bounded_budget_options = _budget_options("auto", str(DEFAULT_MAX_NODES))

from_start_option = click.option(
    "--from-start", is_flag=True, help="Take a played game or a save at its first position, before any of its moves."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
confidence_option = click.option(
    "--confidence", default=DEFAULT_CONFIDENCE, metavar="C", show_default=True, help="Confidence of the intervals."
)
csv_option = click.option("--csv", metavar="FILE", help="Write one row for each deal and player.")

batch_options = _together(
    click.option("--deals", type=int, metavar="N", help=f"How many deals to play. [default: {DEFAULT_DEALS}]"),
    click.option("--first-seed", type=seed_argument, metavar="N", help="The seed of the first deal. [default: 1]"),
    click.option("--jobs", type=int, metavar="N", help="Deals played at once on this machine. [default: one a core]"),
    budget_options,
    confidence_option,
    csv_option,
    click.option("--db", metavar="FILE", help="Keep results in this SQLite file, and play only what it lacks."),
    click.option(
        "--scheduler",
        metavar="ADDRESS",
        callback=_without_dask_logs,
        help="Play on the workers of this Dask scheduler.",
    ),
)


def player_option(name: str, choices: list[str], words: str) -> Decorator:
    kind = click.Choice(choices, case_sensitive=False)
    return click.option("--player", name, type=kind, multiple=True, default=["solver"], show_default=True, help=words)


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The others are left to the function's defaults."""
    return {name: value for name, value in options.items() if value is not None}
