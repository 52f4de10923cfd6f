"""This module has the names of games and rules as people type them, and which are meant where several are given."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.rules import DEFAULT_GAME, GAMES, RULES
from kingsley.game.variant import (
    CELLS_OPTION,
    PRESETS,
    RESTRICTIONS,
    Variant,
    find_variant,
    rules_name_from,
    unknown_rules,
)
from kingsley.game.words import plain, quoted

# A title may name only these rules. A position that a user stored may have any later name in its title as a mere word,
# and it must keep reading as it did.
TITLE_RULES = "written", "pysol", "pysol-manual"
_CELLS = re.compile(r"cells?\s*=\s*(.*)", re.IGNORECASE)


def parse_game_name(text: object) -> str:
    """Return the name of a game, from a spelling such as "Acey & Kingsley"."""
    if not isinstance(text, str) or not (name := _spelled(text, GAMES)):
        raise InputError(tr("unknown game {text}: choose from {choices}", text=quoted(text), choices=", ".join(GAMES)))
    return name


def parse_rules_name(text: object) -> str:
    """Return a rule set and its options in their usual order, from a spelling such as "PySolFC + no take back"."""
    if not isinstance(text, str):
        raise unknown_rules(text)
    return _spelled(text, RULES) or str(rules_name_from(map(_part_of_rules, plain(text).split("+"))))


def names_game(text: str) -> bool:
    return _spelled(text, GAMES) is not None


def mentioned(text: str, names: Iterable[str]) -> str | None:
    """Return the longest of the names that a text has among its words."""
    words = re.findall(r"[^\W_]+", text)
    phrases = {_gist(" ".join(words[start:][:length])) for start in range(len(words[:50])) for length in (1, 2, 3)}
    return max((name for name in names if _gist(name) in phrases), key=len, default=None)


def names_rules(text: object) -> bool:
    try:
        return bool(parse_rules_name(text))
    except InputError:
        return False


def names_rules_unasked(text: object) -> bool:
    """Do as `names_rules` does, for a text with no label to say that it names rules."""
    return names_rules(text) and _spelled(str(text), [*RULES, *PRESETS]) in (None, *TITLE_RULES)


def _part_of_rules(text: str) -> str:
    if cells := _CELLS.fullmatch(text.strip()):
        return CELLS_OPTION + cells[1]
    return _spelled(text, [*RULES, *PRESETS, *RESTRICTIONS]) or text.strip()


def _spelled(text: str, names: Iterable[str]) -> str | None:
    return {_gist(name): name for name in names}.get(_gist(text))


def _gist(name: str) -> str:
    return re.sub(r"and|\bn\b|\bet\b|(?<=pysol)fc|[\W_]", "", plain(name).casefold())


class Names(NamedTuple):
    """These are the game and the rules, as far as anyone has named them."""

    game: str | None = None
    rules: str | None = None
    suggested: Variant | None = None  # It stands in for the defaults, as far as it fits.

    def adding(self, key: str, text: object) -> "Names":
        """Return these names and one more, the "game" or the "rules", which must not contradict them."""
        name = parse_game_name(text) if key == "game" else parse_rules_name(text)
        asked = getattr(self, key)
        names = self._replace(game=name) if key == "game" else self._replace(rules=name)
        if asked not in (None, name) and (key == "game" or names.with_defaults() != self.with_defaults()):
            raise InputError(
                tr(
                    "the position says '{key}: {name}', which contradicts the {key} asked for, {asked}",
                    key=key,
                    name=name,
                    asked=asked,
                )
            )
        return names

    def with_defaults(self) -> Variant:
        game = self.game or (self.suggested.game.name if self.suggested else DEFAULT_GAME)
        if self.suggested and not self.rules:
            with suppress(InputError):
                return find_variant(game, self.suggested.rules_name)
        return find_variant(game, self.rules)
