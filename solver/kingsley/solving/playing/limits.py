"""These are the limits within which the expert and the master think. A change to any of them changes their play."""

from kingsley.game.variant import VARIANTS, Variant
from kingsley.kernels.expert.limits import SearchLimits

_EXPERT = SearchLimits(
    expansions=200,
    later_expansions=20,
    plans=6,
    margin=0.4,
    rollouts=16,
    depth=4,
    rollout_margin=0.22,
    safe_log_odds=4.3,
    nodes=2_500,
)
_MASTER = SearchLimits(
    expansions=200,
    later_expansions=30,
    plans=8,
    margin=1.0,
    rollouts=120,
    depth=9,
    rollout_margin=1.0,
    nodes=150_000,
)


def expert_limits(variant: Variant) -> SearchLimits:
    if not variant.game.is_two_way_cell_game:  # These games are nearly always won.
        return _EXPERT._replace(expansions=100, plans=4, safe_log_odds=3.0, nodes=1_000)
    if variant in VARIANTS and not variant.rules.refills_tableau:  # Few turns are close, so each may take longer.
        return _EXPERT._replace(later_expansions=25, margin=0.45, rollouts=20, rollout_margin=0.25, nodes=4_000)
    return _EXPERT


def master_limits(variant: Variant) -> SearchLimits:
    return _MASTER if variant.game.is_two_way_cell_game else _MASTER._replace(nodes=30_000)
