"""What the pooled game knows of the cells, against every set of cells and every move between them."""

import random
from functools import cache
from itertools import combinations_with_replacement

import numba
import numpy as np
import pytest

from kingsley.kernels.bounds.alternatives import ALTERNATIVES, MAX_ALTERNATIVES, PARTIAL_SETS, add_alternative
from kingsley.kernels.bounds.exit_moments import list_sets_of_cells
from kingsley.kernels.bounds.locks import add_locks, locked_cards
from kingsley.kernels.core.allocation import new_record
from kingsley.kernels.core.counts import contains, count_of, one_card, steps_down, total
from kingsley.kernels.kinds.interface import TwoWay

RANKS = range(1, 14)
SIZES = [
    *((cells, 40) for cells in (2, 4)),
    *(pytest.param(cells, 400 if cells < 5 else 100, marks=pytest.mark.exhaustive) for cells in range(1, 7)),
]


@cache
def all_sets(cells):
    return np.array(
        [sum(map(one_card, ranks)) for n in range(cells + 1) for ranks in combinations_with_replacement(RANKS, n)]
    )


@numba.njit(_nrt=False)
def mark_legal(pool, sets, is_legal):
    for place, cells in enumerate(sets):
        is_legal[place] = contains(pool, cells) and total(steps_down(pool - cells)) <= 4


def legal_sets(pool, cells):
    mark_legal(pool, all_sets(cells), is_legal := np.zeros(len(all_sets(cells)), bool))
    return set(all_sets(cells)[is_legal].tolist())


def tight_pools(cells, size):
    """Real foundations, with cards added while the cells can hold them. Peaks of several widths are common."""
    chance = random.Random(cells)
    for _ in range(size):
        runs = [run[: chance.randint(0, 13)] for run in [RANKS] * 4 + [RANKS[::-1]] * 4]
        pool = sum(one_card(rank) for run in runs for rank in run)
        for _ in range(chance.randint(cells, 3 * cells)):
            first = chance.choice(RANKS)
            more = sum(
                one_card(rank) for rank in RANKS[first - 1 :][: chance.randint(1, 3)] if count_of(pool, rank) < 8
            )
            pool += more if legal_sets(pool + more, cells) else 0
        yield pool


def groups_of(sets):
    """The sets of cells that plays and take-backs join."""
    left = set(sets)
    while left:
        group = [left.pop()]
        for cells in group:
            group += (near := left & {cells + change * one_card(rank) for rank in RANKS for change in (1, -1)})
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


@pytest.mark.parametrize("room", [1, MAX_ALTERNATIVES])
@pytest.mark.parametrize(("cells", "size"), SIZES)
def test_every_way_to_enter_the_pool_has_one_of_the_locks(cells, size, room):
    kind, stack, chance, narrowed = TwoWay(cells), new_record(PARTIAL_SETS), random.Random(1), 0
    for pool in tight_pools(cells, size):
        before = legal_sets(pool, cells)
        for card in (one_card(rank) for rank in chance.sample(RANKS, 4) if count_of(pool, rank) < 8):
            after = legal_sets(pool + card, cells)
            for known in (0, locked_cards(kind, pool, chance.choice(sorted(before)))):
                starts = {held for held in before if contains(held, known)}
                for parks, ends in ((False, starts & after), (True, {held + card for held in starts} & after)):
                    add_locks(kind, choices := new_record(ALTERNATIVES), room, stack, pool, known, card, parks)
                    locks = choices.sets[: choices.length].tolist()
                    assert all(any(contains(held, lock) for lock in locks) for held in ends), (hex(pool), hex(card))
                    assert ends or not locks
                    narrowed += len(locks) > 0 and 0 not in locks
    assert narrowed > size


@pytest.mark.parametrize(("cells", "size"), SIZES)
def test_full_cells_are_listed_exactly_and_once_each(cells, size):
    stack, found, chance = new_record(PARTIAL_SETS), np.zeros(1 << 15, np.int64), random.Random(1)
    listed = 0
    for pool in tight_pools(cells, size):
        card, choices = one_card(chance.choice(RANKS)), new_record(ALTERNATIVES)
        needs = [sum(map(one_card, chance.choices(RANKS, k=chance.randint(0, 2)))) for _ in range(3)]
        for need in needs:
            add_alternative(choices, need, MAX_ALTERNATIVES)
        both = legal_sets(pool, cells) & legal_sets(pool + card, cells)
        expected = [held for held in both if total(held) == cells and any(contains(held, need) for need in needs)]
        assert sorted(found[: list_sets_of_cells(cells, choices, stack, pool, card, found)]) == sorted(expected)
        listed += len(expected)
    assert listed > size / 2
