import pytest

from kingsley.coaching.gestures import first_gesture, gestures
from kingsley.game.moves import names_of
from kingsley.game.position import replay, table_of
from kingsley.game.symmetry import up_to_symmetry
from kingsley.game.verification import parse_moves
from sample_games import OPTION_SETUPS, SETUPS, played


def transfers_needed(position):
    """For each pile whose top card can go home, the fewest transfers before it does, by trying them all."""
    needed, layer, seen, depth = {}, [position], set(), 0
    while layer:
        moves = [(each, move) for each in layer for move in each.legal_moves() if "-f" in move]
        needed = {move.split("-")[0]: depth for _, move in moves if move[0] != "f"} | needed
        after = {up_to_symmetry(child := each.play(move)): child for each, move in moves if move[0] == "f"}
        layer, seen, depth = [child for key, child in after.items() if key not in seen], seen | set(after), depth + 1
    return needed


@pytest.mark.parametrize(("game", "rules"), [SETUPS[0], SETUPS[4], OPTION_SETUPS[3]])
def test_every_play_that_transfers_allow_is_offered_by_the_shortest_way(game, rules):
    longest = 0
    for seed in range(1, 25):
        position = played(seed, game, rules, 120)
        offered = list(map(names_of, gestures(table_of(position))))
        assert [each for each in offered if len(each) == 1] == [(move,) for move in position.legal_moves()]
        plays = {each[-1].split("-")[0]: len(each) - 1 for each in offered if each[-1][0] != "f" and "-f" in each[-1]}
        assert plays == transfers_needed(position)
        for gesture in offered:
            replay(position, parse_moves(gesture))
            longest = max(longest, len(gesture))
    assert (longest > 1) == ("no-transfer" not in rules)


def test_a_plans_first_gesture_ends_with_the_move_that_its_transfers_prepare():
    for plan, length in (("f1-f5 f2-f5 w-f1 s-w", 3), ("f1-t1 w-f1", 1)):
        moves = tuple(parse_moves(plan.split()))
        assert first_gesture(moves) == moves[:length]
