"""A layout with unplaced pairs stands for exactly the real layouts that its moves can reach."""

import random
from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from kingsley.game.variant import find_variant
from kingsley.kernels.core import layouts
from kingsley.kernels.core.counts import count_of, one_card
from kingsley.solving.bridge.encoding import new_board

BOARD = new_board(find_variant("aces-and-kings"))
UNPLACED = 15


def real(up, down):
    return tuple(sorted(up)), tuple(sorted(down))


def moved(piles, sequence, rank, change):
    """The real layout after a card of this rank goes on (+1) or off (-1), or None."""
    sides, height = [list(side) for side in piles], (14 - rank if sequence else rank) - (change > 0)
    if height not in sides[sequence]:
        return None
    sides[sequence][sides[sequence].index(height)] += change
    return real(*sides)


def by_transfers(piles):
    found, waiting = {piles}, [piles]
    while waiting:
        now = waiting.pop()
        for sequence, rank in product((0, 1), range(1, 14)):
            lifted = moved(now, sequence, rank, -1)
            if (after := lifted and moved(lifted, 1 - sequence, rank, 1)) and after not in found:
                found.add(after)
                waiting.append(after)
    return found


def meant_by(layout):
    up, down = ([count_of(layout, first + pile) for pile in range(4)] for first in (0, 4))
    placings = combinations_with_replacement(range(14), up.count(UNPLACED))
    up, down = ([height for height in side if height != UNPLACED] for side in (up, down))
    return {real([*up, *heights], [*down, *(13 - height for height in heights)]) for heights in placings}


def check(starts):
    """Counts the moves by whether they had to place a pair."""
    chance, tally = random.Random(1), Counter()
    for _ in range(starts):
        up = [chance.randint(0, 13) for _ in range(4)]
        down = [13 - height if pile < chance.randint(0, 2) else chance.randint(0, 13) for pile, height in enumerate(up)]
        counts = sum(
            one_card(rank) * (sum(h >= rank for h in up) + sum(h >= 14 - rank for h in down)) for rank in range(1, 14)
        )
        layout, reached = layouts.forced_layout(counts), by_transfers(real(up, down))
        assert meant_by(layout) == reached
        for _ in range(12):
            move = chance.randint(0, 1), chance.randint(1, 13), chance.choice((1, -1))
            before, after = (
                layouts.with_pair_for(BOARD, layout, *move),
                {moved(each, *move) for each in reached} - {None},
            )
            pile = layouts.pile_for(BOARD, before, *move)
            assert (pile != layouts.NO_PILE) == bool(after)
            if after:
                tally[before != layout] += 1
                layout, reached = layouts.with_height_changed(before, pile, move[2]), after
                assert meant_by(layout) == reached
    return tally


def test_unplaced_pairs_lose_no_move_and_add_none():
    tally = check(300)
    assert min(tally[True], tally[False]) > 100, tally


def test_these_layouts_catch_a_pair_that_is_never_placed(monkeypatch):
    monkeypatch.setattr(layouts, "with_pair_for", lambda board, layout, *move: layout)
    with pytest.raises(AssertionError):
        check(300)
