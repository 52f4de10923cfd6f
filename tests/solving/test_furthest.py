"""`solve --furthest`: the best line in a game that is not won."""

from itertools import islice

import pytest

import kingsley
from commands import records, run
from kingsley.game.position import replay, table_of
from kingsley.game.symmetry import up_to_symmetry
from kingsley.game.verification import parse_moves
from kingsley.solving.playing.strategies import Expert
from naive import late_positions
from sample_games import ALL_SETUPS, ending, sized


def fewest_left(position, limit=1500):
    found, seen = [position], set()
    for each in found:
        new = {up_to_symmetry(after): after for after in map(each.play, each.legal_moves())}
        found += [after for key, after in new.items() if key not in seen]
        seen |= new.keys()
        if len(found) > limit:
            return None
    return min(table_of(each).cards_left for each in found)


@sized(6, 60, ALL_SETUPS)
def test_in_a_short_ending_no_line_goes_further(game, rules, size):
    solutions = (kingsley.solve(each, max_nodes=100_000, furthest=True) for each in late_positions(game, rules))
    lost = (each for each in islice(solutions, 3000 * size) if each.verdict == "unwinnable")
    pairs = list(islice(((each, best) for each in lost if (best := fewest_left(each.position))), size))
    for solution, best in pairs:
        assert (
            replay(solution.position, parse_moves(solution.furthest.moves)).cards_left == solution.furthest.cards_left
        )
        assert solution.furthest.cards_left >= best
    assert sum(solution.furthest.cards_left == best for solution, best in pairs) >= 0.8 * size


@pytest.mark.parametrize("rules", ["written", "pysol", "wikipedia", "written+no-transfer"])
def test_in_a_lost_deal_it_goes_further_than_the_expert(rules):
    gains = []
    for position in (kingsley.deal(seed, rules=rules) for seed in (7, 34, 71)):
        furthest = kingsley.solve(position, max_nodes=200_000, furthest=True).furthest
        assert replay(position, parse_moves(furthest.moves)).cards_left == furthest.cards_left
        gains.append(replay(position, Expert(position.variant).game_from(position, 0)).cards_left - furthest.cards_left)
    assert min(gains) >= 0 and max(gains) > 0


def test_an_undecided_game_has_a_line_unless_that_wins():
    solutions = [kingsley.solve(kingsley.deal(seed, rules="pysol"), max_nodes=1, furthest=True) for seed in range(1, 9)]
    assert {(each.verdict, each.furthest is None) for each in solutions} == {("winnable", True), ("undecided", False)}
    for each in solutions:
        if each.moves:
            kingsley.verify(each.position, each.moves)


def test_only_a_game_that_is_not_won_has_one_and_only_on_request():
    won, lost = records(run("solve 1 71 --json --furthest --max-nodes 50000"))
    assert won["furthest"] is records(run("solve 71 --json"))[0]["furthest"] is lost["moves"] is None
    left = replay(kingsley.deal(71), parse_moves(lost["furthest"]["moves"])).cards_left
    assert lost["furthest"]["cards_left"] == left and lost["verdict"] == "unwinnable"
    text = run("solve 71 --furthest --max-nodes 50000").stdout
    assert f"They leave {left} cards off the foundations." in text and "1. s-w" in text
    with pytest.raises(kingsley.InputError, match="furthest must be True or False"):
        kingsley.solve(ending("KQJ"), furthest="yes")


def test_a_position_with_no_move_says_so():
    stuck = kingsley.format_position(ending("JQK", "written+no-reserve-parking+no-take-back+no-transfer"))
    assert records(run("solve --file - --furthest --json", stuck))[0]["furthest"] == {"moves": [], "cards_left": 3}
    assert "No moves were found that leave fewer than 3 cards" in run("solve --file - --furthest", stuck).stdout
