"""Which searches a method runs, and in which order.

A schedule never looks at the budget, which only cuts it short. So a larger budget never loses a verdict.
"""

from collections.abc import Iterator
from itertools import count

from kingsley.solving.encoding import Start
from kingsley.solving.passes import Beam, DepthFirst, FullSweep, Pass

_WIDEST_ROUND = 7  # Beyond this, more restarts do more than more width.
_LONGEST_ROUND = 20
_LATE = 24  # With at most so many cards off the foundations, depth-first search is tried first.


def passes(method: str, start: Start) -> Iterator[Pass]:
    variant, deal = start.variant, start.deal
    if method == "dfs":
        yield DepthFirst()
        return
    if variant.game.cards - sum(deal.foundations.tolist()) <= _LATE or len(deal.stock) == 0:
        yield DepthFirst(100_000)
    yield Beam(width=1, expansions=24)
    yield Beam(width=4, expansions=50)
    restarts = count(1)
    for number in count():
        growth, width = 2 ** min(number, _LONGEST_ROUND), 8 << min(number, _WIDEST_ROUND)
        # Without refills the pool bound is nearly exact, so depth-first search is the better tool.
        if not variant.rules.refills_tableau:
            yield DepthFirst(8000 * growth**2)
        for _ in range(3 * growth):
            yield Beam(width, 12 * width, restart=next(restarts))
        if variant.rules.refills_tableau:
            yield FullSweep(10_000 * growth**2)
            yield DepthFirst(6000 * growth**2)
