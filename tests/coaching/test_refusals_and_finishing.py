"""What the page says and does without the solver: refusals, and finishing a game."""

from itertools import permutations

import pytest

import kingsley
from kingsley.coaching.finishing import finishing_moves
from kingsley.coaching.refusals import why_not_picked_up, why_not_put_down
from kingsley.game.moves import STOCK, Move, names_of, parse_move, parse_pile
from kingsley.game.position import positions_along, table_of
from kingsley.game.verification import parse_moves
from sample_games import ALL_SETUPS, ending, played


@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS[::2])
def test_just_the_illegal_moves_are_refused(game, rules):
    for table in (table_of(played(4, game, rules, count)) for count in (0, 60, 250)):
        legal = table.legal_moves()
        for source, target in permutations(table.piles, 2):
            if table.piles[source] and source != STOCK:
                assert (why_not_put_down(table, source, target) is None) == (Move(source, target) in legal)
        for source in table.piles:
            assert (why_not_picked_up(table, source, False) is None) == any(move.source == source for move in legal)


@pytest.mark.parametrize(
    ("game", "rules", "move", "words"),
    [
        (
            "acey-and-kingsley",
            "written",
            "r1",
            "TC cannot move. The foundations now take 2 or Q. The tableau has no space.",
        ),
        ("acey-and-kingsley", "wikipedia", "r1", "These rules allow no move from a reserve to the tableau."),
        ("acey-and-kingsley", "written", "w", "There is no card in the waste."),
        ("acey-and-kingsley", "written", "t1-f5", "The 2H cannot go to foundation 5. That pile now takes Q."),
        ("acey-and-kingsley", "written", "t1-t2", "holds one card"),
        ("acey-and-kingsley", "written", "t1-r2", "only to the foundations and the tableau"),
        ("acey-and-kingsley", "written+no-transfer", "f1-f5", "no move from one foundation to another"),
    ],
)
def test_a_refusal_names_its_cause(game, rules, move, words):
    table = table_of(kingsley.deal(617, game, rules))
    assert words in (
        why_not_put_down(table, *parse_move(move)) if "-" in move else why_not_picked_up(table, parse_pile(move), False)
    )


@pytest.mark.parametrize("game", ["acey-and-kingsley", "racing-aces", "deuces-and-queens"])
def test_a_game_finishes_at_the_latest_when_its_win_has_only_plain_moves_left(game):
    for seed in (3, 4, 18):
        win = list(parse_moves(kingsley.solve(start := kingsley.deal(seed, game)).moves))
        for count, position in enumerate(positions_along(start, win[:-1])):
            if line := finishing_moves(position):
                assert all(move.brings_home for move in line) and not position.stock
                kingsley.verify(position, names_of(line))
            else:
                assert position.stock or not all(move.brings_home for move in win[count:])


def test_a_game_that_still_needs_parking_does_not_finish():
    assert finishing_moves(ending("JQK")) == () and len(finishing_moves(ending("KQJ"))) == 3
