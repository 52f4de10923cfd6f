"""One player on one seed after another: the unit of work in a batch."""

import threading
from functools import partial

from kingsley.game.dealing import seeded_position
from kingsley.game.position import Position
from kingsley.game.rules import RACING_ACES
from kingsley.game.variant import Variant
from kingsley.solving import strategies
from kingsley.solving.budget import Budget, Stopped
from kingsley.solving.encoding import SeededDeals, Start, start_at
from kingsley.solving.players import Player
from kingsley.solving.referee import Referee
from kingsley.solving.results import LOST, WON, DealResult
from kingsley.solving.solver import Solver


class Runner:
    """For one thread. Making one compiles what it needs. `play` raises Stopped soon after `stop` is set."""

    def __init__(self, variant: Variant, player: Player, budget: Budget, stop: threading.Event | None = None) -> None:
        self._variant, self._stop, self._solver = variant, stop, None
        self._deals, self._referee = SeededDeals(variant), Referee(variant)
        if player.strategy is None:
            self._solver = Solver(budget, stop)
            if budget.uses_engine:
                self._solver.searcher_for(variant)
        else:
            self._strategy: strategies.Strategy = getattr(strategies, player.strategy)(variant)

    def play(self, seed: int) -> DealResult:
        position = partial(seeded_position, self._variant, seed)
        return self._play(seed, Start(self._variant, self._deals.encoded(seed), position), is_seeded=True)

    def play_position(self, number: int, position: Position) -> DealResult:
        """The number takes the place of a seed, also for a player's random choices."""
        return self._play(number, start_at(position), is_seeded=False)

    def _play(self, seed: int, start: Start, is_seeded: bool) -> DealResult:
        if self._stop and self._stop.is_set():
            raise Stopped
        if self._solver:
            return DealResult(seed, *self._solver.verdict_on(start, self._referee))
        is_won, line, nodes = self._strategy.play(start.deal, seed)
        if is_won:
            routed = self._strategy.routed(start.deal, line)
            # Only from a given position of Racing Aces can the counts promise what real piles do not allow.
            is_won = routed is not None or is_seeded or self._variant.game is not RACING_ACES
            if is_won:
                self._referee.confirm_win(start.deal, routed)
        return DealResult(seed, WON if is_won else LOST, nodes)
