"""Perft counts the sequences of legal moves to a depth. The plain rules and the referee must give the same numbers."""

import numba
import numpy as np
import pytest

import kingsley
from kingsley.game.moves import STOCK
from kingsley.game.position import table_of
from kingsley.kernels.referee import MAX_REAL_MOVES, PILE_COUNT, list_legal_moves, play, set_up
from kingsley.solving.bridge.encoding import encode, new_tables
from naive import late_position
from sample_games import OPTION_SETUPS, PLAIN_SETUPS, played

EVERY_PILE = 0, PILE_COUNT


def plain_perft(table, depth):
    moves = table.legal_moves()
    if depth == 1:
        return len(moves)
    piles, sequences = table.piles, 0
    for move in moves:
        table.piles = piles | {pile: list(piles[pile]) for pile in (*move, STOCK)}  # The stock may refill.
        table.make(move)
        sequences += plain_perft(table, depth - 1)
    return sequences


@numba.njit
def compiled_perft(tables, position, depth):
    """`tables` has one for each level, in place of recursion."""
    moves = np.zeros((depth, MAX_REAL_MOVES, 2), np.int64)
    moves_left = np.zeros(depth, np.int64)
    set_up(tables[0], position)
    moves_left[0] = list_legal_moves(tables[0], EVERY_PILE, EVERY_PILE, moves[0])
    level = sequences = 0
    while level >= 0:
        if level == depth - 1 or moves_left[level] == 0:
            sequences += moves_left[level]
            level -= 1
            continue
        moves_left[level] -= 1
        source, target = moves[level, moves_left[level]]
        tables[level + 1] = tables[level]
        level += 1
        play(tables[level], source, target)
        moves_left[level] = list_legal_moves(tables[level], EVERY_PILE, EVERY_PILE, moves[level])
    return sequences


def both_counts(position, depth):
    compiled = compiled_perft(new_tables(position.variant, depth), encode(position), depth)
    return plain_perft(table_of(position), depth), compiled


@pytest.mark.parametrize("depth", [3, pytest.param(4, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize(("game", "rules"), [*PLAIN_SETUPS, *OPTION_SETUPS])
def test_the_referee_counts_as_the_plain_rules_do(game, rules, depth):
    positions = [kingsley.deal(1, game, rules), played(2, game, rules, 40)]
    positions += [late_position(seed, game, rules) for seed in range(4)]
    counts = [both_counts(position, depth) for position in positions]
    assert all(plain == compiled for plain, compiled in counts) and sum(plain for plain, _ in counts) > 20


@pytest.mark.parametrize(
    ("game", "sequences"), [("aces-and-kings", 14_185), ("racing-aces", 21_477), ("deuces-and-queens", 24_446)]
)
def test_the_counts_for_seed_1_never_change(game, sequences):
    assert both_counts(kingsley.deal(1, game), 4) == (sequences, sequences)
