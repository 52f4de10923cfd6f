"""This module reads how a kept game has gone without playing its moves, since a player may have thousands."""

from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from kingsley.game.moves import FOUNDATION
from kingsley.game.verification import parse_moves
from kingsley.web.records import check_format, digest, time_in
from kingsley.web.titles import day_in

_BEFORE_ANY_DATE = datetime.min.replace(tzinfo=UTC)  # Version 1.1.0 kept none.


class Outcome(NamedTuple):
    deal: str  # The same for all games that began with the same cards, under the same rules.
    variant: tuple[str, str]  # The names of the game and the rules.
    begun: datetime
    last_played: datetime  # In a game that was won, this is the time of the win.
    day: date | None  # It is the deal of this day.
    has_a_move: bool
    was_won: bool
    is_unaided: bool


def outcome_of(record: Any) -> Outcome:
    """Read a kept game's outcome. Any other record raises an error."""
    check_format(record)
    position = record["position"]
    begun = time_in(record, "begun") or _BEFORE_ANY_DATE
    return Outcome(
        deal=_deal_of(position, bool(record["followed"])),
        variant=(position["game"], position["rules"]),
        begun=begun,
        last_played=time_in(record, "last_played") or begun,
        day=day_in(str(record["title"])),
        has_a_move=bool(record["line"]),
        was_won=bool(record["won"]) if "won" in record else _ends_in_a_win(record),
        is_unaided=bool(record.get("unaided")),
    )


def _deal_of(position: Any, is_followed: bool) -> str:
    """Suits never matter. A followed game learns its stock as it goes, so two copies of it may know more or less."""
    talon = [position["waste"], position["stock"]]
    piles = [*position["foundations"], *position["reserves"], *position["tableau"], *([] if is_followed else talon)]
    ranks = ["".join(card[0] for card in pile) for pile in piles]
    return digest([position["game"], position["rules"], ranks, list(map(len, talon))])


def _ends_in_a_win(record: Any) -> bool:
    """The moves were legal when they were kept, so it is enough to count the cards that they bring home."""
    position = record["position"]
    away = sum(map(len, [*position["reserves"], *position["tableau"], position["waste"], position["stock"]]))
    moves = parse_moves(record["moves"])
    return away == sum((move.target.kind is FOUNDATION) - (move.source.kind is FOUNDATION) for move in moves)
