"""These tests follow "Adding a game" in docs/development.md. Each part serves a new game, or refuses it in words."""

from dataclasses import replace
from functools import partial

import pytest

import kingsley
from kingsley.checking import pool
from kingsley.checking.explaining import explain_loss
from kingsley.game.rules import ACES_AND_KINGS, DEUCES_AND_QUEENS, GAMES, RACING_ACES, TWO_WAYS
from kingsley.sat.prover import decide
from kingsley.solving.playing.players import PLAYERS
from naive import can_be_won, late_position
from sample_games import stacked_game


@pytest.fixture
def add_game(monkeypatch):
    def add(like, **changes):
        monkeypatch.setitem(GAMES, "new", replace(like, name="new", title="New", **changes))
        return kingsley.deal(1, "new")

    return add


@pytest.mark.parametrize("reserves", [1, 2, 3, 4])
def test_any_game_is_dealt_read_played_and_verified(add_game, reserves):
    position = add_game(ACES_AND_KINGS, reserves=reserves)
    assert len(position.reserves) == reserves
    assert kingsley.read_position(kingsley.format_position(position)) == position
    kingsley.verify(*stacked_game("new"))


@pytest.mark.parametrize("reserves", [1, 3])
def test_the_search_and_the_players_serve_one_to_three_reserves(add_game, reserves):
    deal = add_game(ACES_AND_KINGS, reserves=reserves)
    kingsley.verify(deal, kingsley.solve(deal).moves)
    casual, expert, solver = kingsley.ladder(["casual", "expert", "solver"], game="new", deals=10, jobs=1)
    assert casual.won < expert.won <= solver.won
    endings = [late_position(seed, "new", "written") for seed in range(60)]
    pairs = {(can_be_won(each), kingsley.solve(each).verdict) for each in endings}
    assert {pair for pair in pairs if pair[0] is not None} == {(True, "winnable"), (False, "unwinnable")}


@pytest.mark.parametrize("reserves", [1, 3, 4])
def test_the_sat_model_serves_any_number_of_reserves_and_the_checker_only_two(add_game, reserves):
    add_game(ACES_AND_KINGS, reserves=reserves)
    endings = {each: can_be_won(each) for each in (late_position(seed, "new", "written") for seed in range(60))}
    pairs = {(truth, decide(each).moves is not None) for each, truth in endings.items() if truth is not None}
    assert pairs == {(True, True), (False, False)}

    lost = next(each for each, truth in endings.items() if truth is False)
    assert explain_loss(lost) is None
    with pytest.raises(kingsley.InputError, match="checker does not cover New"):
        pool.is_lost(lost, lambda: None)


@pytest.mark.parametrize(
    ("like", "changes", "reason"),
    [
        (ACES_AND_KINGS, {"reserves": 0}, "it has 0 reserves"),
        (ACES_AND_KINGS, {"reserves": 4}, "it has 4 reserves"),
        (ACES_AND_KINGS, {"usual_tableau_piles": 7}, "it has 7 tableau piles"),
        (DEUCES_AND_QUEENS, {"usual_tableau_piles": 5}, "it has 5 tableau piles"),
        (DEUCES_AND_QUEENS, {"sequences": TWO_WAYS}, "no search knows its foundations"),
        (RACING_ACES, {"reserves": 1}, "its stock has 137 cards"),
    ],
)
def test_a_shape_that_the_kernels_lack_is_refused(add_game, like, changes, reason):
    deal = add_game(like, **changes)
    unseen = deal.hidden()
    questions = [partial(kingsley.solve, deal), partial(kingsley.hint, unseen), partial(kingsley.grade, deal)]
    questions += [partial(kingsley.rate, game="new", player=player, deals=1) for player in PLAYERS]
    for question in questions:
        with pytest.raises(kingsley.InputError, match=f"no search covers New: {reason}"):
            question()


def test_rules_without_a_network_are_refused(add_game):
    with pytest.raises(kingsley.InputError, match="no solver network has been fitted"):
        kingsley.solve(add_game(RACING_ACES, needs_refills=False))


def test_foundations_must_hold_all_the_cards(add_game):
    with pytest.raises(kingsley.InputError, match="do not hold exactly 3 decks"):
        add_game(ACES_AND_KINGS, decks=3)
