"""This module has the requests that choose and begin a game."""

import random
from collections.abc import Callable
from datetime import date

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from kingsley.formats.spelling import parse_game_name, parse_rules_name
from kingsley.game.errors import InputError
from kingsley.game.language import tr, translatable
from kingsley.game.rules import DEFAULT_GAME, GAMES, RULES
from kingsley.game.variant import (
    CELLS_OPTION,
    MAX_CELLS,
    PRESETS,
    RESTRICTIONS,
    between_names,
    find_variant,
    spoken_name,
)
from kingsley.game.words import quoted
from kingsley.present.lessons import goal, lessons
from kingsley.present.tips import tips
from kingsley.web.app_state import app_state, named_variant, needed, optional
from kingsley.web.history import latest_game
from kingsley.web.new_games import NewGame, followed_game, from_entry, from_seed, from_typed_seed
from kingsley.web.tasks import Job
from kingsley.web.titles import TYPED_TITLE
from kingsley.web.uploads import read_upload

_SEEDS = range(100_000, 1_000_000_000)  # Short enough to note down.
_TRAITS = "refills_tableau", "starts_with_waste", "refills_waste"  # In the order in which the page asks.

routes = Blueprint("new_game", __name__, url_prefix="/api")


@routes.get("/choices")
def choices() -> ResponseReturnValue:
    games = {
        name: {
            "title": game.title,
            "rules": [*(rules.name for rules in game.rule_sets), *PRESETS],
            "cells": list(range(1, MAX_CELLS + 1)) if game.has_cells else [],
            "usual_cells": game.usual_tableau_piles,
        }
        for name, game in GAMES.items()
    }
    meanings = {name: rules.meaning for name, rules in RULES.items()}
    names = [*RULES, *PRESETS, *RESTRICTIONS, *(f"{CELLS_OPTION}{count}" for count in range(1, MAX_CELLS + 1))]
    return latest_game(app_state().store) | {
        "games": games,
        "names": {name: spoken_name(name) for name in names},
        "between_names": between_names(),
        "traits": {name: {trait: getattr(rules, trait) for trait in _TRAITS} for name, rules in RULES.items()},
        "presets": {name: preset.parts for name, preset in PRESETS.items()},
        "meanings": meanings | {name: tr(preset.meaning) for name, preset in PRESETS.items()},
        "restrictions": {name: each.meaning for name, each in RESTRICTIONS.items()},
    }


@routes.post("/lessons")
def rules_of_play() -> ResponseReturnValue:
    variant = named_variant()
    return {
        "title": variant.title,
        "goal": goal(variant),
        "lessons": [each._asdict() for each in lessons(variant)],
        "tips": [each._asdict() for each in tips(variant).values()],
    }


@routes.post("/find")
def find_deal() -> ResponseReturnValue:
    return _finding("graded deal", needed("grade", str), random.choice(_SEEDS))


@routes.post("/daily")
def find_deal_of_the_day() -> ResponseReturnValue:
    return _finding("deal of the day", _day() or date.today())


def _finding(question: str, *arguments: object) -> ResponseReturnValue:
    job = Job(question, named_variant().names, arguments)
    return app_state().tasks.start(job, activity=translatable("Looking for a deal")).news()


@routes.post("/new/<kind>")
def new_game(kind: str) -> ResponseReturnValue:
    new = _WAYS_TO_BEGIN.get(kind) or abort(404)
    return {"id": app_state().begin(new()).id}


def _day() -> date | None:
    """Return the day by the player's own calendar."""
    if (text := optional("day", str)) is None:
        return None
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InputError(tr("{text} is not a date", text=quoted(text))) from None


def _uploaded() -> NewGame:
    """With `inherited`, the game and the rules are only those of the last game, and not her choice for this one."""
    game = request.args.get("game")
    rules = request.args.get("rules")
    shown = find_variant(game or DEFAULT_GAME, rules)
    entry = read_upload(request.get_data(), shown, is_chosen=bool(rules) and "inherited" not in request.args)
    return from_entry(entry, request.args.get("title", TYPED_TITLE), shown if game else None)


def _linked() -> NewGame:
    """People write links by hand, so the game and the rules are read as on the command line."""
    game = optional("game", str)
    rules = optional("rules", str)
    variant = find_variant(parse_game_name(game) if game else DEFAULT_GAME, parse_rules_name(rules) if rules else None)
    return from_typed_seed(variant, needed("seed", str))


_WAYS_TO_BEGIN: dict[str, Callable[[], NewGame]] = {
    "link": _linked,
    "file": _uploaded,
    "seed": lambda: from_typed_seed(named_variant(), needed("seed", str), _day()),
    "random": lambda: from_seed(named_variant(), random.choice(_SEEDS)),
    "followed": lambda: NewGame(followed_game(named_variant(), optional("title", str) or "")),
}
