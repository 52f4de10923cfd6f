import json
import random
import re
from dataclasses import replace
from itertools import accumulate

import pytest

import kingsley
from commands import records, run
from kingsley.coaching.explanations import mistake_in_words
from kingsley.game.moves import names_of
from kingsley.game.position import position_after, positions_along, table_of
from kingsley.game.symmetry import without_returns
from kingsley.game.verification import parse_moves
from kingsley.solving.engine import Engine
from kingsley.solving.proving.proofs import Undecided
from naive import can_be_won, late_position
from sample_games import ALL_SETUPS, ending, greedys_game, played

TRAP = replace(ending("JQ", "written+cells=1+no-take-back+no-transfer"), tableau=((),), waste=("K",))


def random_moves(position, seed):
    table, chance, moves = table_of(position), random.Random(seed), []
    while len(moves) < 25 and (legal := table.legal_moves()):
        table.play(move := chance.choice(legal))
        moves.append(str(move))
    return moves


@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS[::2])
def test_a_review_agrees_with_solving_after_every_move(game, rules):
    outcomes = set()
    for seed in range(25):
        start = late_position(seed, game, rules)
        moves = random_moves(start, seed)
        positions = list(accumulate(moves, kingsley.Position.play, initial=start))
        if "undecided" in (verdicts := [kingsley.solve(each, max_nodes=3000).verdict for each in positions]):
            continue
        review = kingsley.review(start, moves, max_nodes=3000)
        first_lost = verdicts.index("unwinnable") if "unwinnable" in verdicts else None
        assert (review.verdict, review.lost_after, review.losing_move) == (verdicts[0], first_lost, first_lost or None)
        if first_lost:
            assert review.better == review.winning_moves[0] != moves[first_lost - 1]
            kingsley.verify(positions[first_lost - 1], review.winning_moves)
            assert not can_be_won(positions[first_lost], limit=200)
        outcomes.add(review.outcome)
    assert len(outcomes) > 1 and "undecided" not in outcomes


def test_the_words_say_what_the_move_did_and_what_wins():
    assert kingsley.review(TRAP, ["w-t1"]).reason == (
        "Move 1 lost the game. You filled the last space with the K from the waste. The way to win was to move the Q"
        " from reserve 1 to tableau 1 (r1-t1). That win moves Q, J and Q before it takes a card from the waste.\n"
        "It could have been foreseen: no card was in doubt."
    )


def test_the_win_is_said_to_take_a_card_elsewhere_only_if_it_is_the_card_that_was_moved():
    said = 0
    for start in (played(seed, "acey-and-kingsley", "written", 40) for seed in range(1, 301)):
        line = list(parse_moves(random_moves(start, 1)))
        for move in parse_moves(start.legal_moves()):
            words = mistake_in_words(start, move, line)
            if taken := re.search(r"That win takes the (\w+) to", words):
                assert taken[1] == table_of(start).play(move).card
                said += 1
            if "before it takes a card" in words:
                assert move.source in [each.source for each in line]
    assert said > 20


def test_a_move_is_blamed_only_if_the_hint_would_have_kept_the_win():
    kinds = set()
    for start, moves in map(greedys_game, [1, 2, 8, 12, 42]):
        review = kingsley.review(start, moves)
        before = position_after(start, parse_moves(moves[: review.losing_move - 1]))
        kingsley.verify(before, review.winning_moves)
        kinds.add(kind := re.search("bad luck|been foreseen|play is to blame", review.reason)[0])
        assert (kind == "bad luck") != review.foreseeable
        assert kind != "been foreseen" or review.better == kingsley.hint(before.hidden()).move
    assert len(kinds) == 3


def test_luck_is_not_blamed_for_chances_that_the_player_threw_away():
    review = kingsley.review(kingsley.deal(617), ["s-w"] * 66)
    assert review.foreseeable and "luck" not in review.reason
    assert re.search(
        r"was over 99% before move \d+, and under 1% after move 57\. Move \d+ cost the most", review.reason
    )


# The hint at the losing move takes a card back, and the solver's win from there begins by returning it.
BEFORE_A_TAKE_BACK = """
Foundations: 8C 5C 5D 2C 4C 5D JC QD
Reserve 1: -
Reserve 2: 8C 4D 9D 9S KC
Tableau: KD - KS AH
Waste: TS TD AC 7C 2H AD 6H 9C 2C 2D
Stock: 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C QH 7H QH
4S 3D 2S 5H 3S JD 8S 6D TD 4H TS 7H 3H 9H JH JS KH 5H TC 8S 5S 4H 6S
"""


def test_the_way_to_win_does_not_undo_itself():
    position = kingsley.read_position(BEFORE_A_TAKE_BACK)
    review = kingsley.review(position, ["r2-t2"])
    kingsley.verify(position, review.winning_moves)
    assert review.better == "f2-t2" and "t2-f2" not in review.reason
    positions = list(accumulate(review.winning_moves, kingsley.Position.play, initial=position))
    assert len(set(positions)) == len(positions)


