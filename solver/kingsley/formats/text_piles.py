"""This module turns the words after a label into piles of cards."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from kingsley.formats.card_spelling import cards_in, not_a_card, with_french_suits, with_suit_letters
from kingsley.formats.labels import Label
from kingsley.formats.lines import Line, on_line
from kingsley.formats.text_format import DIVIDER, EMPTY
from kingsley.game.cards import UNSEEN, Card, Cards
from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.words import quoted, unaccented

_MAX_CHARACTERS = 10_000
_SENTENCE_CHARACTERS, _WORDS_IN_A_SENTENCE = 200, 5
_LETTERS = re.compile(r"\b[^\W\d_]{2,}(?!\w)")
_CELL_ENDS = (",", ";", "\t")
_COUNT_SIGN = "\0"  # Before a number of unseen cards. No line of text has it.
_HIDDEN = r"unseen|unknown|hidden|face[ -]?down|inconnue?s?|(?:faces? )?cachee?s?"
_COUNTED = rf"cards?|more|left|remaining|cartes?|autres?|restantes?|{_HIDDEN}"
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (
            rf"(?:and |et |\+ ?)?\b(\d{{1,3}})(?:[ ,]{{0,2}}(?:{_COUNTED})\b| ?[x\u00d7] ?\?)+",
            rf" {_COUNT_SIGN}\1 ",
        ),
        (r"\? ?[x\u00d7] ?(\d{1,3})\b", rf" {_COUNT_SIGN}\1 "),
        (rf"\b(?:{_HIDDEN})\b|\.\.\.+", f" {UNSEEN} "),
        (r"\b(?:empty|none|vides?|aucune?|_+)\b", f" {EMPTY} "),
        (r"\[ ?\]|\( ?\)", f"[{EMPTY}]"),
        (r"[])] ?[,;]? ?[\[(]", DIVIDER),
    )
]
_HYPHEN_AFTER_SUIT = re.compile(r"(?<=[0-9ATJQKVDR][CSHD]) ?-(?=\w)", re.IGNORECASE)  # As in "4C-KC".
_WORD = re.compile(r"[|,;\t]|[^\s,;:|/\"'`\u2018\u2019\u201c-\u201e()\[\]{}]+")


class TypedCard(NamedTuple):
    line: int
    card: Card


class TypedPile(NamedTuple):
    line: int
    cards: list[TypedCard]


@dataclass
class LabelledText:
    """This is a label, and what follows it on its line and on the lines that it wraps to."""

    label: Label
    line: int
    texts: list[Line] = field(default_factory=list)

    @cached_property
    def words(self) -> list[Line]:
        if sum(len(each.text.strip(" \t,;")) for each in self.texts) > _MAX_CHARACTERS:
            raise InputError(tr("line {number}: too long for the cards of any pile", number=self.line))
        return [Line(number, word) for number, text, _ in self.texts for word in _words(text)]

    @property
    def bare_number(self) -> int | None:
        """Return the number, if that is all that the text has. That may be a count, or else cards."""
        words = [word.text for word in self.words if word.text not in (DIVIDER, *_CELL_ENDS)]
        return int(words[0]) if len(words) == 1 and re.fullmatch("[0-9]{1,3}", words[0]) else None

    @property
    def counts(self) -> list[int]:
        """Return each number of unseen cards that it gives."""
        return [int(word.text[1:]) for word in self.words if word.text.startswith(_COUNT_SIGN)]


def _words(text: str) -> list[str]:
    text = unaccented(text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _WORD.findall(_HYPHEN_AFTER_SUIT.sub(f" {EMPTY} ", with_suit_letters(text)))


def check_not_a_sentence(text: str) -> None:
    """Pasted rules have lines that begin as ours do, such as "Reserve: two piles of 13 cards are dealt face up"."""
    opening = text[:_SENTENCE_CHARACTERS]
    if "+" in opening or len(_LETTERS.findall(opening)) < _WORDS_IN_A_SENTENCE:  # Rules with options have many words.
        return
    words = _words(with_french_suits(opening))
    others = {word.lower() for word in words if _LETTERS.match(word) and not cards_in(word)}
    if len(others) >= _WORDS_IN_A_SENTENCE:
        raise InputError(
            tr(
                "this looks like the rules or some other text, and not like cards: {text}."
                " A position lists only its cards, so take such lines out, or put '#' before them",
                text=quoted(text.strip()),
            )
        )


def piles_in(entry: LabelledText, count: int, hold_one_card: bool, x_is_unseen: bool) -> list[TypedPile]:
    """Return the first way of parting the words that gives `count` piles. If none does, the likeliest."""
    if entry.label.kind == "s" and entry.bare_number and not cards_in(str(entry.bare_number)):
        return [TypedPile(entry.line, [])]
    is_unseen = ("X", "x") if x_is_unseen else ()
    typed = [word._replace(text=UNSEEN) if word.text in is_unseen else word for word in entry.words]
    ways = _ways_to_part(entry, typed, count, hold_one_card)
    if not entry.label.mark and typed and typed[0].text == EMPTY and len(typed) > 1:  # The dash may be the mark.
        ways = ways * (count > 1) + _ways_to_part(entry, typed[1:], count, hold_one_card)
    has_suits = any(len(card) > 1 for word in typed for card in cards_in(word.text))
    words_of_piles = next((way for way in ways if len(way) == count), ways[0])
    return [TypedPile(words[0].number if words else entry.line, _cards(words, has_suits)) for words in words_of_piles]


def pack_in(entry: LabelledText) -> Cards:
    (pile,) = piles_in(entry, 1, hold_one_card=False, x_is_unseen=False)
    return tuple(typed.card for typed in pile.cards)


def _ways_to_part(entry: LabelledText, typed: list[Line], count: int, hold_one_card: bool) -> list[list[list[Line]]]:
    words = [word for word in typed if word.text not in (DIVIDER, *_CELL_ENDS)]
    if count == 1:
        return [[words]]
    ways = [[[word] for word in words]]
    if len(words) == 2 * count - 1 and all(word.text == EMPTY for word in words[1::2]):  # Dashes part the piles.
        ways.append([[word] for word in words[::2]])
    if not any(len(card) > 1 for word in words for card in cards_in(word.text)):
        ways.append([[word._replace(text=card)] for word in words for card in re.findall("10|.", word.text)])
    if any(word.text == DIVIDER for word in typed):
        return [_split(typed, DIVIDER), *ways * hold_one_card]
    if entry.label.mark in _CELL_ENDS:  # A spreadsheet's row, which is padded with empty cells.
        cells = _split(typed, entry.label.mark)
        ways.append(cells if any(cells[count:]) else cells[:count])
    return ways


def _split(typed: list[Line], divider: str) -> list[list[Line]]:
    piles: list[list[Line]] = [[]]
    for word in typed:
        if word.text == divider:
            piles.append([])
        elif word.text not in _CELL_ENDS:
            piles[-1].append(word)
    return piles


def _cards(words: list[Line], has_suits: bool) -> list[TypedCard]:
    if len(words) == 1 and not words[0].text.strip(EMPTY):
        return []
    typed: list[TypedCard] = []
    for number, word, _ in _without_separating_dashes(words):
        cards = [UNSEEN] * int(word[1:]) if word.startswith(_COUNT_SIGN) else cards_in(word)
        # Among cards with suits, "7J" is a slip of the finger, and not two ranks.
        is_slip = has_suits and len(cards) > 1 and any(card != UNSEEN and len(card) == 1 for card in cards)
        if is_slip or not (cards or word.startswith(_COUNT_SIGN)):
            with on_line(number):
                raise not_a_card(word)
        typed += [TypedCard(number, card) for card in cards]
    return typed


def _without_separating_dashes(words: list[Line]) -> list[Line]:
    """Dashes are separators only if one stands between each two cards of a line. A stray one may be a hidden card."""
    cards = [word for word in words if word.text != EMPTY]
    if len(cards) == len(words):
        return words
    if not all(word.text.startswith(_COUNT_SIGN) or cards_in(word.text) for word in cards):
        return cards  # The word that is no card gets the blame, and not a dash before it.
    if not cards or EMPTY in (words[0].text, words[-1].text):
        return words
    for one, following in pairwise(words):
        if one.number == following.number and (one.text == EMPTY) == (following.text == EMPTY):
            return words
    return cards
