"""What the search alone decides within a budget, and how fast, under rule options and published rules."""

from itertools import product

import click

import kingsley
from kingsley.game.rules import GAMES
from kingsley.game.variant import MAX_CELLS, RESTRICTIONS

OPTIONS = [*(f"cells={cells}" for cells in range(1, MAX_CELLS + 1)), *RESTRICTIONS, "no-take-back+no-transfer"]
PUBLISHED = "refilled", "wikipedia"
NODES = 4_000_000


@click.command(help=__doc__)
@click.option("--first-seed", default=7_000_001, show_default=True)
@click.option("--deals", default=1000, show_default=True)
def main(first_seed: int, deals: int) -> None:
    print("| Option | Undecided | Milliseconds a deal |\n| --- | --- | --- |")
    for option in OPTIONS:
        rate = kingsley.rate(rules=f"written+{option}", first_seed=first_seed, deals=deals, max_nodes=NODES)
        print(f"| `{option}` | {rate.undecided / deals:.1%} | {1000 * rate.seconds / deals:.1f} |", flush=True)
    print("\n| Game | Rules | Undecided | Milliseconds a deal |\n| --- | --- | --- | --- |")
    for game, rules in product(GAMES, PUBLISHED):
        rate = kingsley.rate(game=game, rules=rules, first_seed=first_seed, deals=deals // 2, max_nodes=NODES)
        figures = f"{rate.undecided / rate.deals:.1%} | {1000 * rate.seconds / rate.deals:.1f}"
        print(f"| {GAMES[game].title} | `{rules}` | {figures} |", flush=True)


if __name__ == "__main__":
    main()
