"""The options that may follow a rule set, as in "written+cells=3+no-take-back"."""

from collections.abc import Iterable
from typing import NamedTuple

from kingsley.game.errors import InputError
from kingsley.game.moves import FOUNDATION, RESERVE, TABLEAU, WASTE, PileKind
from kingsley.game.rules import RULES
from kingsley.game.words import quoted


class Restriction(NamedTuple):
    """It forbids every move from one kind of pile to another."""

    name: str
    kinds: tuple[PileKind, PileKind]
    forbids: str

    @property
    def meaning(self) -> str:
        return f"No move {self.forbids}"


class Preset(NamedTuple):
    """A short name for a rule set with options."""

    name: str
    parts: str
    meaning: str
    source: str


_RESTRICTIONS = (  # In the order of output. The searches allow for any that bars transfers, or moves to the tableau.
    Restriction("no-take-back", (FOUNDATION, TABLEAU), "from a foundation to the tableau"),
    Restriction("no-transfer", (FOUNDATION, FOUNDATION), "from one foundation to another"),
    Restriction("no-reserve-parking", (RESERVE, TABLEAU), "from a reserve to the tableau"),
    Restriction("no-waste-parking", (WASTE.kind, TABLEAU), "from the waste to the tableau"),
)
RESTRICTIONS = {each.name: each for each in _RESTRICTIONS}
_PRESETS = (
    Preset(
        "wikipedia",
        "refilled+no-take-back+no-reserve-parking+no-waste-parking",
        "Only the stock fills an emptied tableau pile. Once it is gone, cards may still go to the foundations.",
        "https://en.wikipedia.org/wiki/Aces_and_Kings",
    ),
)
PRESETS = {each.name: each for each in _PRESETS}

CELLS_OPTION, MAX_CELLS = "cells=", 6
OPTIONS = (f"{CELLS_OPTION}N", *RESTRICTIONS)
_CELL_COUNTS = {f"{CELLS_OPTION}{count}": count for count in range(1, MAX_CELLS + 1)}


class RulesName(NamedTuple):
    """The parts of a name. Those that are None are left to the game."""

    rule_set: str | None
    cells: int | None
    restrictions: tuple[Restriction, ...]

    def __str__(self) -> str:
        parts = self.rule_set, self.cells and f"{CELLS_OPTION}{self.cells}", *(each.name for each in self.restrictions)
        return "+".join(part for part in parts if part)


def rules_name_from(parts: Iterable[str]) -> RulesName:
    """The parts may come in any order."""
    given = list(dict.fromkeys(each for part in parts for each in _spelled_out(part)))
    for part in given:
        if part.startswith(CELLS_OPTION) and part not in _CELL_COUNTS:
            raise InputError(f"bad option {quoted(part)}: the number of cells must be from 1 to {MAX_CELLS}")
        if part not in (*RULES, *_CELL_COUNTS, *RESTRICTIONS):
            raise unknown_rules(part)
    rule_sets, cells = ([part for part in given if part in names] for names in (RULES, _CELL_COUNTS))
    for rivals in (rule_sets, cells):
        if len(rivals) > 1:
            raise InputError(f"the rules cannot be both {rivals[0]} and {rivals[1]}")
    restrictions = tuple(each for name, each in RESTRICTIONS.items() if name in given)
    return RulesName(rule_sets[0] if rule_sets else None, _CELL_COUNTS[cells[0]] if cells else None, restrictions)


def _spelled_out(part: str) -> list[str]:
    return PRESETS[part].parts.split("+") if part in PRESETS else [part]


def unknown_rules(text: object) -> InputError:
    return InputError(
        f"unknown rules {quoted(text)}: choose from {', '.join([*RULES, *PRESETS])}, and add any of"
        f" +{', +'.join(OPTIONS)}. `kingsley rules` explains them"
    )
