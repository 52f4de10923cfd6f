"""This module says what restrictions add to the formula, where a card that is on a foundation cannot leave it."""

from collections.abc import Mapping, Sequence

from kingsley.game.rules import PILES_PER_SEQUENCE
from kingsley.sat.formula import FALSE, TRUE, Formula, Literal, Number, at_least, constant, plus_one
from kingsley.sat.order import Order
from kingsley.sat.placements import ALL_RANKS, Placement
from kingsley.sat.unknowns import UnknownPlacement

_COPIES = 2 * PILES_PER_SEQUENCE

Placements = Mapping[int | None, UnknownPlacement]  # After each card. None stands for the start.


class Directions:
    """While no card leaves a foundation, the number of a rank's cards that are home says how many of them rose."""

    def __init__(self, formula: Formula, start: Placement) -> None:
        self._formula = formula
        self.by_count = [self._new_splits(*first) for first in zip(*start.piles, strict=True)]

    def constrain(self, placement: UnknownPlacement, unless: Literal) -> None:
        formula = self._formula
        for rank in ALL_RANKS:
            home = placement.home[rank]
            formula.require(unless, at_least(home, min(self.by_count[rank])))
            for count, split in self.by_count[rank].items():
                for then, piles in zip(split, placement.piles, strict=True):
                    formula.require_at_most(then, piles[rank], unless, given=at_least(home, count))
                    formula.require_at_most(piles[rank], then, unless, given=-at_least(home, count + 1))

    def _new_splits(self, rising: int, falling: int) -> dict[int, tuple[Number, Number]]:
        """For each count from today's, how many of a rank's first cards home went to rising piles, and to falling."""
        splits = {rising + falling: (constant(rising), constant(falling))}
        for count in range(rising + falling + 1, _COPIES + 1):
            most = min(PILES_PER_SEQUENCE, count - falling)
            least = max(rising, count - PILES_PER_SEQUENCE)
            risen = self._formula.new_number(most, least)
            fallen = [-at_least(risen, count - number) for number in range(PILES_PER_SEQUENCE)]
            splits[count] = risen, fallen
            for before, after in zip(splits[count - 1], splits[count], strict=True):
                self._formula.require_at_most(before, after)
        return splits


def require_plays_to_add(formula: Formula, order: Order, after: Placements, goes_to_a_cell: Sequence[Literal]) -> None:
    """Without take-backs, a card that is played leaves more of its rank at home than any earlier card did."""
    for card, rank in enumerate(order.rank):
        for earlier, placement in after.items():
            if (is_earlier := order.is_before(earlier, card)) != FALSE:
                more = plus_one(placement.home[rank])
                formula.require_at_most(more, after[card].home[rank], unless=goes_to_a_cell[card], given=is_earlier)


def require_no_rank_to_shrink(formula: Formula, order: Order, after: Placements, is_free: Sequence[Literal]) -> None:
    """Without take-backs, no card leaves fewer of any rank at home. Until the cells are free, the refills say that."""
    for card in order.cards:
        for earlier, placement in after.items():
            if (is_earlier := order.is_before(earlier, card)) != FALSE:
                applies = is_earlier if is_free[card] == TRUE else formula.all_of([is_earlier, is_free[card]])
                for before, now in zip(placement.home, after[card].home, strict=True):
                    formula.require_at_most(before, now, given=applies)
