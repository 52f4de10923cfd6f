"""A fixed piece of work for the solver. Its node count changes only when the search does."""

import time
from typing import Any

from kingsley.game.rules import ACEY_AND_KINGSLEY
from kingsley.game.variant import find_variant
from kingsley.solving.budget import Budget
from kingsley.solving.players import SOLVER
from kingsley.solving.results import UNDECIDED

DEALS = 100  # For each method and rule set.
_METHODS = "auto", "dfs"  # Those that count nodes.
_FIRST_SEED, _MAX_NODES, _RULES = 32_000, 50_000, ("written", "pysol")


def bench(deals: int = DEALS) -> dict[str, Any]:
    """Totals, the same for each of `methods`, and `compile_seconds`: loading the engine, or compiling it at first."""
    start = time.perf_counter()
    from kingsley.solving.runner import Runner

    variants = [find_variant(ACEY_AND_KINGSLEY.name, rules) for rules in _RULES]
    runners = {method: [Runner(each, SOLVER, Budget(method, _MAX_NODES)) for each in variants] for method in _METHODS}
    compile_seconds, methods = time.perf_counter() - start, {}
    for method in _METHODS:
        start = time.perf_counter()
        results = [runner.play(_FIRST_SEED + number) for runner in runners[method] for number in range(deals)]
        methods[method] = _speeds(
            deals=len(results),
            decided=sum(result.verdict != UNDECIDED for result in results),
            nodes=sum(result.nodes for result in results),
            seconds=time.perf_counter() - start,
        )
    totals = {key: sum(each[key] for each in methods.values()) for key in ("deals", "decided", "nodes", "seconds")}
    return _speeds(**totals) | {"compile_seconds": compile_seconds, "methods": methods}


def _speeds(**counts: float) -> dict[str, Any]:
    return counts | {f"{key}_per_second": counts[key] / counts["seconds"] for key in ("nodes", "deals")}
