"""Tells a change in speed from noise, between two results of `bench`."""

import math
from collections.abc import Mapping
from statistics import median
from typing import Any, NamedTuple

from kingsley.analysis.bench import METHODS
from kingsley.game.errors import InputError

TOTAL = "total"
_LEAST_NOISE = 1.05  # Runs differ by this much even where each is steady in itself.
_LEAST_ROUNDS = 3
_NOT_A_RESULT = "expected one result of `kingsley bench --json`"


class _Row(NamedTuple):
    nodes: float
    times: list[float]


class Timings(NamedTuple):
    """What a comparison needs of a result."""

    deals: int  # As `--deals` counts them.
    rows: dict[str, _Row]
    control_seconds: float | None


def rows_of(result: Mapping[str, Any]) -> dict[str, Mapping[str, Any]]:
    return {method: result["methods"][method] for method in METHODS} | {TOTAL: result}


def timings_of(result: Mapping[str, Any]) -> Timings:
    """Version 1.0.0 saved one time by the clock, and no control."""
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
    """For each row, now as a multiple of then. The range spans all pairs of rounds, and the machine's own drift."""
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
