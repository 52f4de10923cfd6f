"""This module has what the kept games say of their player: the latest ones, and her record."""

from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice, tee
from typing import Any

from kingsley.game.variant import Variant
from kingsley.web.game_store import GameStore, StoredGame
from kingsley.web.games import PlayedGame
from kingsley.web.outcomes import Outcome, outcome_of
from kingsley.web.records import kept_record
from kingsley.web.views import summary_of

_RECENT_GAMES = 20


def recent_games(store: GameStore) -> dict[str, Any]:
    every, newest = tee(store.latest_first())
    recent = (summary_of(kept.name, kept.game) | {"date": _date_of(kept)} for kept in every if kept.game)
    latest = list(islice(newest, _RECENT_GAMES))
    return {
        "recent": list(islice(recent, _RECENT_GAMES)),
        "troubles": [kept.trouble() for kept in latest if not kept.game],
        "latest": latest[0].name if latest and latest[0].game else None,
    }


def _date_of(kept: StoredGame) -> str | None:
    """Return when the game was begun or, if its file does not say, last changed."""
    if kept.game and kept.game.begun:
        return kept.game.begun.isoformat()
    with suppress(OSError):  # It has just been removed.
        return datetime.fromtimestamp(kept.path.stat().st_mtime, UTC).isoformat()
    return None


def record_of(store: GameStore, variant: Variant) -> dict[str, Counter[str]]:
    """Count her deals that have a move: all of them, and those of this variant.

    A deal counts once, however often played.
    """
    games_of_deal = defaultdict(list)
    for game in store.outcomes():
        games_of_deal[game.deal].append(game)
    overall, alike = (Counter(played=0, won=0, unaided=0) for _ in range(2))
    for games in games_of_deal.values():
        if any(game.has_a_move for game in games):
            wins = [game for game in games if game.was_won]
            for counts in (overall, alike) if games[0].variant == variant.names else (overall,):
                counts.update(played=1, won=int(bool(wins)), unaided=int(_is_first_unaided(wins)))
    return {"all": overall, "alike": alike}


def _is_first_unaided(wins: list[Outcome]) -> bool:
    """A win with help shows the way, so a later one without help does not count."""
    first_begun = min((win.begun for win in wins), default=None)
    return any(win.is_unaided and win.begun == first_begun for win in wins)


def with_help_of_its_deal(store: GameStore, game: PlayedGame) -> PlayedGame:
    """A game that has just been won had help if any other game of the same deal did."""
    if game.was_won or not (game.is_unaided and game.position.is_won):
        return game
    deal = outcome_of(kept_record(game)).deal
    had_help = any(other.deal == deal and not other.is_unaided for other in store.outcomes())
    return game.aided() if had_help else game
