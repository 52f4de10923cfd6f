"""This module has win rates as figures. They are made without pyplot, so they need no display and share no state."""

import textwrap
from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import NullFormatter, PercentFormatter, StrMethodFormatter

from kingsley.analysis.outputs import FileName, require_writable, writing
from kingsley.analysis.rates import Rate
from kingsley.analysis.reports import convergence
from kingsley.game import words
from kingsley.game.errors import InputError, instance_of
from kingsley.game.rules import GAMES
from kingsley.present.ladder import by_game, interval_name, repeats_a_player, seed_range, share_won, title
from kingsley.solving.playing.players import what_is_seen_by

# From Okabe and Ito's palette, which survives colour blindness.
_COLOURS = {"casual": "#E69F00", "greedy": "#CC79A7", "expert": "#009E73", "master": "#56B4E9", "solver": "#0072B2"}
_OWN_COLOUR = "#D55E00"  # For any other player.
_INK, _FAINT_INK, _GRID = "#222222", "#666666", "#E6E6E6"
_PANEL_WIDTH, _PANEL_HEIGHT = 6.2, 3.6  # Inches.
_ROWS_PER_PANEL = 4  # A panel with more grows taller.
_TITLE_LETTERS = 48  # As many as fit on a line above a panel.
_FORMATS = (".png", ".svg")
_FIRST_PLOTTED_DEAL = 10  # Earlier estimates are noise.


def plot_ladder(rates: Sequence[Rate]) -> Figure:
    """Plot each player's win rate and interval, with one panel for each game and rule set."""
    figure, rows = _panels(rates, columns=1)
    for group, (axes,) in rows:
        _draw_ladder(axes, group)
    return figure


def plot_report(db: FileName, rates: Sequence[Rate]) -> Figure:
    """Plot the ladder and the convergence side by side."""
    figure, rows = _panels(rates, columns=2)
    for group, (left, right) in rows:
        _draw_ladder(left, group)
        _draw_convergence(right, db, group)
    return figure


def require_plot_file(path: FileName, *, apart_from: Sequence[FileName | None] = ()) -> None:
    if Path(path).suffix.lower() not in _FORMATS:
        raise InputError(f"cannot plot to {path}: the name must end in {' or '.join(_FORMATS)}")
    require_writable(path, apart_from=apart_from)


def save_plot(figure: Figure, path: FileName) -> None:
    picture = BytesIO()  # An older file survives until the new picture is whole.
    figure.savefig(picture, format=Path(path).suffix[1:].lower(), dpi=160)
    with writing(path):
        Path(path).write_bytes(picture.getvalue())


def _panels(rates: Sequence[Rate], columns: int) -> tuple[Figure, list[tuple[list[Rate], Sequence[Axes]]]]:
    if not isinstance(rates, Iterable):
        raise InputError(f"expected a list of rates, as from ladder() or report(), not {words.quoted(rates)}")
    groups = by_game(instance_of(Rate, rate, "ladder() or report()") for rate in rates)
    if not groups:
        raise InputError("there are no results to plot")
    heights = [_PANEL_HEIGHT * max(1, len(group) / _ROWS_PER_PANEL) for group in groups]
    figure = Figure(
        figsize=(_PANEL_WIDTH * columns, sum(heights)), layout=ConstrainedLayoutEngine(h_pad=0.12, w_pad=0.12)
    )
    grid = figure.subplots(len(groups), columns, squeeze=False, height_ratios=heights)
    for axes in grid.flat:
        axes.spines[["top", "right"]].set_visible(False)
        axes.spines[:].set_color(_FAINT_INK)
        axes.tick_params(which="both", color=_FAINT_INK, labelcolor=_INK, labelsize=9)
        axes.set_axisbelow(True)
    return figure, list(zip(groups, grid, strict=True))