@pytest.mark.parametrize(
    ("moves", "kept"),
    [
        ("t1-f1 f1-t1 s-w", "s-w"),
        ("t1-f1 s-w t2-f2 f2-t2 f1-t1", "s-w"),
        ("t1-f1 t2-t1 t1-t2 t3-t1 f1-t3 t3-f2 f2-t3 s-w", "t1-f1 t3-t1 f1-t3 s-w"),
        ("t1-f1 t2-f2 f1-t2 t2-t1 t1-f1", "t1-f1 t2-f2"),
    ],
)
def test_what_undoes_itself_is_cut_from_a_line(moves, kept):
    assert names_of(without_returns(kingsley.deal(617), parse_moves(moves.split()))) == tuple(kept.split())


@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS[::2])
def test_cutting_keeps_the_end_and_the_solvers_lines_need_none(game, rules):
    for start in (kingsley.deal(seed, game, rules) for seed in range(1, 5)):
        moves = list(parse_moves(random_moves(start, 1)))
        assert position_after(start, without_returns(start, moves)) == position_after(start, moves)
        win = tuple(parse_moves(kingsley.solve(start, max_nodes=3000).moves or ()))
        assert without_returns(start, win) == win


def test_a_loss_by_the_hint_itself_is_bad_luck():
    start, moves = kingsley.deal(1, rules="pysol"), []
    position = start
    while (hint := kingsley.hint(position.hidden(), alternatives=0)).move:
        moves.append(hint.move)
        position = position.play(hint.move)
    review = kingsley.review(start, moves)
    assert review.foreseeable is False and "the same move" in review.reason


@pytest.mark.parametrize(
    ("undecided", "words"),
    [
        (range(40, 50), "One of moves"),
        (range(0, 50), "not known whether it could be won before"),
        (range(40, 999), "could be won before move"),
        (range(999), "not known whether this game"),
    ],
)
def test_an_undecided_search_gives_a_range_and_blames_no_move(monkeypatch, undecided, words):
    start, moves = greedys_game(2)
    losing_move, solve = kingsley.review(start, moves).losing_move, Engine.solve
    in_doubt = {each for count, each in enumerate(positions_along(start, parse_moves(moves))) if count in undecided}

    def solve_weakly(engine, position):
        decision = solve(engine, position)
        return decision._replace(answer=Undecided("nodes")) if position in in_doubt else decision

    monkeypatch.setattr(Engine, "solve", solve_weakly)
    review = kingsley.review(start, moves)
    assert (review.outcome, review.losing_move, review.better) == ("undecided", None, None) and words in review.reason
    assert (review.winnable_until or 0) < losing_move <= (review.lost_after or len(moves))
    assert review.verdict == ("undecided" if 0 in undecided else "winnable")


@pytest.mark.parametrize(
    ("position", "moves", "verdict", "outcome"),
    [
        (ending("KQJ"), ["r1-f1"] * 3, "winnable", "won"),
        (ending("KQJ"), ["r1-f1"], "winnable", "still-winnable"),
        (ending("KQJ"), [], "winnable", "still-winnable"),
        (kingsley.deal(7), ["s-w"], "unwinnable", "lost-from-start"),
    ],
)
def test_a_game_with_no_losing_move(position, moves, verdict, outcome):
    (record,) = records(run("review --file - --json", json.dumps({"position": position.to_json(), "moves": moves})))
    assert [record[key] for key in ("verdict", "outcome", "losing_move", "better")] == [verdict, outcome, None, None]


def test_moves_may_be_typed_beside_a_seed_or_a_position():
    moves = greedys_game(2)[1]
    (record,) = records(run(f"review 2 --json --moves {','.join(moves).upper()}"))
    assert record == {"seed": "2"} | kingsley.review(kingsley.deal(2), moves).to_json()
    assert "Move 1 lost the game" in run("review --file - --moves w-t1", kingsley.format_position(TRAP)).stdout


@pytest.mark.parametrize(
    ("line", "stdin", "cause"),
    [
        ("review 1 --moves s-w,s-w,t1-r1", None, "move 3"),
        ("review 1 --moves s-w,what", None, "what"),
        ("review 1", None, "--moves"),
        (
            "review --file - --moves s-w",
            kingsley.format_position(kingsley.deal(1).hidden()),
            "move 1 turns up",
        ),
        ("review --file - --moves w-t1", json.dumps({"position": TRAP.to_json(), "moves": ["w-t1"]}), "of its own"),
    ],
)
def test_refusals(line, stdin, cause):
    result = run(line, stdin)
    assert result.exit_code == 2 and cause in result.stderr
