"""The chances over a game, and mistakes told from luck."""

import json
from itertools import accumulate

import pytest

import kingsley
from commands import records, run
from kingsley.coaching.attempts import by_chances
from kingsley.game.moves import names_of, parse_move
from kingsley.game.unseen import with_stock_unseen
from kingsley.game.verification import parse_moves
from kingsley.solving.budget import Budget
from kingsley.solving.engine import borrowed_engine
from sample_games import as_followed, greedys_game


@pytest.mark.parametrize(("seed", "rules"), [(2, "written"), (12, "written"), (3, "pysol"), (8, "pysol")])
def test_the_largest_falls_are_marked_and_each_mistake_has_a_better_move(seed, rules):
    start, moves = greedys_game(seed, rules)
    moves = moves[:70]
    review = kingsley.review(as_followed(start, moves), moves)
    positions, chances = list(accumulate(moves, kingsley.Position.play, initial=start)), review.chances
    assert (review.outcome, review.losing_move, len(chances)) == ("undecided", None, 71)
    points = review.turning_points
    assert 3 <= len(points) <= 4
    assert max(range(1, 71), key=lambda number: chances[number - 1] - chances[number]) in [
        each.number for each in points
    ]
    with borrowed_engine(start.variant, Budget()) as engine:
        for point in points:
            before, played = positions[point.number - 1], parse_move(point.move)
            assert (point.move, point.before, point.after) == (
                moves[point.number - 1],
                *chances[point.number - 1 :][:2],
            )
            if point.kind == "luck":
                assert len(positions[point.number].stock) < len(before.stock) and point.after < point.expected
                assert not point.better
            else:
                assert by_chances(engine, before, list(parse_moves(point.better)), played).is_good
                assert not by_chances(engine, before, [played], played).is_good


def test_the_chances_do_not_depend_on_the_stock_and_the_losing_move_is_marked():
    start, moves = greedys_game(2)
    whole, followed = (kingsley.review(each, moves[:60]) for each in (start, as_followed(start, moves[:60])))
    (losing,) = (point for point in whole.turning_points if point.is_losing)
    assert whole.chances == followed.chances and not any(point.is_losing for point in followed.turning_points)
    assert (losing.number, losing.kind, losing.better[0]) == (whole.losing_move, "mistake", whole.better)


def test_following_the_hints_is_never_a_mistake():
    kinds = set()
    for seed in range(1, 4):
        start, moves = (position := kingsley.deal(seed, rules="pysol")), []
        while len(moves) < 50 and (move := kingsley.hint(with_stock_unseen(position), alternatives=0).move):
            position, moves = position.play(move), [*moves, move]
        kinds |= {point.kind for point in kingsley.review(as_followed(start, moves), moves).turning_points}
    assert kinds == {"luck"}


def test_a_won_game_ends_at_certainty():
    start = kingsley.deal(3)
    with borrowed_engine(start.variant, Budget()) as engine:
        review = kingsley.review(start, names_of(engine.expert.game_from(start, 0)))
    assert (review.outcome, review.chances[-1]) == ("won", 1)


def test_the_command_lists_the_same_moves():
    start, moves = greedys_game(2)
    game = json.dumps({"position": as_followed(start, moves[:60]).to_json(), "moves": moves[:60]})
    text, (record,) = run("review --file -", game).stdout, records(run("review --file - --json", game))
    headings = [line for line in text.splitlines() if line.startswith("  Move")]
    kinds = {"mistake": "a mistake", "luck": "bad luck"}
    assert headings == [
        f"  Move {each['number']} ({each['move']}): {kinds[each['kind']]}." for each in record["turning_points"]
    ]
    assert headings and "by chances alone" in text and "--method" not in text
