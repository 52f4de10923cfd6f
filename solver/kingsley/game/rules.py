"""The games and rule sets, as data."""

from dataclasses import dataclass
from functools import cached_property

from kingsley.game.cards import ACE, KING, QUEEN, wrapped

PILES_PER_SEQUENCE = 4
RESERVE_SIZE = 13


@dataclass(frozen=True, eq=False)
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

RankSequence = tuple[int, ...]  # The ranks of a complete foundation, from its base card up.


def _up(base: int, length: int = 13) -> RankSequence:
    return tuple(wrapped(base + i) for i in range(length))


def _down(base: int, length: int = 13) -> RankSequence:
    return tuple(wrapped(base - i) for i in range(length))


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    decks: int
    reserves: int
    usual_tableau_piles: int  # Read the number from a Variant.
    sequences: tuple[RankSequence, ...]  # Four foundations follow each.
    rule_sets: tuple[Rules, ...]  # The default comes first.
    starts_with_bases: bool = False
    builds_on_tableau: bool = False  # If not, a pile holds one card and any card fills a space.

    @cached_property
    def foundations(self) -> tuple[RankSequence, ...]:
        return tuple(sequence for sequence in self.sequences for _ in range(PILES_PER_SEQUENCE))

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
    usual_tableau_piles=4,
    sequences=(_up(ACE), _down(KING)),
    rule_sets=(WRITTEN, PYSOL, PYSOL_MANUAL),
    starts_with_bases=True,
)
ACES_AND_KINGS = Game(
    "aces-and-kings",
    "Aces and Kings",
    decks=2,
    reserves=2,
    usual_tableau_piles=4,
    sequences=(_up(ACE), _down(KING)),
    rule_sets=(WRITTEN, PYSOL, PYSOL_MANUAL),
)
RACING_ACES = Game(
    "racing-aces",
    "Racing Aces",
    decks=3,
    reserves=3,
    usual_tableau_piles=6,
    sequences=(_up(ACE), _down(KING), _up(7, length=7), _down(6, length=6)),
    rule_sets=(PYSOL, PYSOL_MANUAL),
)
DEUCES_AND_QUEENS = Game(
    "deuces-and-queens",
    "Deuces and Queens",
    decks=2,
    reserves=3,
    usual_tableau_piles=4,
    sequences=(_up(2), _down(QUEEN)),
    rule_sets=(PYSOL, PYSOL_MANUAL),
    builds_on_tableau=True,
)
GAMES = {game.name: game for game in (ACEY_AND_KINGSLEY, ACES_AND_KINGS, RACING_ACES, DEUCES_AND_QUEENS)}
DEFAULT_GAME = ACEY_AND_KINGSLEY.name
