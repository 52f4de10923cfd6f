"""This module draws positions and results in Jupyter. The template makes text of whatever users have named."""

from functools import singledispatch

from kingsley.analysis.comparisons import Comparison
from kingsley.analysis.rates import Rate
from kingsley.game.cards import UNSEEN
from kingsley.game.position import Position
from kingsley.game.unseen import check_any_unseen
from kingsley.game.words import capitalized
from kingsley.present.comparison import comparison_heading, comparison_notes, name_columns
from kingsley.present.ladder import count_columns, deals_phrase, notes_on, title
from kingsley.present.pages import assets, rendered
from kingsley.present.replay import replay_page
from kingsley.present.solution import line_of, verdict_phrase
from kingsley.present.table_rows import is_red, rank_face, rows_of, suit_face
from kingsley.solving.results import Solution


@singledispatch
def html_of(value: object) -> str:
    raise TypeError(f"nothing draws a {type(value).__name__}")


@html_of.register
def _position_html(position: Position) -> str:
    return _drawing(position.variant.title, position=position)


@html_of.register
def _solution_html(solution: Solution) -> str:
    """A notebook that is not trusted drops the frame of the replay. The cards and the verdict still show there."""
    heading = f"{solution.position.variant.title}: {verdict_phrase(solution)}"
    notes = [solution.reason]
    if explanation := solution.explanation:
        notes.append(capitalized(explanation.text))
    return _drawing(heading, notes, solution.position, replay=replay_page(solution) if line_of(solution) else None)


@html_of.register
def _rate_html(rate: Rate) -> str:
    columns = {"Player": [rate.player]} | count_columns([rate])
    return _drawing(f"{title(rate)}: {deals_phrase(rate)}", notes_on([rate]), columns=columns, rates=[rate])


@html_of.register
def _comparison_html(comparison: Comparison) -> str:
    rates = [comparison.first, comparison.second]
    columns = name_columns(comparison) | count_columns(rates)
    return _drawing(comparison_heading(comparison), comparison_notes(comparison), columns=columns, rates=rates)


def _drawing(heading: str, notes: list[str] | None = None, position: Position | None = None, **parts: object) -> str:
    if position:
        check_any_unseen(position)
    return rendered(
        "present/page/notebook.html",
        style=assets("cards.css", "notebook.css"),
        heading=heading,
        notes=notes or [],
        rows=rows_of(position) if position else [],
        **{"replay": None, "columns": {}, "rates": []} | parts,
        unseen=UNSEEN,
        is_red=is_red,
        rank_face=rank_face,
        suit_face=suit_face,
    )
