"""This module chooses the deal of the day."""

from datetime import date
from itertools import count

from kingsley.game.dealing import seeded_position
from kingsley.game.language import translatable
from kingsley.solving.budget import deciding_budget
from kingsley.solving.engine import Engine
from kingsley.solving.results import WINNABLE

_SEEDS_A_DAY = 1000


def seed_of_the_day(engine: Engine, day: date) -> int:
    """Return the first seed from YYYYMMDD000 that is won.

    Where the SAT model leaves none undecided, any solver finds the same.
    """
    for seed in count(int(f"{day:%Y%m%d}") * _SEEDS_A_DAY):
        engine.check_in(translatable("Looking for a deal"))
        if engine.decide(seeded_position(engine.variant, seed), deciding_budget()).verdict == WINNABLE:
            break
    return seed
