"""Standard output and error in an encoding that lacks some of our characters, as Windows' is when it is redirected."""

import codecs
import io
import sys
import unicodedata
from typing import Any

from kingsley.game.language import tr_as

_HANDLER = "kingsley-spell-out"
_PLAINER = {"\N{RIGHT SINGLE QUOTATION MARK}": "'", "«": '"', "»": '"', "œ": "oe", "→": "->"}


def spell_out_missing_characters() -> None:
    codecs.register_error(_HANDLER, _spelled_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return True


def _spelled_out(error: Any) -> tuple[str, int]:
    """The result is in ASCII, and a position that has it still reads back."""
    return _in_ascii(error.object[error.start]), error.start + 1


def _in_ascii(character: str) -> str:
    suits = {
        "♣": tr_as("in place of a symbol", " of clubs"),
        "♠": tr_as("in place of a symbol", " of spades"),
        "♥": tr_as("in place of a symbol", " of hearts"),
        "♦": tr_as("in place of a symbol", " of diamonds"),
    }
    text = (suits | _PLAINER).get(character, character)
    letters = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return "".join(_PLAINER.get(each, each) for each in letters).encode("ascii", "backslashreplace").decode()
