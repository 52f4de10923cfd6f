"""What the kept games say of their player: the latest ones, and her record."""

from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice, tee
from typing import Any

from kingsley.game.variant import Variant
from kingsley.web.shelf import Kept, Shelf
from kingsley.web.views import summary_of

_RECENT_GAMES = 20


def recent_games(shelf: Shelf) -> dict[str, Any]:
    every, newest = tee(shelf.latest_first())
    recent = (summary_of(kept.name, kept.game) | {"date": _date_of(kept)} for kept in every if kept.game)
    latest = list(islice(newest, _RECENT_GAMES))
    return {
        "recent": list(islice(recent, _RECENT_GAMES)),
        "troubles": [kept.trouble() for kept in latest if not kept.game],
        "latest": latest[0].name if latest and latest[0].game else None,
    }


def _date_of(kept: Kept) -> str | None:
    """When it was begun or, if its file does not say, last changed."""
    if kept.game and kept.game.begun:
        return kept.game.begun.isoformat()
    with suppress(OSError):  # It has just been removed.
        return datetime.fromtimestamp(kept.path.stat().st_mtime, UTC).isoformat()
    return None


def record_of(shelf: Shelf, variant: Variant) -> dict[str, Counter[str]]:
    """Over all the games that have a move, and over those of this variant."""
    overall, alike = (Counter(played=0, won=0, unaided=0) for _ in range(2))
    for game in (kept.game for kept in shelf.latest_first() if kept.game and kept.game.line):
        for counts in (overall, alike) if game.start.variant == variant else (overall,):
            counts.update(played=1, won=int(game.was_won), unaided=int(game.was_won and game.is_unaided))
    return {"all": overall, "alike": alike}
