"""This module lays cards out on the eight foundations so that the fewest are left over."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from kingsley.game.cards import ACE
from kingsley.game.rules import PILES_PER_SEQUENCE


class Layout(NamedTuple):
    left_out: tuple[int, ...]  # These are ranks.
    holders: tuple[tuple[int, int], ...]  # For each rank, this many rising and this many falling piles hold it.

    @property
    def heights(self) -> list[int]:
        """Return the number of cards on each foundation, with the rising ones first."""
        piles = product(range(2), range(PILES_PER_SEQUENCE))
        return [sum(counts[direction] > pile for counts in self.holders) for direction, pile in piles]


def best_layout(counts: Sequence[int]) -> Layout:
    """Lay out this many cards of each rank, from the ace up.

    This goes up the ranks. It keeps the best layout so far, for each number of rising and of falling piles that hold
    the present rank. The rising piles can only get fewer, and the falling ones only more.
    """
    best = {(PILES_PER_SEQUENCE, 0): Layout((), ())}
    for rank, copies in enumerate(counts, ACE):
        so_far = best
        best = {}
        for (rising, falling), layout in so_far.items():
            for piles in product(range(rising + 1), range(falling, PILES_PER_SEQUENCE + 1)):
                if sum(piles) <= copies:
                    longer = Layout(layout.left_out + (rank,) * (copies - sum(piles)), (*layout.holders, piles))
                    best[piles] = min(best.get(piles, longer), longer, key=_size_left_out)
    return min(best.values(), key=_size_left_out)


def _size_left_out(layout: Layout) -> int:
    return len(layout.left_out)
