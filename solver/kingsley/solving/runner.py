"""One player on one seed after another: the unit of work in a batch."""

import threading

from kingsley.game.dealing import seeded_position
from kingsley.game.table import Table
from kingsley.game.variant import Variant
from kingsley.solving import strategies
from kingsley.solving.budget import Budget, Stopped
from kingsley.solving.encoding import SeededDeals
from kingsley.solving.expansion import confirm_win
from kingsley.solving.players import Player
from kingsley.solving.results import LOST, WON, DealResult
from kingsley.solving.solver import Solver


class Runner:
    """For one thread. Making one compiles what it needs. `play` raises Stopped soon after `stop` is set."""

    def __init__(self, variant: Variant, player: Player, budget: Budget, stop: threading.Event | None = None) -> None:
        self._variant, self._stop, self._solver = variant, stop, None
        if player.strategy is None:
            self._solver = Solver(budget, stop)
            if budget.uses_engine:
                self._solver.searcher_for(variant)
        else:
            self._strategy: strategies.Strategy = getattr(strategies, player.strategy)(variant)
            self._deals = SeededDeals(variant)

    def play(self, seed: int) -> DealResult:
        if self._stop and self._stop.is_set():
            raise Stopped
        if self._solver:
            solution = self._solver.decide(seeded_position(self._variant, seed))
            return DealResult(seed, solution.verdict, solution.nodes)
        is_won, line, nodes = self._strategy.play(self._deals.encoded(seed), seed)
        if is_won:
            table = Table(seeded_position(self._variant, seed))
            self._strategy.replay(table, line)
            confirm_win(table)
        return DealResult(seed, WON if is_won else LOST, nodes)
