from itertools import product

import pytest
from hypothesis import given

from kingsley import deal
from kingsley.game.cards import rank_letter
from kingsley.game.errors import IllegalMove
from kingsley.game.moves import Move, names_of, parse_move, parse_pile
from kingsley.game.position import position_after, position_on, replay, table_of
from kingsley.game.verification import parse_moves
from sample_games import SETUPS, positions, quick, stacked_game


def table_with(game="acey-and-kingsley", rules=None, **piles):
    """A table that is bare but for these piles, each with its top card last."""
    table = table_of(deal(1, game, rules))
    table.piles = {name: list(piles.get(str(name), "")) for name in table.piles}
    return table


def legal(*setup, **piles):
    return list(names_of(table_with(*setup, **piles).legal_moves()))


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
        assert "".join(map(rank_letter, table.wanted_ranks(parse_pile(foundation)))) == run[length : length + 1]


def test_any_top_card_may_leave_a_foundation():
    moves = legal(f1="A", f5="KQJT98765432A", t1="5", t2="5", t3="5")
    assert {"f1-t4", "f1-f2", "f5-t4", "f5-f2"} <= set(moves)


def test_a_tableau_pile_holds_one_card_and_reserves_accept_none():
    assert legal(t1="5", t2="6", t3="6", r1="4", s="9") == ["r1-t4", "s-w", "t1-t4", "t2-t4", "t3-t4"]


def test_deuces_and_queens_builds_both_ways_round_the_corner_but_not_in_a_space():
    assert legal("deuces-and-queens", t1="K", t2="A", t3="8", r1="7", r2="9") == ["r1-t3", "r2-t3", "t1-t2", "t2-t1"]


@pytest.mark.parametrize(
    ("rules", "tableau_refill", "waste_refill"),
    [("written", None, None), ("pysol", "9", "9"), ("pysol-manual", "9", None)],
)
def test_refills(rules, tableau_refill, waste_refill):
    for name, stock, refill in (("t1", "89", tableau_refill), ("w", "89", waste_refill), ("t1", "", None)):
        table, move = table_with(rules=rules, s=stock, **{name: "A"}), parse_move(f"{name}-f1")
        assert table.play(move).refill == refill and table.piles[move.source] == list(refill or "")


@quick
@given(positions)
def test_play_allows_the_legal_moves_and_a_refused_move_changes_nothing(position):
    table = table_of(position)
    legal = table.legal_moves()
    for move in (Move(*piles) for piles in product(table.piles, repeat=2)):
        if move in legal:
            assert position_after(position, [move]) != position
        else:
            with pytest.raises(IllegalMove):
                table.play(move)
    assert position_on(table) == position


@pytest.mark.parametrize(("game", "rules"), SETUPS)
def test_a_game_is_won_by_its_last_card(game, rules):
    position, moves = stacked_game(game, rules)
    assert not replay(position, parse_moves(moves[:-1])).is_won
    assert position_after(position, parse_moves(moves)).is_won


@pytest.mark.parametrize("name", ["", "s", "s-", "s1-w", "r0-f1", "r01-f1", "r-f1", "r1-f1-f2", "r\u0661-f1", "home"])
def test_what_names_no_two_piles_is_no_move(name):
    with pytest.raises(IllegalMove, match="does not name two piles"):
        parse_move(name)
