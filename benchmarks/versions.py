"""Runs the working tree and older commits side by side, each in a process of its own, through the public API.

Only those processes import `kingsley`, and not before they have been told where from.
"""

import csv
import io
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]
LAST_RELEASE = "765768f"  # Version 1.2.0.
Result = TypeVar("Result")


class Version:
    def __init__(self, commit: str | None = None) -> None:
        self.name, self.source = commit or "now", _checked_out(commit) if commit else ROOT / "solver"
        self._process = ProcessPoolExecutor(1, get_context("spawn"), _import_from, (self.source,))

    def call(self, function: Callable[..., Result], *arguments: Any, **options: Any) -> Result:
        return self._process.submit(function, *arguments, **options).result()


def _checked_out(commit: str) -> Path:
    """Unpack a commit's source. The folder is kept, and with it the compiled kernels."""
    tree = _git("rev-parse", "--verify", "--end-of-options", f"{commit}:solver").decode().strip()
    folder = ROOT / "build" / "versions" / tree
    if not folder.exists():
        ZipFile(io.BytesIO(_git("archive", "--format=zip", tree))).extractall(folder)
    return folder


def _git(*arguments: str) -> bytes:
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def _import_from(source: Path) -> None:
    sys.path.insert(0, str(source))
    import kingsley

    if not Path(kingsley.__file__).is_relative_to(source):
        raise ImportError(f"kingsley came from {kingsley.__file__}, not from {source}")


@dataclass
class Batch:
    seconds: float = 0.0  # Of CPU time.
    verdicts: dict[int, str] = field(default_factory=dict)
    nodes: dict[int, int] = field(default_factory=dict)

    def add(self, other: "Batch") -> None:
        self.seconds += other.seconds
        self.verdicts |= other.verdicts
        self.nodes |= other.nodes

    def count(self, verdict: str) -> int:
        return list(self.verdicts.values()).count(verdict)

    def share(self, verdict: str) -> float:
        return self.count(verdict) / len(self.verdicts)

    @property
    def milliseconds(self) -> float:
        return 1000 * self.seconds / len(self.verdicts)

    def clashes_with(self, other: "Batch") -> list[int]:
        return [
            seed for seed, own in self.verdicts.items() if {own, other.verdicts[seed]} == {"winnable", "unwinnable"}
        ]


def rate(seeds: range, jobs: int = 1, **options: Any) -> Batch:
    """Play seeds in a version's own process, by `Version.call`. Loading and compiling are not timed."""
    import kingsley

    warm_up: dict[str, Any] = options | {"deals": len(seeds) if "player" not in options else 1}
    warm_up |= {"max_nodes": 1, "method": "auto"}  # Only a large batch compiles its chunks.
    kingsley.rate(**warm_up)
    with TemporaryDirectory() as folder:
        file, start = Path(folder, "deals.csv"), _cpu_seconds()
        kingsley.rate(first_seed=seeds.start, deals=len(seeds), jobs=jobs, csv=file, **options)
        seconds, rows = _cpu_seconds() - start, list(csv.DictReader(file.read_text().splitlines()))
    verdicts = {int(row["seed"]): row["verdict"] for row in rows}
    return Batch(seconds, verdicts, {int(row["seed"]): int(row["nodes"]) for row in rows})


def _cpu_seconds() -> float:
    """Return the CPU time of this process and of the SAT model's processes."""
    return time.process_time() + os.times().children_user + os.times().children_system


def in_parts(seeds: range, parts: int) -> Iterator[range]:
    """Versions take turns at each part, so that a slow spell of the machine falls on all of them."""
    size = -(-len(seeds) // parts)
    return (seeds[start : start + size] for start in range(0, len(seeds), size))


def in_turns(work: list[Callable[[range], Batch]], seeds: range, parts: int = 10) -> list[Batch]:
    batches = [Batch() for _ in work]
    for part in in_parts(seeds, parts):
        for play, batch in zip(work, batches, strict=True):
            batch.add(play(part))
    return batches


def print_table(columns: dict[str, dict[str, str]]) -> None:
    print("| | " + " | ".join(f"`{heading}`" for heading in columns) + " |\n|" + " --- |" * (1 + len(columns)))
    for row in next(iter(columns.values())):
        print(f"| {row} | " + " | ".join(column[row] for column in columns.values()) + " |")
