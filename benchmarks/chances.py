"""The chances that hints give with the stock unseen.

    python benchmarks/chances.py fit        # writes the curves where the package reads them
    python benchmarks/chances.py calibrate  # on other seeds: how often the expert then wins
    python benchmarks/chances.py time       # of a hint

Each deal gives one position, at a random move of a game by the expert or, for every other deal, by the greedy player.
"""

import json
import random
import sys
import time
from collections.abc import Iterator

import numpy as np

import kingsley
from kingsley.coaching.advice import advise, curve_terms
from kingsley.game.moves import FOUNDATION, Move, parse_move
from kingsley.game.position import Position, position_after, table_of
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.unseen import unseen_ranks, with_stock_unseen
from kingsley.game.variant import Variant, find_variant
from kingsley.solving.playing.strategies import Expert, Greedy
from kingsley.solving.weights import CURVES

FITTING_SEED, CHECKING_SEED = 51_000_001, 52_000_001
CURVED = [find_variant(*name.split(".")) for name in json.loads(CURVES.read_bytes())]
UNFITTED = [find_variant(DEFAULT_GAME, rules) for rules in ("pysol-manual", "written+cells=2", "written+no-transfer")]
EDGES = 0.1, 0.3, 0.5, 0.7, 0.9
NEWTON_STEPS, RIDGE = 30, 0.5


def positions(expert: Expert, variant: Variant, first_seed: int, deals: int) -> Iterator[Position]:
    """Those in which the stock can lie more than one way."""
    players = expert, Greedy(variant)
    for seed in range(first_seed, first_seed + deals):
        player, start = players[seed % 2], kingsley.deal(seed, *variant.names)
        moves = player.game_from(start, seed) or []
        position = position_after(start, moves[: random.Random(seed).randint(0, len(moves))])
        if len(unseen_ranks(with_stock_unseen(position))) > 1:
            yield position


def wins_after(expert: Expert, position: Position, move: Move) -> bool:
    return expert.wins(position_after(position, [move]))


def fit(deals: str = "4000") -> None:
    """Logistic regression, on the hint and on one other move of each position."""
    curves = {}
    for variant in CURVED:
        expert, rows, wins = Expert(variant), [], []
        for number, position in enumerate(positions(expert, variant, FITTING_SEED, int(deals))):
            shown = with_stock_unseen(position)
            moves = [move for move in table_of(position).legal_moves() if move.source.kind is not FOUNDATION]
            other = random.Random(number).choice(moves)
            for move in dict.fromkeys([advise(expert, shown)[0][0], other]):
                rows.append(curve_terms(expert, shown, move))
                wins.append(wins_after(expert, position, move))
        terms, weights = np.array(rows), np.zeros(len(rows[0]))
        for _ in range(NEWTON_STEPS):
            chance = 1 / (1 + np.exp(-terms @ weights))
            curvature = (terms.T * chance * (1 - chance)) @ terms + RIDGE * np.eye(len(weights))
            weights += np.linalg.solve(curvature, terms.T @ (np.array(wins) - chance) - RIDGE * weights)
        curves[".".join(variant.names)] = weights.round(3).tolist()
    CURVES.write_text(json.dumps(curves, indent=2) + "\n")


def calibrate(deals: str = "1200") -> None:
    pooled: dict[str, list[tuple[float, bool]]] = {"Hints": [], "Next best moves": []}
    bands = [f"{low:.0%} to {high:.0%}" for low, high in zip((0, *EDGES), (*EDGES, 1), strict=True)]
    print("Each cell has the mean chance given, the share won, and the number of moves.")
    print(f"| Moves | {' | '.join(bands)} | All |\n|" + " --- |" * (len(bands) + 2))
    for variant in CURVED + UNFITTED:
        expert, pairs = Expert(variant), []
        for position in positions(expert, variant, CHECKING_SEED, int(deals)):
            hint = kingsley.hint(with_stock_unseen(position))
            for number, (move, chance) in enumerate([(hint.move, hint.chance), *hint.alternatives]):
                assert move and chance
                pairs.append((chance, wins_after(expert, position, parse_move(move))))
                pooled["Next best moves" if number else "Hints"].append(pairs[-1])
        print_row(variant.title, pairs)
    for title, pairs in pooled.items():
        print_row(title, pairs)


def print_row(title: str, pairs: list[tuple[float, bool]]) -> None:
    table = np.array(pairs)
    groups = [table[np.digitize(table[:, 0], EDGES) == band] for band in range(len(EDGES) + 1)] + [table]
    cells = ["{:.0%}, {:.0%} ({})".format(*group.mean(axis=0), len(group)) if len(group) else "" for group in groups]
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def time_hints(deals: str = "150") -> None:
    print("| Game | Stock unseen: median ms | 90th percentile | Stock known: median ms | 90th percentile |")
    print("|" + " --- |" * 5)
    for variant in CURVED + UNFITTED:
        known, cells = list(positions(Expert(variant), variant, CHECKING_SEED, int(deals))), []
        for sample in (list(map(with_stock_unseen, known)), known):
            kingsley.hint(sample[0])
            cells += [f"{figure:.0f}" for figure in np.percentile(list(map(milliseconds, sample)), [50, 90])]
        print(f"| {variant.title} | {' | '.join(cells)} |", flush=True)


def milliseconds(position: Position) -> float:
    started = time.perf_counter()
    kingsley.hint(position)
    return 1000 * (time.perf_counter() - started)


if __name__ == "__main__":
    {"fit": fit, "calibrate": calibrate, "time": time_hints}[sys.argv[1]](*sys.argv[2:])
