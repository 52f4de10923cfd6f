"""This module says which of our languages a browser asks for."""

from werkzeug import Request

from kingsley.game.language import LANGUAGES


def asked_language(request: Request) -> str | None:
    """Return the first that we have, in the player's order. A region does not matter, so fr-CA is French."""
    accepted = (tag for tag, quality in request.accept_languages if quality > 0)  # Werkzeug sorts them by quality.
    wanted = (tag.replace("_", "-").partition("-")[0].lower() for tag in accepted)
    return next((language for language in wanted if language in LANGUAGES), None)
