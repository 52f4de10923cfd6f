"""The fitted weights of the evaluation, in files named network.game.rules.npz. benchmarks/fit_weights.py makes them."""

from functools import cache, partial
from pathlib import Path

import numpy as np

from kingsley.engine.core.jit import Array
from kingsley.engine.kinds.interface import TwoWay
from kingsley.engine.scoring.network import quantized
from kingsley.game.variant import Variant, find_variant
from kingsley.solving.encoding import kind_of

FOLDER = Path(__file__).parent
# The networks. EXPERT cannot see the stock, and QUICK does without deadlines.
SOLVER, QUICK, EXPERT = "solver", "quick", "expert"


@cache
def weights_for(variant: Variant, network: str) -> Array:
    """The variant's own weights if it has any, or else those of the nearest one that plays alike."""
    files = {find_variant(*file.stem.split(".")[1:]): file for file in sorted(FOLDER.glob(f"{network}.*.npz"))}
    alike = [other for other in files if _traits(other) == _traits(variant)]
    return quantized(stored_weights(files[min(alike, key=partial(_distance, variant))]))


def stored_weights(file: Path) -> Array:
    with np.load(file) as stored:
        return stored["weights"].astype(np.float32)


def _distance(variant: Variant, other: Variant) -> tuple[int, ...]:
    return (
        variant.plays_for_good != other.plays_for_good,  # There the choice of foundation outweighs all else.
        abs(variant.tableau_piles - other.tableau_piles),
        len(set(variant.restrictions) ^ set(other.restrictions)),
        variant.game is not other.game,
    )


def has_quick_network(variant: Variant) -> bool:
    """Under the refill rules too few deals are won without deadlines."""
    return _traits(variant) == (TwoWay, False)


def _traits(variant: Variant) -> tuple[type, bool]:
    return type(kind_of(variant)), variant.rules.refills_tableau
