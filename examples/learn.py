"""Train a player that cannot see the stock, by actor-critic, and compare it with `greedy` on unseen seeds.

It needs the extras `gym` and `train`.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import click
import gymnasium
import jax
import jax.numpy as jnp
import numpy as np
import optax
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import kingsley

ENVIRONMENT = "kingsley.gym:Kingsley-v0"
GAMES, STEPS_PER_UPDATE = 512, 8
DISCOUNT, TRACE_DECAY, ENTROPY_BONUS = 0.995, 0.9, 0.001
UPDATES_PER_POINT = 100

Network = list[tuple[Any, Any]]
envs: Any = gymnasium.make_vec(ENVIRONMENT, num_envs=GAMES)
parts = envs.observation_parts
optimizer = optax.adam(4e-3)


def features(observations: Any, masks: Any) -> Any:
    """Describe each card near a top by the foundations' counts around its rank, which is what decides if it fits."""
    home = observations[..., parts["home"]].astype(float)
    piles = [observations[..., parts[name]] for name in ("w", "r1", "r2", "t1", "t2", "t3", "t4")]
    cards = jnp.concatenate([pile[..., :3] for pile in piles], axis=-1)
    is_rank = jax.nn.one_hot(cards.astype(int) - 1, 13)  # An empty place has no rank.
    rises = jnp.diff(home, prepend=home[..., :1], append=home[..., -1:], axis=-1)
    around = [(is_rank * each[..., None, :]).sum(-1) for each in (rises[..., :-1], rises[..., 1:], home / 8)]
    sizes = jnp.stack([(pile > 0).sum(-1) / 13 for pile in piles[:3]], axis=-1)
    in_stock = observations[..., parts["in_stock"]] / 8
    return jnp.concatenate([*around, cards > 0, is_rank[..., 9:, :].sum(-2), rises, sizes, in_stock, masks], axis=-1)


def new_network(sizes: list[int]) -> Network:
    generator = np.random.default_rng(0)
    shapes = pairwise(sizes)
    return [(generator.normal(0, rows**-0.5, (rows, columns)), np.zeros(columns)) for rows, columns in shapes]


@jax.jit
def judge(network: Network, observations: Any, masks: Any) -> tuple[Any, Any]:
    """Return the log of each action's probability, and the reward that is still expected."""
    layer = features(observations, masks)
    for weights, biases in network[:-1]:
        layer = jax.nn.relu(layer @ weights + biases)
    outputs = layer @ network[-1][0] + network[-1][1]
    return jax.nn.log_softmax(jnp.where(masks, outputs[..., 1:], -1e9)), outputs[..., 0]


def loss(network: Network, observations: Any, masks: Any, actions: Any, rewards: Any, goes_on: Any) -> Any:
    """Each array has a row for each step. The last row only says what is expected after the others."""
    log_policy, values = judge(network, observations, masks)
    fixed_values = jax.lax.stop_gradient(values)
    surprises = rewards[:-1] + DISCOUNT * goes_on[:-1] * fixed_values[1:] - fixed_values[:-1]
    advantages = [surprises[-1]]
    for step in reversed(range(len(surprises) - 1)):
        advantages.insert(0, surprises[step] + DISCOUNT * TRACE_DECAY * goes_on[step] * advantages[0])
    advantage = jnp.stack(advantages)

    log_chosen = jnp.take_along_axis(log_policy, actions[..., None], axis=-1)[:-1, :, 0]
    entropy = -(jnp.exp(log_policy) * log_policy).sum(-1)[:-1]
    value_error = (values[:-1] - fixed_values[:-1] - advantage) ** 2
    is_in_play = masks[:-1].any(-1)  # The step after the end of a game only deals the next.
    return (is_in_play * (value_error - advantage * log_chosen - ENTROPY_BONUS * entropy)).mean()


@jax.jit
def improve(network: Network, optimizer_state: Any, *steps: Any) -> tuple[Network, Any]:
    changes, optimizer_state = optimizer.update(jax.grad(loss)(network, *steps), optimizer_state)
    return optax.apply_updates(network, changes), optimizer_state


