"""This module turns the network's score into the chance that `expert` wins.

The network predicts the games of a player who never looks past the next card, and it serves many rules. The expert
wins more, and the more so the more stock is left. So a correction is added to the log-odds: a weighted sum of terms,
with weights that are fitted to the expert's real games.
"""

import math
from itertools import combinations

from kingsley.game.variant import MAX_CELLS, RESTRICTIONS, VARIANTS, Variant
from kingsley.kernels.core.jit import Array
from kingsley.kernels.scoring.evaluation import SCORE_PER_LOGIT, chance_of


def correction_terms(variant: Variant, stock_size: int, score: int) -> list[float]:
    """Each rule that is in force has three terms: two for the stock that is left, and one that scales the log-odds."""
    restrictions = [restriction in variant.restrictions for restriction in RESTRICTIONS.values()]
    in_every_game = True
    has_no_options = variant in VARIANTS
    rules = [
        in_every_game,
        has_no_options,
        variant.rules.refills_waste,
        *restrictions,
        *map(all, combinations(restrictions, 2)),  # Two restrictions together do not act as the sum of both.
        *(variant.tableau_piles == piles for piles in range(1, MAX_CELLS + 1)),
    ]
    share_left = stock_size / variant.talon_size
    root = math.sqrt(share_left)
    return [term * is_in_force for is_in_force in rules for term in (root, share_left, root * score / SCORE_PER_LOGIT)]


def experts_chance(weights: Array, variant: Variant, stock_size: int, score: int) -> float:
    """The sum is exact and the square root is rounded by IEEE 754, so every machine gives the same chance."""
    terms = correction_terms(variant, stock_size, score)
    correction = math.fsum(weight * term for weight, term in zip(weights.tolist(), terms, strict=True))
    return chance_of(score + round(SCORE_PER_LOGIT * correction))
