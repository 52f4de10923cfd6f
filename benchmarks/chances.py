"""Hints with the stock unseen.

    python benchmarks/chances.py games      # how often the expert wins, beside its chances all through its own games
    python benchmarks/chances.py hints      # the same, for the moves that hints give
    python benchmarks/chances.py time       # of a hint

For a hint, each deal gives one position, from a game by the expert or, for every other deal, by the greedy player.
"""

import random
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

import kingsley
from hard_deals import STRICTEST
from kingsley.game.position import Position, positions_along, unseen_ranks
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.variant import VARIANTS, Variant, find_variant
from kingsley.kernels.core.jit import Array
from kingsley.solving.playing.strategies import Expert, Greedy
from luck import Games

FIRST_SEED, FIRST_SEED_OF_GAMES = 62_000_001, 72_000_001
OPTIONS = "wikipedia", "written+cells=2", "written+no-transfer"
CALIBRATED = [each for each in VARIANTS if each.game.is_two_way_cell_game] + [
    find_variant(DEFAULT_GAME, rules) for rules in OPTIONS
]
IN_GAMES = [*CALIBRATED, find_variant("aces-and-kings", "wikipedia")] + [
    find_variant(DEFAULT_GAME, rules) for rules in ("written+cells=1", f"written+{STRICTEST}", f"pysol+{STRICTEST}")
]
MAIN = [find_variant(DEFAULT_GAME, rules) for rules in ("written", "pysol")]
OTHERS = [find_variant(game) for game in ("racing-aces", "deuces-and-queens")]
EDGES = 0.1, 0.3, 0.5, 0.7, 0.9
FEWEST_DEALS = 30  # In a band that is shown.
JOBS = 2


def drawn_from(game: list[Position], chance: random.Random) -> Position:
    """By the size of the stock. A random move would favour lost games, which are shorter, and so betray the result."""
    size = chance.randint(1, len(game[0].stock))
    return chance.choice([position for position in game if len(position.stock) == size])


def positions(variant: Variant, deals: int) -> Iterator[Position]:
    """Those in which the stock can lie more than one way. Each variant has seeds of its own."""
    players, first_seed = (Expert(variant), Greedy(variant)), FIRST_SEED + 10_000 * (CALIBRATED + OTHERS).index(variant)
    for seed in range(first_seed, first_seed + deals):
        player, start = players[seed % 2], kingsley.deal(seed, *variant.names)
        position = drawn_from(list(positions_along(start, player.game_from(start, seed) or [])), random.Random(seed))
        if len(unseen_ranks(position.hidden())) > 1:
            yield position


def turns_in_games(deals: int, variant: Variant) -> list[Array]:
    games, first_seed = Games(variant), FIRST_SEED_OF_GAMES + 100_000 * IN_GAMES.index(variant)
    played = (games.play(kingsley.deal(first_seed + number, *variant.names)) for number in range(deals))
    return [np.column_stack([game.chances, game.results]) for game in played]


def calibrate_games(deals: str = "1200") -> None:
    print_heading()
    with ThreadPoolExecutor(JOBS) as pool:
        for variant, games in zip(IN_GAMES, pool.map(partial(turns_in_games, int(deals)), IN_GAMES), strict=True):
            print_row(variant.title, games)


def moves_in_hints(deals: int, variant: Variant) -> list[Array]:
    """For each deal, a row for the hint and each next best move: its chance, its result, and that less the luck."""
    games, found = Games(variant), []
    for position in positions(variant, deals):
        hint = kingsley.hint(position.hidden())
        moves = (hint.move, hint.chance), *hint.alternatives
        found.append(np.array([(chance, *games.result(position.play(str(move)))) for move, chance in moves]))
    return found


def calibrate_hints(deals: str = "200") -> None:
    with ThreadPoolExecutor(JOBS) as pool:
        found = [moves for own in pool.map(partial(moves_in_hints, int(deals)), CALIBRATED) for moves in own]
    print_heading()
    print_row("Hints", [moves[:1, ::2] for moves in found])
    print_row("Next best moves", [moves[1:, ::2] for moves in found])
    print_row("All, with the luck left in", [moves[:, :2] for moves in found])


def print_heading() -> None:
    bands = [f"{low:.0%} to {high:.0%}" for low, high in zip((0, *EDGES), (*EDGES, 1), strict=True)]
    print("A cell has the points by which the results beat the chances, with a 95% interval, and the number of deals.")
    print(f"| | {' | '.join(bands)} |\n|" + " --- |" * (len(bands) + 1))


def print_row(title: str, deals: list[Array]) -> None:
    """Each deal has rows of a chance and a result."""
    cells = (
        cell_of([rows[np.digitize(rows[:, 0], EDGES) == band] for rows in deals]) for band in range(len(EDGES) + 1)
    )
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def cell_of(deals: list[Array]) -> str:
    """The positions of a deal share their fate, so the interval is that of a ratio of sums over deals."""
    counts, gaps = np.array([(len(rows), (rows[:, 1] - rows[:, 0]).sum()) for rows in deals]).T
    if np.count_nonzero(counts) < FEWEST_DEALS:
        return ""
    gap = gaps.sum() / counts.sum()
    error = np.linalg.norm(gaps - gap * counts) / counts.sum()
    return f"{100 * gap:+.1f} ± {196 * error:.1f} ({np.count_nonzero(counts)})"


def time_hints(deals: str = "120") -> None:
    print("| Game | Stock unseen: median ms | 90th percentile | 99th | Stock known: median ms | 90th percentile |")
    print("|" + " --- |" * 6)
    for variant in (*MAIN, *OTHERS, *CALIBRATED[-len(OPTIONS) :]):
        known, cells = list(positions(variant, int(deals))), []
        for sample, shares in (([position.hidden() for position in known], [50, 90, 99]), (known, [50, 90])):
            kingsley.hint(sample[0])
            cells += [f"{figure:.0f}" for figure in np.percentile(list(map(milliseconds, sample)), shares)]
        print(f"| {variant.title} | {' | '.join(cells)} |", flush=True)


def milliseconds(position: Position) -> float:
    started = time.perf_counter()
    kingsley.hint(position)
    return 1000 * (time.perf_counter() - started)


if __name__ == "__main__":
    parts = {"games": calibrate_games, "hints": calibrate_hints, "time": time_hints}
    parts[sys.argv[1]](*sys.argv[2:])
