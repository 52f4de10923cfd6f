"""Options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

from kingsley.analysis.intervals import DEFAULT_CONFIDENCE
from kingsley.formats.spelling import parse_game_name, parse_rules_name
from kingsley.game.options import OPTIONS
from kingsley.game.rules import DEFAULT_GAME, GAMES, RULES
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, METHODS

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

RULES_HELP = (
    f"{', '.join(RULES)}, and then any of +{', +'.join(OPTIONS)}."
    " [default: written where the game has such rules, else pysol]"
)


def _together(*options: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


game_options = _together(
    click.option("--game", type=parse_game_name, metavar="GAME", help=f"{', '.join(GAMES)}. [default: {DEFAULT_GAME}]"),
    click.option(
        "--rules",
        type=parse_rules_name,
        metavar="RULES",
        help=RULES_HELP,
    ),
)

time_limit_option = click.option(
    "--time-limit", type=float, metavar="S", help="Seconds for one deal. Results then vary between runs."
)

budget_options = _together(
    click.option(
        "--method",
        type=click.Choice(METHODS, case_sensitive=False),
        default=METHODS[0],
        show_default=True,
        help="auto picks among the searches; dfs is the depth-first search alone; sat is the SAT model alone; exact is"
        " auto and then sat, and goes on until it decides.",
    ),
    click.option(
        "--max-nodes",
        default=DEFAULT_MAX_NODES,
        metavar="N",
        show_default=True,
        help="Positions that the search may visit for one deal.",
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

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
confidence_option = click.option(
    "--confidence", default=DEFAULT_CONFIDENCE, metavar="C", show_default=True, help="Confidence of the intervals."
)
csv_option = click.option("--csv", metavar="FILE", help="Write one row for each deal and player.")
