"""The options that may follow a rule set, as in "written+cells=3+no-take-back"."""

from collections.abc import Iterable
from typing import NamedTuple

from kingsley.game.errors import InputError
from kingsley.game.moves import FOUNDATION, RESERVE, TABLEAU, PileKind
from kingsley.game.rules import RULES
from kingsley.game.words import quoted


class Restriction(NamedTuple):
    """It forbids every move from one kind of pile to another."""

    name: str
    kinds: tuple[PileKind, PileKind]
    forbids: str


NO_TAKE_BACK = Restriction("no-take-back", (FOUNDATION, TABLEAU), "from a foundation to the tableau")
NO_TRANSFER = Restriction("no-transfer", (FOUNDATION, FOUNDATION), "from one foundation to another")
NO_RESERVE_PARKING = Restriction("no-reserve-parking", (RESERVE, TABLEAU), "from a reserve to the tableau")
RESTRICTIONS = {each.name: each for each in (NO_TAKE_BACK, NO_TRANSFER, NO_RESERVE_PARKING)}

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
    given = list(dict.fromkeys(parts))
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


def unknown_rules(text: object) -> InputError:
    return InputError(
        f"unknown rules {quoted(text)}: choose from {', '.join(RULES)}, and add any of +{', +'.join(OPTIONS)}"
    )
