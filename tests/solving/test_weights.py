import numpy as np
import pytest

from kingsley.engine.scoring.network import quantized
from kingsley.game.variant import find_variant
from kingsley.solving.weights import FOLDER, stored_weights, weights_for


@pytest.mark.parametrize(
    ("network", "rules", "fitted_for"),
    [
        ("solver", "written+no-transfer", "written"),
        ("solver", "written+cells=2+no-take-back+no-transfer", "written+no-take-back+no-transfer"),
        ("expert", "written+no-take-back", "written"),
        ("expert", "written+cells=1", "written+cells=2"),
        ("expert", "written+cells=5", "written"),
        ("expert", "pysol-manual+cells=2+no-transfer", "pysol"),
    ],
)
def test_rules_without_weights_of_their_own_take_the_nearest(network, rules, fitted_for):
    expected = quantized(stored_weights(FOLDER / f"{network}.acey-and-kingsley.{fitted_for}.npz"))
    assert np.array_equal(weights_for(find_variant(rules_name=rules), network), expected)
