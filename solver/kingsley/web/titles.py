"""This module has the names of games. Those that we give are kept in English, and shown in the player's language."""

import re
from contextlib import suppress
from datetime import date

from babel.dates import format_date, format_time

from kingsley.game.language import tr, translatable, voice
from kingsley.web.games import PlayedGame

TYPED_TITLE, _FOLLOWED_TITLE = translatable("My position"), translatable("My game")
_SEED, _DAY = "Seed ", "Deal of the day "
_LONGEST = 80


def seed_title(seed: int) -> str:
    return f"{_SEED}{seed}"


def day_title(day: date) -> str:
    return f"{_DAY}{day}"


def day_in(title: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(title.removeprefix(_DAY)) if title.startswith(_DAY) else None
    return None


def own_title(text: str) -> str:
    """Return what she typed, or a file's name, which need not be text."""
    return " ".join(text.split())[:_LONGEST].encode(errors="replace").decode() or _FOLLOWED_TITLE


def shown_title(game: PlayedGame) -> str:
    title, language = game.title, voice().language
    if title == _FOLLOWED_TITLE and game.begun:
        day = format_date(game.begun, locale=language)
        time = format_time(game.begun.time(), "short", locale=language)
        return tr("My game of {day}, {time}", day=day, time=time)
    if seed := re.fullmatch(f"{_SEED}([0-9]+)", title):
        return tr("Deal {number}", number=seed[1])
    if its_day := day_in(title):
        return tr("Deal of {day}", day=format_date(its_day, locale=language))
    return tr(title) if title in (_FOLLOWED_TITLE, TYPED_TITLE) else title


def saved_title(game: PlayedGame) -> str:
    """A game that is named by its date takes that along, since it will be begun anew from the file."""
    return shown_title(game) if game.title == _FOLLOWED_TITLE else game.title


def file_name(game: PlayedGame) -> str:
    """It has only characters that every system allows."""
    words = re.findall(r"\w+", re.sub(r"^kingsley-|\.(json|pso|txt)$", "", shown_title(game)))
    return "-".join(["kingsley", *words]) + ".json"