def train(updates: int) -> Iterator[tuple[Network, int, list[float]]]:
    """Yield the network now and then, with the steps so far and the results of the games since the last time."""
    observations, info = envs.reset(seed=0)
    masks = info["action_mask"]
    network = new_network([features(observations, masks).shape[-1], 128, 128, 1 + masks.shape[-1]])
    optimizer_state = optimizer.init(network)
    noise = np.random.default_rng(0)
    steps: list[tuple[np.ndarray, ...]] = []
    results: list[float] = []
    for update in range(1, updates + 1):
        while len(steps) <= STEPS_PER_UPDATE:
            log_policy, _ = judge(network, observations, masks)
            actions = (np.asarray(log_policy) + noise.gumbel(size=masks.shape)).argmax(axis=1)
            after, wins, terminated, _, info = envs.step(actions)
            # Wins are rare at first, so each card that comes home earns a little too.
            gains = after[:, parts["home"]].sum(1, dtype=int) - observations[:, parts["home"]].sum(1, dtype=int)
            steps.append((observations, masks, actions, 2 * wins + gains / 20, ~terminated))
            results += wins[terminated].tolist()
            observations, masks = after, info["action_mask"]
        network, optimizer_state = improve(network, optimizer_state, *map(np.stack, zip(*steps, strict=True)))
        steps = steps[-1:]
        if update % UPDATES_PER_POINT == 0 or update == updates:
            yield network, update * STEPS_PER_UPDATE * GAMES, results
            results = []


def as_player(network: Network) -> Callable[[kingsley.Position], str | None]:
    """Make a function that `kingsley.compare` takes. One action can be several real moves, which wait in a plan."""
    env: Any = gymnasium.make(ENVIRONMENT).unwrapped
    plan: list[str] = []

    def learner(position: kingsley.Position) -> str | None:
        if not plan:
            observation, info = env.reset(options={"position": position.reshuffled(0)})
            log_policy, _ = judge(network, observation, info["action_mask"])
            env.step(np.argmax(np.asarray(log_policy)))
            plan.extend(env.moves)
        return plan.pop(0) if plan else None

    return learner


def plot(curve: dict[int, float], others: list[kingsley.Rate], file: str) -> None:
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.plot(np.array(list(curve)) / 1e6, list(curve.values()), color="#D55E00")
    for rate in others:
        axes.axhline(rate.share, color="#666666", linestyle="--", linewidth=1)
        axes.text(
            1.01, rate.share, f"{rate.player} {rate.share:.0%}", transform=axes.get_yaxis_transform(), va="center"
        )
    axes.set(xlabel="Millions of steps", ylabel="Games won in training", xlim=0, ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.savefig(file, dpi=120)


@click.command(help=__doc__)
@click.option("--updates", type=click.IntRange(UPDATES_PER_POINT), default=6000, show_default=True)
@click.option("--deals", type=click.IntRange(1), default=1000, show_default=True, help="Deals for the comparison.")
@click.option("--plot", "file", default="learning.png", show_default=True, help="Where the learning curve goes.")
def main(updates: int, deals: int, file: str) -> None:
    curve = {}
    for network, steps, results in train(updates):  # noqa: B007
        if results:
            curve[steps] = float(np.mean(results))
            print(f"{steps:>11,} steps: {curve[steps]:.1%} won", flush=True)

    seeds = range(100_001, 100_001 + deals)  # The environment draws only far larger ones.
    result = kingsley.compare(player=[as_player(network), "greedy"], seeds=seeds)
    print(f"The learner wins {result.first.share:.1%} of {deals:,} unseen deals, and greedy {result.second.share:.1%}.")
    print(
        f"The difference is {result.difference:+.1%}, with a 95% interval of {result.low:+.1%} to {result.high:+.1%}."
    )
    plot(curve, [result.second, *kingsley.ladder(["expert", "solver"], seeds=seeds)], file)


if __name__ == "__main__":
    main()
