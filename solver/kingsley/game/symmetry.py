"""Which positions of one game are alike."""

from collections.abc import Hashable, Iterable

from kingsley.game.cards import RANK_OF, Cards
from kingsley.game.position import Position
from kingsley.game.rules import PILES_PER_SEQUENCE


def ranks(pile: Cards) -> tuple[int, ...]:
    return tuple(RANK_OF[card] for card in pile)


def sorted_heights(heights: Iterable[int]) -> tuple[tuple[int, int], ...]:
    """Those of the foundations, each with the number of its sequence."""
    return tuple(sorted((number // PILES_PER_SEQUENCE, height) for number, height in enumerate(heights)))


def up_to_symmetry(position: Position) -> Hashable:
    """Equal for positions that differ only in suits and in the order of like piles."""
    others = map(ranks, (*position.reserves, position.waste, position.stock))
    return *sorted_heights(map(len, position.foundations)), *sorted(map(ranks, position.tableau)), *others
