"""The replay page. Every position is worked out here; the page's script only draws them."""

import html
import json
from importlib.resources import files
from string import Template

from kingsley.game.errors import InputError, instance_of
from kingsley.game.moves import parse_move
from kingsley.game.words import quoted
from kingsley.present.frames import frames_of, layout_of
from kingsley.present.next_steps import Origin, next_steps
from kingsley.present.solution import pysolfc_note, verdict_phrase
from kingsley.solving.results import UNDECIDED, Solution


def replay_page(solution: Solution, title: str | None = None) -> str:
    """One HTML page, which needs no network, that steps through a win or else shows the position and the verdict."""
    instance_of(Solution, solution, "solve()")
    if not isinstance(title, str | None):
        raise InputError(f"the title must be a string, not {quoted(title)}")
    return page_for(solution, title, Origin())


def page_for(solution: Solution, title: str | None, origin: Origin) -> str:
    position, variant = solution.position, solution.position.variant
    replay = {
        "layout": layout_of(position),
        "frames": frames_of(position, map(parse_move, solution.moves or ())),
        "note": pysolfc_note(position),
    }
    texts = {
        "game": variant.game.title,
        "details": " · ".join(filter(None, [title, f"{variant.rules_name} rules"])),
        "verdict": solution.verdict,
        "headline": "Already won" if position.is_won else verdict_phrase(solution).capitalize(),
        "reason": solution.reason if solution.moves is None and solution.verdict != UNDECIDED else "",
    }
    return Template(_assets("replay.html")).substitute(
        {name: html.escape(text) for name, text in texts.items()},
        explanation=_explanation(solution, origin),
        style=_assets("table.css", "replay.css"),
        script=_assets("table.js", "replay.js"),
        replay=json.dumps(replay, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _explanation(solution: Solution, origin: Origin) -> str:
    """As HTML, for a page that has no moves to show."""
    meaning, steps = next_steps(solution, origin)
    advice = (f"{html.escape(words)} <code>{html.escape(command)}</code>" for words, command in steps)
    return " ".join([html.escape(meaning), *advice])


def _assets(*names: str) -> str:
    return "\n".join((files(__package__) / "page" / name).read_text(encoding="utf-8") for name in names)
