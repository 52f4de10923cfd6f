"""`refilled`, `wikipedia` and the command `rules`, wherever rules go."""

import json
from dataclasses import replace

import pytest

import kingsley
from commands import records, run
from endings import topped_up
from kingsley.game.position import positions_along
from kingsley.game.rules import GAMES, RING, RULES, Rules
from kingsley.game.variant import OPTIONS, PRESETS, RESTRICTIONS
from kingsley.game.verification import parse_moves
from kingsley.sat.prover import decide
from naive import can_be_won, late_positions

SPELLED_OUT = "refilled+no-take-back+no-reserve-parking+no-waste-parking"


@pytest.mark.parametrize("game", GAMES)
def test_refilled_is_pysol_manual_before_its_first_turn(game):
    refilled, manual = (kingsley.deal(617, game, rules) for rules in ("refilled", "pysol-manual"))
    assert not refilled.waste and replace(refilled.play("s-w"), rules="pysol-manual") == manual
    assert kingsley.read_position(kingsley.format_position(refilled)) == refilled
    with pytest.raises(kingsley.InputError, match="the deal puts only"):
        kingsley.read_position(refilled.to_json() | {"rules": "pysol-manual"})


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("wikipedia", SPELLED_OUT),
        ("Wikipedia + No take back", SPELLED_OUT),
        (
            "wikipedia+no-transfer+cells=3",
            "refilled+cells=3+no-take-back+no-transfer+no-reserve-parking+no-waste-parking",
        ),
    ],
)
def test_output_spells_the_preset_out(given, name):
    text = run("deal 1 --rules " + given.replace(" ", "")).stdout
    assert f"Rules: {name}\n" in text and kingsley.read_position(text.replace(name, given), rules=name).rules == name


@pytest.mark.parametrize("game", GAMES)
def test_under_wikipedia_only_the_stock_and_the_tableau_feed_the_tableau(game):
    solutions = (kingsley.solve(kingsley.deal(seed, game, "wikipedia"), max_nodes=20_000) for seed in range(1, 20))
    win = next(solution for solution in solutions if solution.moves)
    along = list(positions_along(win.position, parse_moves(win.moves)))
    sources = {move[0] for position in along for move in position.legal_moves() if "-t" in move}
    assert sources <= {"t"} and along[-1].is_won and any(not each.stock and not each.is_won for each in along)


@pytest.mark.parametrize("rules", ["refilled", "wikipedia"])
def test_every_player_plays_a_batch_that_is_stored_and_reported(rules, tmp_path):
    rates = kingsley.ladder(rules=rules, deals=60, max_nodes=20_000, db=tmp_path / "r.db")
    assert kingsley.report(tmp_path / "r.db") == rates and {rate.rules for rate in rates} <= {"refilled", SPELLED_OUT}
    assert rates[-1].won > rates[-2].won > rates[0].won


def test_hints_and_reviews_take_the_preset():
    position = kingsley.deal(1, rules="wikipedia")
    assert 0 < kingsley.hint(position.hidden()).chance < 1
    assert "PySolFC" not in run("hint 1 --rules refilled").stdout
    assert kingsley.review(position, ["s-w"] * 40, max_nodes=50_000).lost_after < 40


@pytest.mark.parametrize("title", ["Wikipedia", "Source: Wikipedia", "Refilled", "The one that was not refilled"])
def test_a_title_of_an_older_position_is_still_only_a_title(title):
    text = kingsley.format_position(kingsley.deal(1)).replace("Rules: written\n", "")
    assert kingsley.read_position(f"{title}\n{text}") == kingsley.deal(1)
    fields = {key: value for key, value in kingsley.deal(1).to_json().items() if key != "rules"}
    assert kingsley.read_position(json.dumps(fields | {"source": title})) == kingsley.deal(1)


def test_the_command_lists_every_name_that_is_accepted():
    listed = {each["name"]: each for each in records(run("rules --json"))}
    assert list(listed) == [*RULES, *PRESETS, *OPTIONS] and all(each["meaning"] for each in listed.values())
    assert listed["refilled"]["source"] == "fsolitaire.com" and listed["no-transfer"]["source"] is None
    assert "stays empty" in listed["written"]["meaning"] and SPELLED_OUT in listed["wikipedia"]["meaning"]
    assert all(kingsley.deal(1, rules=name.replace("=N", "=3")) for name in listed)
    text = run("rules").stdout
    assert text.startswith("Does an emptied space") and all(f"\n  {name} " in text for name in listed)


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ("--game deuces-and-queens", ["pysol", "pysol-manual", "refilled", "wikipedia", *RESTRICTIONS]),
        ("--rules wikipedia", ["refilled", "wikipedia", *SPELLED_OUT.split("+")[1:]]),
        ("--rules cells=2", ["written", "cells=N"]),
    ],
)
def test_the_command_keeps_to_a_game_or_to_a_name(options, names):
    assert [each["name"] for each in records(run(f"rules --json {options}"))] == names


def test_a_new_rule_set_is_one_row(monkeypatch):
    monkeypatch.setitem(RULES, "new", Rules("new", "A test", starts_with_waste=True, refills_waste=True))
    position = kingsley.deal(1, rules="new")
    assert len(position.waste) == 1 and kingsley.solve(position).moves and kingsley.hint(position.hidden()).chance
    assert kingsley.rate(rules="new", player="expert", deals=5).won
    endings = topped_up(late_positions(position.game, "new"), 0, wins=5, losses=5)
    for ending, winnable in ((each, can_be_won(each, limit=50_000)) for each in endings):
        assert (kingsley.solve(ending).verdict == "winnable") == (decide(ending).moves is not None) == winnable


def test_a_game_that_no_count_rule_fits_gets_no_verdict(monkeypatch):
    monkeypatch.setitem(GAMES, "new", replace(GAMES["aces-and-kings"], name="new", sequences=RING))
    for method in ("auto", "sat"):
        with pytest.raises(kingsley.InputError, match="cover"):
            kingsley.solve(kingsley.deal(1, "new"), method=method)
