"""Which searches a method runs, and in which order.

A schedule never looks at the budget, which only cuts it short. So a larger budget never loses a verdict.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from kingsley.engine.space import NO_LIMIT
from kingsley.engine.state import ALL_NEEDED, PROMISING, UNSCORED
from kingsley.game.position import Position
from kingsley.game.rules import Game, Rules

_WIDEST_LEVEL = 7  # Beyond this, more restarts do more than more width.
_LAST_LEVEL = 20
_LATE = 24  # With at most so many cards off the foundations, depth-first search is tried first.


class Pass(NamedTuple):
    """One search from the start. The fields are explained in engine/sweep.py and engine/blame.py."""

    style: int
    width: int
    expansions: int = 0
    node_limit: int = NO_LIMIT
    is_depth_first: bool = False
    restart: int = 0

    @property
    def is_beam(self) -> bool:
        return self.width != UNSCORED and not self.is_depth_first

    @property
    def can_prove(self) -> bool:
        return self.style != PROMISING and not self.is_beam


def depth_first(node_limit: int = NO_LIMIT) -> Pass:
    return Pass(ALL_NEEDED, width=1, node_limit=node_limit, is_depth_first=True)


def passes(method: str, game: Game, rules: Rules, position: Position) -> Iterator[Pass]:
    if method == "dfs":
        yield depth_first()
        return
    if game.cards - sum(map(len, position.foundations)) <= _LATE or not position.stock:
        yield depth_first(100_000)
    yield Pass(PROMISING, 1, 24)
    yield Pass(PROMISING, 4, 50)
    restarts = count(1)
    for level in count():
        effort, width = 4 ** min(level, _LAST_LEVEL), 8 << min(level, _WIDEST_LEVEL)
        # Without refills the pool bound is nearly exact, so depth-first search is the better tool.
        if not rules.refills_tableau:
            yield depth_first(8000 * effort)
        for _ in range(3 << min(level, _LAST_LEVEL)):
            yield Pass(PROMISING, width, 12 * width, restart=next(restarts))
        if rules.refills_tableau:
            yield Pass(ALL_NEEDED, UNSCORED, node_limit=10_000 * effort)
            yield depth_first(6000 * effort)
