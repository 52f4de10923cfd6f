"""The study's stored results. docs/study.md describes the files."""

import gzip
import json
import os
from functools import cache
from pathlib import Path
from typing import Any

import kingsley
from kingsley.analysis.intervals import wilson_high, wilson_low
from kingsley.solving.playing.players import PLAYERS
from plan import GAME, RUNS

FOLDER = Path(__file__).with_name("results")
RATES, DIFFERENCES, LOSSES, VERDICTS = "rates.jsonl", "differences.jsonl", "losses.jsonl", "verdicts.json.gz"
LETTERS = {"winnable": "w", "won": "w", "unwinnable": "l", "lost": "l", "undecided": "?"}
Record = dict[str, Any]


def records(name: str) -> list[Record]:
    path = FOLDER / name
    return list(map(json.loads, path.read_text().splitlines())) if path.exists() else []


def name_of(record: Record) -> str:
    return "{game} {rules} {player}".format(**record)


@cache
def letters() -> dict[str, str]:
    path = FOLDER / VERDICTS
    return json.loads(gzip.decompress(path.read_bytes())) if path.exists() else {}


def rate(rules: str, player: str, game: str = GAME) -> kingsley.Rate:
    (record,) = (each for each in records(RATES) if name_of(each) == f"{game} {rules} {player}")
    return _rate_from(record)


def rates(game: str | None = None, rules: str | None = None) -> list[kingsley.Rate]:
    """The stored runs, or those of one game or rule set."""
    return [
        rate(run.rules, run.player, run.game) for run in RUNS if game in (None, run.game) and rules in (None, run.rules)
    ]


def is_played_alike(rate: kingsley.Rate) -> bool:
    """Whether a run's player still plays as it did then."""
    (record,) = (each for each in records(RATES) if name_of(each) == name_of(vars(rate)))
    return record["play_version"] == PLAYERS[rate.player].play_version


def verdicts(rate: kingsley.Rate) -> dict[int, str]:
    """The letter of each seed behind a rate."""
    return dict(zip(rate.seeds, letters()[name_of(vars(rate))][: rate.deals], strict=True))


def seeds_with(letter: str, rate: kingsley.Rate) -> list[int]:
    return [seed for seed, stored in verdicts(rate).items() if stored == letter]


def differences() -> list[kingsley.Comparison]:
    return list(map(_comparison_from, records(DIFFERENCES)))


def difference(first: tuple[str, str], second: tuple[str, str]) -> kingsley.Comparison:
    """Each side is a pair of rules and player."""
    (found,) = (
        each
        for each in differences()
        if (each.first.rules, each.first.player) == first and (each.second.rules, each.second.player) == second
    )
    return found


def interval(count: int, deals: int) -> tuple[float, float]:
    """The 95% interval of a share that no `Rate` holds."""
    return wilson_low(count, deals, 0.95), wilson_high(count, deals, 0.95)


def size(full: int, small: int) -> int:
    """How many deals a notebook plays afresh. The tests set STUDY_SMALL."""
    return small if os.environ.get("STUDY_SMALL") else full


def _rate_from(record: Record) -> kingsley.Rate:
    fields = {key: value for key, value in record.items() if key not in ("undecided_seeds", "play_version")}
    fields["first_seed"] = int(record["first_seed"])
    return kingsley.Rate(**fields)


def _comparison_from(record: Record) -> kingsley.Comparison:
    sides: Record = {side: _rate_from(record[side]) for side in ("first", "second")}
    return kingsley.Comparison(**record | sides)
