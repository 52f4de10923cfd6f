"""This module has text from and for people: what they type made plain, and phrases for what they read."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Literal

from kingsley.game.cards import RANKS, SUITS, Card
from kingsley.game.language import figure, speaking, tr, tr_as, tr_count, translatable, voice

# Phones add variation selectors to suit symbols; editors and web pages add the other invisible marks.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]")
_PIECE = re.compile(r"\S{1,64}|\s{1,64}")
_DASH = re.compile("[\u2010-\u2015\u2212]")
_BARE_LETTERS = str.maketrans("àâéèêëÀÂÉÈÊË", "aaeeeeAAEEEE")
_LONGEST_QUOTE = 40


def plain(text: str) -> str:
    """Return the text with ordinary spaces, dashes and letters in place of their typographic forms."""
    if text.isascii():
        return text
    # Piece by piece, because sorting a long run of combining marks takes quadratic time.
    text = _PIECE.sub(lambda piece: unicodedata.normalize("NFKC", piece[0]), text)
    return _DASH.sub("-", _INVISIBLE.sub("", text))


def unaccented(text: str) -> str:
    """Return the text without French accents, at the same length."""
    return text if text.isascii() else text.translate(_BARE_LETTERS)


def counted(count: int, noun: str) -> str:
    """For what is said in English alone."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def cards_phrase(count: int) -> str:
    return tr_count("{count} card", "{count} cards", count)


def moves_phrase(count: int) -> str:
    return tr_count("{count} move", "{count} moves", count)


def face(card: Card) -> str:
    """Return a card or a rank as it is written.

    For a page it stands between two invisible marks, and is drawn there.
    """
    if voice().is_for_a_page:
        return f"\N{FIRST STRONG ISOLATE}{card}\N{POP DIRECTIONAL ISOLATE}"
    return card.translate(_spellings(voice().language))


@cache
def _spellings(language: str) -> dict[int, str]:
    with speaking(language):
        ranks = tr_as("ranks in a terminal", "A 2 3 4 5 6 7 8 9 T J Q K")
        suits = tr_as("suits in a terminal", "C S H D")
    return dict(zip(map(ord, RANKS + SUITS), [*ranks.split(), *suits.split()], strict=True))


def card_phrase(card: Card) -> str:
    """Return its face as part of a sentence, with any article that depends on the rank."""
    if card[0] == "A":
        return tr_as("an ace in a sentence", "{card}", card=face(card))
    if card[0] == "Q":
        return tr_as("a queen in a sentence", "{card}", card=face(card))
    return tr_as("any other card in a sentence", "{card}", card=face(card))


def ordinal(number: int) -> str:
    if number == 1:
        return tr("1st")
    endings = {1: translatable("{number}st"), 2: translatable("{number}nd"), 3: translatable("{number}rd")}
    ending = None if number // 10 % 10 == 1 else endings.get(number % 10)
    return tr(ending or translatable("{number}th"), number=number)


def listed(items: Iterable[object], conjunction: Literal["and", "or"] = "and") -> str:
    *others, last = map(str, items)
    phrase = translatable("{others} and {last}") if conjunction == "and" else translatable("{others} or {last}")
    return tr(phrase, others=", ".join(others), last=last) if others else last


def with_colon(subject: object, rest: object) -> str:
    return tr("{subject}: {rest}", subject=subject, rest=rest)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def chance_phrase(chance: float) -> str:
    """Put an estimate into words, which never say 0% or 100%."""
    if 0.01 <= chance <= 0.99:
        return tr("about {percent}%", percent=figure(100 * chance))
    return tr("under 1%") if chance < 0.01 else tr("over 99%")


def quoted(value: object) -> str:
    """Return a user's value, made short and free of control characters."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
