"""The expert's win rates, on the study's seeds, which nothing is tuned on. It takes about half an hour of CPU time."""

import kingsley
from kingsley.game.variant import VARIANTS, find_variant

FIRST_SEED = 100_000_001
STRICTEST = "no-take-back+no-transfer+no-reserve-parking"
OPTIONS = "wikipedia", "written+cells=1", f"written+{STRICTEST}", f"pysol+{STRICTEST}"
DEALS = {variant: 1200 for variant in VARIANTS if variant.game.is_two_way_cell_game}
DEALS |= {find_variant(rules_name=rules): 20_000 for rules in ("written", "pysol")}
DEALS[find_variant("aces-and-kings", "pysol")] = 6000
DEALS |= {find_variant(rules_name=rules): 1000 for rules in OPTIONS}
DEALS |= {find_variant(game): 1000 for game in ("racing-aces", "deuces-and-queens")}


def main() -> None:
    print("| Game | Deals | Won | 95% interval |\n|" + " --- |" * 4)
    for variant, deals in DEALS.items():
        game, rules = variant.names
        rate = kingsley.rate(player="expert", game=game, rules=rules, deals=deals, first_seed=FIRST_SEED)
        print(
            f"| {variant.title} | {deals:,} | {rate.won / deals:.2%} | {rate.low:.2%} to {rate.high:.2%} |", flush=True
        )


if __name__ == "__main__":
    main()
