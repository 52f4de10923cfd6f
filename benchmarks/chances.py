"""Hints with the stock unseen.

    python benchmarks/chances.py calibrate  # how often the expert wins, beside the chances that hints give
    python benchmarks/chances.py thinking   # what the longer thought of a hint adds
    python benchmarks/chances.py time       # of a hint

Each deal gives one position, from a game by the expert or, for every other deal, by the greedy player.
"""

import random
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

import kingsley
from kingsley.game.position import Position, positions_along
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.unseen import unseen_ranks, with_stock_unseen
from kingsley.game.variant import VARIANTS, Variant, find_variant
from kingsley.solving.playing.strategies import FOR_A_HINT, Expert, Greedy
from luck import Games

FIRST_SEED = 52_000_001
OPTIONS = "wikipedia", "written+cells=2", "written+no-transfer"
CALIBRATED = [each for each in VARIANTS if each.game.is_two_way_cell_game] + [
    find_variant(DEFAULT_GAME, rules) for rules in OPTIONS
]
MAIN = [find_variant(DEFAULT_GAME, rules) for rules in ("written", "pysol")]
OTHERS = [find_variant(game) for game in ("racing-aces", "deuces-and-queens")]
EDGES = 0.1, 0.3, 0.5, 0.7, 0.9
JOBS = 2

Row = tuple[bool, float, float, float]  # Whether a move is the hint, its chance, its result, and that less the luck.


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
        if len(unseen_ranks(with_stock_unseen(position))) > 1:
            yield position


def played_out(deals: int, variant: Variant) -> list[Row]:
    games, rows = Games(variant), []
    for position in positions(variant, deals):
        hint = kingsley.hint(with_stock_unseen(position))
        for move, chance in [(hint.move, hint.chance), *hint.alternatives]:
            assert move and chance
            rows.append((move == hint.move, chance, *games.result(position.play(move))))
    return rows


def calibrate(deals: str = "500") -> None:
    print_heading()
    pooled = []
    with ThreadPoolExecutor(JOBS) as pool:
        for variant, rows in zip(CALIBRATED, pool.map(partial(played_out, int(deals)), CALIBRATED), strict=True):
            print_row(variant.title, [(chance, result) for _, chance, _, result in rows])
            pooled += rows
    for title, are_hints in (("Hints", True), ("Next best moves", False)):
        print_row(title, [(chance, result) for is_hint, chance, _, result in pooled if is_hint == are_hints])
    print_row("All, with the luck left in", [(chance, won) for _, chance, won, _ in pooled])


def print_heading() -> None:
    bands = [f"{low:.0%} to {high:.0%}" for low, high in zip((0, *EDGES), (*EDGES, 1), strict=True)]
    print("\nEach cell has the mean chance given, the share won, and the number of chances.")
    print(f"| | {' | '.join(bands)} |\n|" + " --- |" * (len(bands) + 1))


def print_row(title: str, pairs: list[tuple[float, float]]) -> None:
    table = np.array(pairs)
    groups = [table[np.digitize(table[:, 0], EDGES) == band] for band in range(len(EDGES) + 1)]
    cells = ["{:.0%}, {:.0%} ({})".format(*group.mean(axis=0), len(group)) if len(group) else "" for group in groups]
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def gain_by_thinking(deals: int, variant: Variant) -> str:
    games, starts = Games(variant), [kingsley.deal(FIRST_SEED + number, *variant.names) for number in range(deals)]
    thoughts = None, FOR_A_HINT
    usual, longer = (np.array([games.result(start, thought)[1] for start in starts]) for thought in thoughts)
    gain, error = 100 * (longer - usual).mean(), 196 * (longer - usual).std() / deals**0.5
    return f"| {variant.title} | {usual.mean():.1%} | {longer.mean():.1%} | {gain:+.1f} ± {error:.1f} |"


def thinking(deals: str = "400") -> None:
    print("| Game | As in a batch | As for a hint | Gain in points, at 95% |\n|" + " --- |" * 4)
    with ThreadPoolExecutor(JOBS) as pool:
        print(*pool.map(partial(gain_by_thinking, int(deals)), MAIN), sep="\n")


def time_hints(deals: str = "120") -> None:
    print("| Game | Stock unseen: median ms | 90th percentile | 99th | Stock known: median ms | 90th percentile |")
    print("|" + " --- |" * 6)
    for variant in (*MAIN, *OTHERS, *CALIBRATED[-len(OPTIONS) :]):
        known, cells = list(positions(variant, int(deals))), []
        for sample, shares in ((list(map(with_stock_unseen, known)), [50, 90, 99]), (known, [50, 90])):
            kingsley.hint(sample[0])
            cells += [f"{figure:.0f}" for figure in np.percentile(list(map(milliseconds, sample)), shares)]
        print(f"| {variant.title} | {' | '.join(cells)} |", flush=True)


def milliseconds(position: Position) -> float:
    started = time.perf_counter()
    kingsley.hint(position)
    return 1000 * (time.perf_counter() - started)


if __name__ == "__main__":
    {"calibrate": calibrate, "thinking": thinking, "time": time_hints}[sys.argv[1]](*sys.argv[2:])
