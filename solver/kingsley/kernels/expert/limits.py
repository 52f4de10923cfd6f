"""The limits say how long the expert or the master thinks about one turn."""

from typing import NamedTuple

from kingsley.kernels.core.jit import kernel
from kingsley.kernels.core.tree import NO_LIMIT

LAST_CARDS = 4
_MORE_PLANS, _WIDER, _MORE_NODES, _THOROUGH_EXPANSIONS = 8, 10, 6, 1000


class SearchLimits(NamedTuple):
    """Margins are in log-odds, for an even game. They shrink as a win or a loss becomes more certain."""

    expansions: int  # The search of the present turn expands at most this many states.
    later_expansions: int = 0  # The search of a turn that might follow expands at most this many.
    plans: int = 1  # At most this many plans are tried against the next card.
    margin: float = 0.0  # A plan is tried only if it is this close to the best.
    rollouts: int = 0  # A plan gets at most this many.
    depth: int = 1  # A rollout deals this many cards.
    rollout_margin: float = 0.0  # A plan gets rollouts while it is this close to the best. This shrinks as they add up.
    safe_log_odds: float = 5.0  # Once any search of the turn finds a state this good, the expert looks no further.
    nodes: int = NO_LIMIT  # Looking ahead stops once it has met this many states in one turn.
    thorough_expansions: int = 0  # Where a later turn ends the game without a win, a search of all moves gets these.


GLANCE = SearchLimits(expansions=200)  # This searches the present turn alone.


@kernel
def for_last_cards(limits: SearchLimits) -> SearchLimits:
    """Widen the limits. At the end, a win often hangs on a plan that scores badly, or on a move that seldom helps."""
    return SearchLimits(
        limits.expansions,
        limits.later_expansions,
        limits.plans * _MORE_PLANS,
        limits.margin * _WIDER,
        limits.rollouts,
        limits.depth,
        limits.rollout_margin * _WIDER,
        limits.safe_log_odds,
        min(limits.nodes, NO_LIMIT // _MORE_NODES) * _MORE_NODES,
        _THOROUGH_EXPANSIONS,
    )
