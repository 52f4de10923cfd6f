"""Win rates and one-core speeds of the players who cannot see the stock, beside an independent implementation's."""

import math
import sys

import kingsley

FIRST_SEED = 5_000_001
REFERENCE_DEALS = 200_000
REFERENCE = {  # Acey and Kingsley, by a separate program written from the same definitions.
    "written": {"casual": 0.0237, "greedy": 0.0703},
    "pysol": {"casual": 0.0034, "greedy": 0.0087},
    "pysol-manual": {"casual": 0.0033, "greedy": 0.0086},
}


def main(simple_deals: str = "200000", expert_deals: str = "1000") -> None:
    print("| Rules | Player | Deals | Won | Reference | Standard errors apart | Deals a second |\n|" + " --- |" * 7)
    for rules, reference in REFERENCE.items():
        for player in ("casual", "greedy", "expert"):
            deals = int(expert_deals if player == "expert" else simple_deals)
            rate = kingsley.rate(rules=rules, player=player, deals=deals, first_seed=FIRST_SEED, jobs=1)
            won, comparison = rate.won / deals, "|"
            if expected := reference.get(player):
                error = math.sqrt(expected * (1 - expected) * (1 / deals + 1 / REFERENCE_DEALS))
                comparison = f"{expected:.2%} | {(won - expected) / error:+.1f}"
            print(
                f"| `{rules}` | `{player}` | {deals:,} | {won:.2%} | {comparison} | {deals / rate.seconds:,.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
