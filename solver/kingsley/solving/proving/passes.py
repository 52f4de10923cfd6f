"""A pass is one search from the start of a position. A beam can only find a win. The others can also prove a loss."""

from dataclasses import dataclass
from typing import ClassVar

from kingsley.kernels.core.tree import NO_LIMIT
from kingsley.kernels.search.slices import NEVER_SAFE


@dataclass(frozen=True)
class Beam:
    """It tries only promising moves, and keeps only the best states. See kernels/search/sweep.py."""

    width: int
    expansions: int
    restart: int = 0
    safe_score: int = NEVER_SAFE
    node_limit: ClassVar[int] = NO_LIMIT


@dataclass(frozen=True)
class CompleteSearch:
    """It tries every needed move, and keeps every state. No field of a subclass may make it do less."""

    node_limit: int = NO_LIMIT
    restart: int = 0  # Each number tries the moves in another order.


@dataclass(frozen=True)
class DepthFirst(CompleteSearch):
    """Its fields change only the order in which it tries moves, and how soon it sees that a state is lost."""

    safe_score: int = NEVER_SAFE
    asks_pooled_game: bool = True


class Pooled(CompleteSearch):
    """It solves the pooled game, whose losses are real ones. Nearly all of its wins have real cells too."""


Pass = Beam | CompleteSearch


@dataclass(frozen=True)
class Pruning:
    """These are the rules of docs/proofs.md. All are sound, so only tests change them."""

    needless_parking: bool = True
    deadlines: bool = True
    pooled_game: bool = True
    visits_for_exits: int = 100  # With fewer, exits cost more time than they save.


NOTHING_PRUNED = Pruning(needless_parking=False, deadlines=False, pooled_game=False)
