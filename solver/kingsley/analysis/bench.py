"""A fixed piece of work for the solver. Its node count changes only when the search does."""

import threading
import time
from collections.abc import Callable
from random import Random
from statistics import median
from typing import Any, NamedTuple

from kingsley.analysis.rates import Series
from kingsley.analysis.workers import new_player
from kingsley.game.rules import DEFAULT_GAME
from kingsley.solving.budget import Budget
from kingsley.solving.playing.players import SOLVER
from kingsley.solving.results import UNDECIDED, DealResult

DEALS = 100  # For each method and rule set.
ROUNDS = 5
METHODS = "auto", "dfs"  # Those that count nodes.
_FIRST_SEED, _MAX_NODES, _RULES = 32_000, 50_000, ("written", "pysol")
_CONTROL_NUMBERS = 200_000


class _Round(NamedTuple):
    deals: int
    decided: int
    nodes: int
    seconds: float
    cpu_seconds: float


def bench(deals: int = DEALS, rounds: int = ROUNDS) -> dict[str, Any]:
    """Totals, the same for each of `methods`, and `compile_seconds`: loading the engine, or compiling it at first."""
    start = time.perf_counter()
    series, never = [Series(DEFAULT_GAME, rules, SOLVER.name) for rules in _RULES], threading.Event()
    players = {method: [new_player(each, Budget(method, _MAX_NODES), never) for each in series] for method in METHODS}
    compile_seconds, controls, table = time.perf_counter() - start, [], []
    for _ in range(rounds):
        controls.append(_control_seconds())
        table.append([_play_round(players[method], deals) for method in METHODS])
    return _summary([_Round(*map(sum, zip(*row, strict=True))) for row in table]) | {
        "compile_seconds": compile_seconds,
        "control_seconds": median(controls),
        "methods": {method: _summary([row[column] for row in table]) for column, method in enumerate(METHODS)},
    }


def _play_round(players: list[Callable[[int], DealResult]], deals: int) -> _Round:
    start, cpu_start = time.perf_counter(), time.process_time()
    results = [play(_FIRST_SEED + number) for play in players for number in range(deals)]
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    decided = sum(result.verdict != UNDECIDED for result in results)
    return _Round(len(results), decided, sum(result.nodes for result in results), seconds, cpu_seconds)


def _control_seconds() -> float:
    """The time for work that no change to the solver can touch. It shows how fast the machine is just now."""
    random, start = Random(0), time.process_time()
    sorted(random.random() for _ in range(_CONTROL_NUMBERS))
    return time.process_time() - start


def _summary(rounds: list[_Round]) -> dict[str, Any]:
    seconds, cpu_rounds = median(each.seconds for each in rounds), [each.cpu_seconds for each in rounds]
    counts = rounds[0]._asdict()
    speeds = {f"{key}_per_second": counts[key] / seconds for key in ("nodes", "deals")}
    return counts | {"seconds": seconds, "cpu_seconds": median(cpu_rounds), "cpu_rounds": cpu_rounds} | speeds
