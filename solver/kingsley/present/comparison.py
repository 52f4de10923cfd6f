"""This module writes what `compare` prints."""

from textwrap import fill

from kingsley.analysis.comparisons import Comparison
from kingsley.game.rules import GAMES
from kingsley.game.words import counted
from kingsley.present.ladder import WIDTH, count_columns, interval_name, next_step, seed_range
from kingsley.present.terminal import in_columns


def comparison_text(comparison: Comparison) -> str:
    rates = first, second = [comparison.first, comparison.second]
    columns = {"Rules": [rate.rules for rate in rates], "Player": [rate.player for rate in rates]}
    one, other = columns["Player" if first.rules == second.rules else "Rules"]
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
    heading = f"{GAMES[first.game].title}: {counted(comparison.deals, 'deal')}, seeds {seed_range(first)}"
    table = in_columns(columns | count_columns(rates), text_columns=columns)
    return "\n\n".join([heading, table, *(fill(note, WIDTH, break_on_hyphens=False) for note in notes)])


def _points(share: float) -> str:
    return f"{100 * share:+.2f}"
