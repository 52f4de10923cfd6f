"""This module has what the kept games say of their player: their list, her record, and her deals of the day."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import groupby, islice
from typing import Any, NamedTuple

from kingsley.game.errors import InputError
from kingsley.game.variant import Variant, find_variant
from kingsley.web.game_store import GameStore, StoredGame
from kingsley.web.games import PlayedGame
from kingsley.web.outcomes import Outcome, outcome_of
from kingsley.web.records import kept_record
from kingsley.web.views import summary_of

_PAGE = 20


def latest_game(store: GameStore) -> dict[str, Any]:
    """Name the game to go on with, and any of the latest files that cannot be read."""
    latest = list(islice(store.latest_first(), _PAGE))
    return {
        "latest": latest[0].name if latest and latest[0].game else None,
        "troubles": [kept.trouble() for kept in latest if not kept.game],
    }


def page_of_games(store: GameStore, skip: int) -> dict[str, Any]:
    """List some games, latest first. A file that cannot be read has a sentence in its place."""
    found = list(islice(store.latest_first(skip), _PAGE + 1))
    games = [
        summary_of(kept.name, kept.game) | {"date": _date_of(kept)} if kept.game else {"trouble": kept.trouble()}
        for kept in found[:_PAGE]
    ]
    return {"games": games, "has_more": len(found) > _PAGE}


def _date_of(kept: StoredGame) -> str | None:
    """Return when the game was begun or, if its file does not say, last changed."""
    if kept.game and kept.game.begun:
        return kept.game.begun.isoformat()
    if kept.changed_ns is None:  # It has just been removed.
        return None
    return datetime.fromtimestamp(kept.changed_ns / 1e9, UTC).isoformat()


class _Deal(NamedTuple):
    """A deal counts once, however often it is played. Deals sort by when she won or left them."""

    time: datetime
    variant: tuple[str, str]
    is_won: bool
    is_unaided: bool


def record_of(store: GameStore) -> dict[str, Any]:
    """Count her deals that have a move: all of them, and those of each game and rule set, most played first."""
    deals = _deals_in_the_record(store)
    rows = []
    for names in {deal.variant for deal in deals}:
        with suppress(InputError):  # A later version may have kept games under rules that this one lacks.
            title = find_variant(*names).title
            rows.append({"title": title} | _counts([deal for deal in deals if deal.variant == names]))
    return {"all": _counts(deals), "rows": sorted(rows, key=lambda row: (-row["played"], row["title"]))}


def streak_of(store: GameStore, variant: Variant) -> int:
    return _counts([deal for deal in _deals_in_the_record(store) if deal.variant == variant.names])["streak"]


def days_played(store: GameStore, variant: Variant) -> dict[str, bool]:
    """Say for each deal of the day that she has begun whether she has won it."""
    games = [game for game in store.outcomes() if game.day and game.has_a_move and game.variant == variant.names]
    return {str(game.day): game.was_won for game in sorted(games, key=lambda game: game.was_won)}


def _deals_in_the_record(store: GameStore) -> list[_Deal]:
    games_of_deal = defaultdict(list)
    for game in store.outcomes():
        if game.has_a_move:
            games_of_deal[game.deal].append(game)
    start = store.record_start()
    return sorted(deal for deal in map(_deal_from, games_of_deal.values()) if start is None or deal.time > start)


def _deal_from(games: list[Outcome]) -> _Deal:
    wins = [game for game in games if game.was_won]
    time = min(win.last_played for win in wins) if wins else max(game.last_played for game in games)
    return _Deal(time, games[0].variant, bool(wins), _is_first_unaided(wins))


def _counts(deals: list[_Deal]) -> dict[str, Any]:
    results = [deal.is_won for deal in deals]
    if results[-1:] == [False]:  # She may still win her latest deal, so it ends no streak yet.
        results.pop()
    return {
        "played": len(deals),
        "won": sum(results),
        "unaided": sum(deal.is_unaided for deal in deals),
        "streak": _streaks(results)[-1] if results[-1:] == [True] else 0,
        "best": max(_streaks(results), default=0),
    }


def _streaks(results: Iterable[bool]) -> list[int]:
    return [len(list(run)) for is_won, run in groupby(results) if is_won]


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
