"""This module says who plays in a batch: players of ours by name, and users' functions."""

import re
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from kingsley.analysis.rates import Series
from kingsley.game.errors import InputError
from kingsley.game.variant import Variant
from kingsley.game.words import quoted
from kingsley.solving.playing.players import PLAYERS, OwnPlayer

PlayerChoice = str | OwnPlayer


class Entrant(NamedTuple):
    series: Series
    function: OwnPlayer | None = None


def as_list(players: PlayerChoice | Iterable[PlayerChoice]) -> list[PlayerChoice]:
    return list(players) if isinstance(players, Iterable) and not isinstance(players, str) else [players]


def require_player(player: object, or_else: str = "") -> None:
    if not (callable(player) or (isinstance(player, str) and player in PLAYERS)):
        raise InputError(f"unknown player {quoted(player)}: choose from {', '.join(PLAYERS)}{or_else}")


def weakest_first(players: PlayerChoice | Iterable[PlayerChoice]) -> list[PlayerChoice]:
    """Return each of ours once, and then the functions as they were given."""
    chosen = as_list(players)
    if not chosen:
        raise InputError("name at least one player")
    for player in chosen:
        if player != "all":
            require_player(player, ", all")
    ours = [name for name, player in PLAYERS.items() if name in chosen or ("all" in chosen and not player.is_slow)]
    return [*ours, *(player for player in chosen if not isinstance(player, str))]


def entrants(variant: Variant, players: Sequence[PlayerChoice]) -> list[Entrant]:
    lineup = []
    taken = set(PLAYERS)
    for player in players:
        if isinstance(player, str):
            lineup.append(Entrant(Series(*variant.names, player)))
        else:
            taken.add(name := _name_for(player, taken))
            lineup.append(Entrant(Series(*variant.names, name), player))
    return lineup


def _name_for(function: OwnPlayer, taken: set[str]) -> str:
    """Name a player in letters, digits and underscores, so that no spreadsheet or plot takes it for a formula."""
    own = re.sub(r"\W", "", str(getattr(function, "__name__", type(function).__name__))) or "player"
    return next(name for number in count(1) if (name := f"{own}_{number}" if number > 1 else own) not in taken)
