"""This module writes what `compare` prints."""

from textwrap import fill

from kingsley.analysis.comparisons import Comparison
from kingsley.game.rules import GAMES
from kingsley.game.words import counted
from kingsley.present.ladder import WIDTH, count_columns, deals_phrase, interval_name, next_step
from kingsley.present.terminal import in_columns


def comparison_text(comparison: Comparison) -> str:
    names = name_columns(comparison)
    table = in_columns(names | count_columns([comparison.first, comparison.second]), text_columns=names)
    notes = (fill(note, WIDTH, break_on_hyphens=False) for note in comparison_notes(comparison))
    return "\n\n".join([comparison_heading(comparison), table, *notes])


def comparison_heading(comparison: Comparison) -> str:
    return f"{GAMES[comparison.first.game].title}: {deals_phrase(comparison.first)}"


def name_columns(comparison: Comparison) -> dict[str, list[str]]:
    rates = comparison.first, comparison.second
    return {"Rules": [rate.rules for rate in rates], "Player": [rate.player for rate in rates]}


def comparison_notes(comparison: Comparison) -> list[str]:
    rates = first, second = [comparison.first, comparison.second]
    one, other = name_columns(comparison)["Player" if first.rules == second.rules else "Rules"]
    low, high, difference = (_points(share) for share in (comparison.low, comparison.high, comparison.difference))
    if comparison.low <= 0 <= comparison.high:
        reading = "The interval includes zero, so these deals do not show which is won more often."
    else:
        reading = f"So more deals are won with {one if comparison.low > 0 else other}."
    notes = [
        f"Won with {one} and lost with {other}: {counted(comparison.only_first, 'deal')}."
        f" The other way round: {comparison.only_second:,}.",
        f"The first rate less the second is {difference} points, with a {interval_name(first)} of {low} to {high}."
        f" {reading}",
    ]
    if comparison.undecided:
        notes.append(
            f"Undecided for either: {counted(comparison.undecided, 'deal')}. Each end of the interval counts them in"
            f" the way that widens it most. {next_step(rates)}"
        )
    return notes


def _points(share: float) -> str:
    return f"{100 * share:+.2f}"
