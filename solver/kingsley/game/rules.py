"""The games and rule sets, as data."""

from dataclasses import dataclass
from functools import cached_property

from kingsley.game.cards import ACE, KING, QUEEN, wrapped
from kingsley.game.errors import InputError

PILES_PER_KIND = 4
RESERVE_SIZE = 13


@dataclass(frozen=True)
class Rules:
    name: str
    refills_tableau: bool  # These rules also start with one card on the waste.
    refills_waste: bool

    def refills(self, pile: str) -> bool:
        """Whether the pile of this name gets a card from the stock when it is emptied."""
        return self.refills_waste if pile == "w" else self.refills_tableau and pile[0] == "t"


WRITTEN = Rules("written", refills_tableau=False, refills_waste=False)
PYSOL = Rules("pysol", refills_tableau=True, refills_waste=True)
PYSOL_MANUAL = Rules("pysol-manual", refills_tableau=True, refills_waste=False)
RULES = {rules.name: rules for rules in (WRITTEN, PYSOL, PYSOL_MANUAL)}

Run = tuple[int, ...]  # The ranks of a complete foundation, from its base card up.


def _up(base: int, length: int = 13) -> Run:
    return tuple(wrapped(base + i) for i in range(length))


def _down(base: int, length: int = 13) -> Run:
    return tuple(wrapped(base - i) for i in range(length))


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    decks: int
    reserves: int
    tableau_piles: int
    foundation_kinds: tuple[Run, ...]
    rule_sets: tuple[Rules, ...]  # The default comes first.
    starts_with_bases: bool = False
    builds_on_tableau: bool = False  # If not, a pile holds one card and any card fills a space.

    @cached_property
    def foundations(self) -> tuple[Run, ...]:
        return tuple(run for run in self.foundation_kinds for _ in range(PILES_PER_KIND))

    @property
    def copies(self) -> int:
        """How many cards there are of each rank."""
        return 4 * self.decks

    @property
    def cards(self) -> int:
        return 52 * self.decks


ACEY_AND_KINGSLEY = Game(
    "acey-and-kingsley",
    "Acey and Kingsley",
    decks=2,
    reserves=2,
    tableau_piles=4,
    foundation_kinds=(_up(ACE), _down(KING)),
    rule_sets=(WRITTEN, PYSOL, PYSOL_MANUAL),
    starts_with_bases=True,
)
ACES_AND_KINGS = Game(
    "aces-and-kings",
    "Aces and Kings",
    decks=2,
    reserves=2,
    tableau_piles=4,
    foundation_kinds=(_up(ACE), _down(KING)),
    rule_sets=(WRITTEN, PYSOL, PYSOL_MANUAL),
)
RACING_ACES = Game(
    "racing-aces",
    "Racing Aces",
    decks=3,
    reserves=3,
    tableau_piles=6,
    foundation_kinds=(_up(ACE), _down(KING), _up(7, length=7), _down(6, length=6)),
    rule_sets=(PYSOL, PYSOL_MANUAL),
)
DEUCES_AND_QUEENS = Game(
    "deuces-and-queens",
    "Deuces and Queens",
    decks=2,
    reserves=3,
    tableau_piles=4,
    foundation_kinds=(_up(2), _down(QUEEN)),
    rule_sets=(PYSOL, PYSOL_MANUAL),
    builds_on_tableau=True,
)
GAMES = {game.name: game for game in (ACEY_AND_KINGSLEY, ACES_AND_KINGS, RACING_ACES, DEUCES_AND_QUEENS)}
DEFAULT_GAME = ACEY_AND_KINGSLEY.name


def find_game(name: str) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise InputError(f"unknown game {name!r}: choose from {', '.join(GAMES)}")
    return GAMES[name]


def find_rules(game: Game, name: str | None) -> Rules:
    """The named rule set, or the game's default."""
    if name is None:
        return game.rule_sets[0]
    choices = ", ".join(rules.name for rules in game.rule_sets)
    if not isinstance(name, str) or name not in RULES:
        raise InputError(f"unknown rules {name!r}: choose from {choices}")
    if RULES[name] not in game.rule_sets:
        raise InputError(f"{game.title} has no {name!r} rules: choose from {choices}")
    return RULES[name]
