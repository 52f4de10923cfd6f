"""This module has the games and rule sets, as data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from kingsley.game.cards import ACE, KING, QUEEN, wrapped
from kingsley.game.errors import InputError
from kingsley.game.language import tr, tr_as, translatable

PILES_PER_SEQUENCE = 4
RESERVE_SIZE = 13


@dataclass(frozen=True, eq=False)
class Rules:
    """A rule set says what is dealt from the stock without the player's choice."""

    name: str
    source: str  # The published rules that it follows.
    starts_with_waste: bool = False
    refills_tableau: bool = False
    refills_waste: bool = False

    @property
    def meaning(self) -> str:
        stays = tr("An emptied tableau pile stays empty.")
        space = tr("An emptied tableau pile is refilled from the stock.") if self.refills_tableau else stays
        start = tr("with one card") if self.starts_with_waste else tr_as("the waste starts", "empty")
        later = tr("is refilled when it is emptied") if self.refills_waste else tr("is never refilled")
        return space + " " + tr("The waste starts {start}, and {later}.", start=start, later=later)


WRITTEN = Rules(translatable("written"), translatable("A French rules page of Acey and Kingsley"))
PYSOL = Rules(translatable("pysol"), "PySolFC", starts_with_waste=True, refills_tableau=True, refills_waste=True)
PYSOL_MANUAL = Rules(
    translatable("pysol-manual"),
    translatable("PySolFC with Auto deal off"),
    starts_with_waste=True,
    refills_tableau=True,
)
REFILLED = Rules(translatable("refilled"), "fsolitaire.com", refills_tableau=True)
RULES = {rules.name: rules for rules in (WRITTEN, PYSOL, PYSOL_MANUAL, REFILLED)}

RankSequence = tuple[int, ...]  # The ranks of a complete foundation, from its base card up.


def _up(base: int, length: int = 13) -> RankSequence:
    return tuple(wrapped(base + i) for i in range(length))


def _down(base: int, length: int = 13) -> RankSequence:
    return tuple(wrapped(base - i) for i in range(length))


def is_rising(sequence: RankSequence) -> bool:
    return sequence[1] == wrapped(sequence[0] + 1)


TWO_WAYS = _up(ACE), _down(KING)
RING = _up(2), _down(QUEEN)


def four_ways(seam: int) -> tuple[RankSequence, ...]:
    """The short sequences run outwards from between this rank and the next."""
    return *TWO_WAYS, _up(seam + 1, KING - seam), _down(seam, seam)


class Tableau(NamedTuple):
    """It says what the piles of a tableau accept."""

    fills_spaces: bool
    steps: tuple[int, ...] = ()  # By which a card's rank may differ from that of the top card, round the corner.

    def ranks_on(self, top: int | None) -> Sequence[int]:
        if top is None:
            return range(ACE, KING + 1) if self.fills_spaces else ()
        return [wrapped(top + step) for step in self.steps]


CELLS, BUILT_PILES = Tableau(fills_spaces=True), Tableau(fills_spaces=False, steps=(-1, 1))


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    decks: int
    reserves: int
    usual_tableau_piles: int  # Read the number from a Variant.
    sequences: tuple[RankSequence, ...]  # Four foundations follow each.
    tableau: Tableau = CELLS
    starts_with_bases: bool = False
    needs_refills: bool = False  # Whether it is played only under rule sets that refill the tableau.
    quoted_chance: float | None = None  # Of winning, in its published description.

    def __post_init__(self) -> None:
        on_foundations = Counter(rank for sequence in self.foundations for rank in sequence)
        if on_foundations != dict.fromkeys(range(ACE, KING + 1), self.copies):
            raise InputError(f"{self.title} cannot be won: its foundations do not hold exactly {self.decks} decks")

    @property
    def has_cells(self) -> bool:
        return self.tableau == CELLS

    @property
    def is_two_way_cell_game(self) -> bool:
        return self.has_cells and self.sequences == TWO_WAYS

    @property
    def rule_sets(self) -> list[Rules]:
        """The default comes first."""
        return [rules for rules in RULES.values() if rules.refills_tableau or not self.needs_refills]

    @cached_property
    def foundations(self) -> tuple[RankSequence, ...]:
        return tuple(sequence for sequence in self.sequences for _ in range(PILES_PER_SEQUENCE))

    @property
    def copies(self) -> int:
        """Return how many cards there are of each rank."""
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
    sequences=TWO_WAYS,
    starts_with_bases=True,
    quoted_chance=0.05,
)
ACES_AND_KINGS = Game(
    "aces-and-kings", "Aces and Kings", decks=2, reserves=2, usual_tableau_piles=4, sequences=TWO_WAYS
)
RACING_ACES = Game(
    "racing-aces", "Racing Aces", decks=3, reserves=3, usual_tableau_piles=6, sequences=four_ways(6), needs_refills=True
)
DEUCES_AND_QUEENS = Game(
    "deuces-and-queens",
    "Deuces and Queens",
    decks=2,
    reserves=3,
    usual_tableau_piles=4,
    sequences=RING,
    tableau=BUILT_PILES,
    needs_refills=True,
)
GAMES = {game.name: game for game in (ACEY_AND_KINGSLEY, ACES_AND_KINGS, RACING_ACES, DEUCES_AND_QUEENS)}
DEFAULT_GAME = ACEY_AND_KINGSLEY.name
