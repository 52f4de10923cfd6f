"""Makes one weights file. The network learns to predict how its own games end, round after round."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
from tqdm import tqdm

from kingsley._version import __version__
from kingsley.engine.core.jit import Array
from kingsley.engine.scoring.evaluation import WEIGHT_ROWS
from kingsley.engine.scoring.features import FEATURE_ROWS, FEATURES
from kingsley.game.variant import find_variant
from kingsley.solving.weights import nearest_file
from kingsley.solving.weights.files import read_weights, write_arrays, write_weights
from kingsley.training.games import SelfPlay
from kingsley.training.learning import Learner, library
from kingsley.training.recipes import Recipe

_FIRST_SPREAD, _FIRST_OUTPUT = 0.02, 0.2


def checkpoint_of(recipe: Recipe, folder: Path) -> Path:
    """Another recipe or other features get another, so no run goes on from what it would not have made."""
    digest = hashlib.sha256(json.dumps([asdict(recipe), FEATURES]).encode()).hexdigest()[:12]
    return folder / f"{recipe.name}.{digest}.npz"


def fit(recipe: Recipe, out: Path, checkpoints: Path, jobs: int) -> None:
    """Goes on from its checkpoint, if there is one, to the same weights as a run that was never stopped."""
    parent, checkpoint = _parent_of(recipe, out), checkpoint_of(recipe, checkpoints)
    learner = Learner(read_weights(parent) if parent else _random_weights(recipe))
    done, was_seen = 0, np.full(WEIGHT_ROWS + 1, parent is not None)
    if checkpoint.exists():
        with np.load(checkpoint) as stored:
            done, was_seen = int(stored["done"]), stored["was_seen"]
            learner.restore([stored[name] for name in stored if name.startswith("arr_")])
    self_play = SelfPlay(recipe, learner.weights, jobs)
    for number in (bar := tqdm(range(done, recipe.rounds), recipe.name, recipe.rounds, initial=done, unit=" rounds")):
        samples, share_won = self_play.play_round(number, learner.weights)
        order = np.random.default_rng([recipe.seed, number]).permutation(len(samples.values))
        learner.learn(samples, order, recipe.batch, recipe.learning_rate * (1 - number / recipe.rounds))
        was_seen[samples.features] = was_seen[samples.outputs] = True
        write_arrays(checkpoint, *learner.saved(), done=number + 1, was_seen=was_seen)
        bar.set_postfix_str(f"won {share_won:.0%}", refresh=False)
    made = {"by": f"kingsley.training {__version__}, with {library()}", "from": parent and parent.stem} | asdict(recipe)
    write_weights(out / f"{recipe.name}.npz", learner.weights * was_seen[:WEIGHT_ROWS, None], made)


def _parent_of(recipe: Recipe, out: Path) -> Path | None:
    """The weights of the rule set: those just made, if they were."""
    if not recipe.has_options:
        return None
    shipped = nearest_file(find_variant(recipe.variant.game.name, recipe.variant.rules.name), recipe.network)
    return fresh if (fresh := out / shipped.name).exists() else shipped


def _random_weights(recipe: Recipe) -> Array:
    weights = np.random.default_rng(recipe.seed).normal(0, _FIRST_SPREAD, (WEIGHT_ROWS, recipe.units))
    weights[FEATURE_ROWS:] = np.resize([_FIRST_OUTPUT, -_FIRST_OUTPUT], recipe.units)
    return weights.astype(np.float32)
