"""The chances over a game, and mistakes told from luck."""

import json
import re
from itertools import accumulate

import pytest

import kingsley
from commands import records, run
from kingsley.coaching.attempts import feedback_by_chances
from kingsley.game.moves import names_of, parse_move
from kingsley.game.verification import parse_moves
from kingsley.game.words import chance_phrase
from kingsley.present.reviews import point_sentences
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
                assert feedback_by_chances(engine, before, list(parse_moves(point.better)), played).is_good
                assert not feedback_by_chances(engine, before, [played], played).is_good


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
        while len(moves) < 50 and (move := kingsley.hint(position.hidden(), alternatives=0).move):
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
    assert headings and "weigh the chances" in text and "--method" not in text


@pytest.mark.parametrize(("seed", "rules"), [(4, "pysol"), (617, "written"), (5, "pysol"), (9, "written")])
def test_each_chance_of_the_summary_is_in_the_list_or_the_chart(seed, rules):
    start = kingsley.deal(seed, rules=rules)
    review = kingsley.review(start, ["s-w"] * len(start.stock))
    points = {point.number: point for point in review.turning_points}
    left = r"(about \d+%|under 1%|over 99%)( on average)?"
    claims = [(review.losing_move, *found) for found in re.findall(f"the move left a chance of {left}", review.reason)]
    claims += re.findall(rf"Move (\d+) cost the most: it left {left}", review.reason)
    assert claims
    for number, chance, is_an_average in claims:
        point = points[int(number)]
        assert chance in point_sentences(point) and (chance != chance_phrase(point.after)) == bool(is_an_average)
    for chance, moves in re.findall(r"(about \d+%|under 1%|over 99%) after move (\d+)", review.reason):
        assert chance == chance_phrase(review.chances[int(moves)])


@pytest.mark.parametrize("seed", [21, 25])
def test_the_move_that_is_said_to_cost_most_is_on_the_chart(seed):
    review = kingsley.review(*greedys_game(seed, "pysol"))
    costliest = int(re.search(r"Move (\d+) cost the most", review.reason)[1])
    assert (costliest, "mistake") in [(point.number, point.kind) for point in review.turning_points]


def test_no_try_in_a_position_that_is_proved_lost_is_praised_or_given_a_chance():
    position = kingsley.deal(4, rules="pysol").play("s-w").play("s-w")
    with borrowed_engine(position.variant, Budget()) as engine:
        for move in parse_moves(position.legal_moves()):
            outcome = feedback_by_chances(engine, position, [move], parse_move("s-w"))
            assert not outcome.is_good and "already lost" in outcome.words and "%" not in outcome.words
