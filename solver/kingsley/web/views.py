"""What the page is told about a game. It has no rules of its own, and is never sent a card of the stock."""

from typing import Any

from kingsley.coaching.gestures import Gesture, gestures, is_stuck
from kingsley.game.cards import RANKS, UNSEEN
from kingsley.game.moves import names_of
from kingsley.game.position import position_after, table_of
from kingsley.game.unseen import unseen_ranks
from kingsley.game.words import counted
from kingsley.present.narration import frames_of, layout_of
from kingsley.present.solution import pysolfc_note
from kingsley.web.entering import wanted_place
from kingsley.web.games import Game
from kingsley.web.records import named, version_of


def game_view(name: str, game: Game) -> dict[str, Any]:
    position, wanted, moves = game.position, wanted_place(game.position), game.moves
    last = game.made[-1] if game.made else ()
    frames = frames_of(position_after(game.start, moves[: len(moves) - len(last)]), last)[bool(last) :]
    for frame in frames:
        frame["piles"]["s"] = " ".join(UNSEEN * len(frame["piles"]["s"].split()))
    offered = [] if wanted else gestures(table_of(position))
    left = unseen_ranks(position)
    return summary_of(name, game) | {
        "layout": layout_of(position),
        "frames": frames,  # Of the last gesture.
        "gestures": [gesture_view(gesture) for gesture in offered],
        "version": version_of(game),
        "can_redo": not wanted and game.can_redo,
        "is_followed": game.is_followed,
        "is_over": not wanted and is_stuck(position),
        "wanted": wanted and named(wanted),
        "left": [(rank, left[rank]) for rank in RANKS],  # A script would put the keys that are digits first.
        "note": _note(game),
    }


def summary_of(name: str, game: Game) -> dict[str, Any]:
    variant = game.start.variant
    return {
        "id": name,
        "title": game.title,
        "game": variant.game.name,
        "game_title": variant.game.title,
        "rules": variant.rules_name,
        "moves": len(game.moves),
        "won": game.position.is_won,
    }


def gesture_view(gesture: Gesture) -> dict[str, Any]:
    return {"moves": names_of(gesture), "source": str(gesture[-1].source), "target": str(gesture[-1].target)}


def _note(game: Game) -> str:
    if lost := sum(map(len, game.line[len(game.made) : game.wished])):
        return f"The game went back {counted(lost, 'move')}, to one that the changed card does not allow."
    return pysolfc_note(game.start) if game.is_followed and not (game.made or wanted_place(game.position)) else ""
