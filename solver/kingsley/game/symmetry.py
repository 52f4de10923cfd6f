"""Which positions of one game are alike."""

from collections.abc import Hashable, Iterable, Sized

from kingsley.game.cards import RANK_OF
from kingsley.game.position import Pile, Position
from kingsley.game.rules import PILES_PER_SEQUENCE


def ranks(pile: Pile) -> tuple[int, ...]:
    return tuple(RANK_OF[card] for card in pile)


def foundation_heights(foundations: Iterable[Sized]) -> list[tuple[int, int]]:
    """Each with the number of its sequence, in order."""
    return sorted((number // PILES_PER_SEQUENCE, len(pile)) for number, pile in enumerate(foundations))


def up_to_symmetry(position: Position) -> Hashable:
    """Equal for positions that differ only in suits and in the order of like piles."""
    others = map(ranks, (*position.reserves, position.waste, position.stock))
    return *foundation_heights(position.foundations), *sorted(map(ranks, position.tableau)), *others
