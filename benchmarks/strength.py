"""How many deals the solver decides for its CPU time, beside the native yardstick.

Prints a table of docs/benchmarks.md and draws its plot. Run nothing else meanwhile: it takes up to ten minutes.
"""

import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from versions import ROOT, Batch, Version, in_parts, print_table, rate

YARDSTICK = ROOT.parent / "shared" / "yardstick" / "run"
USUAL_NODES, DEFAULT_NODES = 100_000, 4_000_000
EFFORTS = {  # Nodes, or the yardstick's tries.
    "auto": [*(1000 * each for each in (1, 2, 3, 5, 7, 10, 14, 20, 30, 45, 100)), DEFAULT_NODES],
    "dfs": [3000, 20_000, USUAL_NODES],
    "yardstick": [1, 8, 64],
}
_PARTS = 5

Curves = dict[str, dict[int, Batch]]


def yardstick(seeds: range, tries: int, rules: str) -> Batch:
    command = [sys.executable, str(YARDSTICK), rules, str(seeds.start), str(len(seeds)), str(tries)]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    verdicts = {int(row.split()[0]): row.split()[1] for row in run.stdout.splitlines()}
    return Batch(float(re.findall(r"cpu=([\d.]+)", run.stderr)[0]), verdicts)


def measure(now: Version, rules: str, seeds: range) -> Curves:
    def solve(method: str, part: range, nodes: int) -> Batch:
        return now.call(rate, part, rules=rules, method=method, max_nodes=nodes)

    players: dict[str, Callable[[range, int], Batch]] = {
        "auto": partial(solve, "auto"),
        "dfs": partial(solve, "dfs"),
    }
    if YARDSTICK.exists():
        players["yardstick"] = partial(yardstick, rules=rules)
    curves: Curves = {name: defaultdict(Batch) for name in players}
    for part in in_parts(seeds, _PARTS):
        for name, play in players.items():
            for effort in EFFORTS[name]:
                curves[name][effort].add(play(part, effort))
    return curves


def column(curves: Curves) -> dict[str, str]:
    def summary(batch: Batch) -> str:
        return f"{batch.share('undecided'):.2%} undecided, {batch.milliseconds:.1f} ms a deal"

    default, dfs = curves["auto"][DEFAULT_NODES], curves["dfs"][USUAL_NODES]
    cells = {"Deals": f"{len(default.verdicts):,}", "`auto`, 4,000,000 nodes": summary(default)}
    cells[f"`dfs`, {USUAL_NODES:,} nodes"] = summary(dfs)
    rivals = {f"Yardstick, {tries} tries": batch for tries, batch in curves.get("yardstick", {}).items() if tries > 1}
    for name, theirs in rivals.items():
        if clashes := default.clashes_with(theirs) + dfs.clashes_with(theirs):
            sys.exit(f"{name}: the verdicts on {clashes} contradict ours")
        matches = (ours for ours in curves["auto"].values() if ours.share("undecided") <= theirs.share("undecided"))
        ratio = next((f"**{ours.seconds / theirs.seconds:.2f}**" for ours in matches), "never")
        cells[name] = f"{summary(theirs)}: {ratio}"
    return cells


def plot(curves_by_rules: dict[str, Curves], path: Path) -> None:
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    for axes, (rules, curves) in zip(figure.subplots(1, 2, sharey=True), curves_by_rules.items(), strict=True):
        deals = len(curves["auto"][DEFAULT_NODES].verdicts)
        for name, curve in curves.items():
            # The axis cannot reach 100%.
            shares = [1 - max(batch.share("undecided"), 0.5 / deals) for batch in curve.values()]
            axes.plot([batch.milliseconds for batch in curve.values()], shares, marker="o", markersize=4, label=name)
        axes.set(title=f"{rules}, {deals:,} deals", xscale="log", yscale="logit", xlabel="CPU milliseconds a deal")
        axes.set_yticks([0.5, 0.8, 0.9, 0.95, 0.99, 0.999])
        axes.set_yticks([], minor=True)
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:g}%"))
        axes.grid(color="#E6E6E6")
    figure.axes[0].set_ylabel("Deals decided")
    figure.axes[1].legend(frameon=False)
    figure.savefig(path, dpi=110)


@click.command(help=__doc__)
@click.option("--first-seed", default=3_000_001, show_default=True)
@click.option("--written", default=3_000, show_default=True, help="Deals under the written rules.")
@click.option("--pysol", default=600, show_default=True, help="Deals under PySolFC's rules.")
@click.option("--plot", "plot_file", type=Path, default="strength.png", show_default=True)
def main(first_seed: int, written: int, pysol: int, plot_file: Path) -> None:
    if not YARDSTICK.exists():
        print("The yardstick (../shared/yardstick) is not here, so it is left out.", file=sys.stderr)
    now = Version()
    deals = {"written": written, "pysol": pysol}
    curves = {rules: measure(now, rules, range(first_seed, first_seed + deals[rules])) for rules in deals}
    plot(curves, plot_file)
    print_table({rules: column(each) for rules, each in curves.items()})


if __name__ == "__main__":
    main()
