"""The passes of each method, and their order. A beam can only find a win; the others can also prove a loss."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import ClassVar

from kingsley.engine.core.tree import NO_LIMIT
from kingsley.engine.kinds.interface import TwoWay
from kingsley.engine.search.settings import NEVER_SAFE
from kingsley.game.variant import Variant
from kingsley.solving.bridge.encoding import Start, kind_of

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


class Pooled(CompleteSearch):
    """Solves the pooled game, whose losses are real ones. Nearly all of its wins have real cells too."""


Pass = Beam | CompleteSearch
_FIRST_POOLED = Pooled(2000)


@dataclass(frozen=True)
class Pruning:
    """The rules of docs/proofs.md. All are sound, so only tests turn them off, or up."""

    needless_parking: bool = True
    deadlines: bool = True
    pools: bool = True
    visits_for_exits: int = 250  # With fewer, exits cost more time than they save.


NOTHING_PRUNED = Pruning(needless_parking=False, deadlines=False, pools=False)


@dataclass
class Leads:
    """Which kinds of pass may still decide. Whoever runs the passes keeps this up to date."""

    beams: bool = True  # Until one has run out of states and dropped none, since all try the same moves.
    pooled_game: bool = True  # Until it has been won on a line that has no real cells.


def passes(method: str, start: Start, leads: Leads) -> Iterator[Pass]:
    """They never depend on the budget, which only cuts them short. So a larger budget never loses a verdict."""
    leads.pooled_game &= isinstance(kind_of(start.variant), TwoWay)
    if method == "dfs":
        return _depth_first_runs(start.variant, leads)
    return (each for each in _mixed_passes(start, leads) if leads.beams or not isinstance(each, Beam))


def _depth_first_runs(variant: Variant, leads: Leads) -> Iterator[Pass]:
    # Runs can stay short where each keeps the losses that the others found. With built piles, each starts afresh.
    growth = 1.05 if variant.game.has_cells else 2
    # The pooled game proves most losses, but a run that waits for its answers is slow to find a win.
    period = 4 if variant.rules.refills_tableau else 2
    for run in count():
        nodes, uses_pools = int(_FIRST_RUN * growth**run), (run + 1) % period == 0 and not leads.pooled_game
        yield DepthFirst(nodes, restart=run, safe_score=_LIKELY, uses_pools=uses_pools)
        if leads.pooled_game:
            yield Pooled(2 * nodes)


def _depth_first_share(variant: Variant, leads: Leads, nodes: int) -> Iterator[Pass]:
    # Where no play can be undone, a single run stays stuck with its first choices of foundation.
    for run in _depth_first_runs(variant, leads) if variant.plays_for_good else [DepthFirst(nodes)]:
        yield run
        if (nodes := nodes - run.node_limit) <= 0:
            return


def _mixed_passes(start: Start, leads: Leads) -> Iterator[Pass]:
    variant, deal, has_refills = start.variant, start.deal, start.variant.rules.refills_tableau
    if variant.game.cards - sum(deal.foundations.tolist()) <= _LATE or len(deal.stock) == 0:
        yield DepthFirst(100_000)
    if leads.pooled_game and not has_refills:
        yield _FIRST_POOLED
    yield Beam(width=1, expansions=24, safe_score=_LIKELY)
    yield Beam(width=4, expansions=50, safe_score=_VERY_LIKELY)
    restarts = count(1)
    for number in count():
        growth, width = 2 ** min(number, _LONGEST_ROUND), 8 << min(number, _WIDEST_ROUND)
        if leads.pooled_game:
            yield Pooled((3000 if has_refills else 8000) * 5 ** min(number, _LONGEST_ROUND))
        if not (leads.pooled_game or has_refills):
            yield from _depth_first_share(variant, leads, 8000 * growth**2)
        for _ in range((2 if leads.pooled_game else 3) * growth):
            yield Beam(width, 12 * width, restart=next(restarts))
        if has_refills and not leads.pooled_game:
            yield FullSweep(10_000 * growth**2)
            yield DepthFirst(6000 * growth**2)
