"""Positions as people type them: each kind of spelling and layout, and what is refused."""

import json
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kingsley
from commands import records, run
from kingsley import InputError, format_position, read_position
from kingsley.game.cards import RANKS, SUITS
from kingsley.game.position import position_after
from kingsley.game.verification import parse_moves
from reference_data import position_of, recorded
from sample_games import played, positions, quick

GAMES = (played(seed, "acey-and-kingsley", "written", 45) for seed in range(1, 999))
GAME = next(game for game in GAMES if list(map(len, game.tableau)) == [1, 0, 1, 1])
TEXT = re.sub(" *#.*", "", format_position(GAME))
LINES = dict(line.split(": ") for line in TEXT.splitlines())
SYMBOL = dict(zip(SUITS, "♣♠♥♦", strict=True))
NAME = dict(zip(SUITS, ("clubs", "spades", "hearts", "diamonds"), strict=True))
WORDS = "ace two three four five six seven eight nine ten jack queen king"
FRENCH_NAME = dict(zip(SUITS, ("trèfle", "pique", "cœur", "carreau"), strict=True))
FRENCH_WORDS = "as deux trois quatre cinq six sept huit neuf dix valet dame roi"
FRENCH_RANKS = str.maketrans({"T": "10", "J": "V", "Q": "D", "K": "R"})


def by_rank(position):
    def ranks(piles):
        return [[card[0] for card in pile] for pile in piles]

    piles = *position.foundations, *position.reserves, *position.tableau, position.waste, position.stock
    return position.game, position.rules, ranks(piles)


def cards(spell, text=TEXT):
    return re.sub(r"\b([2-9TJQKA])([CSHD])\b", lambda card: spell(card[1], card[2]), text)


def rows(layout, text=TEXT):
    return "\n".join(layout(*line.split(": ")) for line in text.splitlines())


def piles(layout, text=TEXT):
    return rows(lambda label, rest: f"{label}: {rest if label in ('Game', 'Rules') else layout(rest.split())}", text)


def changed(**lines):
    return "\n".join(lines.get(label.replace(" ", ""), f"{label}: {rest}") for label, rest in LINES.items())


def each(label, words):
    return "\n".join(label.format(number) + f" {word}" for number, word in enumerate(words.split(), 1))


def number(rank):
    return str(RANKS.index(rank) + 1)


def glyph(rank, suit):
    return chr(0x1F0A0 + 16 * "SHDC".index(suit) + "_A23456789TJ_QK".index(rank))


UP, DOWN = (" ".join(LINES["Foundations"].split()[start : start + 4]) for start in (0, 4))
SPELLINGS = {
    "numbers": lambda rank, suit: number(rank),
    "numbers with suits": lambda rank, suit: number(rank) + suit,
    "zero": lambda rank, suit: rank.replace("T", "0") + suit,
    "X": lambda rank, suit: rank.replace("T", "X") + suit,
    "X alone": lambda rank, suit: rank.replace("T", "x"),
    "suit first": lambda rank, suit: suit + rank.replace("T", "10"),
    "symbol first": lambda rank, suit: SYMBOL[suit] + number(rank),
    "French": lambda rank, suit: rank.translate(str.maketrans("JQK", "VDR")) + SYMBOL[suit],
    "German": lambda rank, suit: SYMBOL[suit] + rank.translate(str.maketrans("JQ", "BD")),
    "German ranks": lambda rank, suit: rank.translate(str.maketrans("JQ", "BD")),
    "glyphs": glyph,
    "words": lambda rank, suit: f"{WORDS.split()[RANKS.index(rank)]} of {NAME[suit]},",
    "French suits": lambda rank, suit: f"{number(rank)} de {FRENCH_NAME[suit]}",
}


def in_french(text=TEXT):
    words = {"Game": "Jeu", "Rules": "Règles", "Foundations": "Fondations", "Reserve": "Réserve", "Waste": "Défausse"}
    words |= {"Stock": "Pioche", " -": " vide", ":": "\u00a0:"}
    text = cards(lambda rank, suit: f"{FRENCH_WORDS.split()[RANKS.index(rank)]} de {FRENCH_NAME[suit]},", text)
    return re.sub("|".join(words), lambda word: words[word[0]], text)


