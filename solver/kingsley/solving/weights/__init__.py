"""The fitted weights of the evaluation, in files named network.game.rules.npz. benchmarks/fit_weights.py makes them."""

from functools import cache
from pathlib import Path

import numpy as np

from kingsley.engine.core.jit import Array
from kingsley.engine.kinds.interface import TwoWay
from kingsley.engine.scoring.network import quantized
from kingsley.game.variant import VARIANTS, Variant
from kingsley.solving.encoding import kind_of

FOLDER = Path(__file__).parent
# The networks. EXPERT cannot see the stock, and QUICK does without deadlines.
SOLVER, QUICK, EXPERT = "solver", "quick", "expert"


@cache
def weights_for(variant: Variant, network: str) -> Array:
    """The variant's own weights if it has any, or else those of one that plays alike, from the same game if may be."""
    alike = [other for other in (variant, *VARIANTS) if _traits(other) == _traits(variant)]
    alike.sort(key=lambda other: (other.game is not variant.game, other.rules is not variant.rules))
    files = [FOLDER / f"{network}.{other.game.name}.{other.rules.name}.npz" for other in alike]
    with np.load(next((file for file in files if file.exists()), files[0])) as stored:
        return quantized(stored["weights"])


def has_quick_network(variant: Variant) -> bool:
    """Under the refill rules too few deals are won without deadlines."""
    return _traits(variant) == (TwoWay, False)


def _traits(variant: Variant) -> tuple[type, bool]:
    return type(kind_of(variant)), variant.rules.refills_tableau
