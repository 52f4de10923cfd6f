"""The plots of the notebooks."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import kingsley
import study
from plan import CELLS, GAME, QUOTED_RATES, RESTRICTED, RESTRICTIONS, STRICTEST, WIKIPEDIA, WITH_MASTER

# From Okabe and Ito's palette, with shapes for readers who print in grey.
_COLOURS = dict(zip(WITH_MASTER, ("#E69F00", "#CC79A7", "#009E73", "#D55E00", "#0072B2"), strict=True))
_MARKERS = dict(zip(WITH_MASTER, "v^soD", strict=True))
# Neighbours take turns below and above the middle of a row, so that close rates do not hide each other.
_LIFTS = dict(zip(WITH_MASTER, (0.19, -0.19, 0.19, -0.19, 0.19), strict=True))
_INK, _GRID = "#222222", "#E6E6E6"
_ROWS = {
    "Published rules": {
        "written": "written: spaces stay empty",
        "refilled": "refilled: the stock fills them",
        "pysol-manual": "pysol-manual: and starts the waste",
        "pysol": "pysol: and refills the waste",
        WIKIPEDIA: "wikipedia: refilled, never parking",
    },
    "written, with other numbers of cells": {
        rules: rules.removeprefix("written+") for rules in CELLS if rules != "written"
    },
    "written, with fewer kinds of move": dict(zip(RESTRICTED, (*RESTRICTIONS, "all three"), strict=True)),
    "pysol, with fewer kinds of move": {STRICTEST: "all three"},
}


def _tidy(axes: Axes) -> Axes:
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    return axes


def rates_by_rule() -> Figure:
    figure = Figure(figsize=(9.5, 7.8), layout="constrained")
    quoted = QUOTED_RATES[GAME]
    panels = figure.subplots(len(_ROWS), sharex=True, height_ratios=[len(rows) for rows in _ROWS.values()])
    for axes, (heading, rows) in zip(map(_tidy, panels), _ROWS.items(), strict=True):
        _stretch_both_ends(axes)
        for row, rules in enumerate(rows):
            axes.axhspan(row - 0.44, row + 0.44, color="#F4F4F4", linewidth=0, zorder=0)
            for rate in study.rates(GAME, rules):
                _draw_rate(axes, rate, row + _LIFTS[rate.player])
        axes.axvline(quoted, color=_INK, linestyle="--", linewidth=1)
        axes.set_yticks(range(len(rows)), rows.values())
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.set_title(heading, loc="right", fontsize=10, fontweight="bold", pad=3)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, pad=7)
        axes.grid(axis="x", color="#DADADA")
    panels[0].text(quoted, -0.55, f"quoted {quoted:.0%}", ha="center", va="bottom", style="italic")
    panels[-1].set_xlabel(
        "Deals of Acey and Kingsley won, on a scale that stretches both ends\n"
        "Lines are 95% intervals. All the players are programs."
    )
    handles = dict(zip(*reversed(panels[0].get_legend_handles_labels()), strict=True))
    figure.legend(handles.values(), handles, loc="outside upper right", ncols=len(handles), frameon=False)
    return figure


def _stretch_both_ends(axes: Axes) -> None:
    """The arcsine scale, on which an interval's length depends on the deals played and hardly on the rate."""
    axes.set_xscale("function", functions=(lambda p: np.arcsin(np.sqrt(np.clip(p, 0, 1))), lambda x: np.sin(x) ** 2))
    axes.set(xlim=(0, 1), xticks=[0, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99, 1])
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _draw_rate(axes: Axes, rate: kingsley.Rate, height: float) -> None:
    colour, marker, span = _COLOURS[rate.player], _MARKERS[rate.player], [rate.low, rate.high]
    axes.plot(span, [height, height], color=_INK, linewidth=0.9, marker="|", markersize=5, clip_on=False, zorder=4)
    axes.plot(rate.share, height, marker, color=colour, markersize=8, label=rate.player, clip_on=False)


def early_low_or_high_cards(position: kingsley.Position) -> int:
    """The twos and queens among the tableau, each reserve's top three cards and the first twenty of the stock."""
    cards = [*position.stock[:20], *(card for pile in position.tableau + position.reserves for card in pile[-3:])]
    return sum(card[0] in "2Q" for card in cards)


def late_middle_cards(position: kingsley.Position) -> int:
    """The fives to nines among the stock's last ten cards and each reserve's bottom three."""
    cards = [*position.stock[-10:], *(card for pile in position.reserves for card in pile[:3])]
    return sum(card[0] in "56789" for card in cards)


def loss_by_feature(rate: kingsley.Rate, deals: int, features: dict[str, Callable[[kingsley.Position], int]]) -> Figure:
    """Values that fewer than one deal in 500 has are left out."""
    seeds, lost_seeds = rate.seeds[:deals], set(study.seeds_with("l", rate))
    values = [[feature(position) for feature in features.values()] for position in map(kingsley.deal, seeds)]
    figure = Figure(figsize=(10, 3.6), layout="constrained")
    for column, (axes, label) in enumerate(zip(figure.subplots(1, len(features), sharey=True), features, strict=True)):
        played = Counter(row[column] for row in values)
        lost = Counter(row[column] for row, seed in zip(values, seeds, strict=True) if seed in lost_seeds)
        common = sorted(value for value, count in played.items() if count >= len(seeds) / 500)
        _tidy(axes).bar(common, [lost[value] / played[value] for value in common], color="#8DBFDD")
        axes.vlines(common, *np.transpose([study.interval(lost[value], played[value]) for value in common]), color=_INK)
        axes.set(xlabel=label, xticks=common)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.axes[0].set_ylabel(f"Proved lost, of {len(seeds):,} deals\n(lines: 95% intervals)")
    return figure


def decided_by_effort(solutions: dict[str, list[kingsley.Solution]], max_nodes: int) -> Figure:
    """A search that ends at n nodes ends the same under any larger budget, so one run gives the whole curve."""
    figure = Figure(figsize=(7, 3.8), layout="constrained")
    axes, budgets = _tidy(figure.subplots()), np.geomspace(100, max_nodes, 200)
    for label, batch in solutions.items():
        nodes = sorted(solution.nodes for solution in batch if solution.verdict != "undecided")
        decided = np.searchsorted(nodes, budgets, side="right")
        (line,) = axes.plot(budgets, decided / len(batch), label=label)
        lows, highs = np.transpose([study.interval(count, len(batch)) for count in decided])
        axes.fill_between(budgets, lows, highs, color=line.get_color(), alpha=0.15, linewidth=0)
    axes.set(xscale="log", xlim=(100, max_nodes), ylim=(0, 1.01), xlabel="Budget in nodes")
    axes.set_ylabel("Deals decided (bands: 95% intervals)")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(color=_GRID)
    axes.legend(frameon=False, loc="lower right")
    return figure