LAYOUTS = {
    "ranks run together": piles("".join, cards(lambda rank, suit: rank.replace("T", "10"))),
    "cards run together": piles(lambda words: "".join(words) if len(words) > 8 else " ".join(words)),
    "a Python list": piles(repr),
    "lists of lists": changed(Tableau="Tableau: " + str([list(pile) for pile in GAME.tableau])),
    "whole foundations": changed(Foundations="Foundations: " + " | ".join(map(" ".join, GAME.foundations))),
    "curly quotes": piles(lambda words: " ".join(f"\u201c{word}\u201d" for word in words)),
    "words for empty": TEXT.replace(" -", " empty"),
    **{f"mark {mark!r}": TEXT.replace(": ", mark) for mark in (" ", " = ", " - ", " -> ", "\t", " \u2014 ", " | ")},
    "numbers and no mark": cards(SPELLINGS["numbers"]).replace(":", ""),
    **{
        f"rows with {mark!r}": rows(lambda label, rest, mark=mark: mark.join([label, *rest.split(), *[""] * 9]))
        .replace("Acey" + mark + "and" + mark, "Acey and ")
        .replace(mark + "-", mark)
        for mark in ",;\t"
    },
    "two quoted columns": rows(lambda label, rest: f'"{label}","{rest}"'),
    "a Markdown table": rows(lambda label, rest: f"| {label} | {rest} |").replace("\n", "\n| --- | --- |\n", 1),
    "a Markdown list": rows(lambda label, rest: f"- **{label}:** {rest}").replace(":**", "**:"),
    "bold labels": rows(lambda label, rest: f"**{label}:** {rest}"),
    "initials": re.sub(r"(?m)^([FTWS]|R(?=es))[a-z]+ ?", r"\1", TEXT),
    "other labels": TEXT.replace("Stock", "Talon").replace("Waste", "Discard pile").replace("Tableau", "Free cells"),
    "left and right": TEXT.replace("Reserve 1", "Left reserve").replace("Reserve 2", "Reserve (right)"),
    "letters and signs": TEXT.replace("Reserve 1", "Reserve A").replace("Reserve 2", "Reserve #2"),
    "reserves on one line": changed(Reserve1="", Reserve2=f"Reserves: {LINES['Reserve 1']} | {LINES['Reserve 2']}"),
    "a line a cell": changed(Tableau=each("Tableau {}:", LINES["Tableau"])),
    "a line a cell, no mark": changed(Tableau=each("Cell {}", LINES["Tableau"])),
    "a line a foundation": changed(Foundations=each("F{}", LINES["Foundations"])),
    "French": in_french(),
    "French in capitals": in_french().upper(),
    "French without accents": in_french().replace("é", "e").replace("è", "e").replace("œ", "oe"),
    "French with loose accents": unicodedata.normalize("NFD", in_french()),
    "French in Windows-1252": in_french().encode("cp1252"),
    "French without marks": in_french().replace(":", ""),
    "French by kind": in_french(changed(Foundations=f"Fondation des Rois: {DOWN}\nFondation des As: {UP}")),
    "French by kind, no marks": changed(Foundations=f"Fondations des Rois {DOWN}\nFondations des As {UP}"),
    "French by base": changed(Foundations=f"Rois : {DOWN}\nAs : {UP}"),
    "French by direction": changed(Foundations=f"Fondations montantes : {UP}\nFondations descendantes : {DOWN}"),
    "French places": TEXT.replace("Reserve 1", "La réserve de gauche").replace("Reserve 2", "Réserve n°2"),
    "kings, then aces": changed(Foundations=f"Kings: {DOWN}\nAces: {UP}"),
    "up and down": changed(Foundations=f"Foundations up: {UP}\nFalling foundations {DOWN}"),
    **{
        f"title {title!r}": f"{title}\n{TEXT}"
        for title in ("Jeu de patience", "Règles maison du mardi", "Partie : 617")
    },
    **{
        f"title {title!r}": f"{title}\n{TEXT}"
        for title in ("Game 617", "Stock market blues", "Date: 2026-01-02", "Seed: 3", "Turn of the century game")
    },
}


@pytest.mark.parametrize("text", [*map(cards, SPELLINGS.values()), *LAYOUTS.values()], ids=[*SPELLINGS, *LAYOUTS])
def test_it_reads_as_the_clean_text_does(text):
    assert text != TEXT and by_rank(read_position(text)) == by_rank(GAME)


