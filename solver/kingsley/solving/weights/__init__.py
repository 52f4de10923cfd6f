"""This folder holds the networks' weights, in files that kingsley.training names network.game.rules.npz.

A variant without a file of its own takes that of the nearest variant that plays alike.
"""

from functools import cache, partial
from pathlib import Path

from kingsley.game.errors import InputError
from kingsley.game.moves import TABLEAU, WASTE
from kingsley.game.variant import Variant, find_variant
from kingsley.kernels.core.jit import Array
from kingsley.kernels.scoring.network import quantized
from kingsley.solving.bridge.shapes import kind_of
from kingsley.solving.weights.files import EXPERT, read_calibration, read_weights

FOLDER = Path(__file__).parent


@cache
def weights_for(variant: Variant, network: str) -> Array:
    return quantized(read_weights(nearest_file(variant, network), network))


@cache
def calibration_for(variant: Variant) -> Array:
    return read_calibration(nearest_file(variant, EXPERT))


def nearest_file(variant: Variant, network: str) -> Path:
    files = {}
    for file in sorted(FOLDER.glob(f"{network}.*.npz")):
        _, game, rules = file.stem.split(".")
        if plays_alike(fitted_for := find_variant(game, rules), variant):
            files[fitted_for] = file
    if not files:
        raise InputError(f"no {network} network has been fitted for a game like {variant.title}: see docs/training.md")
    return files[min(files, key=partial(_distance, variant))]


def plays_alike(one: Variant, other: Variant) -> bool:
    """Tell whether one network can serve both."""
    return type(kind_of(one)) is type(kind_of(other)) and one.rules.refills_tableau == other.rules.refills_tableau


def _distance(variant: Variant, other: Variant) -> tuple[int, ...]:
    """List the differences between two variants, with the one that matters most first."""
    return (
        variant.has_final_plays != other.has_final_plays,  # Then the choice of foundation outweighs all else.
        variant.allows(WASTE.kind, TABLEAU) != other.allows(WASTE.kind, TABLEAU),
        abs(variant.tableau_piles - other.tableau_piles),
        len(set(variant.restrictions) ^ set(other.restrictions)),
        variant.game is not other.game,
    )
