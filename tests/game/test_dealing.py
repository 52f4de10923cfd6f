from collections import Counter
from itertools import chain

import pytest

from kingsley.game.cards import DECK
from kingsley.game.dealing import deal
from kingsley.game.errors import InputError
from kingsley.game.rules import GAMES
from kingsley.game.table import Table
from sample_games import SETUPS


@pytest.mark.parametrize(("game", "rules"), SETUPS)
@pytest.mark.parametrize("seed", [1, 31999, 32000, 10**20 - 1])
def test_a_deal_holds_whole_decks(game, rules, seed):
    cards = Counter(chain.from_iterable(Table(deal(seed, game, rules)).piles.values()))
    assert cards == dict.fromkeys(DECK, GAMES[game].decks)


@pytest.mark.parametrize(
    ("game", "rules", "foundations", "reserves", "tableau", "waste", "stock"),
    [
        ("acey-and-kingsley", "written", [1] * 8, 2, 4, 0, 66),
        ("aces-and-kings", "written", [0] * 8, 2, 4, 0, 74),
        ("racing-aces", "pysol", [0] * 16, 3, 6, 1, 110),
        ("deuces-and-queens", "pysol", [0] * 8, 3, 4, 1, 60),
    ],
)
def test_the_default_layout(game, rules, foundations, reserves, tableau, waste, stock):
    position = deal(1, game)
    assert position.rules == rules
    assert [len(pile) for pile in position.foundations] == foundations
    assert [len(pile) for pile in position.reserves] == [13] * reserves
    assert [len(pile) for pile in position.tableau] == [1] * tableau
    assert (len(position.waste), len(position.stock)) == (waste, stock)


def test_seed_1_is_pysolfc_game_1():
    position = deal(1)
    assert [pile[:3] for pile in position.reserves] == [("3D", "JC", "5H"), ("5H", "5S", "KC")]
    assert [pile[0] for pile in position.foundations] == ["AC", "AS", "AH", "AD", "KC", "KS", "KH", "KD"]
    assert position.stock[:3] == ("JH", "4D", "2D")


def test_the_pysol_rules_turn_the_first_card():
    written, pysol = deal(7), deal(7, rules="pysol")
    assert (pysol.waste, pysol.stock) == (written.stock[:1], written.stock[1:])


@pytest.mark.parametrize("game", ["racing-aces", "deuces-and-queens"])
def test_only_two_games_have_written_rules(game):
    with pytest.raises(InputError, match="no 'written' rules"):
        deal(1, game, "written")