@quick
@given(positions, st.sampled_from(list(SPELLINGS.values())), st.sampled_from([": ", " ", " = ", "\t"]))
def test_spellings_and_marks_combine_in_every_game(position, spell, mark):
    text = cards(spell, re.sub(" *#.*", "", format_position(position))).replace(": ", mark)
    assert by_rank(read_position(text)) == by_rank(position)


def test_french_suits_are_kept_and_a_first_card_is_no_part_of_a_label():
    assert read_position(in_french()) == read_position(TEXT)
    opening = format_position(kingsley.deal(1)).replace("Foundations: AC AS", "Foundations AS AC")
    assert read_position(opening).foundations[0] == ("AS",)


@pytest.mark.parametrize(
    "line", ["Rules pysol", "Règles pysol", "Rules = pysol", "rules,PySolFC,,", "Rule set - pysol", "pysol"]
)
def test_rules_in_any_form_are_obeyed(line):
    position = kingsley.deal(1, rules="pysol")
    assert read_position(f"{line}\n" + format_position(position).split("\n", 2)[2]) == position


@pytest.mark.parametrize("line", ["Game Aces and Kings", "Aces & Kings", "game=aces-and-kings"])
def test_so_is_the_game(line):
    assert read_position(f"{line}\n" + TEXT.split("\n", 1)[1]).game == "aces-and-kings"


STOCK = len(GAME.stock)


@pytest.mark.parametrize(
    "stock",
    [
        "??",
        "**",
        "XX",
        "x",
        "???",
        "...",
        "unknown",
        "face cachée",
        f"{STOCK} cartes restantes",
        f"{STOCK}",
        f"({STOCK} cards left)",
        f"{STOCK} x ?",
        "?? " * STOCK,
    ],
)
def test_an_unseen_stock(stock):
    assert read_position(changed(Stock=f"Stock: {stock}")).stock == ("?",) * STOCK


@pytest.mark.parametrize("rest", [f"and {STOCK - 1} more", f"({STOCK} cards)", "**"])
def test_a_stock_that_is_partly_known(rest):
    stock = read_position(changed(Stock=f"Stock: {GAME.stock[0]} {rest}")).stock
    assert stock == (GAME.stock[0], *"?" * (STOCK - 1))


@pytest.mark.parametrize("mark", ["?", "...", "\u2026", "???", "unknown", "cachées"])
@pytest.mark.parametrize("stock", [f"{STOCK} cards", f"{STOCK}", f"? ({STOCK} cards)"])
def test_one_mark_stands_for_the_buried_cards_beside_a_counted_stock(mark, stock):
    position = read_position(changed(Waste=f"Waste: {mark} {GAME.waste[-1]}", Stock=f"Stock: {stock}"))
    assert (position.waste, position.stock) == ((*"?" * (len(GAME.waste) - 1), GAME.waste[-1]), ("?",) * STOCK)


@pytest.mark.parametrize(("turns", "stock"), [(1, "65 cards"), (2, "64 cards"), (66, "-"), (66, "0 cards")])
def test_it_may_stand_for_no_card_or_for_all(turns, stock):
    position = position_after(kingsley.deal(1), parse_moves(["s-w"] * turns))
    text = format_position(position).partition("Waste:")[0] + f"Waste: ... {position.waste[-1]}\nStock: {stock}"
    assert read_position(text).waste == (*"?" * (turns - 1), position.waste[-1])


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("waste", [GAME.waste[-1], f"... {GAME.waste[-1]}", f"? {GAME.waste[-1]}"])
@pytest.mark.parametrize("stock", ["?", "unknown"])
def test_a_lone_waste_card_beside_an_uncounted_stock_is_refused_with_two_ways_that_work(waste, stock, language):
    result = run(f"hint --file - --language {language}", changed(Waste=f"Waste: {waste}", Stock=f"Stock: {stock}"))
    lines = [line.replace(" N ", f" {STOCK} ") for line in re.findall(r"'(\w+\s?: .*?)'", result.stderr)]
    assert result.exit_code == 2 and len(lines) == 4
    as_typed, with_more = (read_position(changed(Waste=lines[n], Stock=lines[n + 1])) for n in (0, 2))
    assert len(as_typed.waste) == len(waste.split())
    assert with_more.waste == (*"?" * (len(GAME.waste) - 1), GAME.waste[-1])


