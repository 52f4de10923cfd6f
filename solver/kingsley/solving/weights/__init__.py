"""The fitted weights of the evaluation, in files named player.game.rules.npz. benchmarks/fit_weights.py makes them."""

from functools import cache
from pathlib import Path

import numpy as np

from kingsley.engine.jit import Array
from kingsley.game.rules import GAMES, Game, Rules
from kingsley.solving.encoding import kind_of

FOLDER = Path(__file__).parent


@cache
def weights_for(game: Game, rules: Rules, sees_stock: bool) -> Array:
    """The game's own weights if it has any, or else those of a game and a rule set that play alike."""
    player = "solver" if sees_stock else "expert"
    games = (game, *(other for other in GAMES.values() if type(kind_of(other)) is type(kind_of(game))))
    rule_sets = (rules, *(other for other in game.rule_sets if other.refills_tableau == rules.refills_tableau))
    files = [FOLDER / f"{player}.{each.name}.{rule_set.name}.npz" for each in games for rule_set in rule_sets]
    with np.load(next((file for file in files if file.exists()), files[0])) as stored:
        return aligned(stored["weights"])


def aligned(weights: Array) -> Array:
    """A float32 copy whose rows start on cache lines, so that no load of the network straddles two."""
    spare = np.empty(weights.size + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    copy = spare[start : start + weights.size].reshape(weights.shape)
    copy[:] = weights
    return copy
