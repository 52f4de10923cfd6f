"""A weights file has a matrix with a column for each hidden unit, the features of its rows, and how it was made."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from kingsley.game.errors import InputError
from kingsley.kernels.core.jit import Array
from kingsley.kernels.expert import features as experts
from kingsley.kernels.scoring import features as solvers

SOLVER, EXPERT = "solver", "expert"  # The networks. The expert's cannot see the stock.
FEATURES = {SOLVER: solvers.FEATURES, EXPERT: experts.FEATURES}


def read_weights(file: Path, network: str) -> Array:
    with np.load(file) as stored:
        if "features" not in stored or json.loads(stored["features"].item()) != FEATURES[network]:
            raise InputError(f"{file} was fitted on other features: make it again with `python -m kingsley.training`")
        return stored["weights"].astype(np.float32)


def read_calibration(file: Path) -> Array:
    """Return the weights of the correction to the expert's chances."""
    with np.load(file) as stored:
        return stored["calibration"]


def write_weights(file: Path, network: str, weights: Array, made: dict[str, Any], **more: Array) -> None:
    features = json.dumps(FEATURES[network])
    write_arrays(file, weights=weights.astype(np.float16), features=features, made=json.dumps(made), **more)


def write_arrays(file: Path, *numbered: Any, **named: Any) -> None:
    """A run that is stopped meanwhile leaves the old file whole."""
    with (draft := file.with_suffix(".draft")).open("wb") as stream:
        np.savez(stream, *numbered, **named)
    draft.replace(file)
