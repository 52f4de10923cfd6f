"""How batches scale: two jobs against one, and ten times the deals into a database.

Each batch is a `kingsley rate` process of its own, so that its peak memory is its own. Needs Linux or macOS.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # In the units of ru_maxrss.
_ROUNDS = 10  # Taken in turns, so that a slow spell of the machine falls on both sides.


class Measurement(NamedTuple):
    seconds: float
    megabytes: float


def measure(*options: object) -> Measurement:
    command = [sys.executable, "-m", "kingsley", "rate", "--json", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        _, status, usage = os.wait4(process.pid, 0)
        output, _ = process.communicate()
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return Measurement(json.loads(output)["seconds"], usage.ru_maxrss / _MEGABYTE)


def compare_jobs(player: str, deals: int) -> None:
    rounds = [
        [measure("--player", player, "--deals", deals, "--jobs", jobs).seconds for jobs in (1, 2)]
        for _ in range(_ROUNDS)
    ]
    one, two = map(mean, zip(*rounds, strict=True))
    print(f"{deals:,} {player} deals: {one:.2f} s on one job, {two:.2f} s on two, {one / two:.2f} times as fast")


def compare_sizes(deals: int) -> None:
    with TemporaryDirectory() as folder:
        files = {count: Path(folder, f"{count}.db") for count in (deals, 10 * deals)}
        small, large = runs = [measure("--player", "casual", "--deals", n, "--db", db) for n, db in files.items()]
        for (count, db), run in zip(files.items(), runs, strict=True):
            size = db.stat().st_size / 2**20
            print(f"{count:,} casual deals: {run.seconds:.2f} s, {run.megabytes:.0f} MB peak, {size:.1f} MB database")
    time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    print(f"Ten times the deals: {time:.1f} times the time, {memory:.2f} times the memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solver-deals", type=int, default=10_000, help="deals for the comparison of jobs")
    parser.add_argument("--casual-deals", type=int, default=100_000, help="deals in the smaller database")
    arguments = parser.parse_args()
    measure("--player", "casual", "--deals", 1)  # Compiling would raise the peak memory.
    compare_jobs("solver", arguments.solver_deals)
    compare_sizes(arguments.casual_deals)


if __name__ == "__main__":
    main()
