"""A batch first tries each chunk of seeds in one compiled call. Only the deals that it leaves come back to Python."""

from collections.abc import Sequence

import numpy as np

from kingsley.kernels.players.easy_deals import NOT_WON, Workbench, win_easy_deals
from kingsley.kernels.search.pooled import PooledSettings
from kingsley.kernels.search.slices import KEEPS_NOTHING, Slice
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import SeededDeals, new_tables
from kingsley.solving.engine import Engine
from kingsley.solving.proving.passes import Pooled
from kingsley.solving.results import WINNABLE, DealResult

_MAX_LINE = 1 << 12  # A deal with a longer line is left to Python.


class EasyDeals:
    """It runs the schedule's first pass, so a win has the same nodes as the engine would report."""

    def __init__(self, engine: Engine, first_pass: Pooled) -> None:
        variant = engine.variant
        self._engine = engine
        self._first_pass = first_pass
        self._deals = SeededDeals(variant)
        line, routed = np.zeros((2, _MAX_LINE), np.int64)
        self._workbench = Workbench(self._deals.encoded, new_tables(variant, 1)[0], line, routed)
        prepare((EasyDeals, variant.game), lambda: self.wins_among([]))

    def wins_among(self, seeds: Sequence[int]) -> list[DealResult]:
        searcher = self._engine.searcher
        max_nodes = self._engine.budget.node_cap
        settings = PooledSettings(searcher.pruning.visits_for_exits, self._first_pass.restart)
        first_slice = Slice(True, KEEPS_NOTHING, 0, min(self._first_pass.node_limit, max_nodes), max_nodes)
        nodes = np.zeros(len(seeds), np.int64)
        search = searcher.kind, searcher.board, searcher.lend_memory(), searcher.routes.router, settings, first_slice
        win_easy_deals(*search, self._deals.shuffles(seeds), self._workbench, nodes)
        results = zip(seeds, nodes.tolist(), strict=True)
        return [DealResult(seed, WINNABLE, spent) for seed, spent in results if spent != NOT_WON]
