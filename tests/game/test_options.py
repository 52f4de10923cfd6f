import io
import json
from itertools import permutations

import pytest

import kingsley
from kingsley.game.variant import RESTRICTIONS, find_variant
from sample_games import OPTION_SETUPS, played, read_positions

ALL = "pysol+cells=3+no-take-back+no-transfer+no-reserve-parking+no-waste-parking"


def test_options_come_in_any_order_and_go_out_in_one():
    assert {kingsley.deal(1, rules="+".join(parts)).rules for parts in permutations(ALL.split("+"))} == {ALL}


@pytest.mark.parametrize(
    ("game", "given", "name"),
    [
        ("acey-and-kingsley", "written+cells=4", "written"),
        ("racing-aces", "pysol+cells=6", "pysol"),
        ("racing-aces", "cells=4", "pysol+cells=4"),
        ("aces-and-kings", "no-transfer+no-transfer", "written+no-transfer"),
    ],
)
def test_what_the_game_has_anyway_is_left_out(game, given, name):
    assert find_variant(game, given) == find_variant(game, name) and find_variant(game, given).rules_name == name


@pytest.mark.parametrize(
    ("game", "rules", "cause"),
    [
        ("deuces-and-queens", "pysol+cells=4", "builds on them"),
        ("racing-aces", "written+no-transfer", "has no 'written' rules"),
        *(("acey-and-kingsley", f"written+cells={n}", "from 1 to 6") for n in (0, 7, -1, 2.5, "", "four")),
        ("acey-and-kingsley", "cells=2+cells=3", "both cells=2 and cells=3"),
        ("acey-and-kingsley", "written+pysol", "both written and pysol"),
        ("acey-and-kingsley", "written+wikipedia", "both written and refilled"),
        ("acey-and-kingsley", "written+no-undo", "no-undo.*no-take-back"),
    ],
)
def test_bad_options_are_named(game, rules, cause):
    with pytest.raises(kingsley.InputError, match=cause):
        kingsley.deal(1, game, rules)
    with pytest.raises(kingsley.InputError, match=cause):
        kingsley.read_position(kingsley.deal(1, game).to_json() | {"rules": rules})


@pytest.mark.parametrize("cells", range(1, 7))
@pytest.mark.parametrize("rules", ["written", "pysol"])
def test_the_cells_take_their_cards_from_the_same_shuffle(rules, cells):
    usual, other = kingsley.deal(617, rules=rules), kingsley.deal(617, rules=f"{rules}+cells={cells}")
    assert len(other.tableau) == cells and other.reserves == usual.reserves
    assert sum(other.tableau, ()) + other.waste + other.stock == sum(usual.tableau, ()) + usual.waste + usual.stock


@pytest.mark.parametrize(("name", "initials"), list(zip(RESTRICTIONS, ("ft", "ff", "rt", "wt"), strict=True)))
@pytest.mark.parametrize("game", ["acey-and-kingsley", "deuces-and-queens"])
def test_a_restriction_removes_its_moves_and_no_others(game, name, initials):
    removed = 0
    for seed in range(1, 60):
        free = played(seed, game, None, 3 * seed)
        restricted = kingsley.read_position(free.to_json() | {"rules": f"{free.rules}+{name}"})
        forbidden = [move for move in free.legal_moves() if move[0] + move.split("-")[1][0] == initials]
        assert set(restricted.legal_moves()) == set(free.legal_moves()) - set(forbidden)
        for move in forbidden:
            with pytest.raises(kingsley.InputError, match=f"{name} forbids"):
                restricted.play(move)
            removed += 1
    assert removed


@pytest.mark.parametrize(("game", "rules"), OPTION_SETUPS)
def test_positions_read_back(game, rules):
    position = played(3, game, rules, 60)
    assert kingsley.read_position(json.dumps(position.to_json())) == position
    text = kingsley.format_position(position)
    assert kingsley.format_position(kingsley.read_position(text)) == text and f"Rules: {rules}\n" in text


def test_options_as_people_type_them():
    text = kingsley.format_position(kingsley.deal(1, rules=ALL))
    typed = text.replace(ALL, "PySolFC + No transfer + Cells = 3 + no_take_back+No waste parking + no reserve parking")
    assert kingsley.read_position(typed).rules == ALL


def test_the_rules_asked_for_must_mean_the_same():
    text = kingsley.format_position(kingsley.deal(1)).encode()
    assert next(read_positions(io.BytesIO(text), rules="written+cells=4")).rules == "written"
    with pytest.raises(kingsley.InputError, match="contradicts"):
        kingsley.read_position(text, rules="written+no-transfer")


def test_a_wrong_number_of_cells_names_the_option():
    with pytest.raises(kingsley.InputError, match=r"not 5.*written\+cells=5"):
        kingsley.read_position(kingsley.deal(1, rules="cells=5").to_json() | {"rules": "written"})
