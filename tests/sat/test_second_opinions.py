"""The SAT model's verdicts against brute force on real piles, and against the engine."""

from collections import Counter
from itertools import islice

import pytest

import kingsley
from endings import FALSE_LOSSES, LOST_BY_LINKS, deep_endings
from kingsley.game.moves import names_of
from kingsley.game.position import position_after
from kingsley.game.verification import parse_moves
from kingsley.sat.model import covers
from kingsley.sat.prover import decide
from naive import can_be_won, late_position
from sample_games import SAT_SETUPS, ending, has_options, played, sized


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
    tally = agreements((late_position(seed, game, rules) for seed in range(size)), can_be_won)
    assert tally[True] >= size / (8 if has_options(rules) else 2) and tally[False] >= size / 40


@sized(12, 200, SAT_SETUPS)
def test_long_endings_against_the_engine(game, rules, size):
    tally = agreements(islice(deep_endings(game, rules, 1), size), by_the_engine)
    assert tally[True] + tally[False] >= size / 2 if has_options(rules) else tally[True] and tally[False]


@pytest.mark.exhaustive
@pytest.mark.parametrize(("game", "rules"), SAT_SETUPS)
def test_deals_and_middle_games_against_the_engine(game, rules):
    seeds = range(1, 17, 4 if has_options(rules) else 1)
    tally = agreements((played(seed, game, rules, 4 * seed) for seed in seeds), by_the_engine)
    assert tally[True] + tally[False] >= 3 if has_options(rules) else tally[True] and tally[False]


@pytest.mark.parametrize("position", [each for each in FALSE_LOSSES if covers(each.variant)])
def test_the_wins_that_version_1_0_0_missed_are_found(position):
    assert is_winnable(position)


@pytest.mark.parametrize("position", LOST_BY_LINKS)
def test_a_loss_that_only_links_show(position):
    assert decide(position).links and by_the_engine(position) is False


def test_positions_with_no_card_left_to_enter():
    assert decide(position_after(ending("KQJ"), parse_moves(["r1-f1"] * 3))).moves == []
    assert len(decide(position_after(ending("JQK"), parse_moves(["r1-t1", "r1-t2", "r1-t3"]))).moves) == 3
