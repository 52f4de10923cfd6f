"""A variant is a game together with its rules, such as "written+cells=3+no-transfer". It says what is being played."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from kingsley.game.errors import InputError
from kingsley.game.language import tr, tr_as, tr_count, translatable, voice
from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Pile, PileKind, numbered
from kingsley.game.rules import DEFAULT_GAME, GAMES, RESERVE_SIZE, RULES, Game, Rules
from kingsley.game.words import quoted


class Restriction(NamedTuple):
    """It forbids every move from one kind of pile to another."""

    name: str
    kinds: tuple[PileKind, PileKind]
    forbids: str

    @property
    def meaning(self) -> str:
        return tr("No move {which}", which=tr(self.forbids))


class Preset(NamedTuple):
    """This is a short name for a rule set with options."""

    name: str
    parts: str
    meaning: str
    source: str


_RESTRICTIONS = (  # In the order of output. The searches allow for any that bars transfers, or moves to the tableau.
    Restriction(translatable("no-take-back"), (FOUNDATION, TABLEAU), translatable("from a foundation to the tableau")),
    Restriction(translatable("no-transfer"), (FOUNDATION, FOUNDATION), translatable("from one foundation to another")),
    Restriction(translatable("no-reserve-parking"), (RESERVE, TABLEAU), translatable("from a reserve to the tableau")),
    Restriction(translatable("no-waste-parking"), (WASTE.kind, TABLEAU), translatable("from the waste to the tableau")),
)
RESTRICTIONS = {each.name: each for each in _RESTRICTIONS}
_PRESETS = (
    Preset(
        translatable("wikipedia"),
        "refilled+no-take-back+no-reserve-parking+no-waste-parking",
        translatable(
            "Only the stock fills an emptied tableau pile. Once it is gone, cards may still go to the foundations."
        ),
        "https://en.wikipedia.org/wiki/Aces_and_Kings",
    ),
)
PRESETS = {each.name: each for each in _PRESETS}

CELLS_OPTION, MAX_CELLS = "cells=", 6
OPTIONS = (f"{CELLS_OPTION}N", *RESTRICTIONS)
_CELL_COUNTS = {f"{CELLS_OPTION}{count}": count for count in range(1, MAX_CELLS + 1)}


class RulesName(NamedTuple):
    """These are the parts of a name. Those that are None are left to the game."""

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
            raise InputError(
                tr(
                    "bad option {part}: the number of cells must be from 1 to {limit}",
                    part=quoted(part),
                    limit=MAX_CELLS,
                )
            )
        if part not in (*RULES, *_CELL_COUNTS, *RESTRICTIONS):
            raise unknown_rules(part)
    rule_sets, cells = ([part for part in given if part in names] for names in (RULES, _CELL_COUNTS))
    for rivals in (rule_sets, cells):
        if len(rivals) > 1:
            raise InputError(tr("the rules cannot be both {one} and {other}", one=rivals[0], other=rivals[1]))
    restrictions = tuple(each for name, each in RESTRICTIONS.items() if name in given)
    return RulesName(rule_sets[0] if rule_sets else None, _CELL_COUNTS[cells[0]] if cells else None, restrictions)


def _spelled_out(part: str) -> list[str]:
    return PRESETS[part].parts.split("+") if part in PRESETS else [part]


def spoken_name(part: str) -> str:
    """Name a rule set, a preset or an option in the current language."""
    return tr_count("cells={count}", "cells={count}", _CELL_COUNTS[part]) if part in _CELL_COUNTS else tr(part)


def between_names() -> str:
    return tr_as("between the parts of a name of rules", "+")


def unknown_rules(text: object) -> InputError:
    return InputError(
        tr(
            "unknown rules {text}: choose from {choices}, and add any of +{options}. `kingsley rules` explains them",
            text=quoted(text),
            choices=", ".join([*RULES, *PRESETS]),
            options=", +".join(OPTIONS),
        )
    )


@dataclass(frozen=True)
class Variant:
    """It is a game with its rules. Whatever an option could change is a field here, and is read from nowhere else."""

    game: Game
    rules: Rules
    tableau_piles: int
    restrictions: tuple[Restriction, ...] = ()

    @cached_property
    def rules_name(self) -> str:
        """Spell the rules as positions, databases and messages do. `find_variant` reads it back."""
        cells = None if self.tableau_piles == self.game.usual_tableau_piles else self.tableau_piles
        return str(RulesName(self.rules.name, cells, self.restrictions))

    @property
    def short_rules_name(self) -> str:
        """Spell the rules with a preset in the place of its parts, if they have them all."""
        parts = self.rules_name.split("+")
        for preset in _PRESETS:
            if (own := set(preset.parts.split("+"))) <= set(parts):
                return "+".join([preset.name, *(part for part in parts if part not in own)])
        return self.rules_name

    @property
    def spoken_rules_name(self) -> str:
        """Name the rules in the current language, for a page. Commands do not read this name."""
        return between_names().join(map(spoken_name, self.short_rules_name.split("+")))

    @cached_property
    def forbidden(self) -> dict[tuple[PileKind, PileKind], Restriction]:
        """Return the restrictions, by the kinds of pile that a forbidden move leaves and goes to."""
        return {restriction.kinds: restriction for restriction in self.restrictions}

    def allows(self, source: PileKind, target: PileKind) -> bool:
        return (source, target) not in self.forbidden

    def refills(self, pile: Pile) -> bool:
        """Tell whether this pile gets a card from the stock when it is emptied."""
        return self.rules.refills_waste if pile == WASTE else self.rules.refills_tableau and pile.kind is TABLEAU

    @cached_property
    def piles(self) -> dict[PileKind, tuple[Pile, ...]]:
        counts = {FOUNDATION: len(self.game.foundations), RESERVE: self.game.reserves, TABLEAU: self.tableau_piles}
        groups = {kind: numbered(kind, count) for kind, count in counts.items()}
        return groups | {WASTE.kind: (WASTE,), STOCK.kind: (STOCK,)}

    @property
    def has_transfers(self) -> bool:
        return self.allows(FOUNDATION, FOUNDATION)

    @property
    def has_take_backs(self) -> bool:
        return self.allows(FOUNDATION, TABLEAU)

    @property
    def has_final_plays(self) -> bool:
        """Tell whether a card that is on a foundation stays there."""
        return not (self.has_transfers or self.has_take_backs)

    @property
    def unrestricted(self) -> "Variant":
        return replace(self, restrictions=())

    @property
    def title(self) -> str:
        rules = self.spoken_rules_name if voice().is_for_a_page else self.rules_name
        return tr("{game}, {rules} rules", game=self.game.title, rules=rules)

    @property
    def names(self) -> tuple[str, str]:
        return self.game.name, self.rules_name

    @property
    def talon_size(self) -> int:
        """Return how many cards the deal leaves for the stock and the waste, which never gain another."""
        bases = len(self.game.foundations) if self.game.starts_with_bases else 0
        return self.game.cards - bases - self.game.reserves * RESERVE_SIZE - self.tableau_piles


def find_variant(game_name: str = DEFAULT_GAME, rules_name: str | None = None) -> Variant:
    """Return the named game under the named rules, or under its default ones."""
    if not isinstance(game_name, str) or game_name not in GAMES:
        raise InputError(
            tr("unknown game {text}: choose from {choices}", text=repr(game_name), choices=", ".join(GAMES))
        )
    if not isinstance(rules_name, str | None):
        raise unknown_rules(rules_name)
    return _variant(GAMES[game_name], rules_name)


@lru_cache(maxsize=256)
def _variant(game: Game, rules_name: str | None) -> Variant:
    rule_set, cells, restrictions = rules_name_from([] if rules_name is None else rules_name.split("+"))
    rules = RULES[rule_set] if rule_set else game.rule_sets[0]
    if rules not in game.rule_sets:
        choices = ", ".join(each.name for each in game.rule_sets)
        raise InputError(
            tr(
                "{game} has no {rule_set} rules: choose from {choices}",
                game=game.title,
                rule_set=repr(rule_set),
                choices=choices,
            )
        )
    if cells and not game.has_cells:
        raise InputError(
            tr(
                "cells={cells} is for games whose tableau piles hold one card, and {game} builds on them",
                cells=cells,
                game=game.title,
            )
        )
    return Variant(game, rules, cells or game.usual_tableau_piles, restrictions)


# Those without options.
VARIANTS = tuple(find_variant(game.name, rules.name) for game in GAMES.values() for rules in game.rule_sets)
