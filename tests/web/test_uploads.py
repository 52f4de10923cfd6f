"""The rules under which a file or a typed position opens."""

import json

import pytest

import kingsley
from reference_data import shared_file

ACEY = "acey-and-kingsley"


def text_of(rules, game=ACEY, names_them=True):
    lines = kingsley.format_position(kingsley.deal(5, game, rules)).splitlines()
    return "\n".join(lines if names_them else lines[2:])


def opened(client, data, rules, is_chosen, game=ACEY):
    """Its game, its rules, and whether she is told that they are not those of the dialog."""
    query = {"game": game, "rules": rules} | ({} if is_chosen else {"inherited": "true"})
    reply = client.post("/api/new/file", data=data, query_string=query).json
    view = client.get(f"/api/games/{reply['id']}").json
    return view["game"], view["rules"], "is played as" in str(view.get("notices"))


@pytest.mark.parametrize("is_chosen", [False, True])
def test_a_text_that_names_nothing_takes_the_dialogs_game_and_rules(client, is_chosen):
    text = text_of("pysol", "aces-and-kings", names_them=False)
    game, rules = "aces-and-kings", "pysol-manual"
    assert opened(client, text, rules, is_chosen, game) == (game, rules, False)


@pytest.mark.parametrize(
    ("rules", "is_chosen", "expected"),
    [
        ("refilled", False, ("pysol", True)),
        ("pysol+no-transfer", False, ("pysol", True)),
        ("pysol", False, ("pysol", False)),
        ("pysol-manual", True, ("pysol-manual", False)),
        ("pysol+cells=2", True, ("pysol", True)),  # The table has four cells.
    ],
)
@pytest.mark.parametrize("kind", ["save", "text", "JSON"])
def test_a_files_own_rules_win_unless_she_chose_others_that_fit(client, kind, rules, is_chosen, expected):
    data = text_of("pysol") if kind == "text" else json.dumps(kingsley.deal(5, rules="pysol").to_json())
    if kind == "save":
        data = shared_file("pysolfc/saves/acey-middle.pso").read_bytes()
    assert opened(client, data, rules, is_chosen) == (ACEY, *expected)


def test_a_save_was_not_played_without_refills(client):
    save = shared_file("pysolfc/saves/acey-middle.pso").read_bytes()
    assert opened(client, save, "written", is_chosen=True) == (ACEY, "pysol", True)


def test_rules_under_which_the_moves_lead_to_another_table_do_not_fit(client):
    game = json.dumps({"position": kingsley.deal(617).to_json(), "moves": ["t1-f1"]})
    assert opened(client, game, "refilled", is_chosen=True) == (ACEY, "written", True)


def test_a_typed_waste_of_one_card_needs_a_count(client):
    text = kingsley.format_position(kingsley.deal(1).play("s-w")).partition("Stock:")[0] + "Stock: ?"
    assert "'Stock: N cards'" in client.post("/api/new/file", data=text).json["error"]


def test_in_json_it_brings_a_notice(client):
    fields = kingsley.deal(1).play("s-w").to_json() | {"stock": ["?"]}
    name = client.post("/api/new/file", data=json.dumps(fields)).json["id"]
    assert "Stock: N cards" in client.get(f"/api/games/{name}").json["notices"][0]


def test_a_text_of_another_game_keeps_its_own_rules(client):
    assert opened(client, text_of("written"), "pysol-manual", True, "aces-and-kings") == (ACEY, "written", True)
