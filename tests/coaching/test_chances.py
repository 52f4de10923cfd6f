"""A hint's chance and its alternatives. benchmarks/chances.py has the calibration in full."""

from dataclasses import replace
from statistics import mean

import pytest

import kingsley
from commands import records, run
from kingsley.game.moves import names_of
from kingsley.game.position import positions_along, replay
from kingsley.game.variant import find_variant
from kingsley.game.verification import parse_moves
from kingsley.solving.bridge.encoding import encode
from kingsley.solving.playing.strategies import Expert
from naive import can_be_won, late_position
from sample_games import ALL_SETUPS, SETUPS, ending, played


@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS[::3])
def test_estimates_are_never_certain_and_come_best_first(game, rules):
    position = played(5, game, rules, 25).hidden()
    hint = kingsley.hint(position, alternatives=2)
    moves, chances = zip((hint.move, hint.chance), *hint.alternatives, strict=True)
    assert len(set(moves)) == len(moves) <= 3 and set(moves) <= set(position.legal_moves())
    assert list(chances) == sorted(chances, reverse=True) and chances[-1] > 0 and chances[0] < 1
    assert hint.moves[0] == hint.move and replay(position, parse_moves(hint.moves))


@pytest.mark.parametrize(
    ("rules", "deals"), [("written", 200), pytest.param("written+cells=2", 200, marks=pytest.mark.exhaustive)]
)
def test_the_expert_wins_about_as_often_as_the_chances_say(rules, deals):
    expert, pairs = Expert(find_variant("acey-and-kingsley", rules)), []
    for seed in range(70_001, 70_001 + deals):
        position = played(seed, "acey-and-kingsley", rules, 20)
        hint = kingsley.hint(position.hidden(), alternatives=0)
        pairs.append((hint.chance, expert.play(encode(position.play(hint.move)), 0).is_won))
    pairs.sort()
    for half in (pairs[: deals // 2], pairs[deals // 2 :]):
        error = sum(chance * (1 - chance) for chance, _ in half) ** 0.5 / len(half)
        assert mean(won - chance for chance, won in half) == pytest.approx(0, abs=3 * error)


@pytest.mark.parametrize("rules", ["written", "pysol"])
def test_a_hint_and_the_chart_of_a_review_give_one_number_for_one_position(rules):
    start = kingsley.deal(3, rules=rules)
    moves = Expert(start.variant).game_from(start, 0)[:40]
    chart = kingsley.review(start, names_of(moves)).chances
    hints = [kingsley.hint(position, blind=True).chance for position in positions_along(start, moves)]
    assert hints == list(chart) and len(set(chart)) > 5


def test_the_better_move_of_a_turning_point_leaves_the_chance_that_its_hint_shows():
    start = kingsley.deal(3)
    review = kingsley.review(start, ["s-w"] * 12)
    mistakes = [point for point in review.turning_points if point.better and not point.is_losing]
    assert mistakes and all(point.best == review.chances[point.number - 1] > point.expected for point in mistakes)


def test_shifting_a_card_to_another_cell_is_no_alternative():
    position = ending("JQK").play("r1-t1")
    assert kingsley.hint(position, alternatives=9).alternatives == ()


def test_with_every_card_known_each_alternative_has_its_verdict():
    checked = []
    for position in (late_position(seed, *SETUPS[0]) for seed in range(60)):
        for move, chance in kingsley.hint(position, alternatives=9).alternatives:
            if (truth := can_be_won(position.play(move), limit=500)) is not None:
                checked.append((chance, truth))
    assert set(checked) == {(1, True), (0, False)}


def test_the_answer_is_exact_when_the_unseen_cards_can_lie_only_one_way():
    verdicts = set()
    for position in (late_position(seed, *SETUPS[0]) for seed in range(60)):
        if position.stock:
            hint = kingsley.hint(replace(position, stock=(*position.stock[:-1], "?")))
            assert (hint.verdict, hint.chance) == (kingsley.solve(position).verdict, hint.verdict == "winnable")
            verdicts.add(hint.verdict)
    assert verdicts == {"winnable", "unwinnable"}


def test_the_command_gives_the_chance_and_the_alternatives():
    text = kingsley.format_position(played(5, *SETUPS[0], 25).hidden())
    (hint,), shown = records(run("hint --file - --json --alternatives 1", text)), run("hint --file -", text).stdout
    (other,) = hint["alternatives"]
    assert other["move"] in shown and f"{hint['chance']:.0%}" in shown and f"{other['chance']:.0%}" in shown
