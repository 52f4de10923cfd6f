"""The count rules against real foundations."""

import random
from itertools import combinations_with_replacement

import pytest

from kingsley.game.rules import ACES_AND_KINGS, DEUCES_AND_QUEENS, RACING_ACES
from kingsley.game.variant import find_variant
from kingsley.kernels.core.counts import (
    ALL_RANKS,
    contains,
    count_of,
    lowest_rank,
    one_card,
    one_of_each,
    steps_down,
    surplus,
    total,
)
from kingsley.kernels.core.state import ONE_COMPLETE_PILE
from kingsley.kernels.kinds.interface import can_enter, cards_too_many, encode_foundations, excess, pool_fits
from kingsley.kernels.kinds.ring import ways_to_move
from kingsley.solving.bridge.shapes import kind_of

RANKS = range(1, 14)
SIZES = [10, pytest.param(200, marks=pytest.mark.exhaustive)]


def kind_for(game):
    return kind_of(find_variant(game.name))


def tidy(layout):
    return tuple(height for first in range(0, len(layout), 4) for height in sorted(layout[first : first + 4]))


def steps(game, layout, change):
    """Each rank that can be played (+1) or taken (-1), with the layout afterwards."""
    for pile, (run, height) in enumerate(zip(game.foundations, layout, strict=True)):
        if 0 <= height + change <= len(run):
            yield run[min(height, height + change)], tidy((*layout[:pile], height + change, *layout[pile + 1 :]))


def shuffles(game, layout, limit=500):
    """All layouts that moves between foundations reach, or None if they are too many."""
    reached, waiting = {layout}, [layout]
    while waiting:
        for taken, lower in steps(game, waiting.pop(), -1):
            new = {after for rank, after in steps(game, lower, 1) if rank == taken} - reached
            reached |= new
            waiting += new
        if len(reached) > limit:
            return None
    return reached


def counts_of(game, layout):
    return sum(one_card(rank) for run, height in zip(game.foundations, layout, strict=True) for rank in run[:height])


def random_layout(game, chance):
    """Empty and full piles are where rules go wrong, so they are common here."""
    while True:
        layout = tidy([chance.choice([0, len(run), *[chance.randint(0, len(run))] * 3]) for run in game.foundations])
        # With three decks, more spare room than this makes the families of layouts too large to list.
        if game is not RACING_ACES or total(steps_down(counts_of(game, layout))) >= chance.choice([6, 7, 8]):
            return layout


def in_order(layout):
    """The layout of Racing Aces with the same tops in which no long pile has overtaken a short one."""
    up = sorted([*layout[0:4], *(height + 6 for height in layout[8:12])])
    down = sorted([*layout[4:8], *(height + 7 for height in layout[12:16])])
    return (*up[:4], *down[:4], *(top - 6 for top in up[4:]), *(top - 7 for top in down[4:]))


def real_and_predicted(game, layout):
    """The counts that one play or one taking back can lead to, by real piles and by the rule."""
    counts, family = counts_of(game, layout), shuffles(game, layout)
    if family is None:
        return None
    real = {
        counts + change * one_card(rank)
        for each in family
        for change in (1, -1)
        for rank, _ in steps(game, each, change)
    }
    near = [
        counts + change * one_card(rank) for rank in RANKS for change in (1, -1) if count_of(counts, rank) + change >= 0
    ]
    return real, {after for after in near if excess(kind_for(game), after) <= 0}


@pytest.mark.parametrize("layouts", SIZES)
@pytest.mark.parametrize("game", [ACES_AND_KINGS, RACING_ACES])
def test_the_counts_tell_exactly_what_can_be_played_or_taken_back(game, layouts):
    chance, checked = random.Random(1), 0
    for _ in range(4 * layouts):
        layout = random_layout(game, chance)
        if both := real_and_predicted(game, in_order(layout) if game is RACING_ACES else layout):
            assert both[0] == both[1], layout
            checked += 1
    assert checked >= layouts / 2


@pytest.mark.parametrize("game", [ACES_AND_KINGS, RACING_ACES, DEUCES_AND_QUEENS])
def test_the_counts_of_every_real_layout_are_allowed(game):
    kind, chance = kind_for(game), random.Random(9)
    assert max(excess(kind, counts_of(game, random_layout(game, chance))) for _ in range(500)) == 0


def test_racing_aces_counts_promise_too_much_but_never_too_little_after_overtaking():
    chance = random.Random(2)
    pairs = list(filter(None, (real_and_predicted(RACING_ACES, random_layout(RACING_ACES, chance)) for _ in range(30))))
    assert all(real <= predicted for real, predicted in pairs)
    assert any(real < predicted for real, predicted in pairs)


@pytest.mark.parametrize("layouts", SIZES)
def test_the_ring_rule_names_each_family_of_layouts_and_its_neighbours(layouts):
    game, kind, chance = DEUCES_AND_QUEENS, kind_for(DEUCES_AND_QUEENS), random.Random(3)

    def encoded(layout):
        return encode_foundations(kind, counts_of(game, layout), layout[:4].count(13))

    for _ in range(20 * layouts):
        layout = random_layout(game, chance)
        family, word = shuffles(game, layout, limit=10**4), encoded(layout)
        assert {encoded(each) for each in family} == {word}
        real = {encoded(after) for each in family for change in (1, -1) for _, after in steps(game, each, change)}
        predicted = {
            (word & ALL_RANKS) + change * one_card(rank) + full * ONE_COMPLETE_PILE
            for rank in RANKS
            for change in (1, -1)
            for full in range(5)
            if ways_to_move(kind, word, rank, change) >> full & 1
        }
        assert real == predicted, layout


