"""Plays the study, or the parts that are named, and rewrites their results. Run it again to resume."""

import gzip
import json
import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any

import click

import kingsley
import study
from kingsley.solving.playing.players import PLAYERS
from plan import DIFFERENCES, FIRST_SEED, LOSSES_CHECKED, PARTS, RUNS, Run
from study import Record


def play(runs: list[Run], db: Path) -> None:
    options: dict[str, Any] = {"first_seed": FIRST_SEED, "method": "exact", "db": db, "progress": True}
    for run in runs:
        rate = kingsley.rate(**run._asdict(), **options)
        click.echo(f"{run.game} {run.rules} {run.player}: {rate.won:,} of {rate.deals:,}, {rate.undecided} undecided")
    store_runs([rate for rate in kingsley.report(db) if (rate.game, rate.rules, rate.player, rate.deals) in runs], db)

    compared = [
        kingsley.compare(
            rules=list(dict.fromkeys([one.rules, other.rules])),
            player=list(dict.fromkeys([one.player, other.player])),
            deals=min(one.deals, other.deals),
            **options,
        ).to_json()
        for one, other in DIFFERENCES
        if max(one, other, key=RUNS.index) in runs
    ]
    store(study.DIFFERENCES, compared, key=lambda each: (study.name_of(each["first"]), study.name_of(each["second"])))


def store_runs(rates: list[kingsley.Rate], db: Path) -> None:
    letters, records = study.letters(), []
    for rate in rates:
        results = list(kingsley.deal_results(db, rate))
        letters[study.name_of(vars(rate))] = "".join(study.LETTERS[each.verdict] for each in results)
        undecided = [str(each.seed) for each in results if each.verdict == "undecided"]
        records.append(
            rate.to_json() | {"undecided_seeds": undecided, "play_version": PLAYERS[rate.player].play_version}
        )
    (study.FOLDER / study.VERDICTS).write_bytes(gzip.compress(json.dumps(letters, sort_keys=True).encode(), mtime=0))
    store(study.RATES, records, key=study.name_of)


def store(name: str, records: Iterable[Record], key: Callable[[Record], Any]) -> None:
    """Put these records in the place of those with the same key."""
    merged = {key(record): record for record in (*study.records(name), *records)}
    (study.FOLDER / name).write_text("".join(json.dumps(merged[each]) + "\n" for each in sorted(merged)))


def check_loss(seed: int, rules: str) -> Record | None:
    """What `verify --losses` says of a lost deal, or None if the search cannot prove it lost without the model."""
    solution = kingsley.solve(kingsley.deal(seed, rules=rules))
    if solution.verdict == "undecided":
        return None
    if solution.verdict != "unwinnable":
        raise click.ClickException(f"seed {seed} is stored as lost under {rules}, and can be won")
    command = [sys.executable, "-m", "kingsley", "verify", "-", "--losses", "--json"]
    answer = subprocess.run(command, input=json.dumps(solution.to_json()), stdout=subprocess.PIPE, text=True)
    return {"rules": rules, "seed": str(seed), "valid": json.loads(answer.stdout)["valid"]}


def check_losses(rules: str, count: int, journal: Path) -> None:
    """The journal lets a run resume, as the database does for the other parts."""
    lost = study.seeds_with("l", study.rate(rules, "solver"))
    random.Random(FIRST_SEED).shuffle(lost)
    known = json.loads(journal.read_text()) if journal.exists() else {}
    waiting = (seed for seed in lost if str(seed) not in known)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        while seeds := list(islice(waiting, count - sum(map(bool, known.values())))):
            for seed, record in zip(seeds, pool.map(lambda seed: check_loss(seed, rules), seeds), strict=True):
                known[str(seed)] = record
                journal.write_text(json.dumps(known))
    checks = list(filter(None, known.values()))
    click.echo(f"{rules}: `verify` confirms {sum(each['valid'] is True for each in checks)} of {len(checks)} losses")
    store(study.LOSSES, checks, key=lambda record: (record["rules"], record["seed"]))


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice([*PARTS, "losses"]))
@click.option("--work", default="build/study", show_default=True, type=Path, help="The folder for work in progress.")
def main(parts: tuple[str, ...], work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    for part in parts or (*PARTS, "losses"):
        if part in PARTS:
            play(PARTS[part], work / "study.db")
        else:
            for rules, count in LOSSES_CHECKED.items():
                check_losses(rules, count, work / f"losses-{rules}.json")


if __name__ == "__main__":
    main()
