"""The fitted weights of the evaluation, in files named player.game.rules.npz. benchmarks/fit_weights.py makes them."""

from functools import cache
from pathlib import Path

import numpy as np

from kingsley.engine.core.jit import Array
from kingsley.game.variant import VARIANTS, Variant
from kingsley.solving.encoding import kind_of

FOLDER = Path(__file__).parent


@cache
def weights_for(variant: Variant, sees_stock: bool) -> Array:
    """The variant's own weights if it has any, or else those of one that plays alike, from the same game if may be."""
    player = "solver" if sees_stock else "expert"
    alike = [other for other in (variant, *VARIANTS) if _traits(other) == _traits(variant)]
    alike.sort(key=lambda other: (other.game is not variant.game, other.rules is not variant.rules))
    files = [FOLDER / f"{player}.{other.game.name}.{other.rules.name}.npz" for other in alike]
    with np.load(next((file for file in files if file.exists()), files[0])) as stored:
        return aligned(stored["weights"])


def _traits(variant: Variant) -> tuple[type, bool]:
    return type(kind_of(variant)), variant.rules.refills_tableau


def aligned(weights: Array) -> Array:
    """A float32 copy whose rows start on cache lines, so that no load of the network straddles two."""
    spare = np.empty(weights.size + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    copy = spare[start : start + weights.size].reshape(weights.shape)
    copy[:] = weights
    return copy
