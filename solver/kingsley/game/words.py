"""Text from and for people: what they type made plain, and phrases for what they read."""

import re
import unicodedata
from collections.abc import Iterable

# Phones add variation selectors to suit symbols; editors and web pages add the other invisible marks.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]")
_PIECE = re.compile(r"\S{1,64}|\s{1,64}")
_DASH = re.compile("[\u2010-\u2015\u2212]")
_BARE_LETTERS = str.maketrans("àâéèêëÀÂÉÈÊË", "aaeeeeAAEEEE")
_LONGEST_QUOTE = 40


def plain(text: str) -> str:
    """The text with ordinary spaces, dashes and letters in place of their typographic forms."""
    if text.isascii():
        return text
    # Piece by piece, because sorting a long run of combining marks takes quadratic time.
    text = _PIECE.sub(lambda piece: unicodedata.normalize("NFKC", piece[0]), text)
    return _DASH.sub("-", _INVISIBLE.sub("", text))


def unaccented(text: str) -> str:
    """Without French accents, and of the same length."""
    return text if text.isascii() else text.translate(_BARE_LETTERS)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if number // 10 % 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def chance_phrase(chance: float) -> str:
    """For an estimate, which is never 0% or 100%."""
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"about {chance:.0%}"


def quoted(value: object) -> str:
    """A user's value, made short and free of control characters."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