@pytest.mark.parametrize("pools", SIZES)
@pytest.mark.parametrize(("game", "is_exact"), [(ACES_AND_KINGS, True), (RACING_ACES, False)])
def test_a_pool_fits_if_some_cards_can_be_set_aside(game, is_exact, pools):
    kind, chance, answers = kind_for(game), random.Random(4), set()
    for _ in range(10 * pools):
        pool, cells = counts_of(game, random_layout(game, chance)), chance.randint(0, 4)
        for rank in chance.choices(RANKS, k=chance.randint(0, 9)):
            pool += one_card(rank) * (count_of(pool, rank) < game.copies)
        asides = (
            sum(map(one_card, ranks)) for n in range(cells + 1) for ranks in combinations_with_replacement(RANKS, n)
        )
        fits = any(surplus(aside, pool) == 0 and excess(kind, pool - aside) <= 0 for aside in asides)
        assert pool_fits(kind, pool, cells) == fits or not (fits or is_exact), hex(pool)
        answers.add(pool_fits(kind, pool, cells))
    assert answers == {True, False}


@pytest.mark.parametrize("pools", SIZES)
def test_a_card_can_enter_if_some_cells_leave_it_a_cell_or_a_foundation(pools):
    kind, chance, stricter = kind_for(ACES_AND_KINGS), random.Random(6), 0
    for _ in range(60 * pools):
        pool, cells = (
            counts_of(ACES_AND_KINGS, random_layout(ACES_AND_KINGS, chance)),
            chance.choice([0, 1, 2, 3, 4, 4]),
        )
        for rank in chance.choices(RANKS, k=chance.randint(0, 12)):
            pool += one_card(rank) * (count_of(pool, rank) < 8)
        asides = (
            sum(map(one_card, ranks)) for n in range(cells + 1) for ranks in combinations_with_replacement(RANKS, n)
        )
        legal = [aside for aside in asides if surplus(aside, pool) == 0 and excess(kind, pool - aside) <= 0]
        for rank in (rank for rank in RANKS if count_of(pool, rank) < 8):
            enters = any(total(aside) < cells or excess(kind, pool - aside + one_card(rank)) <= 0 for aside in legal)
            assert can_enter(kind, pool, rank, cells) == enters, (hex(pool), rank, cells)
            stricter += bool(legal) and pool_fits(kind, pool + one_card(rank), cells) and not enters
    assert stricter


@pytest.mark.parametrize("pools", SIZES)
def test_with_five_or_six_cells_no_card_is_kept_out_that_can_enter(pools):
    kind, chance, kept_out = kind_for(ACES_AND_KINGS), random.Random(8), 0
    for _ in range(3 * pools):
        pool, cells = counts_of(ACES_AND_KINGS, random_layout(ACES_AND_KINGS, chance)), chance.choice([5, 6])
        for first in chance.choices(RANKS, k=chance.randint(1, 5)):  # Runs make wide peaks.
            pool += sum(
                one_card(rank)
                for rank in RANKS
                if 0 <= rank - first < chance.randint(1, 7) and count_of(pool, rank) < 8
            )
        asides = (
            sum(map(one_card, ranks)) for n in range(cells + 1) for ranks in combinations_with_replacement(RANKS, n)
        )
        legal = [aside for aside in asides if contains(pool, aside) and excess(kind, pool - aside) <= 0]
        assert pool_fits(kind, pool, cells) or not legal
        for rank in (rank for rank in RANKS if count_of(pool, rank) < 8 and not can_enter(kind, pool, rank, cells)):
            assert not any(total(aside) < cells or excess(kind, pool - aside + one_card(rank)) <= 0 for aside in legal)
            kept_out += 1
    assert kept_out


@pytest.mark.parametrize("pools", SIZES)
def test_no_card_can_enter_until_the_cards_too_many_have_left(pools):
    kind, chance, longest = kind_for(ACES_AND_KINGS), random.Random(7), 0
    for _ in range(30 * pools):
        pool = sum(chance.randint(2, 6) * one_card(rank) for rank in RANKS)
        rank, cells = chance.choice(RANKS), chance.choice([1, 2, 3, 4, 4, 4])
        too_many = min(4, cards_too_many(kind, pool, rank, cells))
        leaving = (
            sum(map(one_card, ranks)) for n in range(too_many) for ranks in combinations_with_replacement(RANKS, n)
        )
        assert not any(can_enter(kind, pool - cards, rank, cells) for cards in leaving if contains(pool, cards))
        longest = max(longest, too_many)
    assert longest == 4


def test_nibble_arithmetic():
    chance = random.Random(5)
    for _ in range(2000):
        left, right = ([chance.randint(0, 15) for _ in range(15)] for _ in range(2))
        words = [sum(count * one_card(rank) for rank, count in enumerate(counts)) for counts in (left, right)]
        assert total(words[0]) == sum(left)
        present = one_of_each(words[0] & ALL_RANKS)
        assert present == sum(one_card(rank) for rank in RANKS if left[rank])
        assert lowest_rank(present) == min(rank for rank in RANKS if left[rank])
        common, extra = words[0] - surplus(*words), chance.randrange(15)
        assert contains(words[0], common) and contains(words[1], common)
        assert left[extra] == 15 or not contains(words[0], words[0] + one_card(extra))
        assert contains(*words) == all(a >= b for a, b in zip(left, right, strict=True))
        assert [count_of(surplus(*words), i) for i in range(15)] == [
            max(0, a - b) for a, b in zip(left, right, strict=True)
        ]
