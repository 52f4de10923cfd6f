"""The study's stored results. docs/study.md describes the files."""

import gzip
import json
import os
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import kingsley
from kingsley.analysis.comparisons import comparison_of
from kingsley.analysis.intervals import wilson_high, wilson_low
from kingsley.analysis.rates import Tally, series_of
from kingsley.solving.playing.players import PLAYERS
from kingsley.solving.results import DealResult
from plan import GAME, RUNS, Run

FOLDER = Path(__file__).with_name("results")
RATES, VERDICTS, LOSSES = "rates.jsonl", "verdicts.json.gz", "losses.json.gz"
LETTERS = {"winnable": "w", "won": "w", "unwinnable": "l", "lost": "l", "undecided": "?"}
Record = dict[str, Any]


def records() -> dict[str, Record]:
    """The stored runs, by name."""
    lines = (FOLDER / RATES).read_text().splitlines() if (FOLDER / RATES).exists() else []
    return {name_of(record): record for record in map(json.loads, lines)}


def name_of(record: Record) -> str:
    return "{game} {rules} {player}".format(**record)


def _unpacked(name: str) -> Record:
    return json.loads(gzip.decompress((FOLDER / name).read_bytes())) if (FOLDER / name).exists() else {}


def _write(name: str, content: bytes) -> None:
    """In one step, since a run may be stopped at any moment."""
    (unfinished := FOLDER / f"{name}.part").write_bytes(content)
    unfinished.replace(FOLDER / name)


def _pack(name: str, record: Record) -> None:
    _write(name, gzip.compress(json.dumps(record, sort_keys=True).encode(), mtime=0))


@cache
def letters() -> dict[str, str]:
    return _unpacked(VERDICTS)


def store_run(rate: kingsley.Rate, its_letters: str) -> None:
    name = name_of(vars(rate))
    _pack(VERDICTS, _unpacked(VERDICTS) | {name: its_letters})
    letters.cache_clear()
    merged = records() | {name: rate.to_json() | {"play_version": _play_version(rate.player)}}
    _write(RATES, "".join(json.dumps(merged[each]) + "\n" for each in sorted(merged)).encode())


def loss_checks(run: Run) -> dict[int, str]:
    """What came of each loss that has been checked."""
    return {int(seed): outcome for seed, outcome in _unpacked(LOSSES).get(run.name, {}).items()}


def store_loss_checks(run: Run, checks: dict[int, str]) -> None:
    _pack(LOSSES, _unpacked(LOSSES) | {run.name: checks})


def rate(rules: str, player: str, game: str = GAME) -> kingsley.Rate:
    record = records()[f"{game} {rules} {player}"]
    del record["play_version"]
    record["first_seed"] = int(record["first_seed"])
    return kingsley.Rate(**record)


def rate_of(run: Run) -> kingsley.Rate:
    return rate(run.rules, run.player, run.game)


def rates(game: str | None = None, rules: str | None = None) -> list[kingsley.Rate]:
    """The stored runs of the built-in players, or those of one game or rule set. The weakest player comes first."""
    runs = [run for run in RUNS if game in (None, run.game) and rules in (None, run.rules)]
    return [rate_of(run) for player in PLAYERS for run in runs if run.player == player]


def _play_version(player: str) -> int | None:
    return PLAYERS[player].play_version if player in PLAYERS else None


def is_up_to_date(run: Run) -> bool:
    """Whether it is stored at its full size, with every deal decided, and its player still plays as it did then."""
    wanted = {"deals": run.deals, "undecided": 0, "play_version": _play_version(run.player)}
    return wanted.items() <= records().get(run.name, {}).items()


def verdicts(rate: kingsley.Rate) -> dict[int, str]:
    """The letter of each seed behind a rate."""
    return dict(zip(rate.seeds, letters()[name_of(vars(rate))][: rate.deals], strict=True))


def seeds_with(letter: str, rate: kingsley.Rate) -> list[int]:
    return [seed for seed, stored in verdicts(rate).items() if stored == letter]


def difference(first: Run, second: Run) -> kingsley.Comparison:
    """What `compare` gives for the deals that two runs share."""
    one, other = (_tally(rate_of(run), min(first.deals, second.deals)) for run in (first, second))
    return comparison_of(one.rate(0.95), other.rate(0.95), Counter(zip(one.outcomes, other.outcomes, strict=True)))


def _tally(rate: kingsley.Rate, deals: int) -> Tally:
    verdict_of = {letter: verdict for verdict, letter in LETTERS.items()}
    tally = Tally(series_of(rate), rate.first_seed, keeps_outcomes=True)
    tally.add(DealResult(seed, verdict_of[letter], 0) for seed, letter in verdicts(replace(rate, deals=deals)).items())
    return tally


def interval(count: int, deals: int) -> tuple[float, float]:
    """The 95% interval of a share that no `Rate` holds."""
    return wilson_low(count, deals, 0.95), wilson_high(count, deals, 0.95)


def size(full: int, small: int) -> int:
    """How many deals a notebook plays afresh. The tests set STUDY_SMALL."""
    return small if os.environ.get("STUDY_SMALL") else full
