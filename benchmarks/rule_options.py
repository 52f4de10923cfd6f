"""What the solver decides, and what the players win, under each rule option. Prints a table of docs/benchmarks.md."""

import click

import kingsley
from kingsley.game.options import MAX_CELLS, RESTRICTIONS

OPTIONS = [*(f"cells={cells}" for cells in range(1, MAX_CELLS + 1)), *RESTRICTIONS, "no-take-back+no-transfer"]


@click.command(help=__doc__)
@click.option("--first-seed", default=7_000_001, show_default=True)
@click.option("--deals", default=1000, show_default=True)
def main(first_seed: int, deals: int) -> None:
    print("| Option | Winnable | Undecided | Milliseconds a deal | `expert` | `greedy` | `casual` |\n|" + " --- |" * 7)
    for option in OPTIONS:
        *players, solver = kingsley.ladder(rules=f"written+{option}", first_seed=first_seed, deals=deals)
        cells = [f"`{option}`", f"{solver.won / deals:.1%}", f"{solver.undecided / deals:.1%}"]
        cells += [f"{1000 * solver.seconds / deals:.1f}", *(f"{each.won / deals:.1%}" for each in reversed(players))]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
