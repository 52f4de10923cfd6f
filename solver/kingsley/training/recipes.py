"""A recipe says how a weights file is made."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from kingsley.game.variant import VARIANTS, Variant, find_variant


@dataclass(frozen=True)
class Stage:
    games: int
    expansions: int = 30  # Before each stock card.
    games_per_round: int = 500  # The network plays this many, and then learns from them.
    batch: int = 256
    learning_rate: float = 0.002  # At first. It falls evenly to nothing.
    trace_decay: float = 0.8  # The lambda of TD(lambda).
    # For the expert:
    named_share: float = 0.2  # Of games under named rules: see mixtures.py.
    single_share: float = 0.0  # Of those with just one option.
    too_hard: float = 0.0  # The further a deal's chance is below this, the likelier it is passed over.

    @property
    def rounds(self) -> int:
        return -(-self.games // self.games_per_round)


@dataclass(frozen=True)
class Recipe:
    name: str  # The network, the game and the rules, with dots between.
    stages: tuple[Stage, ...]
    seed: int = 1
    calibration_games: int = 0  # The expert plays this many at full strength, to fit its chances.

    @property
    def network(self) -> str:
        return self.name.partition(".")[0]

    @cached_property
    def variant(self) -> Variant:
        return find_variant(*self.name.split(".")[1:])

    @property
    def has_options(self) -> bool:
        """Tell whether the rules have options. Such a recipe starts from the weights of its rule set."""
        return self.variant not in VARIANTS

    @property
    def games(self) -> int:
        return sum(stage.games for stage in self.stages)

    def with_games(self, games: int) -> "Recipe":
        """Each stage keeps its share."""
        later = [stage.games * games // self.games for stage in self.stages[1:]]
        shares = zip(self.stages, [games - sum(later), *later], strict=True)
        stages = (
            replace(each, games=own, games_per_round=min(own, each.games_per_round)) for each, own in shares if own
        )
        calibration_games = -(-self.calibration_games * games // self.games)
        return replace(self, stages=tuple(stages), calibration_games=calibration_games)


def _solvers(name: str, games: int) -> Recipe:
    return Recipe(f"solver.{name}", (Stage(games),))


def _experts(
    name: str, expansions: int, *, first: int, hard: int = 0, single_share: float = 0.0, calibration: int
) -> Recipe:
    """docs/training.md has the reason for each stage."""
    quick = partial(Stage, expansions=expansions, batch=1024)
    stages = quick(first), quick(hard, single_share=single_share, too_hard=0.3)
    return Recipe(f"expert.{name}", tuple(stage for stage in stages if stage.games), calibration_games=calibration)


RECIPES = [
    _solvers("acey-and-kingsley.written", 200_000),
    _solvers("acey-and-kingsley.pysol", 250_000),
    _solvers("racing-aces.pysol", 40_000),
    _solvers("deuces-and-queens.pysol", 40_000),
    _solvers("acey-and-kingsley.written+no-take-back+no-transfer", 120_000),
    _solvers("acey-and-kingsley.written+no-take-back+no-transfer+no-reserve-parking", 400_000),
    _solvers("acey-and-kingsley.wikipedia", 600_000),
    _solvers("racing-aces.wikipedia", 60_000),
    _solvers("deuces-and-queens.wikipedia", 1_000_000),
    _experts("acey-and-kingsley.written", 50, first=50_000, hard=600_000, single_share=0.15, calibration=12_000),
    _experts("acey-and-kingsley.pysol", 40, first=50_000, hard=1_350_000, single_share=0.05, calibration=8_000),
    _experts("racing-aces.pysol", 30, first=50_000, calibration=400),
    _experts("deuces-and-queens.pysol", 20, first=30_000, calibration=400),
]
