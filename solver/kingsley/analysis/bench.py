"""This module has a fixed piece of work for the solver, whose node count changes only with the search, and how two
results compare.
"""

import math
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from random import Random
from statistics import median
from typing import Any, NamedTuple

from kingsley.analysis.rates import Series
from kingsley.analysis.workers import new_player
from kingsley.game.errors import InputError
from kingsley.game.rules import DEFAULT_GAME
from kingsley.solving.budget import Budget
from kingsley.solving.playing.players import SOLVER
from kingsley.solving.results import UNDECIDED, DealResult

DEALS = 100  # For each method and rule set.
ROUNDS = 5
METHODS = "auto", "dfs"  # Those that count nodes.
_FIRST_SEED, _MAX_NODES, _RULES = 32_000, 50_000, ("written", "pysol")
_CONTROL_NUMBERS = 200_000
TOTAL = "total"
_LEAST_NOISE = 1.05  # Runs differ by this much even where each is steady in itself.
_LEAST_ROUNDS = 3
_NOT_A_RESULT = "expected one result of `kingsley bench --json`"


class _Round(NamedTuple):
    deals: int
    decided: int
    nodes: int
    seconds: float
    cpu_seconds: float


def bench(deals: int = DEALS, rounds: int = ROUNDS) -> dict[str, Any]:
    """Run the bench.

    The result has totals, the same for each of `methods`, and `compile_seconds` for loading or compiling.
    """
    start = time.perf_counter()
    series = [Series(DEFAULT_GAME, rules, SOLVER.name) for rules in _RULES]
    never = threading.Event()
    players = {
        method: [new_player(each, Budget(method, _MAX_NODES), never).play for each in series] for method in METHODS
    }
    compile_seconds = time.perf_counter() - start
    controls = []
    table = []
    for _ in range(rounds):
        controls.append(_control_seconds())
        table.append([_play_round(players[method], deals) for method in METHODS])
    return _summary([_Round(*map(sum, zip(*row, strict=True))) for row in table]) | {
        "compile_seconds": compile_seconds,
        "control_seconds": median(controls),
        "methods": {method: _summary([row[column] for row in table]) for column, method in enumerate(METHODS)},
    }


def _play_round(players: Sequence[Callable[[int], DealResult]], deals: int) -> _Round:
    start = time.perf_counter()
    cpu_start = time.process_time()
    results = [play(_FIRST_SEED + number) for play in players for number in range(deals)]
    seconds = time.perf_counter() - start
    cpu_seconds = time.process_time() - cpu_start
    decided = sum(result.verdict != UNDECIDED for result in results)
    return _Round(len(results), decided, sum(result.nodes for result in results), seconds, cpu_seconds)


def _control_seconds() -> float:
    """Return the time for work that no change to the solver can touch. It shows how fast the machine is just now."""
    random = Random(0)
    start = time.process_time()
    sorted(random.random() for _ in range(_CONTROL_NUMBERS))
    return time.process_time() - start


def _summary(rounds: list[_Round]) -> dict[str, Any]:
    seconds = median(each.seconds for each in rounds)
    cpu_rounds = [each.cpu_seconds for each in rounds]
    counts = rounds[0]._asdict()
    speeds = {f"{key}_per_second": counts[key] / seconds for key in ("nodes", "deals")}
    return counts | {"seconds": seconds, "cpu_seconds": median(cpu_rounds), "cpu_rounds": cpu_rounds} | speeds


class _Row(NamedTuple):
    nodes: float
    times: list[float]


class Timings(NamedTuple):
    """It holds what a comparison needs of a result."""

    deals: int  # As `--deals` counts them.
    rows: dict[str, _Row]
    control_seconds: float | None


def rows_of(result: Mapping[str, Any]) -> dict[str, Mapping[str, Any]]:
    return {method: result["methods"][method] for method in METHODS} | {TOTAL: result}


def timings_of(result: Mapping[str, Any]) -> Timings:
    """Read a saved result. One from version 1.0.0 has only one time, by the clock, and no control."""
    try:
        rows = {
            name: _Row(_amount(row["nodes"]), [_amount(each) for each in row.get("cpu_rounds") or [row["seconds"]]])
            for name, row in rows_of(result).items()
        }
        control = _amount(result["control_seconds"]) if "control_seconds" in result else None
        return Timings(math.ceil(_amount(result["deals"]) / (2 * len(METHODS))), rows, control)
    except (KeyError, TypeError, OverflowError):
        raise InputError(_NOT_A_RESULT) from None


def _amount(value: float) -> float:
    if not (math.isfinite(value) and value > 0):
        raise InputError(f"{_NOT_A_RESULT}, whose counts and times are above 0")
    return value


def compare(now: Timings, saved: Timings) -> dict[str, dict[str, Any]]:
    """Give each row of the new result as a multiple of the saved one.

    The range spans all pairs of rounds, and the machine's own drift.
    """
    drift = now.control_seconds / saved.control_seconds if now.control_seconds and saved.control_seconds else 1.0
    comparison = {}
    for name, (nodes, times) in now.rows.items():
        old_nodes, old_times = saved.rows[name]
        low = min(times) / max(old_times) / max(drift, 1) / _LEAST_NOISE
        high = max(times) / min(old_times) / min(drift, 1) * _LEAST_NOISE
        change = "faster" if high < 1 else "slower" if low > 1 else "within noise"
        comparison[name] = {
            "same_nodes": nodes == old_nodes,
            "nodes_ratio": nodes / old_nodes,
            "time_ratio": median(times) / median(old_times),
            "time_ratio_range": [low, high],
            "change": change if min(len(times), len(old_times)) >= _LEAST_ROUNDS else "noise unknown",
        }
    return comparison
