"""The expert's win rates, and its network's chances beside the results of its own games.

It plays the study's seeds, which nothing is tuned on. It takes about twenty minutes on two cores.
"""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import NamedTuple

import kingsley
from chances import drawn_from, print_heading, print_row
from kingsley.analysis.intervals import wilson_high, wilson_low
from kingsley.game.position import positions_along
from kingsley.game.variant import VARIANTS, Variant, find_variant
from kingsley.solving.playing.strategies import Expert

FIRST_SEED, POSITIONS = 100_000_001, 4
STRICTEST = "no-take-back+no-transfer+no-reserve-parking"
OPTIONS = "wikipedia", "written+cells=1", f"written+{STRICTEST}", f"pysol+{STRICTEST}"
DEALS = {variant: 1200 for variant in VARIANTS if variant.game.is_two_way_cell_game}
DEALS |= {find_variant(rules_name=rules): 20_000 for rules in ("written", "pysol")}
DEALS[find_variant("aces-and-kings", "pysol")] = 6000
DEALS |= {find_variant(rules_name=rules): 1000 for rules in OPTIONS}
DEALS |= {find_variant(game): 1000 for game in ("racing-aces", "deuces-and-queens")}


class Game(NamedTuple):
    is_won: bool
    chances: list[float]  # In some of its positions.


expert_for = cache(Expert)


def play(variant: Variant, seed: int) -> Game:
    expert, start = expert_for(variant), kingsley.deal(seed, *variant.names)
    game, chance = list(positions_along(start, expert.game_from(start, seed) or [])), random.Random(seed)
    return Game(game[-1].is_won, [expert.outlook(drawn_from(game, chance)) for _ in range(POSITIONS)])


def main() -> None:
    pairs = {}
    print("| Game | Deals | Won | 95% interval |\n|" + " --- |" * 4)
    with ProcessPoolExecutor(2) as pool:
        for variant, deals in DEALS.items():
            games = list(pool.map(partial(play, variant), range(FIRST_SEED, FIRST_SEED + deals), chunksize=25))
            won = sum(game.is_won for game in games)
            ends = (bound(won, deals, 0.95) for bound in (wilson_low, wilson_high))
            print(
                "| {} | {:,} | {:.2%} | {:.2%} to {:.2%} |".format(variant.title, deals, won / deals, *ends), flush=True
            )
            pairs[variant] = [(chance, float(game.is_won)) for game in games for chance in game.chances]
    print_heading()
    for variant, own in pairs.items():
        print_row(variant.title, own)


if __name__ == "__main__":
    main()
