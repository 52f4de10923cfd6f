"""The searches that a method can run. A beam can find a win and nothing else; the others can also prove a loss."""

from dataclasses import dataclass
from typing import ClassVar

from kingsley.engine.core.tree import NO_LIMIT
from kingsley.engine.search.settings import NEVER_SAFE


@dataclass(frozen=True)
class Beam:
    """Tries promising moves only, and keeps the best states only. See the kernels' sweep.py and prices.py."""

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
