"""This module fits a network to its targets, with JAX and Optax."""

from collections.abc import Sequence
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import optax

from kingsley.kernels.core.jit import Array
from kingsley.kernels.players.self_play import Samples
from kingsley.training.networks import Network, spread, sums_of

_ADAM = optax.scale_by_adam(eps=0.01)  # So large that a feature which is seldom seen moves in small steps.
_DIFFERENCE_WEIGHT = 3


@partial(jax.jit, static_argnums=0)
@partial(jax.grad, argnums=(1, 2))
def _gradients(
    network: Network, weights: jax.Array, sums: jax.Array, outputs: jax.Array, targets: Array, is_rival: Array
) -> jax.Array:
    logits = network.logits(weights, sums, outputs)
    # A choice between two plans goes wrong by the difference of their errors, so that difference has a loss of its own.
    errors = jax.lax.stop_gradient(jax.nn.sigmoid(logits) - targets)
    differences = is_rival[1:] * jnp.diff(errors) * jnp.diff(logits)
    return optax.sigmoid_binary_cross_entropy(logits, targets).sum() + _DIFFERENCE_WEIGHT * differences.sum()


def shuffled_rows(is_rival: Array, random: np.random.Generator) -> Array:
    """Return the rows in a random order, in which each rival still follows its own row."""
    firsts = np.flatnonzero(~is_rival)[random.permutation(np.count_nonzero(~is_rival))]
    has_rival = np.append(is_rival, False)[firsts + 1]
    return np.column_stack([firsts, firsts + 1])[np.column_stack([np.ones_like(has_rival), has_rival])]


@jax.jit
def _step(
    weights: jax.Array, moments: optax.OptState, gradient: Array, rate: float
) -> tuple[jax.Array, optax.OptState]:
    direction, moments = _ADAM.update(gradient, moments)
    return weights - rate * direction, moments


class Learner:
    def __init__(self, network: Network, weights: Array) -> None:
        self._network = network
        self._state = (jnp.asarray(weights), _ADAM.init(jnp.asarray(weights)))

    @property
    def weights(self) -> Array:
        return np.asarray(self._state[0])

    @property
    def was_used(self) -> Array:
        """Tell for each line of the weights whether any sample has used it."""
        return np.asarray(self._state[1].nu.any(axis=1))

    def logits(self, samples: Samples) -> Array:
        sums = jnp.asarray(self._sums(samples.features))
        outputs = jnp.asarray(samples.outputs)
        return np.asarray(self._network.logits(self._state[0], sums, outputs))

    def learn(self, samples: Samples, order: Array, batch: int, rate: float) -> None:
        """What is left over after the last whole batch goes unused."""
        for rows in order[: len(order) // batch * batch].reshape(-1, batch):
            features, *others = (column[rows] for column in samples)
            by_weights, by_sums = _gradients(self._network, self._state[0], self._sums(features), *others)
            spread(gradient := np.array(by_weights), features, self._network.width, np.asarray(by_sums))
            self._state = _step(*self._state, gradient, rate)

    def _sums(self, features: Array) -> Array:
        return sums_of(self.weights, features, self._network.width, self._network.units)

    def saved(self) -> list[Array]:
        return list(map(np.asarray, jax.tree.leaves(self._state)))

    def restore(self, saved: Sequence[Array]) -> None:
        self._state = jax.tree.unflatten(jax.tree.structure(self._state), list(map(jnp.asarray, saved)))


def library() -> str:
    return f"JAX {jax.__version__} on {jax.default_backend()}"
