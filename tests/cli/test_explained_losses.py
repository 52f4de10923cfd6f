"""Explanations, as `solve` and `review` give them."""

import kingsley
from commands import records, run
from kingsley.game.moves import names_of
from kingsley.game.position import position_after
from kingsley.game.verification import parse_moves
from kingsley.solving.playing.strategies import Greedy


def test_solve_prints_one_and_marks_its_cards():
    won, lost = records(run("solve 1 71 --json"))
    assert (
        won["explanation"] is None and lost["explanation"]["text"] == kingsley.solve(kingsley.deal(71)).explanation.text
    )
    assert lost["explanation"]["cards"] == [
        {"card": card, "pile": "s", "index": index} for index, card in enumerate(["7H", "4H", "9D"])
    ]
    text = run("solve 71").stdout
    assert "Why it is lost: You have to turn 7H" in text and "\nStock, from the top: [7H] [4H] [9D] ...\n" in text
    assert "[3H] [8D] [4D] Q" in run("solve 100000052").stdout


def test_a_review_explains_the_position_after_the_losing_move():
    start = kingsley.deal(3)
    moves = names_of(Greedy(start.variant).game_from(start, 3))
    command = f"review 3 --moves {','.join(moves)}"
    (record,), text = records(run(f"{command} --json")), run(command).stdout
    lost = position_after(start, parse_moves(moves[: record["losing_move"]]))
    assert record["explanation"] == kingsley.solve(lost).explanation.to_json()
    assert f"Why it is lost after move {record['losing_move']}: " in text and "Waste, from the bottom: " in text


def test_a_review_of_a_game_that_is_not_lost_has_none():
    assert records(run("review 1 --moves s-w --json"))[0]["explanation"] is None
    assert "Why it is lost from the start: " in run("review 71 --moves s-w").stdout
