"""Steps a second of the Gymnasium environments on one core, beside a loop over positions in the last release.

Every game takes random legal actions. The times leave out choosing them, and include observations, masks and new deals.
"""

import random
import time
from collections import Counter

import click
import gymnasium
import numpy as np
import psutil
from tabulate import tabulate

from versions import LAST_RELEASE, Version

_ID = "kingsley.gym:Kingsley-v0"
_ROUNDS = 5
_SETUPS = [
    ("acey-and-kingsley", "written", "auto"),
    ("acey-and-kingsley", "pysol", "auto"),
    ("acey-and-kingsley", "written", "manual"),
    ("racing-aces", "pysol", "auto"),
    ("deuces-and-queens", "pysol", "auto"),
]


def loop_over_positions(game: str, rules: str, steps: int) -> float:
    """Return the seconds that this many calls of `legal_moves` and `play` take."""
    import kingsley

    choose = random.Random(1).choice
    position = kingsley.deal(1, game, rules)
    start = time.process_time()
    for step in range(steps):
        moves = position.legal_moves() if step % 200 else ()  # Otherwise a lost game would circle to the end.
        position = position.play(choose(moves)) if moves else kingsley.deal(step + 1, game, rules)
    return time.process_time() - start


def step_at_random(envs: gymnasium.vector.VectorEnv, masks: np.ndarray, steps: int) -> tuple[float, np.ndarray]:
    """Return the seconds that this many calls of `step` take, and the last masks."""
    generator = np.random.default_rng(1)
    seconds = 0.0
    for _ in range(steps):
        actions = (generator.random(masks.shape, np.float32) * masks).argmax(axis=1)
        start = time.process_time()
        masks = envs.step(actions)[4]["action_mask"]
        seconds += time.process_time() - start
    return seconds, masks


def step_one_game(env: gymnasium.Env, steps: int) -> float:
    choose = random.Random(1).choice
    mask = env.reset(seed=1)[1]["action_mask"]
    seconds = 0.0
    for _ in range(steps):
        action = choose(mask.nonzero()[0])
        start = time.perf_counter()
        _, _, terminated, truncated, info = env.step(action)
        mask = (env.reset()[1] if terminated or truncated else info)["action_mask"]
        seconds += time.perf_counter() - start
    return seconds


def measure(older: Version, games: int, game: str, rules: str, transfers: str) -> dict[str, str]:
    envs = gymnasium.make_vec(_ID, games, game=game, rules=rules, transfers=transfers)
    env = gymnasium.make(_ID, game=game, rules=rules, transfers=transfers)
    _, masks = step_at_random(envs, envs.reset(seed=1)[1]["action_mask"], 300)  # The games then end at all times.
    memory = psutil.Process().memory_info().rss
    seconds = Counter[str]()
    for _ in range(_ROUNDS):  # They take turns, so that a slow spell of the machine falls on all of them.
        spent, masks = step_at_random(envs, masks, 400)
        loop = older.call(loop_over_positions, game, rules, 5000)
        seconds.update({"vector": spent / (400 * games), "one": step_one_game(env, 5000) / 5000, "loop": loop / 5000})
    speeds = {name: _ROUNDS / each for name, each in seconds.items()}
    return {
        "Game, rules and transfers": f"{game}, `{rules}`, `{transfers}`",
        "The loop": f"{speeds['loop']:,.0f}",
        "One game": f"{speeds['one']:,.0f}",
        f"{games:,} games": f"{speeds['vector']:,.0f}",
        "Times the loop": f"{speeds['vector'] / speeds['loop']:.0f}",
        "Megabytes gained": f"{(psutil.Process().memory_info().rss - memory) / 1e6:.1f}",
    }


@click.command(help=__doc__)
@click.option("--games", default=2048, show_default=True)
def main(games: int) -> None:
    older = Version(LAST_RELEASE)
    rows = [measure(older, games, *setup) for setup in _SETUPS]
    print(tabulate(rows, headers="keys", tablefmt="github", disable_numparse=True))


if __name__ == "__main__":
    main()
