"""Solve the deals of hard_deals.txt, with the default budget or the number of nodes given."""

import sys
from pathlib import Path

import kingsley
from kingsley.solving.budget import DEFAULT_MAX_NODES


def main(max_nodes: int | str = DEFAULT_MAX_NODES) -> None:
    for line in Path(__file__).with_suffix(".txt").read_text().splitlines():
        if not line.startswith("#"):
            rules, seed, _ = line.split(maxsplit=2)
            solution = kingsley.solve(kingsley.deal(seed, rules=rules), max_nodes=int(max_nodes))
            print(f"{rules:8} {seed} {solution.verdict:11}{solution.nodes:11,} nodes {solution.seconds:6.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
