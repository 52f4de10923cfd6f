"""How well the players choose when few stock cards are left, beside the best play over all orders of those cards."""

import click
import numpy as np
from tabulate import tabulate

import kingsley
from exact_play import ExactPlay
from kingsley.game.position import positions_along
from kingsley.game.variant import find_variant
from kingsley.kernels.expert.limits import GLANCE
from kingsley.solving.playing.limits import expert_limits, master_limits
from kingsley.solving.playing.strategies import Expert

_ROUNDING = 1e-9


def row_of(cards: int, results: list[list[float] | None], games: int) -> dict[str, str]:
    """Each result has the best chance, and then what is left of it after the plan of each player."""
    solved = np.array([result for result in results if result])
    in_doubt = solved[(solved[:, 0] > 0) & (solved[:, 0] < 1 - _ROUNDING)]
    row = {"Cards left": str(cards), "Too large": str(results.count(None)), "In doubt": str(len(in_doubt))}
    for column, player in enumerate(("A glance", "`expert`", "`master`"), 1):
        is_best = in_doubt[:, 0] - in_doubt[:, column] < _ROUNDING
        lost = (solved[:, 0] - solved[:, column]).sum() / games
        row[player] = f"{is_best.mean():.1%} ({100 * lost:.3f})"
    return row


@click.command(help=__doc__)
@click.option("--rules", default="pysol", show_default=True)
@click.option("--games", default=5000, show_default=True)
@click.option("--cards", default=5, show_default=True, help="The largest stock that is solved.")
@click.option("--max-states", default=20_000, show_default=True, help="A position that needs more is left out.")
@click.option("--first-seed", default=64_000_001, show_default=True)
def main(rules: str, games: int, cards: int, max_states: int, first_seed: int) -> None:
    variant = find_variant(rules_name=rules)
    player, exact = Expert(variant), ExactPlay(variant, max_states)
    player.limits = GLANCE
    limits = [GLANCE, expert_limits(variant), master_limits(variant)]
    results: dict[int, list[list[float] | None]] = {size: [] for size in range(2, cards + 1)}
    for seed in range(first_seed, first_seed + games):
        start = kingsley.deal(seed, *variant.names)
        game = list(positions_along(start, player.game_from(start, seed) or []))
        first_by_size = {len(position.stock): position for position in reversed(game)}
        for size in results.keys() & first_by_size.keys():
            results[size].append(exact.chances(first_by_size[size], limits))
    print("A cell has the share of positions in doubt with a best plan, and the points lost by all plans, for a game.")
    rows = [row_of(size, found, games) for size, found in results.items()]
    print(tabulate(rows, headers="keys", tablefmt="github", disable_numparse=True))


if __name__ == "__main__":
    main()