@pytest.mark.parametrize(
    ("waste", "stock"),
    [
        (f"? {GAME.waste[-1]}", f"{STOCK} cards"),
        (GAME.waste[-1], f"{STOCK + len(GAME.waste) - 1} cards"),
        (LINES["Waste"], "?"),
    ],
)
def test_a_waste_that_is_counted_or_whole_needs_no_warning(waste, stock):
    (record,) = records(run("hint --file - --json", changed(Waste=f"Waste: {waste}", Stock=f"Stock: {stock}")))
    assert record["move"] and record["warnings"] == []


@pytest.mark.parametrize("waste", [GAME.waste[-1:], ("?", GAME.waste[-1])])
def test_in_json_such_a_waste_is_read_as_it_stands_and_a_hint_warns(waste):
    text = json.dumps(GAME.to_json() | {"waste": waste, "stock": ["?"]})
    (record,), shown = records(run("hint --file - --json", text)), run("hint --file -", text).stdout
    assert record["move"] and record["warnings"] == list(kingsley.hint(read_position(text)).warnings)
    assert [f"'Waste: ? {GAME.waste[-1]}' and 'Stock: N cards'" in each for each in record["warnings"]] == [True]
    assert "Warning: The waste was read as" in shown


def test_a_lone_waste_card_is_never_blamed_on_the_order_of_the_foundations():
    tables = [played(seed, "acey-and-kingsley", "written", 20 + seed % 90) for seed in range(1, 201)]
    for table in (each for each in tables if each.waste[1:] and each.stock):
        text = format_position(table).partition("Waste:")[0]
        with pytest.raises(InputError, match=rf"buried in the waste, write 'Waste: \? {table.waste[-1]}'"):
            read_position(f"{text}Waste: {table.waste[-1]}\nStock: {len(table.stock)} cards")


UNSEEN_DEAL = format_position(kingsley.deal(1)).partition("Stock:")[0] + "Stock: ?"
PASTED_RULES = """Acey and Kingsley
Foundations: four aces are built up to the king, and four kings are built down to the ace.
Reserve: two piles of 13 cards are dealt face up, and only the top card may be played.
Stock: turn one card at a time onto the waste. There is no redeal."""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (re.sub(r"Reserve \d:", "Réserve :", TEXT), "^line 4 and 5: 'Réserve' does not say which pile it is"),
        (
            UNSEEN_DEAL.replace("Reserve 1:", "Reserve 1: 7"),
            "^line 4: 14 cards in reserve 1, but the deal puts only",
        ),
        (PASTED_RULES, "^line 2: this looks like the rules or some other text"),
        ("Deal thirteen cards to each of two piles.\nThen play.", "not a text such as the rules"),
    ],
)
def test_a_slip_is_named_by_its_real_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_position(text)


def with_french_initials(text):
    return cards(lambda rank, suit: rank.translate(FRENCH_RANKS) + "TPCK"[SUITS.index(suit)], text)


@quick
@given(positions)
def test_french_initials_for_suits_read_as_the_same_cards(position):
    text = format_position(position)
    assert read_position(with_french_initials(text)) == read_position(text)
    assert read_position(with_french_initials(json.dumps(position.to_json()))) == position


def test_ranks_that_are_run_together_are_not_taken_for_french_suits():
    pairs = " ".join(re.findall("..?", "".join(card[0] for card in GAME.stock)))
    assert re.search(r"\b.[TK]\b", pairs)
    assert by_rank(read_position(cards(lambda rank, suit: rank, changed(Stock=f"Stock: {pairs}")))) == by_rank(GAME)


@pytest.mark.parametrize("dash", [" - ", " \u2013 ", "-"])
def test_dashes_between_cards_only_part_them(dash):
    lines = {label.replace(" ", ""): f"{label}: {dash.join(LINES[label].split())}" for label in ("Reserve 1", "Stock")}
    assert read_position(changed(**lines)) == read_position(TEXT)


def test_a_wrong_word_among_dashes_is_the_one_that_is_named():
    with pytest.raises(InputError, match="'oops' is not a card"):
        read_position(changed(Stock=f"Stock: {LINES['Stock'].replace(' ', ' - ')} oops"))


def test_a_stray_dash_among_cards_is_still_refused():
    with pytest.raises(InputError, match="'-'"):
        read_position(changed(Stock="Stock: " + LINES["Stock"].replace(" ", " - ", 1)))


