"""What a replay page without moves advises. Each command runs as it is written."""

from typing import NamedTuple

from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.variant import Variant
from kingsley.present.terminal import command_line
from kingsley.sat.model import covers
from kingsley.solving.budget import Budget
from kingsley.solving.results import UNDECIDED, Solution


class Origin(NamedTuple):
    """How a command can be given the same position again, if it can, and what was spent on it."""

    seed: int | None = None
    file: str | None = None
    is_played: bool = False  # The file has the moves that led to it.
    budget: Budget = Budget()


class Step(NamedTuple):
    words: str
    command: str


def next_steps(solution: Solution, origin: Origin) -> tuple[str, list[Step]]:
    """What the verdict means, and what to do next."""
    variant = solution.position.variant
    rules = _options_for(variant)
    game = [str(origin.seed), *rules] if origin.seed else ["--file", origin.file, *rules] if origin.file else []
    if solution.moves is not None:
        new_deal = Step("For a new deal, run", command_line("play"))
        return "Every card is on a foundation, so there is nothing left to play.", [new_deal]
    if solution.verdict != UNDECIDED:
        review = _about(game * origin.is_played, "To find the move that lost it,", "review")
        find = Step("For a deal that can be won, run", command_line("find", *rules))
        steps = [find] if origin.seed else [review, find]
        return "No way of playing wins this game, even with every card known.", steps
    limits = ["--max-nodes", str(10 * origin.budget.max_nodes), "--memory", str(2 * origin.budget.memory)]
    further = ["--method", "exact"] if covers(variant) else limits
    aim = "To search further," if game else f"To search further, with {' '.join(further)},"
    return (
        "Nobody knows yet whether this game can be won: the search stopped before it could tell.",
        [_about(game, aim, "solve", *further), _about(game, "For advice,", "hint")],
    )


def _about(game: list[str], aim: str, name: str, *options: str) -> Step:
    if not game:
        return Step(f"{aim} see", command_line(name, "--help"))
    return Step(f"{aim} run", command_line(name, *game, *options))


def _options_for(variant: Variant) -> list[str]:
    game = ["--game", variant.game.name] * (variant.game.name != DEFAULT_GAME)
    return game + ["--rules", variant.rules_name] * (variant.rules_name != variant.game.rule_sets[0].name)
