"""The win rate and the time of `expert` or `master`, beside those of an older commit's `expert` on the same deals."""

from functools import partial
from statistics import fmean, stdev
from typing import Any

import click
from tabulate import tabulate

from versions import LAST_RELEASE, Version, in_turns, rate


def compare(versions: list[Version], player: str, rules: str, seeds: range) -> dict[str, str]:
    now, older = versions
    work: Any = [partial(now.call, rate, player=player), partial(older.call, rate, player="expert")]
    ours, theirs = in_turns([partial(each, rules=rules) for each in work], seeds)
    gains = [(ours.verdicts[seed] == "won") - (theirs.verdicts[seed] == "won") for seed in seeds]
    return {
        "Player": f"`{player}`",
        "Rules": f"`{rules}`",
        "Deals": f"{len(seeds):,}",
        "Won": f"{ours.share('won'):.2%} ({theirs.share('won'):.2%})",
        "Gain in points": f"{100 * fmean(gains):+.1f} ± {196 * stdev(gains) / len(gains) ** 0.5:.1f}",
        "Milliseconds a deal": f"{ours.milliseconds:.1f} ({theirs.milliseconds:.1f})",
        "Times as long": f"{ours.seconds / theirs.seconds:.2f}",
    }


@click.command(help=__doc__)
@click.option("--player", type=click.Choice(["expert", "master"]), default="expert", show_default=True)
@click.option("--rules", multiple=True, default=["written", "pysol", "wikipedia"], show_default=True)
@click.option("--deals", default=1000, show_default=True)
@click.option("--commit", default=LAST_RELEASE, show_default=True, help="The older commit.")
@click.option("--first-seed", default=68_000_001, show_default=True)
def main(player: str, rules: list[str], deals: int, commit: str, first_seed: int) -> None:
    versions = [Version(), Version(commit)]
    rows = [compare(versions, player, name, range(first_seed, first_seed + deals)) for name in rules]
    print(f"The figures in brackets are those of `expert` in {commit}.")
    print(tabulate(rows, headers="keys", tablefmt="github", disable_numparse=True))


if __name__ == "__main__":
    main()
