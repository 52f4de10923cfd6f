"""One player on one deal after another. A batch has no use for real moves, so the referee replays its wins."""

import numpy as np

from kingsley.engine.core.jit import Array
from kingsley.engine.kinds.interface import FourWay
from kingsley.engine.referee import wins
from kingsley.game.position import Position
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import SeededDeals, Start, kind_of, new_tables, start_at
from kingsley.solving.engine import Engine
from kingsley.solving.playing import strategies
from kingsley.solving.playing.players import Player
from kingsley.solving.results import LOST, WINNABLE, WON, DealResult


class BatchPlayer:
    """For one thread. Making one compiles what it needs."""

    def __init__(self, engine: Engine, player: Player) -> None:
        variant = engine.variant
        self._engine, self._deals, self._table = engine, SeededDeals(variant), new_tables(variant, 1)[0]
        prepare(wins, lambda: wins(self._table, self._deals.start(1).deal, np.zeros(0, np.int64)))
        self._strategy: strategies.Strategy | None = None
        if player.strategy:
            self._strategy = getattr(strategies, player.strategy)(variant)
        elif engine.budget.uses_engine:
            _ = engine.searcher

    def play(self, seed: int, position: Position | None = None) -> DealResult:
        """With a position, the seed is only its number, and the source of a player's random choices."""
        self._engine.check_in("Playing")
        start = start_at(position) if position else self._deals.start(seed)
        if self._strategy is None:
            return DealResult(seed, *self._solve(start))
        is_won, line, nodes = self._strategy.play(start.deal, seed)
        if is_won:
            routed = self._strategy.routed(start.deal, line)
            # Only from a given position with short foundations can the counts promise what real piles do not allow.
            is_won = routed is not None or not (position and isinstance(kind_of(start.variant), FourWay))
            if is_won:
                self._confirm_win(start, routed)
        return DealResult(seed, WON if is_won else LOST, nodes)

    def _solve(self, start: Start) -> tuple[str, int]:
        engine = self._engine
        found = engine.search(start, engine.budget)
        if (routed := engine.routed(start, found)) is not None:
            self._confirm_win(start, routed)
            return WINNABLE, engine.searcher.nodes
        decision = engine.finish(start.position(), engine.budget, found)
        return decision.verdict, decision.nodes

    def _confirm_win(self, start: Start, routed: Array | None) -> None:
        """A failure is a fault in a kernel, and must not pass for a verdict."""
        if routed is None or not wins(self._table, start.deal, routed):
            raise AssertionError(f"a winning line does not win {start.deal}")
