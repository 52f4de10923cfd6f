"""One player on one seed after another: the unit of work in a batch."""

import threading

from kingsley.game.dealing import deal
from kingsley.game.rules import find_game, find_rules
from kingsley.game.table import Table
from kingsley.solving.budget import Budget, Stopped
from kingsley.solving.encoding import SeededDeals
from kingsley.solving.expansion import confirm_win
from kingsley.solving.players import new_player
from kingsley.solving.results import LOST, WON, DealResult
from kingsley.solving.solver import Solver


class Runner:
    """For one thread. Making one compiles what it needs. `play` raises Stopped soon after `stop` is set."""

    def __init__(self, game: str, rules: str, player: str, budget: Budget, stop: threading.Event | None = None) -> None:
        self._game, self._rules, self._stop = game, rules, stop
        self._solver = Solver(budget, stop) if player == "solver" else None
        if self._solver:
            self._solver.searcher_for(game, rules)
        else:
            setup = find_game(game), find_rules(find_game(game), rules)
            self._player, self._deals = new_player(player, *setup), SeededDeals(*setup)

    def play(self, seed: int) -> DealResult:
        if self._stop and self._stop.is_set():
            raise Stopped
        if self._solver:
            solution = self._solver.decide(deal(seed, self._game, self._rules))
            return DealResult(seed, solution.verdict, solution.nodes)
        is_won, line, nodes = self._player.play(self._deals.encoded(seed), seed)
        if is_won:
            table = Table(deal(seed, self._game, self._rules))
            self._player.replay(table, line)
            confirm_win(table)
        return DealResult(seed, WON if is_won else LOST, nodes)
