"""This module makes one weights file. The network learns to predict how its own games end, round after round."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
from tqdm import tqdm

from kingsley._version import __version__
from kingsley.game.variant import find_variant
from kingsley.kernels.scoring.network import BLOCK
from kingsley.solving.weights import nearest_file
from kingsley.solving.weights.files import EXPERT, FEATURES, read_weights, write_arrays, write_weights
from kingsley.training.calibrating import calibrate
from kingsley.training.games import SelfPlay
from kingsley.training.learning import Learner, library, shuffled_rows
from kingsley.training.networks import ExpertsNetwork, Network, SolversNetwork
from kingsley.training.recipes import Recipe


def network_of(recipe: Recipe) -> Network:
    return ExpertsNetwork() if recipe.network == EXPERT else SolversNetwork(BLOCK)


def checkpoint_of(recipe: Recipe, folder: Path) -> Path:
    """Another recipe or other features get another, so no run goes on from what it would not have made."""
    training = recipe.seed, list(map(asdict, recipe.stages)), FEATURES[recipe.network]
    digest = hashlib.sha256(json.dumps(training).encode()).hexdigest()[:12]
    return folder / f"{recipe.name}.{digest}.npz"


def fit(recipe: Recipe, out: Path, checkpoints: Path, jobs: int) -> None:
    """Fit a network.

    A run that goes on from its checkpoint ends with the same weights as one that was never stopped.
    """
    parent = _parent_of(recipe, out)
    checkpoint = checkpoint_of(recipe, checkpoints)
    network = network_of(recipe)
    first = (
        read_weights(parent, recipe.network) if parent else network.random_weights(np.random.default_rng(recipe.seed))
    )
    learner = Learner(network, first)
    done = 0
    if checkpoint.exists():
        with np.load(checkpoint) as stored:
            done = int(stored["done"])
            learner.restore([stored[name] for name in stored if name.startswith("arr_")])
    self_play = SelfPlay(recipe, learner.weights, jobs)
    rounds = [(stage, 1 - past / stage.rounds) for stage in recipe.stages for past in range(stage.rounds)]
    for number in (bar := tqdm(range(done, len(rounds)), recipe.name, len(rounds), initial=done, unit=" rounds")):
        stage, share_left = rounds[number]
        samples, share_won = self_play.play_round(stage, number, learner.weights)
        order = shuffled_rows(samples.is_rival, np.random.default_rng([recipe.seed, number]))
        learner.learn(samples, order, stage.batch, stage.learning_rate * share_left)
        write_arrays(checkpoint, *learner.saved(), done=number + 1)
        bar.set_postfix_str(f"won {share_won:.0%}", refresh=False)
    weights = learner.weights if parent else learner.weights * learner.was_used[:, None]
    weights = weights.astype(np.float16)  # The file keeps no more, so the chances are fitted to these.
    more = {"calibration": calibrate(recipe, weights, jobs)} if recipe.calibration_games else {}
    made = {"by": f"kingsley.training {__version__}, with {library()}", "from": parent and parent.stem}
    write_weights(
        out / f"{recipe.name}.npz", recipe.network, weights, made | {"games": recipe.games} | asdict(recipe), **more
    )


def _parent_of(recipe: Recipe, out: Path) -> Path | None:
    """Return the weights of the rule set: those just made, if they were."""
    if not recipe.has_options:
        return None
    shipped = nearest_file(find_variant(recipe.variant.game.name, recipe.variant.rules.name), recipe.network)
    return fresh if (fresh := out / shipped.name).exists() else shipped
