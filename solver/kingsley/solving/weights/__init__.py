"""What has been fitted, each under the names of its game and rules. Other variants take the nearest that plays alike.

kingsley.training makes the files network.game.rules.npz, and benchmarks/chances.py makes curves.json.
"""

import json
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

from kingsley.engine.core.jit import Array
from kingsley.engine.scoring.network import quantized
from kingsley.game.moves import TABLEAU, WASTE
from kingsley.game.variant import Variant, find_variant
from kingsley.solving.bridge.encoding import kind_of
from kingsley.solving.weights.files import read_weights

FOLDER = Path(__file__).parent
CURVES = FOLDER / "curves.json"
SOLVER, EXPERT = "solver", "expert"  # The networks. The expert's cannot see the stock.


@cache
def weights_for(variant: Variant, network: str) -> Array:
    return quantized(read_weights(nearest_file(variant, network)))


def nearest_file(variant: Variant, network: str) -> Path:
    names = [file.stem.partition(".")[2] for file in sorted(FOLDER.glob(f"{network}.*.npz"))]
    return FOLDER / f"{network}.{_nearest(variant, names)}.npz"


@cache
def curve_for(variant: Variant) -> list[float]:
    """The weights that turn the expert's outlook into a chance: see coaching/advice.py."""
    curves = json.loads(CURVES.read_bytes())
    return curves[_nearest(variant, curves)]


def _nearest(variant: Variant, names: Iterable[str]) -> str:
    fitted = {find_variant(*name.split(".")): name for name in names}
    return fitted[min((each for each in fitted if _traits(each) == _traits(variant)), key=partial(_distance, variant))]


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
