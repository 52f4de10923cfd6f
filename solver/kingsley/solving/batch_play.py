"""A batch has one player play deal after deal. It has no use for real moves, so the referee replays its wins."""

from collections.abc import Sequence

import numpy as np

from kingsley.game.position import Position
from kingsley.kernels.core.jit import Array
from kingsley.kernels.kinds.interface import FourWay
from kingsley.kernels.referee import is_winning_line
from kingsley.solving.bridge.compiling import prepare_kernel
from kingsley.solving.bridge.encoding import SeededDeals, Start, new_tables, start_at
from kingsley.solving.bridge.shapes import kind_of
from kingsley.solving.easy_deals import EasyDeals
from kingsley.solving.engine import Engine
from kingsley.solving.playing import strategies
from kingsley.solving.playing.players import Player
from kingsley.solving.proving.passes import Pooled
from kingsley.solving.proving.schedule import first_pass, kinds_of_pass
from kingsley.solving.results import LOST, WINNABLE, WON, DealResult


class BatchPlayer:
    """It serves one thread. Making one compiles all that it needs, so that the batch's clock does not count that."""

    def __init__(self, engine: Engine, player: Player, uses_chunks: bool = False) -> None:
        variant = engine.variant
        self._engine = engine
        self._deals = SeededDeals(variant)
        self._table = new_tables(variant, 1)[0]
        example = self._deals.start(1)
        prepare_kernel(is_winning_line, variant.game, self._table, example.encoded, np.zeros(0, np.int64))

        self._strategy: strategies.Strategy | None = None
        self._easy_deals: EasyDeals | None = None
        if player.strategy:
            self._strategy = getattr(strategies, player.strategy)(variant)
        elif engine.budget.uses_search:
            for search in kinds_of_pass(engine.budget.method, variant):
                engine.searcher.prepare_for(search, example)
            opening = first_pass(engine.budget.method, example, engine.searcher.pruning)
            if uses_chunks and isinstance(opening, Pooled) and variant.has_transfers:
                self._easy_deals = EasyDeals(engine, opening)

    @property
    def has_easy_deals(self) -> bool:
        """Tell whether `win_easy_deals` is worth calling."""
        return self._easy_deals is not None

    def win_easy_deals(self, seeds: Sequence[int]) -> list[DealResult]:
        """Return the results that `play` would give, for those of the seeds that are won at the first try."""
        self._engine.check_in("Playing")
        return self._easy_deals.wins_among(seeds) if self._easy_deals else []

    def play(self, seed: int, position: Position | None = None) -> DealResult:
        """Play the seed's deal. With a position, the seed is only the source of random choices."""
        self._engine.check_in("Playing")
        start = start_at(position) if position else self._deals.start(seed)
        if self._strategy is None:
            return DealResult(seed, *self._solve(start))

        is_won, line, nodes = self._strategy.play(start.encoded, seed)
        if not is_won:
            return DealResult(seed, LOST, nodes)
        routed = self._strategy.routed(start.encoded, line)
        # Only in a given position with short foundations can the counts promise what real piles do not allow.
        if routed is None and position and isinstance(kind_of(start.variant), FourWay):
            return DealResult(seed, LOST, nodes)
        self._confirm_win(start, routed)
        return DealResult(seed, WON, nodes)

    def _solve(self, start: Start) -> tuple[str, int]:
        engine = self._engine
        finding = engine.search(start, engine.budget)
        routed = engine.routed_win(start, finding)
        if routed is not None:
            self._confirm_win(start, routed)
            return WINNABLE, engine.searcher.nodes
        decision = engine.conclude(start.position(), engine.budget, finding)
        return decision.verdict, decision.nodes

    def _confirm_win(self, start: Start, routed: Array | None) -> None:
        """A line that does not win shows a fault in a kernel, which must not pass for a verdict."""
        if routed is None or not is_winning_line(self._table, start.encoded, routed):
            raise AssertionError(f"a winning line does not win {start.encoded}")
