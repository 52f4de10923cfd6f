"""The peak memory of one process that goes round several rule sets, as a server does.

It is set against the same work with glibc told to return every large block to the system at once, and fails if it is
over 1.3 times that. Needs Linux.
"""

import os
import subprocess
import sys

_RULES = (
    "written",
    "pysol",
    "pysol-manual",
    "refilled",
    "wikipedia",
    "written+cells=3",
    "written+cells=5",
    "written+no-take-back",
)
_SEEDS = range(1, 26)
_MOST_RATIO = 1.3
_THRESHOLD = "MALLOC_MMAP_THRESHOLD_"


def solve_and_hint() -> None:
    import kingsley

    for seed in _SEEDS:
        for rules in _RULES:
            position = kingsley.deal(seed, rules=rules)
            kingsley.solve(position)
            kingsley.hint(position)


def peak_megabytes(settings: dict[str, str]) -> float:
    environment = {name: value for name, value in os.environ.items() if name != _THRESHOLD} | settings
    process = subprocess.Popen([sys.executable, __file__, "--work"], env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("the work failed")
    return usage.ru_maxrss / 2**10


def main() -> None:
    peak_megabytes({})  # Compiling would raise the peak.
    plain, told = peak_megabytes({}), peak_megabytes({_THRESHOLD: "131072"})
    print(f"{len(_SEEDS)} seeds under {len(_RULES)} rule sets: {plain:,.0f} MB at the peak")
    print(f"With {_THRESHOLD}=131072: {told:,.0f} MB. The ratio is {plain / told:.2f}")
    if plain > _MOST_RATIO * told:
        sys.exit(f"that is over {_MOST_RATIO}")


if __name__ == "__main__":
    solve_and_hint() if sys.argv[1:] == ["--work"] else main()
