"""How many deals the solver decides for its CPU time, beside the native yardstick where that is present.

Prints the table of docs/benchmarks.md and draws its plot. Run nothing else meanwhile: it takes about ten minutes.
"""

import argparse
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from kingsley.game.variant import find_variant
from kingsley.solving.budget import DEFAULT_MAX_NODES, Budget
from kingsley.solving.players import SOLVER
from kingsley.solving.runner import Runner

YARDSTICK = Path(__file__).resolve().parents[2] / "shared" / "yardstick" / "run"
GAME, RULES = "acey-and-kingsley", ("written", "pysol")
CAPS = {
    "auto": [1000, 2000, 3000, 5000, 7000, 10_000, 15_000, 20_000, 30_000, 100_000, 500_000, DEFAULT_MAX_NODES],
    "dfs": [1000, 10_000, 100_000],
}
A_MINUTE = Budget(max_nodes=10**12, time_limit=60)


class Point(NamedTuple):
    """What one budget achieved."""

    effort: int  # Nodes, or the yardstick's tries.
    seconds: float
    verdicts: dict[int, str]

    @property
    def undecided(self) -> list[int]:
        return [seed for seed, verdict in self.verdicts.items() if verdict == "undecided"]


def solver_curve(rules: str, method: str, seeds: range) -> list[Point]:
    """A deal that one budget decides costs the same under any larger one, so only the others are run again."""
    points: list[Point] = []
    verdicts, seconds = dict.fromkeys(seeds, "undecided"), {}
    for cap in CAPS[method]:
        runner = Runner(find_variant(GAME, rules), SOLVER, Budget(method, cap))
        for seed in points[-1].undecided if points else seeds:
            start = time.process_time()
            verdicts[seed] = runner.play(seed).verdict
            seconds[seed] = time.process_time() - start
        points.append(Point(cap, sum(seconds.values()), dict(verdicts)))
    return points


def yardstick_point(rules: str, tries: int, seeds: range) -> Point:
    command = [sys.executable, str(YARDSTICK), rules, str(seeds.start), str(len(seeds)), str(tries)]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    verdicts = {int(row.split()[0]): row.split()[1] for row in run.stdout.splitlines()}
    return Point(tries, float(re.findall(r"cpu=([\d.]+)", run.stderr)[0]), verdicts)


def undecided_after_a_minute(rules: str, seeds: list[int]) -> int:
    with ThreadPoolExecutor(2) as pool:
        verdicts = pool.map(lambda seed: Runner(find_variant(GAME, rules), SOLVER, A_MINUTE).play(seed).verdict, seeds)
        return list(verdicts).count("undecided")


def column(rules: str, curves: dict[str, list[Point]], seeds: range, minute_seeds: range) -> dict[str, str]:
    def summary(point: Point) -> str:
        return f"{len(point.undecided) / len(seeds):.2%} undecided, {1000 * point.seconds / len(seeds):.1f} ms a deal"

    default, cells = curves["auto"][-1], {}
    for theirs in curves.get("yardstick", [])[1:]:
        clashes = [
            seed for seed in seeds if {theirs.verdicts[seed], default.verdicts[seed]} == {"winnable", "unwinnable"}
        ]
        if clashes:
            sys.exit(f"the verdicts on {clashes} contradict the yardstick's")
        ours = next((point for point in curves["auto"] if len(point.undecided) <= len(theirs.undecided)), None)
        cells[f"Yardstick, {theirs.effort} tries"] = summary(theirs)
        cells[f"`auto` decides as many as {theirs.effort} tries in"] = (
            f"{ours.seconds / theirs.seconds:.2f} of the time" if ours else "never"
        )
    cells["`auto`, default budget"] = summary(default)
    left = undecided_after_a_minute(rules, [seed for seed in default.undecided if seed in minute_seeds])
    cells["`auto`, up to a minute a deal"] = (
        f"{left} of {len(minute_seeds):,} undecided ({left / len(minute_seeds):.2%})"
    )
    cells[f"`dfs`, {curves['dfs'][-1].effort:,} nodes"] = summary(curves["dfs"][-1])
    return cells


def plot(curves_by_rules: dict[str, dict[str, list[Point]]], deals: int, path: Path) -> None:
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    for axes, (rules, curves) in zip(figure.subplots(1, len(RULES), sharey=True), curves_by_rules.items(), strict=True):
        for name, points in curves.items():
            shares = [1 - max(len(point.undecided), 0.5) / deals for point in points]  # The axis cannot reach 100%.
            axes.plot([1000 * point.seconds / deals for point in points], shares, marker="o", markersize=4, label=name)
        axes.set(title=f"{rules}, {deals:,} deals", xscale="log", yscale="logit", xlabel="CPU milliseconds a deal")
        axes.set_yticks([0.5, 0.8, 0.9, 0.95, 0.99, 0.999])
        axes.set_yticks([], minor=True)
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axes.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:g}%"))
        axes.grid(color="#E6E6E6")
    figure.axes[0].set_ylabel("Deals decided")
    figure.axes[0].legend(frameon=False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=3_000_001)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--plot", type=Path, default=Path("strength.png"))
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.deals)
    if not YARDSTICK.exists():
        print("The yardstick (../shared/yardstick) is not here, so it is left out.", file=sys.stderr)
    curves, columns = {}, {}
    for rules in RULES:
        curves[rules] = {method: solver_curve(rules, method, seeds) for method in CAPS}
        if YARDSTICK.exists():
            curves[rules]["yardstick"] = [yardstick_point(rules, tries, seeds) for tries in (1, 8, 64)]
        columns[rules] = column(rules, curves[rules], seeds, seeds if rules == "written" else seeds[: len(seeds) // 4])
    plot(curves, len(seeds), arguments.plot)
    print("| | " + " | ".join(f"`{rules}`" for rules in RULES) + " |\n|" + " --- |" * (1 + len(RULES)))
    for row in columns[RULES[0]]:
        print(f"| {row} | " + " | ".join(columns[rules][row] for rules in RULES) + " |")


if __name__ == "__main__":
    main()
