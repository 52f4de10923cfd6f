"""Plays a random stretch of every stored run again, and has the SAT model prove some of the losses.

It ends with status 1 if any result contradicts the stored one.
"""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import kingsley
import study
from plan import LOSSES_CHECKED

MAX_NODES = 100_000


def play_again(rate: kingsley.Rate, deals: int, chance: random.Random) -> dict[int, str]:
    """The letters of that many consecutive seeds of a run."""
    deals = min(deals, rate.deals)
    first_seed = rate.seeds[chance.randrange(rate.deals - deals + 1)]
    with TemporaryDirectory() as folder:
        db = Path(folder, "check.db")
        again = kingsley.rate(
            game=rate.game,
            rules=rate.rules,
            player=rate.player,
            first_seed=first_seed,
            deals=deals,
            max_nodes=MAX_NODES,
            db=db,
        )
        return {each.seed: study.LETTERS[each.verdict] for each in kingsley.deal_results(db, again)}


def prove_again(rate: kingsley.Rate, losses: int, chance: random.Random) -> dict[int, str]:
    """The SAT model's letters for that many of a run's losses."""
    return {
        seed: study.LETTERS[
            kingsley.solve(kingsley.deal(seed, rate.game, rate.rules), method="sat", time_limit=60).verdict
        ]
        for seed in chance.sample(study.seeds_with("l", rate), losses)
    }


def agreements(rate: kingsley.Rate, again: dict[int, str]) -> int:
    """How many deals have the same verdict twice. An undecided deal neither agrees nor contradicts."""
    stored = study.verdicts(rate)
    if wrong := [seed for seed, letter in again.items() if {letter, stored[seed]} == {"w", "l"}]:
        raise click.ClickException(f"{study.name_of(vars(rate))}: these seeds contradict the stored results: {wrong}")
    return sum(letter == stored[seed] != "?" for seed, letter in again.items())


@click.command(help=__doc__)
@click.option("--deals", default=50, show_default=True, type=click.IntRange(1), help="The length of each stretch.")
@click.option(
    "--losses", default=2, show_default=True, type=click.IntRange(0, 300), help="Under written, and under pysol."
)
@click.option("--sample", type=int, help="The number of an earlier sample, to draw it again.")
def main(deals: int, losses: int, sample: int | None) -> None:
    sample = random.randrange(10**6) if sample is None else sample
    click.echo(f"Sample {sample}")
    chance = random.Random(sample)
    for rate in study.rates():
        if not study.is_played_alike(rate):
            click.echo(f"{study.name_of(vars(rate))}: not checked, since that player has changed")
            continue
        again = play_again(rate, deals, chance)
        click.echo(f"{study.name_of(vars(rate))}: {agreements(rate, again)} of {len(again)} confirmed")
    for rules in LOSSES_CHECKED:
        rate = study.rate(rules, "solver")
        click.echo(f"{rules}: {agreements(rate, prove_again(rate, losses, chance))} of {losses} losses proved by SAT")
    click.echo("Nothing contradicts the stored results. Deals that were not confirmed are undecided on one side.")


if __name__ == "__main__":
    main()
