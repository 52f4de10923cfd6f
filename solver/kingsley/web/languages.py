"""This module names our languages, and says which of them a browser asks for."""

from babel import Locale
from werkzeug import Request

from kingsley.game.language import LANGUAGES
from kingsley.game.words import capitalized


def language_names() -> dict[str, str]:
    """Return what each language calls itself."""
    return {language: capitalized(Locale(language).display_name or language) for language in LANGUAGES}


def asked_language(request: Request) -> str | None:
    """Return the first that we have, in the player's order. A region does not matter, so fr-CA is French."""
    accepted = (tag for tag, quality in request.accept_languages if quality > 0)  # Werkzeug sorts them by quality.
    wanted = (tag.replace("_", "-").partition("-")[0].lower() for tag in accepted)
    return next((language for language in wanted if language in LANGUAGES), None)
