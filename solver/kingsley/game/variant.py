"""A game together with its rules: the one value that says what is being played."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from kingsley.game.errors import InputError
from kingsley.game.options import NO_TAKE_BACK, NO_TRANSFER, Restriction, RulesName, rules_name_from, unknown_rules
from kingsley.game.position import Position
from kingsley.game.rules import DEFAULT_GAME, GAMES, RESERVE_SIZE, RULES, Game, Rules


@dataclass(frozen=True)
class Variant:
    """What an option of the rules could change is a field here, and is read from nowhere else."""

    game: Game
    rules: Rules
    tableau_piles: int
    restrictions: tuple[Restriction, ...] = ()

    @cached_property
    def rules_name(self) -> str:
        """As positions, databases and messages spell the rules. `find_variant` reads it back."""
        cells = None if self.tableau_piles == self.game.usual_tableau_piles else self.tableau_piles
        return str(RulesName(self.rules.name, cells, self.restrictions))

    @property
    def plays_for_good(self) -> bool:
        """Whether a card that is on a foundation stays there."""
        return NO_TAKE_BACK in self.restrictions and NO_TRANSFER in self.restrictions

    @property
    def title(self) -> str:
        return f"{self.game.title}, {self.rules_name} rules"

    @property
    def names(self) -> tuple[str, str]:
        return self.game.name, self.rules_name

    @property
    def talon_size(self) -> int:
        """How many cards the deal leaves for the stock and the waste, which never gain another."""
        bases = len(self.game.foundations) if self.game.starts_with_bases else 0
        return self.game.cards - bases - self.game.reserves * RESERVE_SIZE - self.tableau_piles


def find_variant(game_name: str = DEFAULT_GAME, rules_name: str | None = None) -> Variant:
    """The named game under the named rules, or under its default ones."""
    if not isinstance(game_name, str) or game_name not in GAMES:
        raise InputError(f"unknown game {game_name!r}: choose from {', '.join(GAMES)}")
    if not isinstance(rules_name, str | None):
        raise unknown_rules(rules_name)
    return _variant(GAMES[game_name], rules_name)


def variant_of(position: Position) -> Variant:
    return find_variant(position.game, str(position.rules))


@lru_cache(maxsize=256)
def _variant(game: Game, rules_name: str | None) -> Variant:
    rule_set, cells, restrictions = rules_name_from([] if rules_name is None else rules_name.split("+"))
    rules = RULES[rule_set] if rule_set else game.rule_sets[0]
    if rules not in game.rule_sets:
        choices = ", ".join(each.name for each in game.rule_sets)
        raise InputError(f"{game.title} has no {rule_set!r} rules: choose from {choices}")
    if cells and game.builds_on_tableau:
        raise InputError(
            f"cells={cells} is for games whose tableau piles hold one card, and {game.title} builds on them"
        )
    return Variant(game, rules, cells or game.usual_tableau_piles, restrictions)


# Those without options.
VARIANTS = tuple(find_variant(game.name, rules.name) for game in GAMES.values() for rules in game.rule_sets)
