from itertools import permutations

import pytest
from hypothesis import given

from kingsley.game.dealing import deal
from kingsley.game.errors import IllegalMove
from kingsley.game.table import Table, replay
from sample_games import SETUPS, positions, quick, stacked_game


def table_with(game="acey-and-kingsley", rules=None, **piles):
    """A table that is bare but for these piles, each with its top card last."""
    table = Table(deal(1, game, rules))
    table.piles = {name: list(piles.get(name, "")) for name in table.piles}
    return table


@pytest.mark.parametrize(
    ("game", "foundation", "run"),
    [
        ("acey-and-kingsley", "f1", "A23456789TJQK"),
        ("aces-and-kings", "f8", "KQJT98765432A"),
        ("racing-aces", "f4", "A23456789TJQK"),
        ("racing-aces", "f5", "KQJT98765432A"),
        ("racing-aces", "f9", "789TJQK"),
        ("racing-aces", "f16", "65432A"),
        ("deuces-and-queens", "f1", "23456789TJQKA"),
        ("deuces-and-queens", "f5", "QJT98765432AK"),
    ],
)
def test_a_foundation_accepts_only_the_next_rank_of_its_run(game, foundation, run):
    for length in range(len(run) + 1):
        table = table_with(game, **{foundation: run[:length]})
        assert "".join(rank for rank in "A23456789TJQK" if table.accepts(foundation, rank)) == run[length : length + 1]


def test_any_top_card_may_leave_a_foundation():
    moves = table_with(f1="A", f5="KQJT98765432A", t1="5", t2="5", t3="5").legal_moves()
    assert {"f1-t4", "f1-f2", "f5-t4", "f5-f2"} <= set(moves)


def test_a_tableau_pile_holds_one_card_and_reserves_accept_none():
    assert table_with(t1="5", t2="6", t3="6", r1="4", s="9").legal_moves() == [
        *("r1-t4", "s-w", "t1-t4", "t2-t4", "t3-t4")
    ]


def test_deuces_and_queens_builds_both_ways_round_the_corner_but_not_in_a_space():
    assert table_with("deuces-and-queens", t1="K", t2="A", t3="8", r1="7", r2="9").legal_moves() == [
        *("r1-t3", "r2-t3", "t1-t2", "t2-t1")
    ]


@pytest.mark.parametrize(
    ("rules", "tableau_refill", "waste_refill"),
    [("written", None, None), ("pysol", ("9", "t1"), ("9", "w")), ("pysol-manual", ("9", "t1"), None)],
)
def test_refills(rules, tableau_refill, waste_refill):
    assert table_with(rules=rules, t1="A", s="89").play("t1-f1").refill == tableau_refill
    assert table_with(rules=rules, w="A", s="89").play("w-f1").refill == waste_refill
    assert table_with(rules=rules, t1="A").play("t1-f1").refill is None


@quick
@given(positions)
def test_play_allows_the_legal_moves_and_a_refused_move_changes_nothing(position):
    table = Table(position)
    legal = table.legal_moves()
    for move in map("-".join, permutations(table.piles, 2)):
        if move in legal:
            assert replay(position, [move]).position != position
        else:
            with pytest.raises(IllegalMove):
                table.play(move)
    for name in table.piles:
        with pytest.raises(IllegalMove):
            table.carry(name, name)
    assert table.position == position


@pytest.mark.parametrize(("game", "rules"), SETUPS)
def test_a_game_is_won_by_its_last_card(game, rules):
    position, moves = stacked_game(game, rules)
    assert not replay(position, moves[:-1]).is_won
    assert replay(position, moves).position.is_won