def _draw_ladder(axes: Axes, rates: list[Rate]) -> None:
    for rung, rate in enumerate(rates):
        won = rate.won / rate.deals
        colour = _COLOURS.get(rate.player, _OWN_COLOUR)
        axes.barh(rung, won, height=0.5, color=colour)
        axes.barh(rung, rate.undecided / rate.deals, left=won, height=0.5, color=colour, alpha=0.35)
        axes.plot([rate.low, rate.high], [rung, rung], color=_INK, linewidth=1.2, marker="|", markersize=7)
        _label_rung(axes, rung, rate)
    repeats = repeats_a_player(rates)
    names = [
        f"{rate.player}\n{seed_range(rate) if repeats else 'sees ' + what_is_seen_by(rate.player)}" for rate in rates
    ]
    axes.set_yticks(range(len(rates)), names)
    axes.tick_params(axis="y", length=0)
    axes.set(xlim=(0, 1.005), ylim=(-0.5, len(rates) - 0.2))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", color=_GRID)
    pale = "; pale: undecided" if any(rate.undecided for rate in rates) else ""
    axes.set_xlabel(f"Deals won (lines: {interval_name(rates[0])}{pale})")
    wrapped = textwrap.fill(title(rates[0]).replace("+", "+ "), _TITLE_LETTERS, break_on_hyphens=False)
    axes.set_title(wrapped.replace("+ ", "+"), loc="left", fontweight="bold", fontsize=11)
    if quoted := GAMES[rates[0].game].quoted_chance:
        axes.axvline(quoted, color=_INK, linestyle="--", linewidth=1)
        axes.text(quoted + 0.012, len(rates) - 0.25, f"quoted {quoted:.0%}", va="top", fontsize=9, style="italic")


def _label_rung(axes: Axes, rung: int, rate: Rate) -> None:
    """Put the label beside a short bar, inside a long one, and above one that leaves room for neither."""
    label = f"{share_won(rate)} of {rate.deals:,}"
    clear_of_quote = (GAMES[rate.game].quoted_chance or 0) + 0.015
    if rate.high < (0.5 if rate.undecided else 0.65):
        axes.text(max(rate.high + 0.015, clear_of_quote), rung, label, va="center", fontsize=9, color=_INK)
    elif rate.low > 0.55:
        axes.text(rate.low - 0.015, rung, label, va="center", ha="right", fontsize=9, color="white", weight="bold")
    else:
        axes.text(clear_of_quote, rung + 0.28, label, va="bottom", fontsize=9, color=_INK)


def _draw_convergence(axes: Axes, db: FileName, rates: list[Rate]) -> None:
    for rate in reversed(rates):
        steps = convergence(db, rate)
        deals = [step.deals for step in steps]
        colour = _COLOURS.get(rate.player, _OWN_COLOUR)
        lows = [step.low for step in steps]
        highs = [step.high for step in steps]
        axes.fill_between(deals, lows, highs, color=colour, alpha=0.2, linewidth=0)
        axes.plot(deals, [step.won / step.deals for step in steps], color=colour, linewidth=1.5, label=rate.player)
    sizes = [rate.deals for rate in rates]
    first = _FIRST_PLOTTED_DEAL if min(sizes) > 2 * _FIRST_PLOTTED_DEAL else 1
    axes.set(xscale="log", xlim=(first, max(*sizes, _FIRST_PLOTTED_DEAL)), ylim=(0, 1.01), ylabel="Deals won")
    axes.xaxis.set(major_formatter=StrMethodFormatter("{x:,.0f}"), minor_formatter=NullFormatter())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(color=_GRID)
    axes.set_xlabel(f"Deals played (bands: {interval_name(rates[0])})")
    axes.set_title("How the estimates converge", loc="left", fontweight="bold", fontsize=11)
    if quoted := GAMES[rates[0].game].quoted_chance:
        axes.axhline(quoted, color=_INK, linestyle="--", linewidth=1, label=f"quoted {quoted:.0%}")
    lines = {line.get_label(): line for line in axes.lines}  # One entry for a player with several runs.
    axes.legend(handles=list(lines.values()), loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, fontsize=9)
