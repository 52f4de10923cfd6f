"""The replay page. Every position is worked out here; the page's script only draws them."""

import html
import json
from importlib.resources import files
from string import Template
from typing import Any

from kingsley.game.arguments import instance_of
from kingsley.game.cards import Card
from kingsley.game.errors import InputError
from kingsley.game.table import Table
from kingsley.game.validation import describe_sequence
from kingsley.game.words import pile_title, quoted
from kingsley.present.narration import move_sentence, refill_sentence
from kingsley.present.solution import pysolfc_note, verdict_phrase
from kingsley.solving.results import Solution

# The variation selector keeps phones from drawing a suit as an emoji.
_FACES = str.maketrans({"T": "10", "C": "♣\ufe0e", "S": "♠\ufe0e", "H": "♥\ufe0e", "D": "♦\ufe0e"})


def replay_page(solution: Solution, title: str | None = None) -> str:
    """One HTML page, which needs no network, that steps through a win or else shows the position and the verdict."""
    table = Table(instance_of(Solution, solution, "solve()").position)
    if not isinstance(title, str | None):
        raise InputError(f"the title must be a string, not {quoted(title)}")
    frames = _frames(solution)
    replay = {
        "titles": {name: pile_title(name).removeprefix("the ") for name in table.piles},
        "sequences": [describe_sequence(sequence) for sequence in table.variant.game.sequences],
        "faces": {card: _face(card) for pile in table.piles.values() for card in pile},
        "frames": frames,
    }
    texts = {
        "game": table.variant.game.title,
        "details": " · ".join(filter(None, [title, f"{table.variant.rules_name} rules"])),
        "verdict": solution.verdict,
        "headline": verdict_phrase(solution).capitalize(),
        "reason": solution.reason,
    }
    return Template(_asset("page.html")).substitute(
        {name: html.escape(text) for name, text in texts.items()},
        style=_asset("page.css"),
        script=_asset("page.js"),
        replay=json.dumps(replay, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _frames(solution: Solution) -> list[dict[str, Any]]:
    """The table at the start, and after each move."""
    table = Table(solution.position)
    frames: list[dict[str, Any]] = [_snapshot(table) | {"note": pysolfc_note(solution.position)}]
    for move in solution.moves or ():
        played = table.play(move)
        frames.append(
            {
                **_snapshot(table),
                "move": move,
                "source": played.source,
                "target": played.target,
                "refilled": played.refill and played.refill[1],
                "text": move_sentence(played, table, _face),
                "refill": refill_sentence(played, _face),
            }
        )
    return frames


def _snapshot(table: Table) -> dict[str, Any]:
    return {"piles": {name: " ".join(pile) for name, pile in table.piles.items()}, "won": table.is_won}


def _face(card: Card) -> str:
    return card.translate(_FACES)


def _asset(name: str) -> str:
    return (files(__package__) / "page" / name).read_text(encoding="utf-8")
