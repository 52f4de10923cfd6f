"""This module makes the replay page. Every position is worked out here; the page's script only draws them."""

import re
from typing import Any, NamedTuple

from kingsley.game.errors import InputError, instance_of
from kingsley.game.language import speaking, tr, voice
from kingsley.game.moves import parse_move
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.variant import Variant
from kingsley.game.words import capitalized, quoted
from kingsley.present.losses import explanation_view, with_marks
from kingsley.present.narration import frames_of, layout_of
from kingsley.present.pages import assets, rendered
from kingsley.present.solution import furthest_sentence, line_of, pysolfc_note, verdict_phrase
from kingsley.present.terminal import command_line
from kingsley.sat.model import is_available
from kingsley.solving.budget import Budget
from kingsley.solving.results import UNDECIDED, Solution

_IMPORT = re.compile(r"^import .*\n", re.MULTILINE)  # In the page, the scripts are one module.


class Origin(NamedTuple):
    """It says how a command can be given the same position again, if it can, and what was spent on it."""

    seed: int | None = None
    file: str | None = None
    is_played: bool = False  # The file has the moves that led to it.
    budget: Budget = Budget()
    from_start: bool = False  # It was read with --from-start.


class Step(NamedTuple):
    words: str
    command: str


def next_steps(solution: Solution, origin: Origin) -> tuple[str, list[Step]]:
    """For a page without moves, say what the verdict means and what to do next. Each command runs as it is written."""
    variant = solution.position.variant
    rules = _options_for(variant)
    file = ["--file", origin.file, *["--from-start"] * origin.from_start, *rules] if origin.file else []
    game = [str(origin.seed), *rules] if origin.seed else file
    if solution.moves is not None:
        new_deal = Step(tr("For a new deal, run"), command_line("play"))
        return tr("Every card is on a foundation, so there is nothing left to play."), [new_deal]
    if solution.verdict != UNDECIDED:
        review = _about(game * origin.is_played, tr("To find the move that lost it,"), "review")
        find = Step(tr("For a deal that can be won, run"), command_line("find", *rules))
        steps = [find] if origin.seed or origin.from_start else [review, find]
        return tr("No way of playing wins this game, even with every card known."), steps
    limits = ["--max-nodes", str(10 * origin.budget.node_cap), "--memory", str(2 * origin.budget.memory)]
    further = ["--method", "exact"] if is_available(variant) else limits
    aim = tr("To try for longer,") if game else tr("To try for longer, with {options},", options=" ".join(further))
    return (
        tr("It is not known yet whether this game can be won."),
        [_about(game, aim, "solve", *further), _about(game, tr("For advice,"), "hint")],
    )


def _about(game: list[str], aim: str, name: str, *options: str) -> Step:
    if not game:
        return Step(tr("{aim} see", aim=aim), command_line(name, "--help"))
    return Step(tr("{aim} run", aim=aim), command_line(name, *game, *options))


def _options_for(variant: Variant) -> list[str]:
    game = ["--game", variant.game.name] * (variant.game.name != DEFAULT_GAME)
    return game + ["--rules", variant.rules_name] * (variant.rules_name != variant.game.rule_sets[0].name)


def replay_page(solution: Solution, title: str | None = None) -> str:
    """Return an HTML page that steps through a win or the furthest line, and explains a loss. It needs no network."""
    instance_of(Solution, solution, "solve()")
    if not isinstance(title, str | None):
        raise InputError(f"the title must be a string, not {quoted(title)}")
    return page_for(solution, title, Origin())


def page_for(solution: Solution, title: str | None, origin: Origin) -> str:
    variant = solution.position.variant
    meaning, steps = next_steps(solution, origin)
    with speaking(voice().language, is_for_a_page=True):
        replay = _replay(solution)
    return rendered(
        "present/page/replay.html",
        game=variant.game.title,
        details=" · ".join(filter(None, [title, tr("{rules} rules", rules=variant.spoken_rules_name)])),
        verdict=solution.verdict,
        headline=_headline(solution),
        meaning=f"{meaning} {furthest_sentence(solution)}".strip(),
        steps=steps,
        reason=solution.reason if solution.moves is None else "",
        style=assets("cards.css", "table.css", "explanation.css", "replay.css"),
        script=_IMPORT.sub("", assets("words.js", "cards.js", "layout.js", "table.js", "explanation.js", "replay.js")),
        replay=replay,
    )


def _headline(solution: Solution) -> str:
    if solution.position.is_won:
        return tr("Already won")
    return tr("Not known yet") if solution.verdict == UNDECIDED else capitalized(verdict_phrase(solution))


def _replay(solution: Solution) -> dict[str, Any]:
    position, explanation = solution.position, solution.explanation
    return {
        "layout": layout_of(position),
        "frames": frames_of(with_marks(position, explanation), map(parse_move, line_of(solution))),
        "note": pysolfc_note(position),
        "explanation": explanation_view(explanation),
        "ending": tr("Won: every card is on a foundation.") if solution.moves else furthest_sentence(solution),
    }
