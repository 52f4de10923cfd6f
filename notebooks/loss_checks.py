"""Gives the study's losses to `verify --losses`. A loss is checked once two different methods have proved it."""

import json
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

import kingsley
import study
from plan import FIRST_SEED, LONG_SEARCH, Run

POOL = "pool"  # The plain checker confirms the loss.
SAT = "sat"  # The SAT model and the search both prove it.
SAT_ALONE = "sat alone"  # The model has only repeated itself, so the loss is unchecked.
CONTRADICTED = "contradicted"
NO_ANSWER = "no answer"


def sample_of_losses(run: Run, count: int | None) -> list[int]:
    lost = study.seeds_with("l", study.rate_of(run))
    random.Random(FIRST_SEED).shuffle(lost)
    return lost[:count]


def outcomes(positions: list[kingsley.Position]) -> list[str]:
    claims = "".join(json.dumps(each.to_json() | {"verdict": "unwinnable"}) + "\n" for each in positions)
    command = [sys.executable, "-m", "kingsley", "verify", "-", "--losses", "--json"]
    answers = subprocess.run(command, input=claims, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    return [_outcome(position, json.loads(line)) for position, line in zip(positions, answers, strict=True)]


def _outcome(position: kingsley.Position, answer: study.Record) -> str:
    if not answer["valid"]:
        return NO_ANSWER if answer["valid"] is None else CONTRADICTED
    if answer["checker"] == POOL:
        return POOL
    by_search_alone = kingsley.rate(positions=[position], jobs=1, **LONG_SEARCH)
    if by_search_alone.undecided:
        return SAT_ALONE
    return SAT if by_search_alone.lost else CONTRADICTED


def check_losses(run: Run, count: int | None, journal: Path, keeps_stored: bool) -> None:
    """The journal lets a run resume, as the database does for the other parts."""
    seeds = sample_of_losses(run, count)
    known = study.loss_checks(run) if keeps_stored else {}
    known |= dict(json.loads(journal.read_text())) if journal.exists() else {}
    waiting = [seed for seed in seeds if known.get(seed, NO_ANSWER) == NO_ANSWER]
    size = 1 + len(seeds) // 100
    chunks = [waiting[start : start + size] for start in range(0, len(waiting), size)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda chunk: outcomes([kingsley.deal(seed, run.game, run.rules) for seed in chunk]), chunks)
        for chunk, result in zip(chunks, results, strict=True):
            known.update(zip(chunk, result, strict=True))
            journal.write_text(json.dumps(list(known.items())))
    study.store_loss_checks(run, checks := {seed: known[seed] for seed in seeds})
    if wrong := [seed for seed, outcome in checks.items() if outcome == CONTRADICTED]:
        raise click.ClickException(f"{run.name}: these seeds are stored as lost, and can be won: {wrong}")
    click.echo(f"{run.name}: {len(seeds) - unchecked(run):,} of {len(seeds):,} losses checked")


def unchecked(run: Run) -> int:
    """How many losses of the run's sample lack a second proof."""
    return sum(outcome not in (POOL, SAT) for outcome in study.loss_checks(run).values())


def most_false_losses(run: Run) -> float:
    """Suppose that every unchecked loss is false. A sample stands for all losses by the top of its 95% interval."""
    lost, taken = study.rate_of(run).lost, len(study.loss_checks(run))
    if taken == lost:
        return unchecked(run)
    _, highest_share = study.interval(unchecked(run), taken)
    return highest_share * lost
