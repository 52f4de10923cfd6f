import io
import json

import pytest

from kingsley.formats.played_games import verify_records
from kingsley.game.errors import InputError
from kingsley.game.verification import NotASolution, verify
from sample_games import SETUPS, ending, stacked_game

WIN = ["r1-f1"] * 3


def checked(**fields):
    record = json.dumps({"position": ending("KQJ").to_json(), **fields})
    [(_, check)] = verify_records(io.BytesIO(record.encode()))
    return check


@pytest.mark.parametrize(("game", "rules"), SETUPS)
def test_only_a_whole_solution_passes(game, rules):
    position, moves = stacked_game(game, rules)
    verify(position, moves)
    with pytest.raises(NotASolution, match="1 card left"):
        verify(position, moves[:-1])
    with pytest.raises(NotASolution, match="move 3, r1-r2: r2 does not accept"):
        verify(position, [*moves[:2], "r1-r2", *moves[2:]])


@pytest.mark.parametrize(
    ("fields", "valid"),
    [
        ({"verdict": "winnable", "moves": WIN}, True),
        ({"moves": [" R1 - F1"] * 3}, True),
        ({"verdict": "winnable", "moves": None}, False),
        ({"verdict": "Winnable"}, False),
        ({"verdict": "winnable", "moves": []}, False),
        ({"verdict": "winnable", "moves": [*WIN, "home"]}, False),
        ({"verdict": "unwinnable", "moves": WIN}, False),
        ({"verdict": "undecided", "moves": WIN[:1]}, False),
        ({"verdict": "unwinnable", "moves": None}, None),
        ({}, None),
    ],
)
def test_records_with_moves_or_a_claim_are_checked(fields, valid):
    assert checked(**fields).valid is valid


@pytest.mark.parametrize("fields", [{"moves": "r1-f1"}, {"moves": [1]}, {"verdict": "winable"}, {"position": None}])
def test_a_malformed_record_is_bad_input(fields):
    with pytest.raises(InputError, match=r"^line 1: "):
        checked(**fields)
