"""What `--method exact` makes of the deals that the engine leaves undecided at its default budget."""

from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
import psutil
from tabulate import tabulate

import kingsley
from kingsley.solving.budget import Budget
from kingsley.solving.engine import borrowed_engine

SECONDS_A_DEAL = 600


class PeakMemory:
    """As a solver's `report`, this samples the SAT model's process many times a second."""

    megabytes = 0.0

    def __call__(self, activity: str) -> None:
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process().children() if "SAT" in activity else ():
                if "kingsley.sat.prover" in child.cmdline():  # Until then it is a copy of this process.
                    self.megabytes = max(self.megabytes, child.memory_info().rss / 10**6)


def hard_seeds(rules: str, first_seed: int, deals: int) -> list[int]:
    with TemporaryDirectory() as folder:
        db = Path(folder, "auto.db")
        return kingsley.undecided_seeds(db, kingsley.rate(rules=rules, first_seed=first_seed, deals=deals, db=db))


def measure(rules: str, first_seed: int, deals: int) -> dict[str, str]:
    peak, solutions, budget = PeakMemory(), [], Budget("exact", time_limit=SECONDS_A_DEAL)
    for seed in hard_seeds(rules, first_seed, deals):
        position = kingsley.deal(seed, rules=rules)
        with borrowed_engine(position.variant, budget, report=peak) as engine:
            solutions.append(solution := engine.solve(position))
        print(f"{rules} {seed}: {solution.verdict} in {solution.seconds:.1f} s", flush=True)
    verdicts, seconds = [each.verdict for each in solutions], [each.seconds for each in solutions] or [0.0]
    return {
        "Rules": rules,
        "Deals": f"{deals:,}",
        "Reach the SAT model": f"{len(solutions)} ({len(solutions) / deals:.3%})",
        **{verdict: str(verdicts.count(verdict)) for verdict in ("winnable", "unwinnable", "undecided")},
        "Median": f"{median(seconds):.1f} s",
        "Slowest": f"{max(seconds):.1f} s",
        "Peak memory": f"{peak.megabytes:.0f} MB",
    }


@click.command(help=__doc__)
@click.option("--first-seed", default=40_000_001, show_default=True)
@click.option("--written", default=100_000, show_default=True, help="Deals under the written rules.")
@click.option("--pysol", default=2_000, show_default=True, help="Deals under PySolFC's rules.")
def main(first_seed: int, **deals: int) -> None:
    print(tabulate([measure(rules, first_seed, count) for rules, count in deals.items() if count], headers="keys"))


if __name__ == "__main__":
    main()
