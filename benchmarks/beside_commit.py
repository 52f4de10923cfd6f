"""The working tree beside an older commit: `solve`, the expert, compiling, and whether any verdict has changed."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from statistics import mean, median
from tempfile import TemporaryDirectory

import click

from versions import LAST_RELEASE, Batch, Version, in_parts, print_table, rate

RULES = "written", "pysol"
_PARTS, _NODES = 10, 100_000


def timed_solve(seed: int, rules: str) -> tuple[float, int]:
    """The seconds, and the moves in the winning line if there is one."""
    import kingsley

    deal, start = kingsley.deal(seed, rules=rules), time.perf_counter()
    moves = kingsley.solve(deal, max_nodes=_NODES).moves
    return time.perf_counter() - start, len(moves or ())


def compare_solving(versions: list[Version], rules: str, seeds: range) -> dict[str, str]:
    runs = [[version.call(timed_solve, seed, rules) for version in versions] for seed in seeds]
    times = [1000 * median(run[side][0] for run in runs) for side in (0, 1)]
    lengths = [mean(run[side][1] for run in runs if run[0][1] and run[1][1]) for side in (0, 1)]
    return {
        "`kingsley.solve`, median": "{:.1f} ms ({:.1f})".format(*times),
        "Moves in a win, mean": "{:.1f} ({:.1f})".format(*lengths),
    }


def compare_experts(versions: list[Version], rules: str, seeds: range) -> dict[str, str]:
    batches = [Batch(), Batch()]
    for part in in_parts(seeds, _PARTS):
        for version, batch in zip(versions, batches, strict=True):
            batch.add(version.call(rate, part, rules=rules, player="expert"))
    return {
        "`expert` wins": "{:.1%} ({:.1%})".format(*(batch.share("won") for batch in batches)),
        "`expert`, CPU time a deal": "{:.1f} ms ({:.1f})".format(*(batch.milliseconds for batch in batches)),
    }


def compare_verdicts(versions: list[Version], rules: str, seeds: range) -> dict[str, str]:
    now, older = (version.call(rate, seeds, jobs=2, rules=rules, max_nodes=_NODES) for version in versions)
    if clashes := now.clashes_with(older):
        sys.exit(f"{rules}: the verdicts on {clashes} contradict each other")
    decided = [verdict for seed, verdict in now.verdicts.items() if verdict == older.verdicts[seed] != "undecided"]
    return {
        "Deals compared": f"{len(seeds):,}",
        "Won in both, and lost in both": f"{decided.count('winnable'):,} and {decided.count('unwinnable'):,}",
        f"Undecided at {_NODES:,} nodes": f"{now.share('undecided'):.3%} ({older.share('undecided'):.3%})",
    }


def compile_seconds(version: Version) -> float:
    """What `make run` does, from an empty cache and on one deal."""
    command = [sys.executable, "-m", "kingsley", "rate", "--player", "all", "--deals", "1"]
    with TemporaryDirectory() as cache:
        settings, start = {"PYTHONPATH": str(version.source), "NUMBA_CACHE_DIR": cache}, time.perf_counter()
        subprocess.run(command, env=os.environ | settings, capture_output=True, check=True)
        return time.perf_counter() - start


_Comparison = Callable[[list[Version], str, range], dict[str, str]]
_COMPARISONS: dict[str, tuple[_Comparison, tuple[int, int]]] = {  # With the deals for each of the RULES.
    "solve": (compare_solving, (500, 500)),
    "expert": (compare_experts, (5000, 5000)),
    "verdicts": (compare_verdicts, (100_000, 10_000)),
}
_PART_NAMES = [*_COMPARISONS, "compiling"]


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(_PART_NAMES))
@click.option("--commit", default=LAST_RELEASE, show_default=True, help="The older commit.")
@click.option("--first-seed", default=6_000_001, show_default=True)
def main(parts: tuple[str, ...], commit: str, first_seed: int) -> None:
    versions = [Version(), Version(commit)]
    print(f"The figures in brackets are those of {commit}.")
    for part in parts or _PART_NAMES:
        if part == "compiling":
            print("Compiling for `make run`: {:.0f} s ({:.0f})".format(*map(compile_seconds, versions)))
            continue
        compare, sizes = _COMPARISONS[part]
        seeds = {rules: range(first_seed, first_seed + size) for rules, size in zip(RULES, sizes, strict=True)}
        print_table({rules: compare(versions, rules, seeds[rules]) for rules in RULES})


if __name__ == "__main__":
    main()
