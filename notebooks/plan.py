"""What the study plays and compares. Every run starts at the same seed, so any two share their first deals."""

from itertools import pairwise
from typing import Any, NamedTuple

import tips

FIRST_SEED = 100_000_001
GAME, PARENT_GAME = "acey-and-kingsley", "aces-and-kings"
QUOTED_RATES = {GAME: 0.05, PARENT_GAME: 0.1}
PLAYERS = "casual", "greedy", "expert", "solver"  # These play every rule set. `master` is too slow for that.
WITH_MASTER = "casual", "greedy", "expert", "master", "solver"
RESTRICTIONS = "no-take-back", "no-transfer", "no-reserve-parking"
ALL_THREE = "+".join(RESTRICTIONS)
CELLS = [f"written+cells={cells}" if cells != 4 else "written" for cells in range(1, 7)]
RESTRICTED = [f"written+{name}" for name in (*RESTRICTIONS, ALL_THREE)]
STRICTEST = f"pysol+{ALL_THREE}"
WIKIPEDIA = "refilled+no-take-back+no-reserve-parking+no-waste-parking"


class Run(NamedTuple):
    game: str
    rules: str
    player: str
    deals: int

    @property
    def name(self) -> str:
        return f"{self.game} {self.rules} {self.player}"


def _ladder(game: str, rules: str, simple: int = 20_000, expert: int = 2_000, solver: int = 2_000) -> list[Run]:
    sizes = simple, simple, expert, solver
    return [Run(game, rules, player, deals) for player, deals in zip(PLAYERS, sizes, strict=True)]


def _options(names: list[str], solver: int = 5_000) -> list[Run]:
    return [run for rules in names if rules != "written" for run in _ladder(GAME, rules, 5_000, 5_000, solver)]


MASTER_DEALS = {"written": 1_000, "pysol": 3_000, "refilled": 1_000, WIKIPEDIA: 1_000}
TIP_RUNS = [Run(GAME, rules, player, 5_000) for rules in ("written", "pysol") for player in tips.PLAYERS]
PARTS = {
    "written": _ladder(GAME, "written", simple=250_000, expert=20_000, solver=1_000_000),
    "pysol": _ladder(GAME, "pysol", expert=20_000, solver=200_000) + _ladder(GAME, "pysol-manual"),
    "refilled": _ladder(GAME, "refilled", expert=5_000, solver=20_000) + _ladder(PARENT_GAME, "refilled"),
    "wikipedia": [
        *_ladder(GAME, WIKIPEDIA, expert=5_000, solver=20_000),
        *_ladder(PARENT_GAME, WIKIPEDIA, expert=5_000, solver=5_000),
    ],
    "master": [Run(GAME, rules, "master", deals) for rules, deals in MASTER_DEALS.items()],
    "family": [
        run
        for game in (PARENT_GAME, "racing-aces", "deuces-and-queens")
        for rules in ("written", "pysol", "pysol-manual")
        if rules != "written" or game == PARENT_GAME
        for run in _ladder(game, rules)
    ],
    "cells": _options(CELLS),
    # The solver takes tens of times as long under the last two restrictions, and hundreds under all three.
    "restrictions": _options(RESTRICTED[:1], solver=20_000) + _options(RESTRICTED[1:3], solver=3_000),
    "all-three": _options([RESTRICTED[3], STRICTEST], solver=1_000),
    "tips": [*TIP_RUNS, Run(PARENT_GAME, WIKIPEDIA, tips.ALL, 5_000)],
}
RUNS = [run for runs in PARTS.values() for run in runs]
LADDERS = [(run.game, run.rules) for run in RUNS if run.player == "solver"]  # Each has all of PLAYERS.


def run_of(rules: str, player: str, game: str = GAME) -> Run:
    (found,) = (run for run in RUNS if run[:3] == (game, rules, player))
    return found


LONG_SEARCH: dict[str, Any] = {"max_nodes": 150_000_000, "memory": 6000}


def budgets(run: Run) -> list[dict[str, Any]]:
    """Each is tried on the deals that those before it left undecided. The last decides them all."""
    if "no-transfer" in run.rules:  # Here the search seldom gains by going on.
        return [{"method": "exact", "max_nodes": 500_000}]
    # A few deals take the SAT model far longer than they take a long search, and a few the other way round.
    return [{"method": "exact", "time_limit": 45}, LONG_SEARCH, {"method": "exact"}]


# How many of the solver's losses are checked again. None stands for all.
LOSSES_CHECKED = {
    **{run_of("written", "solver", game): None for game in QUOTED_RATES},
    run_of("pysol", "solver"): 2_000,
    run_of(WIKIPEDIA, "solver"): 500,
}

# Each is the first less the second.
PUBLISHED_CHANGES = [("pysol", "written"), ("pysol", "pysol-manual"), ("pysol", "refilled"), (WIKIPEDIA, "refilled")]
CELLS_ADDED = [(more, fewer) for fewer, more in pairwise(CELLS)]
RESTRICTIONS_ADDED = [*((rules, "written") for rules in RESTRICTED), (STRICTEST, "pysol")]
RULE_CHANGES = PUBLISHED_CHANGES + CELLS_ADDED + RESTRICTIONS_ADDED
PLAYER_CHANGES = [(stronger, weaker) for weaker, stronger in pairwise(WITH_MASTER)]
DIFFERENCES = [
    *((run_of(rules, one), run_of(rules, other)) for rules in ("written", "pysol") for one, other in PLAYER_CHANGES),
    *((run_of(one, player), run_of(other, player)) for one, other in RULE_CHANGES for player in PLAYERS),
    *((run, run_of(run.rules, tips.NONE)) for run in TIP_RUNS if run.player != tips.NONE),
]
