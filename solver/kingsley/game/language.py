"""This module puts sentences into the chosen language.

English is in the source, and each other language is one gettext file in `locale/`.
"""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from babel.messages import Catalog

ENGLISH = "en"
_FOLDER = Path(__file__).parents[1] / "locale"
LANGUAGES = (ENGLISH, *sorted(file.stem for file in _FOLDER.glob("*.po")))


class Voice(NamedTuple):
    language: str = ENGLISH
    is_for_a_page: bool = False  # A page draws the cards that a sentence names, and has no move notation.


_DEFAULT = Voice()
_voice = ContextVar("voice", default=_DEFAULT)


def voice() -> Voice:
    return _voice.get()


@contextmanager
def speaking(language: str, is_for_a_page: bool = False) -> Iterator[None]:
    """Set the language for this thread, and for those that are given a copy of its context."""
    token = _voice.set(Voice(language, is_for_a_page))
    try:
        yield
    finally:
        _voice.reset(token)


@cache
def catalogue(language: str) -> "Catalog":
    from babel.messages.pofile import read_po  # Late, so that English does not wait for it.

    with (_FOLDER / f"{language}.po").open("rb") as file:
        return read_po(file, language)


@cache
def _translations(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo

    write_mo(compiled := io.BytesIO(), catalogue(language))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def tr(message: str, /, **values: object) -> str:
    """Return the message in the current language, with its {names} filled in."""
    return _translations(voice().language).gettext(message).format_map(values)


def tr_as(context: str, message: str, /, **values: object) -> str:
    """Do as `tr` does, for words that are alike only in English."""
    return _translations(voice().language).pgettext(context, message).format_map(values)


def tr_count(singular: str, plural: str, count: int, /, **values: object) -> str:
    return _translations(voice().language).ngettext(singular, plural, count).format(count=figure(count), **values)


def translatable(message: str) -> str:
    """Mark a constant for the catalogues. It goes through `tr` when it is used."""
    return message


def figure(number: float, decimals: int = 0) -> str:
    if voice().language == ENGLISH:
        return f"{number:,.{decimals}f}"
    from babel.numbers import format_decimal

    return format_decimal(number, f"#,##0.{'0' * decimals}".rstrip("."), voice().language)
