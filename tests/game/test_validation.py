from dataclasses import replace

import pytest
from hypothesis import given

from kingsley import deal
from kingsley.game.errors import InputError
from kingsley.game.validation import check_position
from sample_games import ending, positions, quick

START = deal(1)
PYSOL = deal(1, rules="pysol")
DEUCES = deal(1, "deuces-and-queens")
FIRST, SECOND = START.reserves


@quick
@given(positions)
def test_every_position_reached_in_play_is_valid(position):
    assert check_position(position) is None


def test_suits_and_the_kind_of_sequence_do_not_matter():
    assert check_position(replace(START, stock=[card[0] + "S" for card in START.stock])) is None


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (replace(START, stock=START.stock[1:]), "^one J missing$"),
        (replace(START, stock=("7", "7", *START.stock[2:])), "^two 7s too many, and one 4 and one J missing$"),
        (ending("KQJJ"), "^one J too many$"),
        (replace(START, foundations=START.foundations[::-1]), "foundation 1 runs from A up to K, but has KD where A"),
        (replace(START, foundations=(tuple("A23456789TJQKA"), *START.foundations[1:])), "already complete"),
        (replace(START, foundations=START.foundations[1:]), "has 8 foundations, not 7"),
        (replace(START, reserves=(FIRST,)), "has 2 reserves, not 1"),
        (replace(START, tableau=(*START.tableau, ())), "has 4 tableau piles, not 5"),
        (replace(START, reserves=(FIRST + SECOND[:1], SECOND[1:])), "14 cards in reserve 1"),
        (replace(START, reserves=((), SECOND), stock=START.stock + FIRST), "79 cards in the stock"),
        (replace(START, reserves=((), SECOND), waste=FIRST), "79 cards in the waste and the stock"),
        (replace(START, rules="pysol-manual"), "66 cards in the stock, but the deal puts only 65"),
        (replace(START, tableau=(("8S", "7D"), (), *START.tableau[2:])), "tableau 1 has 2 cards"),
        (replace(DEUCES, tableau=(("2S", "9C"), ("3S",), (), ("7D",))), "one rank up or down, but has 9C on 2S"),
        (replace(DEUCES, tableau=(("2S", "3S"), (), ("9C",), ("7D",))), "tableau 2 is empty, but the pysol rules"),
        (replace(ending("KQ", "pysol"), stock=("J",)), "tableau 1 is empty"),
        (replace(PYSOL, reserves=(FIRST[:-1], SECOND)), "one A missing"),
        (replace(START, reserves=(("?", *FIRST[1:]), SECOND)), "reserve 1 is face up"),
        (replace(PYSOL, waste=("?",)), "the top card of the waste is face up"),
        (replace(START, stock=("?",) * 65), "103 cards"),
        (replace(START, game="klondike"), "unknown game"),
        (replace(START, rules=None), "unknown rules"),
        (replace(START, waste="7H"), "the waste must be a list of cards"),
        (replace(START, tableau=None), "must be a list of piles"),
        (replace(START, waste=([],)), "not a card"),
        (replace(START, waste=("10h",)), "not a card"),
        (1, "expected a Position"),
    ],
)
def test_flaws_are_named(position, cause):
    with pytest.raises(InputError, match=cause):
        check_position(position)


def test_only_the_pysol_rules_refill_the_waste():
    position = replace(deal(1, "deuces-and-queens"), waste=(), tableau=(("2S",), ("3S", "4S"), ("9C",), ("7D",)))
    check_position(replace(position, rules="pysol-manual"))
    with pytest.raises(InputError, match="the waste is empty"):
        check_position(position)
