"""How each weights file is made."""

from dataclasses import dataclass
from functools import cached_property

from kingsley.engine.scoring.network import BLOCK
from kingsley.game.variant import VARIANTS, Variant, find_variant


@dataclass(frozen=True)
class Recipe:
    name: str  # The network, the game and the rules, with dots between.
    games: int
    units: int = BLOCK
    expansions: int = 30  # Before each stock card.
    games_per_round: int = 500  # The network plays so many, and then learns from them.
    batch: int = 256
    learning_rate: float = 0.002  # At first. It falls evenly to nothing.
    trace_decay: float = 0.8  # The lambda of TD(lambda).
    seed: int = 1

    @property
    def network(self) -> str:
        return self.name.partition(".")[0]

    @cached_property
    def variant(self) -> Variant:
        return find_variant(*self.name.split(".")[1:])

    @property
    def has_options(self) -> bool:
        """Then it starts from the weights of its rule set, and has their units."""
        return self.variant not in VARIANTS

    @property
    def rounds(self) -> int:
        return -(-self.games // self.games_per_round)


RECIPES = [
    Recipe("solver.acey-and-kingsley.written", 200_000),
    Recipe("solver.acey-and-kingsley.pysol", 250_000),
    Recipe("solver.racing-aces.pysol", 40_000),
    Recipe("solver.deuces-and-queens.pysol", 40_000),
    Recipe("expert.acey-and-kingsley.written", 600_000, units=2 * BLOCK),
    Recipe("expert.acey-and-kingsley.pysol", 900_000, units=2 * BLOCK),
    Recipe("expert.aces-and-kings.written", 250_000),
    Recipe("expert.aces-and-kings.pysol", 300_000),
    Recipe("expert.racing-aces.pysol", 40_000),
    Recipe("expert.deuces-and-queens.pysol", 40_000),
    Recipe("solver.acey-and-kingsley.written+no-take-back+no-transfer", 120_000),
    Recipe("expert.acey-and-kingsley.written+no-take-back+no-transfer", 300_000, units=2 * BLOCK),
    Recipe("expert.acey-and-kingsley.written+no-transfer", 50_000, units=2 * BLOCK),
    Recipe("expert.acey-and-kingsley.written+no-reserve-parking", 50_000, units=2 * BLOCK),
    Recipe("expert.acey-and-kingsley.written+cells=2", 50_000, units=2 * BLOCK),
    Recipe("expert.acey-and-kingsley.written+cells=3", 50_000, units=2 * BLOCK),
    Recipe("solver.acey-and-kingsley.wikipedia", 600_000),
    Recipe("expert.acey-and-kingsley.wikipedia", 200_000, units=2 * BLOCK),
    Recipe("solver.racing-aces.wikipedia", 60_000),
    Recipe("solver.deuces-and-queens.wikipedia", 40_000),
]
