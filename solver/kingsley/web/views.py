"""This module says what the page is told about a game.

It has no rules of its own, and is never sent a card of the stock.
"""

from collections.abc import Sequence
from typing import Any

from kingsley.coaching.finishing import finishing_moves
from kingsley.coaching.gestures import Gesture, gestures, is_stuck, plain_ways_home
from kingsley.game.cards import RANKS, UNSEEN
from kingsley.game.language import tr
from kingsley.game.moves import TURN, Move, names_of
from kingsley.game.position import Position, position_after, table_of, unseen_ranks
from kingsley.game.unseen import with_certain_cards
from kingsley.game.words import moves_phrase
from kingsley.present.narration import (
    frames_of,
    gesture_sentence,
    layout_of,
    move_sentence,
    prospect_phrase,
    refill_sentence,
)
from kingsley.present.solution import pysolfc_note
from kingsley.web.entering import wanted_place
from kingsley.web.games import PlayedGame
from kingsley.web.records import named, version_of
from kingsley.web.titles import shown_title
from kingsley.web.trials import Trial


def game_view(name: str, game: PlayedGame) -> dict[str, Any]:
    position = game.position
    wanted = wanted_place(game.position)
    moves = game.moves
    last = game.gestures_in_effect[-1] if game.gestures_in_effect else ()
    return _beside_the_table(name, game) | {
        "frames": _frames(position_after(game.start, moves[: len(moves) - len(last)]), last),  # Of the last gesture.
        "gestures": [] if wanted else _gesture_views(position),
        "finish": names_of(() if wanted else finishing_moves(position)),
        "is_over": not wanted and is_stuck(position),
        "is_lost": game.is_known_lost,
        "effort": game.effort and game.effort._asdict(),
        "is_unaided": game.is_unaided,
    }


def _beside_the_table(name: str, game: PlayedGame) -> dict[str, Any]:
    wanted = wanted_place(game.position)
    left = unseen_ranks(game.position)
    return summary_of(name, game) | {
        "layout": layout_of(game.position),
        "version": version_of(game),
        "can_redo": not wanted and game.can_redo,
        "is_followed": game.is_followed,
        "has_a_grade": whole_deal_of(game) is not None,
        "wanted": wanted and named(wanted),
        "left": [(rank, left[rank]) for rank in RANKS],  # A script would put the keys that are digits first.
        "note": _note(game),
    }


def trial_view(name: str, game: PlayedGame, trial: Trial) -> dict[str, Any]:
    """Show an earlier position, in which she may try other moves until one cannot be taken back."""
    shown = trial.start.hidden()
    (played,) = gesture_steps(trial.start, (trial.played,))
    told = _frames(trial.start, [trial.played])[-1]
    return _beside_the_table(name, game) | {
        "frames": _frames(shown, trial.tried),
        "gestures": [] if trial.is_decided else _gesture_views(trial.position),
        "trial": {
            "at": trial.moves_before,
            "tried": names_of(trial.tried),
            "is_decided": trial.is_decided,
            "played": played | {"text": told["text"]},
        },
    }


def _frames(position: Position, moves: Sequence[Move]) -> list[dict[str, Any]]:
    frames = frames_of(position, moves, were_played=True)[bool(moves) :]
    for frame in frames:
        frame["piles"]["s"] = " ".join(UNSEEN * len(frame["piles"]["s"].split()))
    return frames


def whole_deal_of(game: PlayedGame) -> Position | None:
    """Return its start, if that is a fresh deal of which every card is known."""
    if wanted_place(game.start):
        return None
    start = with_certain_cards(game.start)
    is_fresh = len(start.stock) + start.variant.rules.starts_with_waste == start.variant.talon_size
    return start if is_fresh and not start.has_unseen_cards else None


def summary_of(name: str, game: PlayedGame) -> dict[str, Any]:
    variant = game.start.variant
    return {
        "id": name,
        "title": shown_title(game),
        "game": variant.game.name,
        "game_title": variant.game.title,
        "rules": variant.rules_name,
        "rules_title": tr("{rules} rules", rules=variant.spoken_rules_name),
        "moves": len(game.moves),
        "won": game.position.is_won,
    }


def _gesture_views(position: Position) -> list[dict[str, Any]]:
    table = table_of(position)
    found = gestures(table)
    plain = plain_ways_home(table, found)
    return [gesture_view(gesture) | {"is_plain": gesture in plain} for gesture in found]


def gesture_view(gesture: Gesture) -> dict[str, Any]:
    return {"moves": names_of(gesture), "source": str(gesture[-1].source), "target": str(gesture[-1].target)}


def gesture_steps(position: Position, gesture: Gesture) -> list[dict[str, Any]]:
    """Return each move by itself, with the card that it takes."""
    table = table_of(position)
    steps = []
    for move in gesture:
        played = table.play(move)
        text = " ".join(filter(None, [move_sentence(played, table), refill_sentence(played)]))
        steps.append(gesture_view((move,)) | {"card": None if move == TURN else played.card, "text": text})
    return steps


def offer_view(position: Position, gesture: Gesture, chance: float | None) -> dict[str, Any]:
    shown = position.hidden()
    prospect = prospect_phrase(chance)
    steps = gesture_steps(shown, gesture)
    caption = tr("{chance} to win", chance=prospect) if chance and chance < 1 else prospect
    words = {"text": gesture_sentence(shown, gesture), "prospect": prospect, "caption": caption}
    return gesture_view(gesture) | {"card": steps[-1]["card"], "steps": steps} | words


def _note(game: PlayedGame) -> str:
    if lost := sum(map(len, game.line[len(game.gestures_in_effect) : game.gestures_not_undone])):
        return tr("The game went back {moves}, to one that the changed card does not allow.", moves=moves_phrase(lost))
    return (
        pysolfc_note(game.start)
        if game.is_followed and not (game.gestures_in_effect or wanted_place(game.position))
        else ""
    )
