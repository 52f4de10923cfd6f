"""Win rates and one-core speeds of `casual` and `greedy`, beside an independent implementation's."""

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


def main(deals: str = "200000") -> None:
    print("| Rules | Player | Deals | Won | Reference | Standard errors apart | Deals a second |\n|" + " --- |" * 7)
    for rules, reference in REFERENCE.items():
        for player, expected in reference.items():
            rate = kingsley.rate(rules=rules, player=player, deals=int(deals), first_seed=FIRST_SEED, jobs=1)
            won = rate.won / rate.deals
            error = math.sqrt(expected * (1 - expected) * (1 / rate.deals + 1 / REFERENCE_DEALS))
            figures = f"{rate.deals:,} | {won:.2%} | {expected:.2%} | {(won - expected) / error:+.1f}"
            print(f"| `{rules}` | `{player}` | {figures} | {rate.deals / rate.seconds:,.0f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
