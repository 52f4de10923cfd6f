"""How often players win the deals that `find` lists, and how long it takes to find one. Only `greedy` grades them."""

import statistics
import sys
import time

import kingsley
from kingsley.game.variant import VARIANTS
from kingsley.solving.bridge.encoding import encode
from kingsley.solving.playing.strategies import Casual, Expert
from kingsley.solving.results import GRADES

FIRST_SEED = 61_000_001
CASUAL_GAMES = 20  # Of each deal, since its choices are random.


def main(deals: str = "200") -> None:
    print("| Game | Rules | Grade | `casual` wins | `expert` wins | Milliseconds to find one |\n|" + " --- |" * 6)
    for variant in (each for each in VARIANTS if each.rules.name in ("written", "pysol")):
        casual, expert, (game, rules) = Casual(variant), Expert(variant), variant.names
        kingsley.find(count=1, game=game, rules=rules)
        for grade in GRADES:
            started = time.perf_counter()
            seeds = kingsley.find(grade, int(deals), FIRST_SEED, game, rules)
            milliseconds = 1000 * (time.perf_counter() - started) / len(seeds)
            starts = [encode(kingsley.deal(seed, game, rules)) for seed in seeds]
            by_casual = statistics.mean(
                casual.play(start, FIRST_SEED + number).is_won for start in starts for number in range(CASUAL_GAMES)
            )
            by_expert = statistics.mean(expert.play(start, 0).is_won for start in starts)
            cells = variant.game.title, f"`{rules}`", grade, f"{by_casual:.1%}", f"{by_expert:.1%}"
            print(f"| {' | '.join(cells)} | {milliseconds:.0f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
