"""The passes of each method, and their order. A beam can only find a win; the others can also prove a loss."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import ClassVar

from kingsley.engine.core.tree import NO_LIMIT
from kingsley.engine.search.settings import NEVER_SAFE
from kingsley.game.variant import Variant
from kingsley.solving.bridge.encoding import Start
from kingsley.solving.weights import has_quick_network

_WIDEST_ROUND = 7  # Beyond this, more restarts do more than more width.
_LONGEST_ROUND = 20
_LATE = 24  # With at most so many cards off the foundations, depth-first search is tried first.
_LIKELY, _VERY_LIKELY = 1600, 2400  # Scores that stand for 96% and 99% to win.
_FIRST_RUN = 2500  # Nodes.


@dataclass(frozen=True)
class Beam:
    """Tries promising moves only, and keeps the best states only. See the kernels' sweep.py."""

    width: int
    expansions: int
    restart: int = 0
    safe_score: int = NEVER_SAFE
    is_quick: bool = False  # Whether it does without deadlines.
    node_limit: ClassVar[int] = NO_LIMIT


@dataclass(frozen=True)
class CompleteSearch:
    """Tries every needed move and keeps every state. Nothing that can be set here makes it do less."""

    node_limit: int = NO_LIMIT


@dataclass(frozen=True)
class DepthFirst(CompleteSearch):
    """These fields change only the order in which it tries moves, and how soon it sees that a state is lost."""

    restart: int = 0
    glances: int = 24
    safe_score: int = NEVER_SAFE
    uses_pools: bool = True


class FullSweep(CompleteSearch):
    pass


Pass = Beam | CompleteSearch


@dataclass(frozen=True)
class Pruning:
    """The rules of docs/proofs.md. All are sound, so only tests turn them off, or up."""

    needless_parking: bool = True
    deadlines: bool = True
    pools: bool = True
    visits_for_exits: int = 1000  # With fewer, exits cost more time than they save.


NOTHING_PRUNED = Pruning(needless_parking=False, deadlines=False, pools=False, visits_for_exits=0)


def passes(method: str, start: Start) -> Iterator[Pass]:
    """They never depend on the budget, which only cuts them short. So a larger budget never loses a verdict."""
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
