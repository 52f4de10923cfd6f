"""A game together with its rules: the one value that says what is being played."""

from dataclasses import dataclass

from kingsley.game.errors import InputError
from kingsley.game.position import Position
from kingsley.game.rules import DEFAULT_GAME, GAMES, RESERVE_SIZE, RULES, Game, Rules


@dataclass(frozen=True)
class Variant:
    """What an option of the rules could change is a field here, and is read from nowhere else."""

    game: Game
    rules: Rules
    tableau_piles: int

    @property
    def rules_name(self) -> str:
        """As positions, databases and messages spell the rules. `find_variant` reads it back."""
        return self.rules.name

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
    game = GAMES[game_name]
    return Variant(game, _find_rules(game, rules_name), game.usual_tableau_piles)


def variant_of(position: Position) -> Variant:
    return find_variant(position.game, str(position.rules))


def _find_rules(game: Game, name: str | None) -> Rules:
    for rules in game.rule_sets:
        if name is None or name == rules.name:
            return rules
    is_known = isinstance(name, str) and name in RULES
    cause = f"{game.title} has no {name!r} rules" if is_known else f"unknown rules {name!r}"
    raise InputError(f"{cause}: choose from {', '.join(rules.name for rules in game.rule_sets)}")


VARIANTS = tuple(find_variant(game.name, rules.name) for game in GAMES.values() for rules in game.rule_sets)
