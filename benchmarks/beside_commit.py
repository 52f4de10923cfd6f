"""The working tree beside an older commit: its speed, its wins and compiling.

It fails if any two verdicts contradict each other. Run nothing else meanwhile: it takes about half an hour.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

import click
from tabulate import tabulate

from versions import LAST_RELEASE, Version, in_turns, rate

Row = dict[str, str]
_NODES = 100_000
_MAIN = "acey-and-kingsley"
_SHORTEST_WINS = 20
_DEALS_TO_DECIDE = {
    "written": 100_000,
    "pysol": 4000,
    "wikipedia": 500,
    "written+no-take-back+no-transfer+no-reserve-parking": 200,
}
_OTHER_GAMES = [("aces-and-kings", "written"), ("racing-aces", "pysol"), ("deuces-and-queens", "pysol")]


def race(versions: list[Version], seeds: range, **options: Any) -> Row:
    """Without `max_nodes`, the working tree has its default budget, and the older commit has `exact`."""
    is_bounded = "max_nodes" in options
    now, older = versions
    older_options = options if is_bounded else options | {"method": "exact"}
    ours, theirs = in_turns([partial(now.call, rate, **options), partial(older.call, rate, **older_options)], seeds)
    if clashes := ours.clashes_with(theirs):
        sys.exit(f"{options}: the verdicts on {clashes} contradict each other")
    budget = f"`{options.get('method', 'auto')}`, {options['max_nodes']:,} nodes" if is_bounded else "until decided"
    return {
        "Work": f"{options.get('game', _MAIN)}, `{options['rules']}`, {budget}",
        "Deals": f"{len(seeds):,}",
        "Undecided": f"{ours.count('undecided')} ({theirs.count('undecided')})",
        "Milliseconds a deal": f"{ours.milliseconds:.2f} ({theirs.milliseconds:.2f})",
        "Times as fast": f"{theirs.seconds / ours.seconds:.2f}",
    }


def compare_speed(versions: list[Version], first: int) -> Iterator[Row]:
    for rules, deals in _DEALS_TO_DECIDE.items():
        yield race(versions, range(first, first + deals), rules=rules)


def compare_others(versions: list[Version], first: int) -> Iterator[Row]:
    for rules in ("written", "pysol"):
        yield race(versions, range(first, first + 1000), rules=rules, method="dfs", max_nodes=_NODES)
    for game, rules in _OTHER_GAMES:
        yield race(versions, range(first, first + 2000), game=game, rules=rules, max_nodes=_NODES)
        yield race(versions, range(first, first + 300), game=game, rules=rules, method="dfs", max_nodes=_NODES)


def timed_solve(seed: int, game: str, rules: str, **options: Any) -> tuple[float, int]:
    """Return the seconds, and the length of the winning line if there is one."""
    import kingsley

    deal, start = kingsley.deal(seed, game, rules), time.perf_counter()
    moves = kingsley.solve(deal, **options).moves
    return time.perf_counter() - start, len(moves or ())


def compare_wins(versions: list[Version], first: int) -> Iterator[Row]:
    for game, rules in [(_MAIN, "written"), (_MAIN, "pysol"), *_OTHER_GAMES]:
        seeds = range(first, first + (1000 if game == _MAIN else 100))
        runs = {
            seed: [each.call(timed_solve, seed, game, rules, max_nodes=_NODES) for each in versions] for seed in seeds
        }
        won = [seed for seed, (ours, theirs) in runs.items() if ours[1] and theirs[1]]
        times = [1000 * median(run[side][0] for run in runs.values()) for side in (0, 1)]
        lengths = [mean(runs[seed][side][1] for seed in won) for side in (0, 1)]
        shortest = [versions[0].call(timed_solve, seed, game, rules, shortest=True) for seed in won[:_SHORTEST_WINS]]
        yield {
            "Game and rules": f"{game}, `{rules}`",
            "Wins": f"{len(won):,}",
            "Moves": "{:.1f} ({:.1f})".format(*lengths),
            "Milliseconds, median": "{:.1f} ({:.1f})".format(*times),
            "Moves with `--shortest`": f"{mean(moves for _, moves in shortest):.1f}",
            "Its seconds": f"{median(seconds for seconds, _ in shortest):.1f}",
        }


def compile_seconds(arguments: str, version: Version) -> float:
    """Time a command from an empty cache."""
    command = [sys.executable, "-m", "kingsley", *arguments.split()]
    with TemporaryDirectory() as cache:
        settings, start = {"PYTHONPATH": str(version.source), "NUMBA_CACHE_DIR": cache}, time.perf_counter()
        subprocess.run(command, env=os.environ | settings, capture_output=True, check=True)
        return time.perf_counter() - start


def compare_compiling(versions: list[Version], first: int) -> Iterator[Row]:
    for arguments in 2 * ["solve 1", "solve 1 --rules pysol", "rate --player all --deals 1"]:
        seconds = [compile_seconds(arguments, version) for version in versions]
        yield {"First command": f"`{arguments}`", "Seconds": "{:.1f} ({:.1f})".format(*seconds)}


_PARTS = {
    "speed": compare_speed,
    "others": compare_others,
    "wins": compare_wins,
    "compiling": compare_compiling,
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(_PARTS)))
@click.option("--commit", default=LAST_RELEASE, show_default=True, help="The older commit.")
@click.option("--first-seed", default=8_300_001, show_default=True)
def main(parts: tuple[str, ...], commit: str, first_seed: int) -> None:
    versions = [Version(), Version(commit)]
    print(f"The figures in brackets are those of {commit}.")
    for part in parts or _PARTS:
        rows = list(_PARTS[part](versions, first_seed))
        print(f"\n{tabulate(rows, headers='keys', tablefmt='github', disable_numparse=True)}", flush=True)


if __name__ == "__main__":
    main()
