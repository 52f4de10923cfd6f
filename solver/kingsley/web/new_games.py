"""This module has the ways in which a game on the playing page begins, and what the player must be told about it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from typing import NamedTuple

from kingsley.formats.played_games import played_game
from kingsley.formats.reading import Entry
from kingsley.game.dealing import parse_seed, seed_warning, seeded_position
from kingsley.game.errors import InputError
from kingsley.game.language import tr, translatable
from kingsley.game.moves import Move
from kingsley.game.unseen import size_warnings
from kingsley.game.variant import Variant
from kingsley.game.words import quoted
from kingsley.web.entering import blank_deal, wanted_place
from kingsley.web.game_store import GameStore, StoredGame
from kingsley.web.games import Effort, PlayedGame
from kingsley.web.records import places_in, version_of
from kingsley.web.titles import day_title, own_title, seed_title

Notice = Callable[[], str]  # It is put into words when it is shown, since the page may have another language.


class NewGame(NamedTuple):
    game: PlayedGame
    notices: Sequence[Notice] = ()
    resumes: bool = False  # Whether an unfinished game of the same deal takes its place.


class OpenedGame(NamedTuple):
    id: str
    version: str  # The rest holds until the game changes.
    notices: Sequence[Notice]
    is_resumed: bool = False
    earlier: str | None = None  # Another game of these cards, which could be taken up instead.


def from_seed(variant: Variant, seed: int, day: date | None = None) -> NewGame:
    title = day_title(day) if day else seed_title(seed)
    return NewGame(PlayedGame(title, seeded_position(variant, seed), is_unaided=True, effort=Effort()), resumes=True)


def from_typed_seed(variant: Variant, text: str, day: date | None = None) -> NewGame:
    """The page calls a seed the number of a deal."""
    try:
        seed = parse_seed(text)
    except InputError:
        if "ms" in text.lower():  # Its own message says which of PySolFC's numbers have no deal here.
            raise
        raise InputError(
            tr("{text} is not the number of a deal: type a whole number from 1 up", text=quoted(text))
        ) from None
    warning = partial(tr, translatable("{text} was read as the one deal {number}."), text=quoted(text), number=seed)
    return from_seed(variant, seed, day)._replace(notices=[warning] * bool(seed_warning(text)))


def followed_game(variant: Variant, title: str = "") -> PlayedGame:
    return PlayedGame(own_title(title), blank_deal(variant), is_followed=True, is_unaided=True, effort=Effort())


def from_entry(entry: Entry, title: str, suggested: Variant | None = None, from_start: bool = False) -> NewGame:
    """Return a file's game, with its moves made.

    One with unseen cards is followed. `title` serves if the file has none.
    """
    start, moves = played_game(entry)
    was_followed = entry.play.get("followed") is True
    is_followed = was_followed or start.has_unseen_cards or bool(wanted_place(start))
    entered = places_in(start, entry.play.get("entered", [])) if was_followed else ()
    notices: list[Notice] = [lambda: " ".join(size_warnings(start))] if size_warnings(start) else []
    if suggested not in (None, variant := start.variant):
        notices.append(lambda: tr("This file is played as {game}.", game=variant.title))
    if isinstance(saved_title := entry.play.get("title"), str) and saved_title.strip():
        title = saved_title
    line = () if from_start else tuple((move,) for move in moves)
    game = PlayedGame(own_title(title), start, line, len(line), is_followed, entered, is_unaided=not moves)
    return NewGame(replace(game, effort=None if moves else Effort()), notices)


def from_earlier_move(game: PlayedGame, moves: int, tried: Sequence[Move]) -> NewGame:
    """Copy the game, since another move there would wipe out the rest of it. It goes on with what she has tried."""
    line = (*game.rewound(moves).gestures_in_effect, *((move,) for move in tried))
    copy = replace(game, line=line, gestures_not_undone=len(line), is_unaided=False, was_won=False)
    copy = replace(copy, effort=None, last_played=None)
    words = translatable("This is a copy of the game, up to move {number}. The whole game is kept too.")
    if tried:
        words = translatable("This is a copy, with your try after move {number}. The whole game is kept too.")
    return NewGame(copy, [partial(tr, words, number=moves)])


def open_game(store: GameStore, new: NewGame) -> OpenedGame:
    """No earlier game is changed. One that is just like the new game serves as it."""
    game = replace(new.game, begun=datetime.now().astimezone())
    with store.locked():
        earlier = list(store.begun_like(game))
        alike = {kept.name: kept.game for kept in earlier if kept.game and kept.game.is_followed == game.is_followed}
        same = [name for name, old in alike.items() if (old.start, old.moves) == (game.start, game.moves)]
        unfinished = [name for name, old in alike.items() if not old.position.is_won]
        if name := next(iter(unfinished if new.resumes else same), None):
            opened = store.change(name, lambda kept: kept)  # It is now the latest.
        else:
            name = store.add(game)
            opened = game
    notices: list[Notice] = [partial(_kept_elsewhere, kept) for kept in earlier if not kept.game]
    notices += new.notices
    opened_game = OpenedGame(name, version_of(opened), notices)
    if opened.moves != game.moves:
        resumed = translatable("You began this deal before, and it goes on from move {number}.")
        return opened_game._replace(notices=[*notices, partial(tr, resumed, number=len(opened.moves))], is_resumed=True)
    if not new.resumes and (other := next((each for each in unfinished if each not in same), None)):
        left = translatable("You opened this before, and left that game at move {number}. It is kept too.")
        return opened_game._replace(
            notices=[*notices, partial(tr, left, number=len(alike[other].moves))], earlier=other
        )
    return opened_game


def _kept_elsewhere(kept: StoredGame) -> str:
    return kept.trouble() + " " + tr("This game is kept in another file.")
