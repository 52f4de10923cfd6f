"""Which searches a method runs, and in which order.

A schedule never looks at the budget, which only cuts it short. So a larger budget never loses a verdict.
"""

from collections.abc import Iterator
from itertools import count

from kingsley.game.variant import Variant
from kingsley.solving.bridge.encoding import Start
from kingsley.solving.proving.passes import Beam, DepthFirst, FullSweep, Pass
from kingsley.solving.weights import has_quick_network

_WIDEST_ROUND = 7  # Beyond this, more restarts do more than more width.
_LONGEST_ROUND = 20
_LATE = 24  # With at most so many cards off the foundations, depth-first search is tried first.
_LIKELY, _VERY_LIKELY = 1600, 2400  # Scores that stand for 96% and 99% to win.
_FIRST_RUN = 2500  # Nodes.


def passes(method: str, start: Start) -> Iterator[Pass]:
    return _depth_first_runs(start.variant) if method == "dfs" else _mixed_passes(start)


def _depth_first_runs(variant: Variant) -> Iterator[Pass]:
    # Runs can stay short where each keeps the losses that the others found. With built piles, each starts afresh.
    growth = 1.05 if variant.game.has_cells else 2
    # The pool bound proves most losses, but a run that waits for its answers is slow to find a win.
    period = 4 if variant.rules.refills_tableau else 2
    for run in count():
        nodes = int(_FIRST_RUN * growth**run)
        yield DepthFirst(nodes, restart=run, safe_score=_LIKELY, uses_pools=(run + 1) % period == 0)


def _depth_first_share(variant: Variant, nodes: int) -> Iterator[Pass]:
    # Where no play can be undone, a single run stays stuck with its first choices of foundation.
    for run in _depth_first_runs(variant) if variant.plays_for_good else [DepthFirst(nodes)]:
        yield run
        if (nodes := nodes - run.node_limit) <= 0:
            return


def _mixed_passes(start: Start) -> Iterator[Pass]:
    variant, deal = start.variant, start.deal
    if variant.game.cards - sum(deal.foundations.tolist()) <= _LATE or len(deal.stock) == 0:
        yield DepthFirst(100_000)
    if has_quick_network(variant):
        yield Beam(width=1, expansions=40, safe_score=_LIKELY, is_quick=True)
    yield Beam(width=1, expansions=24, safe_score=_LIKELY)
    yield Beam(width=4, expansions=50, safe_score=_VERY_LIKELY)
    restarts = count(1)
    for number in count():
        growth, width = 2 ** min(number, _LONGEST_ROUND), 8 << min(number, _WIDEST_ROUND)
        # Without refills the pool bound is nearly exact, so depth-first search is the better tool.
        if not variant.rules.refills_tableau:
            yield from _depth_first_share(variant, 8000 * growth**2)
        for _ in range(3 * growth):
            yield Beam(width, 12 * width, restart=next(restarts))
        if variant.rules.refills_tableau:
            yield FullSweep(10_000 * growth**2)
            yield DepthFirst(6000 * growth**2)
