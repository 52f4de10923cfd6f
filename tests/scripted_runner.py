"""A runner with known answers, for testing batches apart from the engine.

Run as a script, it is the `kingsley` command with this runner, for tests that need a process to signal.
"""

import os
import threading
from collections.abc import Callable

from kingsley.analysis import workers
from kingsley.analysis.rates import Series
from kingsley.solving.budget import Budget, Stopped
from kingsley.solving.results import DealResult


def scripted_result(player: str, seed: int, max_nodes: int = 1000) -> DealResult:
    """The solver needs 1,000 nodes for every tenth seed. Each player loses every third."""
    if player != "solver":
        return DealResult(seed, "won" if seed % 3 else "lost", 0)
    needed = 1000 if seed % 10 == 0 else 10
    if needed > max_nodes:
        return DealResult(seed, "undecided", max_nodes)
    return DealResult(seed, "winnable" if seed % 3 else "unwinnable", needed)


class Script:
    """Records the seeds played, and can hold one of them up until a condition is met."""

    def __init__(self) -> None:
        self.played: list[int] = []
        self.slow_seed: int | None = None
        self.released: Callable[[], bool] = lambda: False

    def new_player(self, series: Series, budget: Budget, stop: threading.Event, uses_chunks=False):
        return ScriptedRunner(self, series.player, budget, stop)


class ScriptedRunner:
    has_easy_deals = False

    def __init__(self, script: Script, player: str, budget: Budget, stop: threading.Event) -> None:
        self.script, self.player, self.budget, self.stop = script, player, budget, stop

    def play(self, seed: int, position=None) -> DealResult:
        while seed == self.script.slow_seed and not self.script.released():
            if self.stop.wait(0.01):
                raise Stopped
        self.script.played.append(seed)
        return scripted_result(self.player, seed, self.budget.max_nodes)


if __name__ == "__main__":
    from kingsley.cli import main

    held_up = Script()
    held_up.slow_seed = int(os.environ.get("SLOW_SEED", 0))
    workers.new_player = held_up.new_player
    main()
