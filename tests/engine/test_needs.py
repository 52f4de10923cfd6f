"""What the pooled game knows of the cells, against every set of cells and every move between them."""

import random
from functools import cache
from itertools import combinations_with_replacement

import numba
import numpy as np
import pytest

from kingsley.engine.bounds.needs import (
    MAX_NEEDS,
    NEED_LIST,
    ROOM_FOR_WAITING,
    add_locks,
    add_need,
    list_full_cells,
    locked_cards,
)
from kingsley.engine.core.counts import contains, count_of, drops, one, total
from kingsley.engine.core.memory import new_record
from kingsley.engine.kinds.interface import TwoWay

RANKS = range(1, 14)
SIZES = [
    *((cells, 40) for cells in (2, 4)),
    *(pytest.param(cells, 400 if cells < 5 else 100, marks=pytest.mark.exhaustive) for cells in range(1, 7)),
]


@cache
def all_sets(cells):
    return np.array(
        [sum(map(one, ranks)) for n in range(cells + 1) for ranks in combinations_with_replacement(RANKS, n)]
    )


@numba.njit(_nrt=False)
def mark_legal(pool, sets, is_legal):
    for place, cells in enumerate(sets):
        is_legal[place] = contains(pool, cells) and total(drops(pool - cells)) <= 4


def legal_sets(pool, cells):
    mark_legal(pool, all_sets(cells), is_legal := np.zeros(len(all_sets(cells)), bool))
    return set(all_sets(cells)[is_legal].tolist())


def tight_pools(cells, size):
    """Real foundations, with cards added while the cells can hold them. Peaks of several widths are common."""
    chance = random.Random(cells)
    for _ in range(size):
        runs = [run[: chance.randint(0, 13)] for run in [RANKS] * 4 + [RANKS[::-1]] * 4]
        pool = sum(one(rank) for run in runs for rank in run)
        for _ in range(chance.randint(cells, 3 * cells)):
            first = chance.choice(RANKS)
            more = sum(one(rank) for rank in RANKS[first - 1 :][: chance.randint(1, 3)] if count_of(pool, rank) < 8)
            pool += more if legal_sets(pool + more, cells) else 0
        yield pool


def groups_of(sets):
    """The sets of cells that plays and take-backs join."""
    left = set(sets)
    while left:
        group = [left.pop()]
        for cells in group:
            group += (near := left & {cells + change * one(rank) for rank in RANKS for change in (1, -1)})
            left -= near
        yield group


@pytest.mark.parametrize(("cells", "size"), SIZES)
def test_a_locked_card_never_leaves_the_cells(cells, size):
    locks = set()
    for pool in tight_pools(cells, size):
        for group in groups_of(legal_sets(pool, cells)):
            for locked in {locked_cards(TwoWay(cells), pool, held) for held in group[:200]}:
                assert all(contains(held, locked) for held in group), (hex(pool), hex(locked))
                locks.add(total(locked))
    assert {0, cells} <= locks and (cells < 3 or cells - 1 in locks)


@pytest.mark.parametrize("room", [1, MAX_NEEDS])
@pytest.mark.parametrize(("cells", "size"), SIZES)
def test_every_way_to_enter_the_pool_has_one_of_the_locks(cells, size, room):
    kind, waiting, chance, narrowed = TwoWay(cells), np.zeros(ROOM_FOR_WAITING, np.int64), random.Random(1), 0
    for pool in tight_pools(cells, size):
        before = legal_sets(pool, cells)
        for card in (one(rank) for rank in chance.sample(RANKS, 4) if count_of(pool, rank) < 8):
            after = legal_sets(pool + card, cells)
            for known in (0, locked_cards(kind, pool, chance.choice(sorted(before)))):
                starts = {held for held in before if contains(held, known)}
                for parks, ends in ((False, starts & after), (True, {held + card for held in starts} & after)):
                    add_locks(kind, choices := new_record(NEED_LIST), room, waiting, pool, known, card, parks)
                    locks = choices.needs[: choices.length].tolist()
                    assert all(any(contains(held, lock) for lock in locks) for held in ends), (hex(pool), hex(card))
                    assert ends or not locks
                    narrowed += len(locks) > 0 and 0 not in locks
    assert narrowed > size


@pytest.mark.parametrize(("cells", "size"), SIZES)
def test_full_cells_are_listed_exactly_and_once_each(cells, size):
    waiting, found, chance = np.zeros(ROOM_FOR_WAITING, np.int64), np.zeros(1 << 15, np.int64), random.Random(1)
    listed = 0
    for pool in tight_pools(cells, size):
        card, choices = one(chance.choice(RANKS)), new_record(NEED_LIST)
        needs = [sum(map(one, chance.choices(RANKS, k=chance.randint(0, 2)))) for _ in range(3)]
        for need in needs:
            add_need(choices, need, MAX_NEEDS)
        both = legal_sets(pool, cells) & legal_sets(pool + card, cells)
        expected = [held for held in both if total(held) == cells and any(contains(held, need) for need in needs)]
        assert sorted(found[: list_full_cells(cells, choices, waiting, pool, card, found)]) == sorted(expected)
        listed += len(expected)
    assert listed > size / 2
