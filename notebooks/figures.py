"""The tables and plots of the notebooks. Results come from `study` and from the public API."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from IPython.display import Markdown
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import kingsley
import study

PLAYERS = ("casual", "greedy", "expert", "solver")
GAME = "acey-and-kingsley"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Markdown:
    lines = [header, ["---"] * len(header), *rows]
    return Markdown("\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines))


def share(rate: kingsley.Rate) -> str:
    return f"{rate.won / rate.deals:.2%} ({rate.low:.2%} to {rate.high:.2%})"


def ladder_table(rates: Iterable[kingsley.Rate]) -> Markdown:
    rows = [
        (rate.player, f"{rate.deals:,}", f"{rate.won:,}", f"{rate.lost:,}", rate.undecided, share(rate))
        for rate in rates
    ]
    return table(("Player", "Deals", "Won", "Lost", "Undecided", "Share won (95% interval)"), rows)


def side_by_side(rates: Sequence[kingsley.Rate]) -> Markdown:
    """A row for each game and rule set, and a column for each player."""
    cells = {(rate.game, rate.rules, rate.player): share(rate) for rate in rates}
    pairs = dict.fromkeys((rate.game, rate.rules) for rate in rates)
    return table(
        ("Game", "Rules", *PLAYERS), [(*pair, *(cells[*pair, player] for player in PLAYERS)) for pair in pairs]
    )


def cross_table(rows: kingsley.Rate, columns: kingsley.Rate, row_name: str, column_name: str) -> Markdown:
    """The verdicts of two runs on the deals that both played."""
    first, second = study.verdicts(rows), study.verdicts(columns)
    counts = Counter((first[seed], second[seed]) for seed in first.keys() & second.keys())
    words = {"w": "won", "l": "lost", "?": "undecided"}
    across, down = ([letter for letter in words if any(pair[i] == letter for pair in counts)] for i in (1, 0))
    body = [(f"{row_name}: {words[a]}", *(f"{counts[a, b]:,}" for b in across)) for a in down]
    return table(("", *(f"{column_name}: {words[b]}" for b in across)), body)


def early_low_or_high_cards(position: kingsley.Position) -> int:
    """The twos and queens among the tableau, each reserve's top three cards and the first twenty of the stock."""
    cards = [*position.stock[:20], *(card for pile in position.tableau + position.reserves for card in pile[-3:])]
    return sum(card[0] in "2Q" for card in cards)


def late_middle_cards(position: kingsley.Position) -> int:
    """The fives to nines among the stock's last ten cards and each reserve's bottom three."""
    cards = [*position.stock[-10:], *(card for pile in position.reserves for card in pile[:3])]
    return sum(card[0] in "56789" for card in cards)


def loss_by_feature(rate: kingsley.Rate, deals: int, features: dict[str, Callable[[kingsley.Position], int]]) -> Figure:
    verdicts = study.verdicts(rate)
    seeds = [seed for seed in rate.seeds[:deals] if verdicts[seed] != "?"]
    values = [[feature(position) for feature in features.values()] for position in map(kingsley.deal, seeds)]
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    for column, (axes, label) in enumerate(zip(figure.subplots(1, len(features), sharey=True), features, strict=True)):
        played = Counter(row[column] for row in values)
        lost = Counter(row[column] for row, seed in zip(values, seeds, strict=True) if verdicts[seed] == "l")
        common = sorted(value for value, count in played.items() if count >= len(seeds) / 500)
        axes.bar(common, [lost[value] / played[value] for value in common], color="#0072B2")
        axes.set(xlabel=label, xticks=common)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.axes[0].set_ylabel("Deals proved lost")
    return figure


def decided_by_effort(solutions: dict[str, list[kingsley.Solution]], max_nodes: int) -> Figure:
    """A search that ends at n nodes ends the same under any larger budget, so one run gives the whole curve."""
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for label, batch in solutions.items():
        nodes = sorted(max(solution.nodes, 1) for solution in batch if solution.verdict != "undecided")
        shares = [(count + 1) / len(batch) for count in range(len(nodes))]
        axes.step([*nodes, max_nodes], [*shares, len(nodes) / len(batch)], where="post", label=label)
    axes.set(xscale="log", xlim=(100, max_nodes), ylim=(0, 1.01), xlabel="Budget in nodes", ylabel="Deals decided")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(color="#E6E6E6")
    axes.legend(frameon=False, loc="lower right")
    return figure


def kinds_of_move(solution: kingsley.Solution) -> Markdown:
    names = {"s": "stock", "w": "waste", "r": "reserve", "t": "tableau", "f": "foundation"}
    counts = Counter(tuple(names[pile[0]] for pile in move.split("-")) for move in solution.moves or ())
    return table(("From", "To", "Moves"), [(*piles, count) for piles, count in counts.most_common()])


def time_outs_as_losses(rates: dict[str, kingsley.Rate]) -> Markdown:
    rows = [
        (
            name,
            rate.won,
            rate.lost,
            rate.undecided,
            f"{rate.won / rate.deals:.1%}",
            f"{rate.low:.1%} to {rate.high:.1%}",
        )
        for name, rate in rates.items()
    ]
    return table(("Search", "Won", "Proved lost", "Timed out", "Time-outs as losses", "What is known"), rows)
