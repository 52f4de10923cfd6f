"""What turning a solution into moves relies on. A fault here could stop a win, but not make a loss."""

import random
from itertools import combinations_with_replacement

import pytest

from kingsley.sat.placements import ALL_RANKS, barrier_between, changed, contains, leaves_foundations, routes_from

NO_CARDS = (0,) * len(ALL_RANKS)


def counts(ranks):
    return tuple(map(list(ranks).count, ALL_RANKS))


def on_piles(rising, falling):
    return counts([rank for top in rising for rank in range(top)] + [12 - i for top in falling for i in range(top)])


def crowded_pool(chance, cell_count):
    """Real foundations, and cards in short runs, which make the wide peaks that part one set of cells from another."""
    pool = on_piles(*([chance.randint(0, 13) for _ in range(4)] for _ in range(2)))
    for _ in range(chance.randint(1, cell_count)):
        first = chance.choice(ALL_RANKS)
        for rank in ALL_RANKS[first : first + chance.randint(1, 3)]:
            pool = changed(pool, rank, pool[rank] < 8)
    return pool


def test_counts_can_lie_on_the_foundations_only_if_real_piles_hold_them():
    chance = random.Random(1)
    all_rising = {on_piles(tops, ()) for tops in combinations_with_replacement(range(14), 4)}
    answers = set()
    for _ in range(60):
        pool = crowded_pool(chance, 2)
        rests = (tuple(n - up for n, up in zip(pool, rising, strict=True)) for rising in all_rising)
        answers.add(is_real := any(rest[::-1] in all_rising for rest in rests))
        assert leaves_foundations(pool, NO_CARDS) == is_real, pool
    assert answers == {True, False}


@pytest.mark.parametrize(
    ("size", "pools"),
    [
        (2, 150),
        (4, 150),
        *(pytest.param(*case, marks=pytest.mark.exhaustive) for case in ((2, 5000), (4, 5000), (5, 500))),
    ],
)
def test_a_barrier_parts_any_two_sets_of_cells_that_no_route_joins(pools, size):
    chance, parted = random.Random(2), 0
    all_cells = [counts(ranks) for n in range(size + 1) for ranks in combinations_with_replacement(ALL_RANKS, n)]
    for _ in range(pools):
        pool = crowded_pool(chance, size)
        legal = [cells for cells in all_cells if leaves_foundations(pool, cells)]
        if not legal or NO_CARDS in legal:
            continue
        start = chance.choice(legal)
        reached = {route[-1] for route in routes_from(start, pool, size)}
        for other in set(legal) - reached:
            assert not any(contains(other, cells) or contains(cells, other) for cells in reached), pool
            barrier = barrier_between(start, other, pool, size)
            holders = {cells for cells in legal if contains(cells, barrier)}
            assert (start in holders) != (other in holders)
            assert holders == {route[-1] for route in routes_from(barrier, pool, size)}, pool
            parted += 1
    assert parted >= pools / 10
