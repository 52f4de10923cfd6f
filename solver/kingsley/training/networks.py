"""This module has the kernels' two networks in real numbers.

The first layer of each only sums rows of the weights. JAX takes ten times as long over that on a processor as these
kernels do, so it is given the sums, and does the rest.
"""

from typing import NamedTuple

import jax
import numba
import numpy as np

from kingsley.kernels.core.jit import Array
from kingsley.kernels.expert import network as experts
from kingsley.kernels.expert.features import COLUMNS
from kingsley.kernels.players.self_play import NO_FEATURE
from kingsley.kernels.scoring.evaluation import WEIGHT_ROWS
from kingsley.kernels.scoring.features import FEATURE_ROWS
from kingsley.kernels.scoring.network import BLOCK

_FIRST_OUTPUT = 0.2


class SolversNetwork(NamedTuple):
    units: int

    @property
    def width(self) -> int:
        """Return the width of a feature's row."""
        return self.units

    def random_weights(self, random: np.random.Generator) -> Array:
        weights = random.normal(0, 0.02, (WEIGHT_ROWS, self.units))
        weights[FEATURE_ROWS:] = np.resize([_FIRST_OUTPUT, -_FIRST_OUTPUT], self.units)
        return weights.astype(np.float32)

    def logits(self, weights: jax.Array, sums: jax.Array, outputs: jax.Array) -> jax.Array:
        return (jax.nn.relu(sums) * weights[outputs]).sum(axis=1)


class ExpertsNetwork(NamedTuple):
    units: int = experts.BLOCKS * BLOCK
    width: int = experts.SPAN * BLOCK

    def random_weights(self, random: np.random.Generator) -> Array:
        weights = random.normal(0, 0.04, (experts.LINES, BLOCK))
        weights[experts.OUTPUTS :] = np.resize([_FIRST_OUTPUT, -_FIRST_OUTPUT], BLOCK)
        return weights.astype(np.float32)

    def logits(self, weights: jax.Array, sums: jax.Array, outputs: jax.Array) -> jax.Array:
        second = sums.clip(0, experts.CEILING) @ experts.second_layer_of(weights)
        return (jax.nn.relu(second) * weights[outputs, : experts.SECOND_UNITS]).sum(axis=1)


Network = SolversNetwork | ExpertsNetwork


@numba.njit(nogil=True)
def sums_of(weights: Array, features: Array, width: int, units: int) -> Array:
    """Return the first layer's sums for each list of features."""
    sums = np.zeros((len(features), units), np.float32)
    rows = weights.ravel()
    for sample in range(len(features)):
        for feature in features[sample]:
            if feature == NO_FEATURE:
                break
            _add(sums[sample, feature % COLUMNS * BLOCK :], rows[feature // COLUMNS * width :], width)
    return sums


@numba.njit(nogil=True)
def spread(gradient: Array, features: Array, width: int, by_sums: Array) -> None:
    """Add what the gradient by the sums means for the rows that went into them."""
    rows = gradient.ravel()
    for sample in range(len(features)):
        for feature in features[sample]:
            if feature == NO_FEATURE:
                break
            _add(rows[feature // COLUMNS * width :], by_sums[sample, feature % COLUMNS * BLOCK :], width)


@numba.njit(_nrt=False, forceinline=True)
def _add(target: Array, source: Array, length: int) -> None:
    for index in range(length):
        target[index] += source[index]
