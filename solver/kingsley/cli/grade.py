"""`kingsley grade`"""

from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Any

import click

from kingsley.analysis.outputs import CsvRows, id_cell, require_writable
from kingsley.analysis.workers import job_count
from kingsley.cli.answers import answers_to
from kingsley.cli.games import Games, keep_going_option, title_from
from kingsley.cli.options import budget_options, game_options, json_option, seed_argument
from kingsley.formats.json_output import json_line
from kingsley.formats.reading import Entry
from kingsley.game.position import Position
from kingsley.solving.budget import deciding_budget

if TYPE_CHECKING:
    from kingsley.coaching.grades import Grade
    from kingsley.solving.engine import Engine

_COLUMNS = "game", "rules", "seed", "id", "line", "verdict", "percentile", "grade", "level"


@click.command("grade")
@click.argument("seeds", metavar="[SEED]...", type=seed_argument, nargs=-1)
@click.option("--file", metavar="F", help="Text, JSON or a PySolFC save; - is standard input.")
@game_options
@budget_options
@click.option("--jobs", default=1, metavar="N", show_default=True, help="Deals graded at once. They keep their order.")
@click.option("--csv", metavar="FILE", help="Also write one row for each deal.")
@keep_going_option
@json_option
def command(
    seeds: tuple[int, ...],
    file: str | None,
    game: str | None,
    rules: str | None,
    jobs: int,
    csv: str | None,
    keep_going: bool,
    as_json: bool,
    **limits: Any,
) -> None:
    """Say whether deals can be won, and how hard they are for someone who cannot see the stock.

    Give seeds, or a file with every card. A played game is graded as it was dealt.
    """
    budget = deciding_budget(**limits)
    games = Games(seeds, file, game, rules, from_start=True, keep_going=keep_going, as_json=as_json)
    require_writable(csv, apart_from=[file])
    answers = answers_to(games.records(budget, allow_unseen=False), _grade, budget, job_count(jobs))
    with ExitStack() as files:
        rows = None if csv is None else files.enter_context(closing(CsvRows(csv, _COLUMNS)))
        for entry, grade in games.without_faults(answers):
            if rows:
                rows.write([_row(entry, grade, is_from_file=file is not None)])
            click.echo(json_line(grade.to_json() | entry.labels) if as_json else _sentence(entry, grade))
    games.finish()


def _grade(engine: "Engine", position: Position) -> "Grade":
    from kingsley.coaching.grades import grade_by  # Late, so that bad input does not wait for Numba.

    return grade_by(engine, position)


def _sentence(entry: Entry, grade: "Grade") -> str:
    title = title_from(entry.labels) or f"Line {entry.line}"
    kind = " and ".join(filter(None, [grade.level, grade.verdict]))
    return f"{title}: {kind}, harder than {grade.percentile}% of deals ({entry.position.variant.title})."


def _row(entry: Entry, grade: "Grade", is_from_file: bool) -> list[object]:
    labels = entry.labels
    names = labels.get("seed"), id_cell(labels["id"]) if "id" in labels else None, entry.line if is_from_file else None
    return [*entry.position.variant.names, *names, grade.verdict, grade.percentile, grade.grade, grade.level]
