"""The engine's network in real numbers, and its fitting, by JAX. That takes a GPU where it finds one."""

from collections.abc import Sequence

import jax
import jax.numpy as jnp
import numpy as np
import optax

from kingsley.engine.core.jit import Array
from kingsley.engine.players.self_play import Samples

_ADAM = optax.scale_by_adam(eps=0.01)  # So large that a feature which is seldom seen moves in small steps.


def logits(weights: jax.Array, features: jax.Array, outputs: jax.Array) -> jax.Array:
    """A feature beyond the last row is padding."""
    hidden = weights.at[features].get(mode="fill", fill_value=0).sum(axis=1)
    return (jax.nn.relu(hidden) * weights[outputs]).sum(axis=1)


@jax.jit
def _step(weights: jax.Array, moments: optax.OptState, batch: Samples, rate: float) -> tuple[jax.Array, optax.OptState]:
    def loss(weights: jax.Array) -> jax.Array:
        rows = (jnp.asarray(each, jnp.int32) for each in (batch.features, batch.outputs))
        return optax.sigmoid_binary_cross_entropy(logits(weights, *rows), batch.values).sum()

    direction, moments = _ADAM.update(jax.grad(loss)(weights), moments)
    return weights - rate * direction, moments


class Learner:
    def __init__(self, weights: Array) -> None:
        self._state = jnp.asarray(weights), _ADAM.init(jnp.asarray(weights))

    @property
    def weights(self) -> Array:
        return np.asarray(self._state[0])

    def learn(self, samples: Samples, order: Array, batch: int, rate: float) -> None:
        """What is left over after the last whole batch goes unused."""
        for rows in order[: len(order) // batch * batch].reshape(-1, batch):
            self._state = _step(*self._state, Samples(*(column[rows] for column in samples)), rate)

    def saved(self) -> list[Array]:
        return list(map(np.asarray, jax.tree.leaves(self._state)))

    def restore(self, saved: Sequence[Array]) -> None:
        self._state = jax.tree.unflatten(jax.tree.structure(self._state), list(map(jnp.asarray, saved)))


def library() -> str:
    return f"JAX {jax.__version__} on {jax.default_backend()}"
