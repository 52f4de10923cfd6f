"""This module has win rates as text: a table of players, and what it means."""

from collections.abc import Iterable, Sequence
from textwrap import fill

from kingsley.analysis.rates import Rate, series_of
from kingsley.game.rules import GAMES
from kingsley.game.words import counted, listed
from kingsley.present.terminal import command_line, in_columns
from kingsley.sat.model import is_available
from kingsley.solving.playing.players import SOLVER, what_is_seen_by

_TRY_EXACT = "The next step is --method exact, which decides them all unless --time-limit stops it."
_TRY_MORE = "A larger --max-nodes or --time-limit decides more of them."
WIDTH = 100
_TEXT_COLUMNS = ("Player", "Sees", "Seeds")


def by_game(rates: Iterable[Rate]) -> list[list[Rate]]:
    """Group the rates that share a game and rule set."""
    groups: dict[tuple[str, str], list[Rate]] = {}
    for rate in rates:
        groups.setdefault((rate.game, rate.rules), []).append(rate)
    return list(groups.values())


def repeats_a_player(rates: Sequence[Rate]) -> bool:
    return len({rate.player for rate in rates}) < len(rates)


def title(rate: Rate) -> str:
    return series_of(rate).variant.title


def share_won(rate: Rate) -> str:
    """Write the share won, as a range while some deals are undecided."""
    won = f"{rate.won / rate.deals:.2%}"
    return f"{won} to {(rate.won + rate.undecided) / rate.deals:.2%}" if rate.undecided else won


def interval_name(rate: Rate) -> str:
    return f"{100 * rate.confidence:.10g}% interval"


def seed_range(rate: Rate) -> str:
    return "as given" if rate.first_seed is None else f"{rate.first_seed} to {rate.seeds[-1]}"


def deals_phrase(rate: Rate) -> str:
    if not rate.seeds:
        return counted(rate.deals, "given position")
    return f"{counted(rate.deals, 'deal')}, seeds {seed_range(rate)}"


def ladder_text(rates: Iterable[Rate]) -> str:
    """Return a table and its reading for each game and rule set."""
    return "\n\n".join(part for group in by_game(rates) for part in (*_table(group), *_wrapped(notes_on(group))))


def undecided_text(rate: Rate, seeds: Sequence[int]) -> str:
    return f"Undecided seeds of {title(rate)}:\n" + fill(" ".join(map(str, seeds)), WIDTH)


def unconfirmed_text(rate: Rate, db: str) -> str:
    options = ["--game", rate.game, "--rules", rate.rules, "--first-seed", rate.first_seed, "--deals", rate.deals]
    warning = (
        f"Unconfirmed losses of {title(rate)}: {rate.unconfirmed:,} of {rate.lost:,}. Kingsley 1.0.0 stored them, and"
        " could call a winnable game lost. This command proves them again, and corrects any that it cannot prove:"
    )
    return f"{fill(warning, WIDTH)}\n  {command_line('rate', '--db', db, *options)}"


def count_columns(rates: Sequence[Rate]) -> dict[str, list[str]]:
    return {
        "Won": [f"{rate.won:,}" for rate in rates],
        "Lost": [f"{rate.lost:,}" for rate in rates],
        "Undecided": [f"{rate.undecided:,}" for rate in rates],
        "Win rate": [share_won(rate) for rate in rates],
        interval_name(rates[0]): [f"{rate.low:.2%} to {rate.high:.2%}" for rate in rates],
        "Seconds": [f"{rate.seconds:,.1f}" for rate in rates],
    }


def next_step(rates: Sequence[Rate]) -> str:
    """Say how to decide the undecided deals."""
    return _TRY_EXACT if all(is_available(series_of(rate).variant) for rate in rates if rate.undecided) else _TRY_MORE


def _table(rates: list[Rate]) -> tuple[str, str]:
    columns = {
        "Player": [rate.player for rate in rates],
        "Sees": [what_is_seen_by(rate.player) for rate in rates],
        "Seeds": [seed_range(rate) for rate in rates],
    } | count_columns(rates)
    heading = title(rates[0])
    if len(set(columns["Seeds"])) == 1:
        del columns["Seeds"]
        heading += f": {deals_phrase(rates[0])}"
    return heading, in_columns(columns, text_columns=_TEXT_COLUMNS)


def _wrapped(notes: list[str]) -> list[str]:
    return [fill(note, WIDTH, break_on_hyphens=False) for note in notes]


def notes_on(rates: list[Rate]) -> list[str]:
    notes = []
    if any(rate.player == SOLVER.name for rate in rates):
        notes.append(
            "The solver sees every card, including the order of the stock. Its rate is the share of deals that can be"
            " won at all, not the share that a person would win."
        )
    if any(rate.undecided for rate in rates):
        notes.append(
            "Undecided deals ran out of budget and are not losses: the lower figures count them all as lost, and the"
            f" upper figures as won. {next_step(rates)}"
        )
    if rates[0].seeds and (quoted := GAMES[rates[0].game].quoted_chance):
        notes.append(_place_of_quote(quoted, rates))
    return notes


def _place_of_quote(quoted: float, rates: list[Rate]) -> str:
    repeats = repeats_a_player(rates)
    sides: dict[str, list[str]] = {"above": [], "within": [], "below": []}
    for rate in rates:
        side = "above" if quoted > rate.high else "below" if quoted < rate.low else "within"
        sides[side].append(f"{rate.player} (seeds {seed_range(rate)})" if repeats else rate.player)
    places = [
        f"{side} the interval{'s' * (len(names) > 1)} of {listed(names)}" for side, names in sides.items() if names
    ]
    return f"The quoted {quoted:.0%} chance of winning lies {'; '.join(places)}."
