"""What has been fitted, each under the names of its game and rules. Other variants take the nearest that plays alike.

kingsley.training makes the files, which are named network.game.rules.npz.
"""

from functools import cache, partial
from pathlib import Path

from kingsley.engine.core.jit import Array
from kingsley.engine.scoring.network import quantized
from kingsley.game.moves import TABLEAU, WASTE
from kingsley.game.variant import Variant, find_variant
from kingsley.solving.bridge.encoding import kind_of
from kingsley.solving.weights.files import read_weights

FOLDER = Path(__file__).parent


@cache
def weights_for(variant: Variant, network: str) -> Array:
    return quantized(read_weights(nearest_file(variant, network), network))


def nearest_file(variant: Variant, network: str) -> Path:
    files = {find_variant(*file.stem.split(".")[1:]): file for file in sorted(FOLDER.glob(f"{network}.*.npz"))}
    return files[min((each for each in files if plays_alike(each, variant)), key=partial(_distance, variant))]


def plays_alike(one: Variant, other: Variant) -> bool:
    """Whether one network can serve both."""
    return _traits(one) == _traits(other)


def _distance(variant: Variant, other: Variant) -> tuple[int, ...]:
    return (
        variant.plays_for_good != other.plays_for_good,  # There the choice of foundation outweighs all else.
        variant.allows(WASTE.kind, TABLEAU) != other.allows(WASTE.kind, TABLEAU),  # There no waste can wait for a cell.
        abs(variant.tableau_piles - other.tableau_piles),
        len(set(variant.restrictions) ^ set(other.restrictions)),
        variant.game is not other.game,
    )


def _traits(variant: Variant) -> tuple[type, bool]:
    return type(kind_of(variant)), variant.rules.refills_tableau
