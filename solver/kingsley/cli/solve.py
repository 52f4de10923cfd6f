"""`kingsley solve`"""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click

from kingsley.analysis.outputs import require_writable, writing
from kingsley.cli.files import STANDARD_STREAM, checked_positions
from kingsley.cli.options import budget_options, game_options, json_option
from kingsley.game.dealing import deal
from kingsley.game.errors import InputError
from kingsley.game.position import Position
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.seeds import parse_seed
from kingsley.present.replay import replay_page
from kingsley.present.solution import solution_record, solution_text
from kingsley.solving.budget import Budget

Task = tuple[int | None, Position]  # A position, and its seed if it has one.


@click.command("solve")
@click.argument("seeds", metavar="[SEED]...", type=parse_seed, nargs=-1)
@click.option("--file", metavar="F", help="Solve the positions in a text or JSON file; - is standard input.")
@game_options
@budget_options
@click.option("--html", type=click.Path(path_type=Path), metavar="F", help="Also write a page that replays the game.")
@json_option
def command(
    seeds: tuple[int, ...],
    file: str | None,
    game: str | None,
    rules: str | None,
    method: str,
    max_nodes: int,
    time_limit: float | None,
    memory: int,
    html: Path | None,
    as_json: bool,
) -> None:
    """Say whether a game can be won, and how.

    Give seeds, or a file of positions from any point in a game. The solver sees every card.
    """
    budget = Budget(method, max_nodes, time_limit, memory)
    if bool(seeds) == (file is not None):
        raise click.UsageError("give either seeds or --file")
    tasks: Iterator[Task]
    if file is None:
        tasks = ((seed, deal(seed, game or DEFAULT_GAME, rules)) for seed in seeds)
    else:
        tasks = ((None, position) for position in checked_positions(file, game, rules, allow_unseen=False))
    if html:
        tasks = _only_task(tasks, html, file)

    solver = None
    for seed, position in tasks:
        if solver is None:
            from kingsley.solving.solver import Solver  # Late, so that bad input does not wait for Numba.

            solver = Solver(budget)
        elif not as_json:
            click.echo()
        solution = solver.solve(position)
        title = None if seed is None else f"Seed {seed}"
        if html:
            with writing(html):
                html.write_text(replay_page(solution, title), encoding="utf-8")
            click.echo(f"Wrote the replay to {html}.", err=True)
        click.echo(json.dumps(solution_record(solution, seed)) if as_json else solution_text(solution, budget, title))


def _only_task(tasks: Iterator[Task], html: Path, file: str | None) -> Iterator[Task]:
    """The one game that the page will show, once it is known that the page can be written."""
    first, *others = islice(tasks, 2)
    if others:
        raise InputError("--html shows one game: give one seed or one position")
    if str(html) == STANDARD_STREAM:
        raise InputError("--html needs the name of a file")
    require_writable(html)
    if file not in (None, STANDARD_STREAM) and html.exists() and html.samefile(file):
        raise InputError(f"--html would overwrite the position in {file}")
    return iter([first])
