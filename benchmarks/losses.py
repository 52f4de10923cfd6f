"""How losses are checked and explained, and how far their furthest lines go: the table of docs/benchmarks.md."""

import time
from collections import Counter
from collections.abc import Callable
from itertools import count, islice
from statistics import mean
from typing import TypeVar

import click
from tabulate import tabulate

import kingsley
from kingsley.checking.explaining import explain_loss
from kingsley.game.position import Position, replay
from kingsley.solving.budget import Budget
from kingsley.solving.engine import borrowed_engine
from kingsley.solving.proving.verify_loss import verify_loss

LOSSES = {"written": 500, "pysol": 100, "wikipedia": 100}
CHECKED = {"written": 500, "pysol": 20, "wikipedia": 20}  # Under refills most go to the SAT model.
PLAYED = 20

T = TypeVar("T")


def timed(work: Callable[[Position], T], positions: list[Position]) -> tuple[list[T], str]:
    started = time.perf_counter()
    return list(map(work, positions)), f"{(time.perf_counter() - started) / len(positions):.2f} s"


def measure(rules: str, first_seed: int) -> dict[str, str]:
    deals = (kingsley.deal(seed, rules=rules) for seed in count(first_seed))
    with borrowed_engine(kingsley.deal(1, rules=rules).variant, Budget()) as engine:
        lost = list(islice((each for each in deals if engine.decide(each).verdict == "unwinnable"), LOSSES[rules]))
        experts = [replay(each, engine.expert.game_from(each, 0) or ()).cards_left for each in lost[:PLAYED]]
    checks, check_time = timed(lambda position: verify_loss(position, None, None), lost[: CHECKED[rules]])
    explanations, explaining_time = timed(explain_loss, lost)
    lines, line_time = timed(lambda position: kingsley.solve(position, furthest=True).furthest, lost[:PLAYED])
    checkers = Counter(check.checker for check in checks)
    return {
        "Rules": rules,
        "Checked": str(len(checks)),
        **{str(checker): str(checkers[checker]) for checker in ("pool", "sat", None)},
        "A check": check_time,
        "Explained": f"{sum(map(bool, explanations))} of {len(lost)}",
        "An attempt": explaining_time,
        "Cards left": f"{mean(line.cards_left for line in lines if line):.1f} ({mean(experts):.1f})",
        "A line": line_time,
    }


@click.command(help=__doc__)
@click.option("--first-seed", default=8_000_001, show_default=True)
def main(first_seed: int) -> None:
    print(tabulate([measure(rules, first_seed) for rules in LOSSES], headers="keys"))


if __name__ == "__main__":
    main()
