from collections import Counter
from itertools import chain

import pytest
from pysol_cards.random import LCRandom31, MTRandom

from kingsley import deal
from kingsley.game.cards import DECK
from kingsley.game.dealing import shuffled_ids
from kingsley.game.errors import InputError
from kingsley.game.position import table_of
from kingsley.game.rules import GAMES
from sample_games import SETUPS

# As PySolFC 3.6.1 deals them: each reserve from the bottom up, the tableau, the waste and the stock.
GAME_NUMBERS = {
    ("acey-and-kingsley", 617): """
        KS 5C 4C KD 2C 9S 8H 6C JC 9H 7S 7D TC 8C 4D 9D 9S KC 4C 5D 6C 5D 3C 7S AH 8H 2H 2D JH 5C 2S QS TS TD AC
        7C QD 2H AD 6H QC 9C 2C 2D TH JC QD 5S 3S 3D 4D 8C 4S 6H 9C JS QS JD TH 3C 8D 6S QC 7D 9D 3H 6D AS 8D 7C
        QH 7H QH 4S 3D 2S 5H 3S JD 8S 6D TD 4H TS 7H 3H 9H JH JS KH 5H TC 8S 5S 4H 6S
    """,
    ("acey-and-kingsley", 32000): """
        9H 6D 9C JS 6C KD 7S 7S QD 7C 7C 4C TS TD 3D TH JS 3C 4H TH 9D 4C JD KC 5C TC 2H 7H QC 4D AH AS 8D 7D JH
        5H JD 4S 8C 3S 5S 2C AC 5C 5S 3H QS 9S 3D AD 9H 6C 8S 6H KS TC KH 9D 2C 6H QD TS 5H 4S 3C 8D 3H 2D 9C QC
        JH 7D 8C 9S QH 2S 6D 2S 2H 8S JC QS 6S 2D 7H 3S TD 8H JC 5D 6S QH 4D 4H 8H 5D
    """,
    ("acey-and-kingsley", 36127264434353433072): """
        6H 3D 3D 8D 4C 2C AC AH 8C 2D 4D QC 6H 8C 5S TC 7S 8D 9C TD 4H QD 2H 5H QH 3H JD 6S KD 8S 3C TH TS 2C AD
        4C TS 8S JH 5D 6C JS TC 3S KS 3C JC 3H 9C 4S 7D TH JD 4S 7S 2D 7C 9S 2S 4D 9D 8H 5H 7H KC 5C 4H AS 2S JC
        6S 7C 7D KH 3S QS 5D 2H 7H 9H 6D 8H JH 5C JS 9D 9S 5S TD 6D 6C 9H QC QS QH QD
    """,
    ("aces-and-kings", 31999): """
        3D 2H AH JS 9C 5S 3D 8H 4D QS 2H 2S AS 5S 7H QS 7S AC 3S 7C 2C KH JC 6D JC 7H 4S 2C 6D TD 8D 9S 4H 5H 3C
        6S KC 2D 8S 9S 9H 2D 3H 5H AS AD KD TH QC 6S 6H JD 8D JD 9D 2S 4C 3H 5C 8C 7C 5D JH 4D 3S 4H TD QH 5D 9H
        KD QH 4S AC TC AD 7D QD 7D TS KH 8H 9D TS QD TC 9C 5C QC AH JH KS 3C KS 4C KC 6C TH JS 6H 6C 7S 8S 8C
    """,
    ("racing-aces", 4294967301): """
        QS 3C TH AC 7D 8S 4C KD 6S KD 6C 4D 5S 5D 5D 8D 7C 6D 2H 9C 3D 4S 2H 2C 8S 4H 3D AS 9S 2S TC 5S 7H 8H 2S
        8D 5H AC TD 9D 4D 9S KD 2C 2S 4S TD AH 9H AD KC 6H 7S QS AD QH QH KS 2H 5D 6S JD 9S JD 8H QH TS QD KS TS
        JD 6S 6H JH 3D 3H 7D TC AH 6D JC 8C 8C KS 8C KC JH 3S JS TH 7C 3C AC TS 8H QC 3H 9H 7H JS AD AH 3H 2C 4S
        QC AS 9D 9H 7D KH 7C KH 5C TH 7S 5C 4C 3S 5C QD JC QS 4H 7H 6C QC 5H 6D 4H 9C KH 7S TD 9D 2D TC 9C 6C 2D
        6H 3C AS 5S 3S 4D 2D 8D JS KC 4C 8S JH 5H JC QD
    """,
    ("deuces-and-queens", 32001): """
        8C 4S 5D 9D 6D 4C 6H JH 2C 6C 9D KC 4S AC TH 5H 8S 2D TD 2C 9C AS JC QC 7C 7D JD KH TS 7D KS TD KH KD 8H
        9C TC 8S JS 4H 3H 6C 5S 8C 3S QD 4D 6S AC 3D 9S 2H 6S 8D AS 5S QS 7S 7C 2S JD 7H AH 5D 7H 5H 8D AD QS 9H
        AH 3D AD QD 2D 6D 4C 9H 2H JH TS 4D 3C QH KC QC 3C TC JC KD 8H TH QH 5C 6H 9S 7S JS 3H 3S 2S KS 4H 5C
    """,
}


@pytest.mark.parametrize(("game", "rules"), SETUPS)
@pytest.mark.parametrize("seed", [1, 31999, 32000, 10**20 - 1])
def test_a_deal_holds_whole_decks(game, rules, seed):
    cards = Counter(chain.from_iterable(table_of(deal(seed, game, rules)).piles.values()))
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


@pytest.mark.parametrize(("game", "seed"), GAME_NUMBERS)
def test_a_seed_deals_the_cards_of_that_game_number(game, seed):
    position = deal(seed, game, "pysol")
    piles = (*position.reserves, *position.tableau, position.waste, position.stock)
    assert list(chain.from_iterable(piles)) == GAME_NUMBERS[game, seed].split()


def test_the_pysol_rules_turn_the_first_card():
    written, pysol = deal(7), deal(7, rules="pysol")
    assert (pysol.waste, pysol.stock) == (written.stock[:1], written.stock[1:])


@pytest.mark.parametrize("game", ["racing-aces", "deuces-and-queens"])
def test_only_two_games_have_written_rules(game):
    with pytest.raises(InputError, match="no 'written' rules"):
        deal(1, game, "written")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_shuffle_is_that_of_pysolfcs_own_library(game):
    for seed in [*range(1, 200), 31_999, 32_000, 32_001, *(7**power for power in range(6, 24))]:
        ids = list(range(game.cards))
        (LCRandom31 if seed < 32_000 else MTRandom)(seed).shuffle(ids)
        assert shuffled_ids(game, seed) == ids[::-1]
