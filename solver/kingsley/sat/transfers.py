"""Moves between real foundations, found by breadth-first search on their heights."""

from collections.abc import Sequence
from itertools import permutations

from kingsley.game.rules import RankSequence

Transfer = tuple[int, int]  # The foundation that gives a card, and the one that takes it.


def fewest_transfers(
    sequences: Sequence[RankSequence], start: Sequence[int], rank: int, is_on_top: bool
) -> tuple[list[Transfer], int]:
    """The transfers after which some foundation has the rank on top, or else wants it next, and that foundation."""
    waiting: list[tuple[list[int], list[Transfer]]] = [(list(start), [])]
    seen = set()
    for heights, transfers in waiting:
        piles = list(zip(sequences, heights, strict=True))
        tops = [sequence[height - 1] if height else None for sequence, height in piles]
        wants = [sequence[height] if height < len(sequence) else None for sequence, height in piles]
        if rank in (sought := tops if is_on_top else wants):
            return transfers, sought.index(rank)
        for giver, taker in permutations(range(len(piles)), 2):
            if tops[giver] and tops[giver] == wants[taker]:
                after = [height - (pile == giver) + (pile == taker) for pile, height in enumerate(heights)]
                if (key := tuple(sorted(zip(sequences, after, strict=True)))) not in seen:
                    seen.add(key)
                    waiting.append((after, [*transfers, (giver, taker)]))
    raise AssertionError(f"no transfers make room for rank {rank} on foundations of heights {start}")
