"""`kingsley solve`"""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click

from kingsley.analysis.outputs import is_same_file, require_writable, writing
from kingsley.analysis.workers import job_count
from kingsley.cli.answers import answers_to
from kingsley.cli.games import Games, keep_going_option, title_from
from kingsley.cli.options import (
    budget_options,
    from_start_option,
    game_options,
    json_option,
    language_option,
    seed_argument,
)
from kingsley.formats.files import STANDARD_STREAM
from kingsley.formats.json_output import json_line
from kingsley.formats.reading import Entry
from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.present.replay import Origin, page_for
from kingsley.present.solution import solution_text
from kingsley.sat.dimacs import dimacs
from kingsley.sat.process import Refutation
from kingsley.solving.budget import Budget, deciding_budget


@click.command("solve")
@click.argument("seeds", metavar="[SEED]...", type=seed_argument, nargs=-1)
@click.option("--file", metavar="F", help="Solve the positions in a text, JSON or PySolFC file; - is standard input.")
@from_start_option
@game_options
@budget_options
@click.option("--jobs", default=1, metavar="N", show_default=True, help="Games solved at once. They keep their order.")
@click.option("--shortest", is_flag=True, help="Spend a fifth of the nodes, about a second, on a shorter win.")
@click.option("--furthest", is_flag=True, help="If the game is not won, give the line that brings most cards home.")
@click.option("--html", type=click.Path(path_type=Path), metavar="F", help="Also write a page that replays the game.")
@click.option(
    "--cnf",
    type=click.Path(path_type=Path),
    metavar="F",
    help="Solve by --method sat, and if the game is lost, write the formula for another SAT solver.",
)
@keep_going_option
@language_option()
@json_option
def command(
    seeds: tuple[int, ...],
    file: str | None,
    from_start: bool,
    game: str | None,
    rules: str | None,
    jobs: int,
    shortest: bool,
    furthest: bool,
    html: Path | None,
    cnf: Path | None,
    keep_going: bool,
    as_json: bool,
    **limits: Any,
) -> None:
    """Say whether a game can be won, and how.

    Give seeds, or a file of positions from any point in a game. The solver sees every card.
    """
    budget = deciding_budget(**(limits | {"method": "sat"} if cnf else limits))
    games = Games(seeds, file, game, rules, from_start, keep_going, as_json)
    records = games.records(budget, allow_unseen=False)
    jobs = job_count(jobs)
    if html or cnf:
        only = _only_task(games.without_faults(records), {"--html": html, "--cnf": cnf}, file)
        records = iter(only)
        jobs = 1

    answers = answers_to(records, lambda engine, position: engine.solve(position, shortest, furthest), budget, jobs)
    for number, (entry, decision) in enumerate(games.without_faults(answers)):
        labels = entry.labels
        solution = decision.to_solution()
        if cnf:
            _write_formula(cnf, decision.refutation)
        title = title_from(labels)
        if html:
            page = page_for(
                solution,
                tr("Deal {number}", number=labels["seed"]) if "seed" in labels else title,
                _origin(only[0], games, budget),
            )
            with writing(html):
                html.write_text(page, encoding="utf-8", errors="replace")  # A file's name need not be text.
            click.echo(tr("Wrote the replay to {path}.", path=html), err=True)
        if as_json:
            click.echo(json_line(solution.to_json() | labels))
        else:
            click.echo(("\n" if number else "") + solution_text(solution, budget, title))
    games.finish()


def _only_task(tasks: Iterator[Entry], outputs: dict[str, Path | None], file: str | None) -> list[Entry]:
    """Return the one game that the files will hold, once it is known that they can be written."""
    found = list(islice(tasks, 2))
    for option, path in outputs.items():
        if path is None:
            continue
        if found[1:]:
            raise InputError(tr("{option} is for one game: give one seed or one position", option=option))
        if str(path) == STANDARD_STREAM:
            raise InputError(tr("{option} needs the name of a file", option=option))
        require_writable(path, apart_from=[other for name, other in outputs.items() if name != option])
        if file is not None and is_same_file(path, file):
            raise InputError(tr("{option} would overwrite the position in {path}", option=option, path=path))
    return found


def _origin(entry: Entry, games: Games, budget: Budget) -> Origin:
    if games.file is None:
        return Origin(games.seeds[0], budget=budget)
    can_be_read_again = games.file != STANDARD_STREAM and Path(games.file).is_file()
    file = games.file if can_be_read_again else None
    return Origin(None, file, is_played=entry.is_after_moves, budget=budget, from_start=games.from_start)


def _write_formula(path: Path, refutation: Refutation | None) -> None:
    if refutation is None:
        click.echo(
            tr("Wrote nothing to {path}: only a game that is proved lost has a formula to check.", path=path), err=True
        )
        return
    formula = dimacs(refutation)
    with writing(path):
        path.write_text(formula, encoding="ascii")
    click.echo(tr("Wrote the formula to {path}.", path=path), err=True)
