"""The compiled replay allows exactly what the plain rules allow."""

import random
from itertools import product

import numba
import numpy as np
import pytest

import kingsley
from kingsley.game import moves as real
from kingsley.game.position import position_on, table_of
from kingsley.game.variant import find_variant
from kingsley.game.verification import parse_moves
from kingsley.kernels.core.moves import CELL, FOUNDATION_OF_SEQUENCE, STOCK, TURN, decode_move, encode_move
from kingsley.kernels.referee import is_winning_line, play_routed, set_up
from kingsley.solving.batch_play import BatchPlayer
from kingsley.solving.bridge.encoding import encode, new_tables
from kingsley.solving.bridge.routing import Routes, as_routed
from kingsley.solving.budget import Budget
from kingsley.solving.engine import Engine
from kingsley.solving.playing.players import PLAYERS
from sample_games import ALL_SETUPS, stacked_game

PLACES = range(FOUNDATION_OF_SEQUENCE + 4)
EVERY_CODE = np.array([encode_move(*parts) for parts in product(range(14), PLACES, PLACES)])


@numba.njit
def allowed_after(tables, deal, moves, codes):
    set_up(tables[0], deal)
    for move in moves:
        play_routed(tables[0], move)
    allowed = np.zeros(len(codes), np.bool_)
    for i in range(len(codes)):
        tables[1] = tables[0]
        allowed[i] = play_routed(tables[1], codes[i])
    return allowed


def plainly(codes, variant):
    """A turn needs no rank, one cell is as good as another, and a move between like piles changes nothing."""
    cells = range(CELL, FOUNDATION_OF_SEQUENCE) if variant.game.has_cells else ()
    moves = ((rank, *(CELL if x in cells else x for x in places)) for rank, *places in map(decode_move, codes.tolist()))
    return {(0 if source == STOCK else rank, source, target) for rank, source, target in moves if source != target}


@pytest.mark.parametrize("deals", [1, pytest.param(6, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS)
def test_it_allows_the_legal_moves_and_no_others(game, rules, deals):
    variant, chance = find_variant(game, rules), random.Random(1)
    tables = new_tables(variant, 2)
    for seed in range(1, 1 + deals):
        start = kingsley.deal(seed, game, rules)
        table, moves = table_of(start), []
        while (legal := table.legal_moves()) and len(moves) < 250:
            allowed = allowed_after(tables, encode(start), as_routed(start, moves), EVERY_CODE)
            expected = np.concatenate([as_routed(position_on(table), [move]) for move in legal])
            assert plainly(EVERY_CODE[allowed], variant) == plainly(expected, variant), position_on(table)
            moves.append(real.TURN if real.TURN in legal and chance.random() < 0.3 else chance.choice(legal))
            table.play(moves[-1])


@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS)
def test_only_a_whole_legal_line_wins(game, rules):
    start, moves = stacked_game(game, rules)
    table, deal, line = new_tables(find_variant(game, rules), 1)[0], encode(start), as_routed(start, parse_moves(moves))
    assert is_winning_line(table, deal, line)
    assert not is_winning_line(table, deal, np.append(line, TURN))
    assert not any(is_winning_line(table, deal, np.delete(line, index)) for index in range(len(line)))


@pytest.mark.parametrize("player", ["solver", "expert"])
def test_a_batch_never_counts_a_line_that_does_not_win(player, monkeypatch):
    runner, route = BatchPlayer(Engine(find_variant(), Budget()), PLAYERS[player]), Routes.routed
    assert runner.play(1).verdict in ("winnable", "won")
    monkeypatch.setattr(Routes, "routed", lambda *arguments: route(*arguments)[:-1])
    with pytest.raises(AssertionError, match="does not win"):
        runner.play(1)
