import io
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given

from kingsley import deal
from kingsley.formats.reading import read_position
from kingsley.formats.text_format import format_position
from kingsley.game.errors import InputError
from sample_games import SETUPS, positions, quick, read_positions

START = deal(1)
TEXT = format_position(START)
BARE = re.sub(" *#.*", "", TEXT)


def with_cards(spell):
    return re.sub(r"\b([2-9TJQKA])([CSHD])\b", lambda card: spell(card[1], card[2]), BARE)


def with_stock(stock, text=BARE):
    return re.sub("Stock:.*", f"Stock: {stock}", text)


@pytest.mark.parametrize(("game", "rules"), SETUPS)
def test_a_deal_reads_back_unchanged(game, rules):
    assert read_position(format_position(deal(5, game, rules))) == deal(5, game, rules)


@quick
@given(positions)
def test_a_round_trip_loses_only_the_suits_inside_foundations(position):
    foundations = tuple((*(card[0] for card in pile[:-1]), *pile[-1:]) for pile in position.foundations)
    assert read_position(format_position(position)) == replace(position, foundations=foundations)


SPELLINGS = {
    "lower case": TEXT.lower(),
    "upper case": TEXT.upper(),
    "tens": with_cards(lambda rank, suit: rank.replace("T", "10") + suit),
    "symbols": with_cards(lambda rank, suit: rank + "♣♠♥♦"["CSHD".index(suit)]),
    "outlined symbols": with_cards(lambda rank, suit: rank + "♧♤♡♢"["CSHD".index(suit)]),
    "phone symbols": with_cards(lambda rank, suit: f"{rank} {'♣♠❤♦'['CSHD'.index(suit)]}\ufe0f"),
    "commas": with_cards(lambda rank, suit: f"{rank}{suit},"),
    "semicolons": with_cards(lambda rank, suit: f"{rank}{suit};").replace("; ", ";"),
    "tabs": TEXT.replace(" ", "\t"),
    "non-breaking spaces": TEXT.replace(" ", "\u00a0"),
    "tight labels": TEXT.replace("Reserve ", "Reserve").replace(": ", ":"),
    "loose labels": TEXT.replace("Reserve ", "  Reserve   ").replace(":", " : "),
    "nothing for the waste": TEXT.replace("Waste: -", "Waste:"),
    "long dash": TEXT.replace("Waste: -", "Waste: \u2014"),
    "blank lines and comments": TEXT.replace("\n", "\n\n# Stock: 7H\n"),
    "title": "Tuesday's game: stuck again\n" + TEXT,
    "title in brackets": "[Game 7]\n" + TEXT,
    "another order": "\n".join(reversed(TEXT.splitlines())),
    "wrapped piles": with_cards(lambda rank, suit: rank + suit + "\n" * (suit == "H")),
    "dividers": re.sub("Tableau: (.*)", lambda line: "Tableau: " + line[1].replace(" ", "|"), BARE),
    "game name": TEXT.replace("Acey and Kingsley", "acey & KINGSLEY"),
    "default game and rules": TEXT.split("\n", 2)[2],
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_other_spellings_read_the_same(text):
    assert text != TEXT
    assert read_position(text) == START


def test_suits_may_be_left_out():
    assert read_position(with_cards(lambda rank, suit: rank)).stock == tuple(card[0] for card in START.stock)


def test_several_positions():
    deals = [deal(1), deal(2, "racing-aces"), deal(3)]
    assert list(read_positions(io.BytesIO("\n".join(map(format_position, deals)).encode()))) == deals


def test_unseen_cards():
    assert read_position(with_stock("?")).stock == ("?",) * 66
    assert read_position(with_stock("JH ?")).stock == ("JH", *"?" * 65)
    position = read_position(with_stock("?", BARE.replace("Waste: -", "Waste: ? ? 2D")))
    assert (position.waste, position.stock) == (("?", "?", "2D"), ("?",) * 63)
    assert "Stock: ?  #" in format_position(position)
    assert read_position(format_position(position)) == position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BARE.replace("3D JC", "3D"), "^line 4: one J missing$"),
        (BARE.replace("3D JC", "3D JC 7H"), "^line 4: 14 cards in reserve 1.*one 7 too many$"),
        (BARE.replace("3D JC", "3D 7H"), "^line 4 or 8: one 7 too many, and one J missing$"),
        (BARE.replace("JH 4D", "JH\n4X"), "^line 9: '4X' is not a card"),
        (BARE.replace("3D JC", "3D - JC"), "^line 4: '-' is not a card"),
        (BARE.replace("AC AS", "AC"), "^line 3: Acey and Kingsley has 8 foundations, not 7"),
        (BARE.replace("Tableau: 8S", "Tableau:"), "^line 6: Acey and Kingsley has 4 tableau piles, not 3"),
        (BARE.replace("Waste: -\n", ""), "^line 1: .* no 'Waste:' line"),
        (BARE.replace("Waste:", "Wast:"), "^line 7: unknown label 'Wast'"),
        (BARE.replace("Reserve 2", "Reserve 1"), "^line 5: 'Reserve 1' was already given on line 4"),
        (BARE + "\nReserve 3: -", "^line 9: Acey and Kingsley has only 2 reserves"),
        (BARE.replace("Kingsley", "Queensley"), "^line 1: unknown game"),
        (BARE.replace("Acey and Kingsley", "Racing Aces"), "^line 2: Racing Aces has no 'written' rules"),
        ("Ruels: pysol\n" + BARE, "^line 1: unknown label 'Ruels'"),
        ("7H 8D\n" + BARE, "^line 1: cards without a label"),
        (with_stock("?", BARE.replace("3D JC", "3D")), "^line 8: 67 cards in the stock.*left out"),
        (with_stock("?", BARE.replace("3D JC", "3D ?")), "^line 4: reserve 1 is face up"),
        (format_position(deal(1, "racing-aces")).replace("-  #", "9  #"), "^line 3: foundation 16 runs from 6 down"),
        ("Dear diary", "no position found"),
    ],
    ids=lambda value: value if value.startswith("^") else "",
)
def test_a_mistake_names_its_line_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_position(text)


def test_the_example_in_the_docs():
    example = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8").split("```")[1]
    assert read_position(example.removeprefix("text")).stock == ("?",) * 63
