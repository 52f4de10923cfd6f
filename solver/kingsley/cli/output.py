"""This module lets output use an encoding that lacks some of our characters, as Windows' does when it is redirected."""

import codecs
import io
import sys
import unicodedata
from functools import partial
from typing import Any

from kingsley.game.language import tr_as

_PLAINER = {"\N{RIGHT SINGLE QUOTATION MARK}": "'", "«": '"', "»": '"', "œ": "oe", "→": "->"}


def spell_out_missing_characters() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            handler = f"kingsley-spell-out-in-{stream.encoding}"
            codecs.register_error(handler, partial(_spelled_out, stream.encoding))
            stream.reconfigure(errors=handler)


def can_print(text: str) -> bool:
    return _can_encode(text, sys.stdout.encoding)


def _can_encode(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True


def _spelled_out(encoding: str, error: Any) -> tuple[str, int]:
    """A position that has the result still reads back."""
    suits = {
        "♣": tr_as("in place of a symbol", " of clubs"),
        "♠": tr_as("in place of a symbol", " of spades"),
        "♥": tr_as("in place of a symbol", " of hearts"),
        "♦": tr_as("in place of a symbol", " of diamonds"),
    }
    character = error.object[error.start]
    text = suits.get(character, character)
    return text if _can_encode(text, encoding) else _in_ascii(text), error.start + 1


def _in_ascii(text: str) -> str:
    letters = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return "".join(_PLAINER.get(each, each) for each in letters).encode("ascii", "backslashreplace").decode()
