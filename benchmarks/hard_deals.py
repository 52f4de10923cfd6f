"""How often the default budget needs the SAT model, and how long its slowest deals take.

Name the rules to measure only some rows.
"""

from contextlib import suppress
from statistics import median

import click
import psutil
from tabulate import tabulate

import kingsley
from kingsley.solving.budget import deciding_budget
from kingsley.solving.engine import borrowed_engine

SECONDS_A_DEAL = 600
STRICTEST = "no-take-back+no-transfer+no-reserve-parking"
DEALS = {
    "written": 100_000,
    "pysol": 2000,
    "wikipedia": 200,
    "written+no-transfer": 2000,
    f"written+{STRICTEST}": 200,
    f"pysol+{STRICTEST}": 200,
}


class PeakMemory:
    """As a solver's `report`, this samples the SAT model's process many times a second."""

    megabytes, samples = 0.0, 0

    def __call__(self, activity: str) -> None:
        self.samples += "SAT" in activity
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process().children() if "SAT" in activity else ():
                if "kingsley.sat.prover" in child.cmdline():  # Until then it is a copy of this process.
                    self.megabytes = max(self.megabytes, child.memory_info().rss / 10**6)


def measure(rules: str, first_seed: int, deals: int) -> dict[str, str]:
    peak, hard, budget = PeakMemory(), [], deciding_budget(time_limit=SECONDS_A_DEAL)
    for seed in range(first_seed, first_seed + deals):
        position, samples = kingsley.deal(seed, rules=rules), peak.samples
        with borrowed_engine(position.variant, budget, report=peak) as engine:
            decision = engine.decide(position)
        if peak.samples > samples or decision.verdict == "undecided":
            hard.append(decision)
            print(f"{rules} {seed}: {decision.verdict} in {decision.seconds:.1f} s", flush=True)
    verdicts, seconds = [each.verdict for each in hard], [each.seconds for each in hard] or [0.0]
    return {
        "Rules": rules,
        "Deals": f"{deals:,}",
        "Reach the SAT model": str(len(hard)),
        **{verdict: str(verdicts.count(verdict)) for verdict in ("winnable", "unwinnable", "undecided")},
        "Median": f"{median(seconds):.0f} s",
        "Slowest": f"{max(seconds):.0f} s",
        "Peak memory": f"{peak.megabytes:.0f} MB",
    }


@click.command(help=__doc__)
@click.argument("rules", nargs=-1, type=click.Choice(list(DEALS)))
@click.option("--first-seed", default=40_000_001, show_default=True)
def main(rules: tuple[str, ...], first_seed: int) -> None:
    print(tabulate([measure(each, first_seed, DEALS[each]) for each in rules or DEALS], headers="keys"))


if __name__ == "__main__":
    main()
