"""What each kind of pass in the schedule of `auto` decides, and its share of the nodes: a table of docs/benchmarks.md.

A pass that takes nodes and decides nothing should be deleted.
"""

from collections import Counter
from typing import Any

import click
from tabulate import tabulate

import kingsley
from kingsley.game.variant import find_variant
from kingsley.solving.bridge.encoding import Start, start_at
from kingsley.solving.budget import Budget, Clock
from kingsley.solving.proving.passes import Beam, DepthFirst, Pass, Pooled
from kingsley.solving.proving.proofs import Proof, Undecided
from kingsley.solving.proving.provers import run_schedule
from kingsley.solving.proving.searcher import PassReport, Searcher

BUDGET = Budget(max_nodes=400_000)
KINDS = {Pooled: "Pooled search", Beam: "Beams", DepthFirst: "Depth-first search"}
DEALS = {
    ("acey-and-kingsley", "written"): 5000,
    ("acey-and-kingsley", "pysol"): 1000,
    ("acey-and-kingsley", "wikipedia"): 200,
    ("acey-and-kingsley", "written+no-take-back+no-transfer"): 200,
    ("racing-aces", "pysol"): 500,
    ("deuces-and-queens", "wikipedia"): 200,
}


class CountingSearcher(Searcher):
    """It adds up the nodes of each kind of pass, and remembers which kind ran last."""

    def __init__(self, game: str, rules: str) -> None:
        super().__init__(find_variant(game, rules), BUDGET.memory, Clock(None))
        self.nodes_by_kind: Counter[type] = Counter()
        self.last_kind: type = Pooled

    def run_pass(self, search: Pass, start: Start, max_nodes: int, goes_on: bool = False) -> PassReport:
        nodes_before = self.nodes
        report = super().run_pass(search, start, max_nodes, goes_on)
        self.last_kind = type(search)
        self.nodes_by_kind[self.last_kind] += self.nodes - nodes_before
        return report


def measure(game: str, rules: str, seeds: range) -> dict[str, Any]:
    searcher = CountingSearcher(game, rules)
    wins: Counter[type] = Counter()
    losses: Counter[type] = Counter()
    for seed in seeds:
        searcher.nodes = 0
        finding = run_schedule(searcher, start_at(kingsley.deal(seed, game, rules)), BUDGET)
        if isinstance(finding, Proof):
            losses[searcher.last_kind] += 1
        elif not isinstance(finding, Undecided):
            wins[searcher.last_kind] += 1

    row = {"Game and rules": f"{searcher.variant.game.title}, `{rules}`", "Deals": f"{len(seeds):,}"}
    for kind, title in KINDS.items():
        share = searcher.nodes_by_kind[kind] / searcher.nodes_by_kind.total()
        row[title] = f"{wins[kind]:,} won, {losses[kind]:,} lost ({share:.0%})" if share else ""
    return row | {"Undecided": len(seeds) - wins.total() - losses.total()}


@click.command(help=__doc__)
@click.option("--first-seed", default=9_000_001, show_default=True)
def main(first_seed: int) -> None:
    rows = [measure(game, rules, range(first_seed, first_seed + deals)) for (game, rules), deals in DEALS.items()]
    print(tabulate(rows, headers="keys", tablefmt="github", disable_numparse=True))


if __name__ == "__main__":
    main()
