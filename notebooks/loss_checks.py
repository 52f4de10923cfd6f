"""Gives the study's losses to `verify --losses`."""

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
from plan import FIRST_SEED, Run

POOL, SAT, SAT_AGAIN, CONTRADICTED, NO_ANSWER = OUTCOMES = "pool", "sat", "sat again", "contradicted", "no answer"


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
    # Where the search has no proof of its own, the model has only repeated itself.
    by_search_alone = kingsley.solve(position, method="auto").verdict
    return {"unwinnable": SAT, "undecided": SAT_AGAIN, "winnable": CONTRADICTED}[by_search_alone]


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
    click.echo(f"{run.name}: {sum(each != NO_ANSWER for each in checks.values()):,} of {len(seeds):,} losses confirmed")
