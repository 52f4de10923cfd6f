"""An observation is a row of bytes that describes a table. gym/spaces.py says which part lies where."""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.counts import ACE, KING, Counts, count_of
from kingsley.kernels.core.jit import Array, Record, kernel
from kingsley.kernels.referee import FIRST_FOUNDATION


class Parts(NamedTuple):
    """It says at which index each part of an observation begins. The heights of the foundations come first."""

    home: int
    in_stock: int
    piles: Array  # A row has the number of a pile whose cards are shown, and the index of its top card.


@kernel
def observe(parts: Parts, table: Record, game: Record, observation: Array) -> None:
    """Fill in an observation, which must be all zeros."""
    for foundation in range(parts.home):
        observation[foundation] = table.sizes[FIRST_FOUNDATION + foundation]
    _write_counts(game.home, observation[parts.home :])
    _write_counts(game.in_stock, observation[parts.in_stock :])
    for row in range(len(parts.piles)):
        pile = parts.piles[row, 0]
        size = table.sizes[pile]
        shown = observation[parts.piles[row, 1] :]
        for depth in range(size):
            shown[depth] = table.ranks[pile, np.uint64(size - depth)]  # Numba then leaves out its test for a negative.


@kernel
def _write_counts(cards: Counts, counts: Array) -> None:
    for rank in range(ACE, KING + 1):
        counts[rank - ACE] = count_of(cards, rank)
