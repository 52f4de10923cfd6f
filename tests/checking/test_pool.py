"""The plain checker of losses: it confirms most real ones, and no position that can be won."""

import random
from collections import Counter
from itertools import combinations_with_replacement, islice

import numpy as np
import pytest

import kingsley
from endings import FALSE_LOSSES, deep_endings
from kingsley.checking import pool
from kingsley.checking.limits import LimitReached, StateLimit
from kingsley.checking.pool import PooledGame, Search, fit, is_lost
from kingsley.game.position import positions_along
from kingsley.game.verification import parse_moves
from kingsley.sat.model import covers
from kingsley.sat.placements import ALL_RANKS, leaves_foundations
from sample_games import LOST_SEEDS, SAT_SETUPS, first_quick, sized

# `auto` needs over 20,000 nodes for each, so their wins pass through narrow places.
HARD_WINS = [*(("written", seed) for seed in (2403, 9639, 8014, 7694, 11872, 8629)), ("pysol", 80), ("pysol", 150)]


def is_confirmed(position):
    try:
        return is_lost(position, StateLimit(30_000))
    except LimitReached:
        return False


def along_the_win(position, step, **budget):
    moves = kingsley.solve(position, **budget).moves
    return list(positions_along(position, parse_moves(moves)))[::step] if moves else []


@pytest.mark.parametrize("cells", [1, 2, 3, 4, *(pytest.param(n, marks=pytest.mark.exhaustive) for n in (5, 6))])
def test_a_pool_fits_exactly_when_some_cells_leave_real_foundations(cells):
    chance, answers = random.Random(cells), Counter()
    sets = [ranks for size in range(cells + 1) for ranks in combinations_with_replacement(ALL_RANKS, size)]
    sets = [tuple(map(ranks.count, ALL_RANKS)) for ranks in sets]
    for _ in range(300):
        tops = [chance.randint(0, 13) for _ in range(8)]
        counts = [sum(top > rank for top in tops[:4]) + sum(top > 12 - rank for top in tops[4:]) for rank in ALL_RANKS]
        for _ in range(chance.randint(cells, 3 * cells + 3)):
            first = chance.choice(ALL_RANKS)
            for rank in ALL_RANKS[first : first + chance.randint(1, cells + 1)]:
                counts[rank] = min(8, counts[rank] + 1)
        answers[truth := any(leaves_foundations(tuple(counts), each) for each in sets)] += 1
        assert fit(np.array([[4], *zip(counts), [4]], np.int8), cells)[0] == truth, counts
    assert min(answers[True], answers[False]) >= 20


@sized(8, 300, SAT_SETUPS)
def test_the_cut_changes_no_answer(game, rules, size):
    for position in islice(deep_endings(game, rules, 1), size):
        pooled = PooledGame(position)
        states, seen = [(pooled.waste, pooled.moment)], set()
        for state in states:
            new = set(pooled.moves(*state)) - seen
            seen |= new
            states += new
        assert is_lost(position, lambda: None) == (((), (0, 0, 0)) not in states)
        for floor in range(len(pooled.waste)):
            is_reached = any(len(waste) == floor for waste, _ in states)
            assert Search(pooled, lambda: None, floor).succeeds(*states[0]) == is_reached


@sized(2, 24, SAT_SETUPS)
def test_no_position_of_a_won_game_is_called_lost(game, rules, size):
    starts = [*(kingsley.deal(seed, game, rules) for seed in range(1, 200)), *islice(deep_endings(game, rules, 1), 300)]
    for some in starts[:199], starts[199:]:
        wins = list(islice(filter(None, (along_the_win(each, 17, max_nodes=20_000) for each in some)), size))
        assert wins and not [position for win in wins for position in win if is_confirmed(position)]


def test_nor_is_one_whose_win_version_1_0_0_missed():
    assert not any(is_confirmed(position) for position in FALSE_LOSSES if covers(position.variant))


@pytest.mark.parametrize(("rules", "seed"), first_quick(1, HARD_WINS))
def test_nor_is_one_of_a_hard_win(rules, seed):
    positions = along_the_win(kingsley.deal(seed, rules=rules), 9)
    assert positions and not any(map(is_confirmed, positions))


def test_that_win_catches_a_checker_that_lacks_a_cell(monkeypatch):
    monkeypatch.setattr(pool, "fit", lambda pools, cells: fit(pools, cells - 1))
    assert any(map(is_confirmed, along_the_win(kingsley.deal(HARD_WINS[0][1]), 9)))


def test_nearly_all_written_losses_are_confirmed():
    assert sum(is_confirmed(kingsley.deal(seed)) for seed in LOST_SEEDS) >= 0.9 * len(LOST_SEEDS)


def test_a_search_that_runs_into_its_limit_gives_no_answer():
    for limit in StateLimit(3), StateLimit(10**9, gives_up=lambda: True):
        with pytest.raises(LimitReached):
            is_lost(kingsley.deal(7), limit)