def test_a_count_in_the_waste():
    waste = read_position(changed(Waste=f"Waste: {len(GAME.waste) - 1} cards, {GAME.waste[-1]}")).waste
    assert waste == (*"?" * (len(GAME.waste) - 1), GAME.waste[-1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *(
            (f"{line}\n{TEXT}", f"^line 1: '{line}' looks like a setting")
            for line in ("Draw: 3", "Draw three", "Redeals = 2", "Auto deal off", "Difficulty: hard")
        ),
        (TEXT + "\nDraw 3", "'Draw' is not a card"),
        ("Rules of thumb\n" + changed(Rules=""), "unknown rules"),
        ("My PySolFC game\n" + changed(Rules=""), "speaks of pysol, but the default is written"),
        ("Aces and Kings, on Monday\n" + changed(Game=""), "aces-and-kings, but the default is acey-and-kingsley"),
        *((changed(Stock=f"Stock: {n}"), f"given as 1?\\d cards?, but .* leave {STOCK}$") for n in ("1 card", "19")),
        (changed(Foundations=f"Foundations: {DOWN} {UP}"), "another order: give four of A up to K, then"),
        (changed(Waste=f"Waste: {GAME.waste[-1]}", Stock=f"Stock: {STOCK} cards"), r"write 'Waste: \? "),
        (changed(Waste=f"Waste: {GAME.waste[0]} ?", Stock=f"Stock: {STOCK} cards"), "top card of the waste is face up"),
        (changed(Waste=f"Waste: ? {GAME.waste[-1]}", Stock="Stock: 99 cards"), "given as 99 cards"),
        (changed(Foundations=f"Aces: {UP}"), "no 'Foundation 5:'"),
        (changed(Waste="Waste (top card first): -"), "unknown label"),
        (TEXT + "\nCell 2: -", "'Cell 2' was already given on line 6"),
        (changed(Stock="Stock: 7J 8H ?"), "'7J' is not a card"),
        (format_position(kingsley.deal(1, "racing-aces")).replace("Foundations", "Up"), "A up to K or 7 up to K"),
    ],
    ids=lambda value: value[:30] if "\n" not in value else "",
)
def test_what_could_be_misread_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_position(text)


def test_an_empty_waste_under_pysol_names_the_rules_that_allow_it():
    games = (played(seed, "acey-and-kingsley", "pysol-manual", 9) for seed in range(1, 99))
    text = format_position(next(game for game in games if not game.waste))
    with pytest.raises(InputError, match="the rules are pysol-manual"):
        read_position(text.replace("pysol-manual", "pysol"))


def test_a_long_run_of_combining_marks_is_made_plain_piece_by_piece(monkeypatch):
    normalize, lengths = unicodedata.normalize, []
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    assert read_position(TEXT + " # a" + "\u0301\u0316" * 60_000) == read_position(TEXT)
    assert 0 < max(lengths) <= 64


@pytest.mark.exhaustive
@pytest.mark.parametrize("unit", ["\u0301\u0316", " ", "-", "7", "1 ", "|", "[", "a", "a ", "\u2663", "?", "9 cards "])
@pytest.mark.parametrize("start", ["", "Draw", "Tableau ", "Stock: "])
def test_long_junk_is_refused(start, unit):
    """A quadratic step would take hours, so no clock is needed."""
    with pytest.raises(InputError):
        read_position(f"{start}{unit * (240_000 // len(unit))}!\n{changed(Stock='')}")


def test_the_shared_cases():
    files = "typed.jsonl", "typed-french-and-waste.jsonl", "typed-tables.jsonl"
    for case in (case for file in files for case in recorded(file, "cases")):
        if "refused_naming" in case:
            with pytest.raises(InputError, match=f"(?i){case['refused_naming']}"):
                read_position(case["text"])
        else:
            expected = position_of(case["position"]) if "position" in case else read_position(case["same_hint_as"])
            assert by_rank(read_position(case["text"])) == by_rank(expected), case["name"]


def test_a_french_ace_has_no_suit_unless_the_other_cards_have_english_ones():
    deal = kingsley.deal(617)
    record = json.loads(re.sub(r'"([2-9TJQKA])[CSHD]"', r'"\1"', json.dumps(deal.to_json())))
    bare = kingsley.read_position(record)
    text = re.sub(r"(?<!of )(?<!to )\bA\b", "As", kingsley.format_position(bare))
    assert kingsley.read_position(text) == kingsley.read_position(json.dumps(record).replace('"A"', '"As"')) == bare
    assert kingsley.read_position(kingsley.format_position(deal).replace("AS", "As")) == deal
