"""The ways in which a game on the playing page begins, and what the player must be told about it."""

from collections.abc import Sequence
from typing import NamedTuple

from kingsley.formats.played_games import played_game
from kingsley.formats.reading import Entry
from kingsley.game.dealing import seeded_position
from kingsley.game.unseen import size_warnings
from kingsley.game.variant import Variant
from kingsley.web.entering import blank_deal, wanted_place
from kingsley.web.games import Game
from kingsley.web.records import places_in, version_of
from kingsley.web.shelf import Shelf


class Beginning(NamedTuple):
    game: Game
    notices: Sequence[str] = ()
    resumes: bool = False  # Whether an unfinished game of the same deal takes its place.


class Opening(NamedTuple):
    id: str
    version: str  # The rest holds until the game changes.
    notices: Sequence[str]
    is_resumed: bool = False
    earlier: str | None = None  # Another game of these cards, which could be taken up instead.


def from_seed(variant: Variant, seed: int) -> Beginning:
    return Beginning(Game(f"Seed {seed}", seeded_position(variant, seed)), resumes=True)


def followed_game(variant: Variant) -> Game:
    return Game("My game", blank_deal(variant), is_followed=True)


def from_entry(entry: Entry, title: str, suggested: Variant | None = None) -> Beginning:
    """A file's game, with its moves made. One with unseen cards is followed."""
    start, moves = played_game(entry)
    title = title.encode(errors="replace").decode()  # A file's name need not be text.
    was_followed = entry.play.get("followed") is True
    is_followed = was_followed or start.has_unseen_cards or bool(wanted_place(start))
    entered = places_in(start, entry.play.get("entered", [])) if was_followed else ()
    notices = list(size_warnings(start))
    if suggested not in (None, variant := start.variant):
        notices.append(f"The file calls for {variant.title}, so those are played.")
    return Beginning(Game(title, start, tuple((move,) for move in moves), len(moves), is_followed, entered), notices)


def open_game(shelf: Shelf, beginning: Beginning) -> Opening:
    """No earlier game is changed. One that is just like the new game serves as it."""
    game = beginning.game
    with shelf.locked():
        earlier = list(shelf.begun_like(game))
        alike = {name: old for name, old, _ in earlier if old and old.is_followed == game.is_followed}
        same = [name for name, old in alike.items() if (old.start, old.moves) == (game.start, game.moves)]
        unfinished = [name for name, old in alike.items() if not old.position.is_won]
        if name := next(iter(unfinished if beginning.resumes else same), None):
            opened = shelf.change(name, lambda kept: kept)  # It is now the latest.
        else:
            name, opened = shelf.add(game), game
    notices = [f"{kept.trouble} This game is kept in another file." for kept in earlier if kept.trouble]
    notices += beginning.notices
    opening = Opening(name, version_of(opened), notices)
    if opened.moves != game.moves:
        resumed = f"You began this deal before, and it goes on from move {len(opened.moves)}."
        return opening._replace(notices=[*notices, resumed], is_resumed=True)
    if not beginning.resumes and (other := next((each for each in unfinished if each not in same), None)):
        left = f"You opened this before, and left that game at move {len(alike[other].moves)}. It is kept too."
        return opening._replace(notices=[*notices, left], earlier=other)
    return opening
