"""The SAT model's verdicts against brute force on real piles, and against the engine."""

from collections import Counter
from itertools import count, islice

import pytest

import kingsley
from endings import FALSE_LOSSES, LOST_BY_LINKS, deep_endings, topped_up
from kingsley.game.moves import names_of
from kingsley.game.position import position_after
from kingsley.game.verification import parse_moves
from kingsley.sat.model import covers
from kingsley.sat.prover import decide
from naive import can_be_won, late_positions
from sample_games import MIXTURES, SAT_SETUPS, ending, played, sized


def is_winnable(position):
    if (moves := decide(position).moves) is not None:
        kingsley.verify(position, names_of(moves))
    return moves is not None


def by_the_engine(position):
    return {"winnable": True, "unwinnable": False}.get(kingsley.solve(position, max_nodes=200_000).verdict)


def agreements(positions, referee):
    tally = Counter()
    for position in positions:
        answer, truth = is_winnable(position), referee(position)
        assert truth in (answer, None), position
        tally[truth] += 1
    print(dict(tally))
    return tally


@sized(40, 500, SAT_SETUPS)
def test_short_endings_against_brute_force(game, rules, size):
    tally = agreements(topped_up(late_positions(game, rules), size, size * 3 // 5, size // 5), can_be_won)
    assert tally[True] >= size / 2 and tally[False] >= size / 10


@pytest.mark.parametrize(
    ("setups", "size"),
    [(MIXTURES, 4), *(pytest.param(MIXTURES[n::8], 24, marks=pytest.mark.exhaustive) for n in range(8))],
)
def test_every_mixture_of_restrictions_against_brute_force_and_the_engine(setups, size):
    short = agreements((each for setup in setups for each in islice(late_positions(*setup), size)), can_be_won)
    long = agreements((each for setup in setups for each in islice(deep_endings(*setup, 1), size // 4)), by_the_engine)
    assert min(short[True], short[False], 4 * long[True], 4 * long[False]) >= len(setups) * size / 12


@pytest.mark.parametrize("cells", [1, 2, pytest.param(4, marks=pytest.mark.exhaustive)])
def test_without_transfers_both_kinds_of_link_are_needed_and_right(cells):
    rules, kinds = f"written+cells={cells}+no-transfer", Counter()
    for position in islice(deep_endings("acey-and-kingsley", rules, 1), 40):
        moves, links = decide(position)
        assert by_the_engine(position) == (moves is not None)
        kinds.update({(any(link.cards), moves is not None) for link in links})
        if moves:
            kingsley.verify(position, names_of(moves))
    print(kinds)
    assert kinds[False, True] and (cells == 1 or kinds[True, True])


@sized(12, 200, SAT_SETUPS)
def test_long_endings_against_the_engine(game, rules, size):
    tally = agreements(topped_up(deep_endings(game, rules, 1), size, size // 3, size // 3), by_the_engine)
    assert min(tally[True], tally[False]) >= size // 3


@pytest.mark.exhaustive
@pytest.mark.parametrize(("game", "rules"), SAT_SETUPS)
def test_deals_and_middle_games_against_the_engine(game, rules):
    middles = (played(seed, game, rules, 4 * (1 + seed % 16)) for seed in count(1))
    tally = agreements(topped_up(middles, 16, wins=3, losses=3), by_the_engine)
    assert min(tally[True], tally[False]) >= 3


@pytest.mark.parametrize("position", [each for each in FALSE_LOSSES if covers(each.variant)])
def test_the_wins_that_version_1_0_0_missed_are_found(position):
    assert is_winnable(position)


@pytest.mark.parametrize("position", LOST_BY_LINKS)
def test_a_loss_that_only_links_show(position):
    assert decide(position).links and by_the_engine(position) is False


def test_positions_with_no_card_left_to_enter():
    assert decide(position_after(ending("KQJ"), parse_moves(["r1-f1"] * 3))).moves == []
    assert len(decide(position_after(ending("JQK"), parse_moves(["r1-t1", "r1-t2", "r1-t3"]))).moves) == 3
