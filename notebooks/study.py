"""The study's stored results. `python notebooks/study.py study.db` packs a database into `results/`.

rates.jsonl          what `kingsley report --json` prints, with each run's undecided seeds
verdicts.json.gz     for each "game rules player", a letter a deal in the order of the seeds: w, l or ?
"""

import gzip
import json
import os
import sys
from pathlib import Path

import kingsley

FOLDER = Path(__file__).with_name("results")
LETTERS = {"winnable": "w", "won": "w", "unwinnable": "l", "lost": "l", "undecided": "?"}


def rates(game: str | None = None, rules: str | None = None, player: str | None = None) -> list[kingsley.Rate]:
    """The stored runs, or those of one game, rule set or player."""
    found = []
    for line in (FOLDER / "rates.jsonl").read_text().splitlines():
        record = json.loads(line)
        del record["undecided_seeds"]
        rate = kingsley.Rate(**record | {"first_seed": int(record["first_seed"])})
        if game in (None, rate.game) and rules in (None, rate.rules) and player in (None, rate.player):
            found.append(rate)
    return found


def verdicts(rate: kingsley.Rate) -> dict[int, str]:
    """The letter of each seed of a run."""
    letters = json.loads(gzip.decompress((FOLDER / "verdicts.json.gz").read_bytes()))[_name(rate)]
    return dict(zip(rate.seeds, letters, strict=True))


def size(full: int, small: int) -> int:
    """How many deals a notebook plays afresh. The tests set STUDY_SMALL."""
    return small if os.environ.get("STUDY_SMALL") else full


def pack(db: str) -> None:
    runs = kingsley.report(db)
    records = [run.to_json() | {"undecided_seeds": list(map(str, kingsley.undecided_seeds(db, run)))} for run in runs]
    letters = {_name(run): "".join(LETTERS[deal.verdict] for deal in kingsley.deal_results(db, run)) for run in runs}
    (FOLDER / "rates.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    (FOLDER / "verdicts.json.gz").write_bytes(gzip.compress(json.dumps(letters).encode(), mtime=0))


def _name(rate: kingsley.Rate) -> str:
    return f"{rate.game} {rate.rules} {rate.player}"


if __name__ == "__main__":
    pack(*sys.argv[1:])
