"""Which of our languages a browser asks for."""

from werkzeug import Request

from kingsley.game.language import LANGUAGES


def asked_language(request: Request) -> str | None:
    """The first that we have, in the player's order. A region does not matter, so fr-CA is French."""
    by_quality = sorted(request.accept_languages, key=lambda choice: -choice[1])
    wanted = (tag.replace("_", "-").partition("-")[0].lower() for tag, quality in by_quality if quality > 0)
    return next((language for language in wanted if language in LANGUAGES), None)
