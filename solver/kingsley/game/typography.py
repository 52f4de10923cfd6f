"""Undoes what phones, editors and web pages do to typed text."""

import re
import unicodedata

# Phones add variation selectors to suit symbols; editors and web pages add the other invisible marks.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]")
_PIECE = re.compile(r"\S{1,64}|\s{1,64}")
_DASH = re.compile("[\u2010-\u2015\u2212]")
_BARE_LETTERS = str.maketrans("àâéèêëÀÂÉÈÊË", "aaeeeeAAEEEE")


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
